"""Setting up the game that a leg of a match is played as."""

from meldhall_engine import game
from meldhall_engine.core.seats import SEATS, SIDES, Seat
from meldhall_engine.game.clock import arrival_seconds
from meldhall_engine.tournament.matches.outcome import best_seed
from meldhall_engine.tournament.state import Leg, Match, Tournament


def seats_of(leg: Leg) -> dict[Seat, str]:
    """Return who sits where in this game.

    The first side sits North and South, so a result's sides come in the match's order.
    """
    clockwise = [player for row in zip(*leg.players, strict=True) for player in row]
    return dict(zip(SEATS[len(clockwise)], clockwise, strict=True))


def game_setup(tournament: Tournament, match: Match, leg: Leg) -> game.Setup:
    setup, stage = tournament.setup, tournament.stage_of(match)
    seeds = [best_seed(stage, side) for side in match.sides]
    # Among three, the better seed may not be one of those who are level.
    breaks_ties = stage.terms.needs_winner and setup.rules.players == 4
    return game.Setup(
        id=leg.id,
        rules=setup.rules,
        seats=seats_of(leg),
        enforcement=setup.enforcement,
        clock=setup.clock,
        arrival_seconds=arrival_seconds(setup.clock),
        rated=setup.rated,
        pool=setup.pool,
        better_seed=SIDES[4][seeds.index(min(seeds))] if breaks_ties else None,
        tournament=setup.id,
        match=match.id,
    )
