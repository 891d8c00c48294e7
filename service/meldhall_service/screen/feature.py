"""What the screen adds to the server: one table, and work that outlasts a request."""

from meldhall_service.runtime.feature import Feature
from meldhall_service.screen import reports

FEATURE = Feature(
    on_stop=reports.cancel_running_screens,
    other_tables={"weighed_games": "It is slow to work out, and is filled when a director asks."},
)
