"""Who is playing: entries, check-in, leaving, coming back and substitutes."""
