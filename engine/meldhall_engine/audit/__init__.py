"""Checking what happened at a table against the rules: `hand` for a record, `verify` for a log."""
