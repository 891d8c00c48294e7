"""One match: calling it to a table, its games and scores, and deciding who won it."""
