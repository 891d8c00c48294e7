"""What the screen adds to the server: one table."""

from meldhall_service.runtime.feature import Feature

FEATURE = Feature(
    other_tables={"weighed_games": "It is slow to work out, and is filled when a director asks."}
)
