"""The luck of online games: working it out, showing it, and giving it to ratings and ladders."""
