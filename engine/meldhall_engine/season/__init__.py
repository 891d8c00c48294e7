"""A season: many nights added up into one table."""
