"""Checking what happened at a table against the rules."""
