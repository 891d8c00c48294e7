"""Bot ladders and competitions."""
