"""A game's rules and a tournament's terms in words, for the sheet that players are given."""
