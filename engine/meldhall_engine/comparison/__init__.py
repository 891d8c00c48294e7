"""Which of two bots is stronger: games on mirrored deals, and what they show."""
