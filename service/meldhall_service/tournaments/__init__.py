"""Tournaments, whose games start, finish and advance by themselves."""
