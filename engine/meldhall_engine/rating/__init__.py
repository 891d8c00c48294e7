"""Player and partnership ratings. docs/ratings.md gives the model."""
