"""Seeing a hand again, and settling a dispute about it."""
