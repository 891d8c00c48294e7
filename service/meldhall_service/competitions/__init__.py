"""Competitions: ladders with a deadline, a final and a frozen table."""
