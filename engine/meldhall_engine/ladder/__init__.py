"""Ladders for bots: who plays whom next, in what games, and what the results add up to."""
