"""What needs a database or a clock. Internal: programs use the HTTP API or the engine."""
