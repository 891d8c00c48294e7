"""The game that a match is played as."""

from meldhall_engine import game
from meldhall_engine.seats import Seat
from meldhall_engine.tournament.state import Match, Tournament


def seats_of(tournament: Tournament, match: Match) -> dict[Seat, str]:
    """The first side sits North and South, so a result's sides come in the match's order."""
    (north, south), (east, west) = map(tournament.players_of, match.sides)
    return {"N": north, "E": east, "S": south, "W": west}


def game_setup(tournament: Tournament, match: Match) -> game.Setup:
    assert match.game is not None
    setup = tournament.setup
    first, second = (tournament.seeding.index(side[0]) for side in match.sides if side)
    return game.Setup(
        id=match.game,
        rules=setup.rules,
        seats=seats_of(tournament, match),
        enforcement=setup.enforcement,
        clock=setup.clock,
        rated=setup.rated,
        better_seed="NS" if first < second else "EW",
        tournament=setup.id,
        match=match.id,
    )
