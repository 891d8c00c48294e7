"""The rules of pinochle, tournaments and ratings, with no I/O, clock or global randomness."""
