"""A ladder's games, written with the games' own events and read by the matchmaker and the fit."""

from collections.abc import Iterator

from meldhall_engine.game import Game, Setup
from meldhall_engine.game.setup import is_house
from meldhall_engine.ladder.outcomes import outcome_of
from meldhall_engine.ladder.standings import ResultCount
from meldhall_service.store.database import DbPool, Write

# Events are written before the rows that commit with them.
_BEGAN_AT = "(SELECT at FROM events WHERE stream = {} AND version = 1)"
_ADD_GAME = f"""
    INSERT INTO ladder_games (id, ladder, bout, seats, began_at)
    VALUES ($1, $2, $3, $4, {_BEGAN_AT.format("$1")})
"""
_ADD_SEAT = f"INSERT INTO ladder_seats VALUES ($1, $2, {_BEGAN_AT.format('$3')}, $3)"
_SETTLE = "SELECT settle_ladder_game($1, $2, $3, $4, $5)"


def for_new_game(setup: Setup) -> list[Write]:
    """The writes that list a ladder's new game, and seat its bots."""
    seats = [setup.seats["N"], setup.seats["S"], setup.seats["E"], setup.seats["W"]]
    bout = min(setup.id, setup.twin or setup.id)
    writes = [Write(_ADD_GAME, (setup.id, setup.ladder, bout, seats))]
    if bout == setup.id:
        bots = [player for player in set(seats) if not is_house(player)]
        writes += [Write(_ADD_SEAT, (setup.ladder, bot, bout)) for bot in bots]
    return writes


def for_ended_game(game: Game) -> Write:
    """The write that tallies a game that has ended, or whose result a ruling has changed."""
    # A final's walkover is not rated, since it says nothing about how either bot plays.
    outcome = outcome_of(game) if game.setup.rated else None
    sides = " ".join((*outcome.side, *outcome.against)) if outcome else None
    ended_at = game.ended_at if game.end else None
    half_points = outcome.half_points if outcome else None
    return Write(_SETTLE, (game.setup.ladder, game.setup.id, ended_at, sides, half_points))


def for_ending_and_winner(game: Game) -> Write:
    """The write that says how a game ended, which is all that a competition's final goes by."""
    ending, winner = (game.end.ending, game.end.winner) if game.end else (None, None)
    sql = "UPDATE ladder_games SET ending = $2, winner = $3 WHERE id = $1"
    return Write(sql, (game.setup.id, ending, winner))


async def result_counts(db: DbPool, ladder: str) -> Iterator[ResultCount]:
    """A ladder's tallied results. They are unpacked lazily, so that the fit's thread does it."""
    sql = """
        SELECT sides, wins, draws, losses, times, with_luck, luck, squared_luck FROM ladder_tallies
        WHERE ladder = $1 AND times > 0
    """
    rows = await db.fetch(sql, ladder)
    return (_bouts(*row) for row in rows)


def _bouts(sides: str, *counts: int) -> ResultCount:
    a, b, c, d = sides.split()
    return ResultCount((a, b), (c, d), *counts)
