"""What every feature runs on: the context, settings, limits, queues and the process pool."""
