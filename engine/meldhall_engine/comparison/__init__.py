"""Comparing bots: games on mirrored deals, their statistics, and where the points go."""
