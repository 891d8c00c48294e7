"""Pictures, as pure functions from a view to SVG."""
