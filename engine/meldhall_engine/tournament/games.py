"""The game that a match is played as."""

from meldhall_engine import game
from meldhall_engine.tournament.state import Match, Tournament


def game_setup(tournament: Tournament, match: Match) -> game.Setup:
    """The first side sits North and South, so a result's sides come in the match's order."""
    assert match.game is not None
    setup = tournament.setup
    (north, south), (east, west) = map(tournament.players_of, match.sides)
    first, second = (tournament.seeding.index(side[0]) for side in match.sides if side)
    return game.Setup(
        id=match.game,
        rules=setup.rules,
        seats={"N": north, "E": east, "S": south, "W": west},
        enforcement=setup.enforcement,
        clock=setup.clock,
        rated=setup.rated,
        better_seed="NS" if first < second else "EW",
        tournament=setup.id,
        match=match.id,
    )
