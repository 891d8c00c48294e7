"""A bot author's commands: `signup`, `bot` and `match`."""
