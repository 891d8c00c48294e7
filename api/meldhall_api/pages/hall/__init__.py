"""A tournament as its players and the public see it."""
