"""Ratings: a read model over the results that each pool has logged, in order of play."""
