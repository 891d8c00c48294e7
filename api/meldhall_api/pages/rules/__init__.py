"""The rules sheet."""
