"""Auditing hand records, with or without the solver's review."""
