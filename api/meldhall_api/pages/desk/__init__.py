"""The director's desk: creating a tournament, and running it."""
