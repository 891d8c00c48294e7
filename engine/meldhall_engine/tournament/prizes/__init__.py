"""Prizes: who is in the running, who wins, and each one's sum to the cent."""
