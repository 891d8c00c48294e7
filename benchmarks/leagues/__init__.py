"""Fits the default rating parameters to leagues of erring bots, and tries them on other leagues."""
