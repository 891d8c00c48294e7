"""A ladder's games, written with the games' own events and read by the matchmaker and the fit."""

from meldhall_engine.game import Game, Setup
from meldhall_engine.game.setup import is_house
from meldhall_engine.ladder.outcomes import outcome_of
from meldhall_engine.ladder.standings import Bouts
from meldhall_service.store.database import Pool, Write

# Events are written before the rows that commit with them.
_BEGAN_AT = "(SELECT at FROM events WHERE stream = {} AND version = 1)"
_ADD_GAME = f"""
    INSERT INTO ladder_games (id, ladder, bout, seats, began_at)
    VALUES ($1, $2, $3, $4, {_BEGAN_AT.format("$1")})
"""
_ADD_SEAT = f"INSERT INTO ladder_seats VALUES ($1, $2, {_BEGAN_AT.format('$3')}, $3)"
_SET_OUTCOME = "UPDATE ladder_games SET ended_at = $2, sides = $3, half_points = $4 WHERE id = $1"
_REVISE = "UPDATE ladders SET results_revision = results_revision + 1 WHERE id = $1"
# A ruling can leave twins with one outcome, which then counts as a game by itself.
_BOUTS = """
    SELECT sides, wins, draws, losses, count(*) FROM (
        SELECT sides,
            count(*) FILTER (WHERE half_points = 2) AS wins,
            count(*) FILTER (WHERE half_points = 1) AS draws,
            count(*) FILTER (WHERE half_points = 0) AS losses
        FROM ladder_games WHERE ladder = $1 AND sides IS NOT NULL GROUP BY bout, sides
    ) AS bouts GROUP BY 1, 2, 3, 4
"""


def begin(setup: Setup) -> list[Write]:
    seats = [setup.seats["N"], setup.seats["S"], setup.seats["E"], setup.seats["W"]]
    bout = min(setup.id, setup.twin or setup.id)
    writes = [Write(_ADD_GAME, (setup.id, setup.ladder, bout, seats))]
    if bout == setup.id:
        bots = [player for player in set(seats) if not is_house(player)]
        writes += [Write(_ADD_SEAT, (setup.ladder, bot, bout)) for bot in bots]
    return writes


def settle(game: Game) -> list[Write]:
    """For a game that has ended, or whose result a ruling has changed or taken back."""
    outcome = outcome_of(game)
    sides = " ".join((*outcome.side, *outcome.against)) if outcome else None
    ended_at = game.ended_at if game.end else None
    return [
        Write(_SET_OUTCOME, (game.setup.id, ended_at, sides, outcome and outcome.half_points)),
        Write(_REVISE, (game.setup.ladder,)),
    ]


async def results(pool: Pool, ladder: str) -> list[Bouts]:
    found = []
    for sides, *counts in await pool.fetch(_BOUTS, ladder):
        a, b, c, d = sides.split()
        found.append(Bouts((a, b), (c, d), *counts))
    return found
