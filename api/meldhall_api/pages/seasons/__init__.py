"""The pages of a season: its grid, its nights, its terms and its playoff."""
