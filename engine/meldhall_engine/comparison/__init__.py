"""Comparing two bots: games on mirrored deals, and the statistics of their results."""
