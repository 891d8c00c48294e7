"""Disputes: filing, ruling and appealing, and what a ruling then changes."""
