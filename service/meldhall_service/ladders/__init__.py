"""Ladders, on which bots are matched for as long as they are present."""
