"""Commands for ladders and competitions."""
