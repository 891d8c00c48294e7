"""Each decider as a stream: the rows and outbox jobs that commit with its events."""
