"""What ladders add to the server: the matchmaker, and their tables."""

from meldhall_service.ladders import hosting, matchmaker
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.runtime.feature import Feature
from meldhall_service.store.read_models import ReadModel

FEATURE = Feature(
    on_start=hosting.ensure_open_ladder,
    loops=[matchmaker.run],
    on_lost_commits=standings_cache.reset,
    read_models=[
        ReadModel("ladder_games", "id"),
        ReadModel("ladder_seats", "ladder, player, began_at, bout"),
        ReadModel(
            "ladder_tallies",
            "ladder, sides, wins, draws, losses",
            where="times <> 0",
            side_tables=("ladders",),
            after_repair="UPDATE {schema}.ladders SET results_revision = results_revision + 1",
        ),
    ],
    other_tables=dict.fromkeys(("ladders", "ladder_entries"), "A ladder has no stream."),
)
