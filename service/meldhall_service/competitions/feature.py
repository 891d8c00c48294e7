"""What competitions add to the server: running their finals, and their tables."""

from meldhall_service.competitions import finals
from meldhall_service.runtime.feature import Feature

FEATURE = Feature(
    loops=[finals.run],
    other_tables=dict.fromkeys(
        ("competitions", "competition_authors", "finalists", "final_games"),
        "A competition has no stream.",
    ),
)
