"""A tournament's prizes, and the newsletter that reports them. All of it is for the directors."""
