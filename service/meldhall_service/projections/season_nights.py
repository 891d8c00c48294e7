"""The `season_nights` table: what each tournament brings to its season.

The row commits with the tournament's own events, so a season is never behind a correction.
"""

import msgspec

from meldhall_engine.season.played_night import games_played, night_scores
from meldhall_engine.tournament import Tournament
from meldhall_service.store.database import Write

_UPSERT = """
    INSERT INTO season_nights (id, season, directors, players, scores, games)
    VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE
    SET (season, directors, players, scores, games)
        = (excluded.season, excluded.directors, excluded.players, excluded.scores, excluded.games)
"""


def writes_for(before: Tournament | None, after: Tournament) -> list[Write]:
    """Return the writes that keep a tournament's row in `season_nights` up to date.

    A tournament has a row once it has been in a season. Play changes it only after the end.
    """
    setup = after.setup
    if not (setup.season or (before and before.setup.season)):
        return []
    if before and before.setup == setup and not (before.ending or after.ending):
        return []
    row = setup.id, setup.season, list(setup.directors)
    if (scores := night_scores(after) if setup.season else None) is None:
        return [Write(_UPSERT, (*row, [], None, None))]
    players = sorted(score.team[0] for score in scores.players)
    stored = (msgspec.json.encode(each).decode() for each in (scores, games_played(after)))
    return [Write(_UPSERT, (*row, players, *stored))]
