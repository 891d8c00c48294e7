"""Seasons: their terms, nights, standings and playoffs, and a member's part in them."""
