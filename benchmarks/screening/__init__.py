"""Plays honest and cheating bots, and measures how often the screen flags each kind."""
