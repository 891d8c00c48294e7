"""The event store, and the machinery around it."""
