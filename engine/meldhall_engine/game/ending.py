"""Whether a game is over, and its result."""

from meldhall_engine.game.events import Ending, GameEnded
from meldhall_engine.game.state import Game
from meldhall_engine.results import Result
from meldhall_engine.scoring import all_trick_points
from meldhall_engine.seats import SEATS, SIDE_OF, SIDES, Seat, Side

EXTRA_HANDS = 4


def game_end(game: Game) -> GameEnded | None:
    """The end of the game, if the sheet as it stands brings it about."""
    rules, scores = game.rules, game.scores
    scored = [line for line in game.sheet if line.sides]
    ahead = _ahead(scores)

    if not rules.hands and (out := [side for side in scores if scores[side] >= rules.target]):
        contract = scored[-1].contract if scored else None
        bidders = contract and SIDE_OF[rules.players][contract.seat]
        if winner := bidders if bidders in out else ahead:
            return GameEnded("target", winner, scores)

    ending: Ending = "hand_limit"
    extra = game.hand.number - rules.hand_limit
    if rules.hands and len(scored) - rules.hands >= extra:
        ending, extra = "hands", len(scored) - rules.hands
    if extra < 0:
        return None
    if ahead or game.setup.better_seed is None:
        return GameEnded(ending, ahead, scores)
    if extra >= EXTRA_HANDS:
        return GameEnded("better_seed", game.setup.better_seed, scores)
    return None


def forfeit(game: Game, seat: Seat, ending: Ending) -> GameEnded:
    losers = SIDE_OF[game.rules.players][seat]
    others = {side: score for side, score in game.scores.items() if side != losers}
    return GameEnded(ending, _ahead(others), game.scores, seat)


def result_of(game: Game) -> Result:
    """The game's latest result. It is void unless the game has ended with one."""
    rules, end = game.rules, game.end
    sides, side_of = SIDES[rules.players], SIDE_OF[rules.players]
    absent = sides.index(side_of[end.forfeited_by]) if end and end.forfeited_by else None
    no_show = end is not None and end.ending == "no_show"
    return Result(
        id=game.setup.id,
        revision=game.revision,
        at=game.ended_at,
        sides=tuple(
            tuple(game.setup.seats[seat] for seat in SEATS[rules.players] if side_of[seat] == side)
            for side in sides
        ),
        scores=tuple(game.scores[side] for side in sides),
        winner=sides.index(end.winner) if end and end.winner else None,
        span=all_trick_points(rules) * rules.hands or rules.target,
        ending="played" if absent is None else "no_show" if no_show else "abandoned",
        absent=absent,
        void=end is None or end.ending == "cancelled",
    )


def _ahead(scores: dict[Side, int]) -> Side | None:
    best = max(scores.values())
    leaders = [side for side, score in scores.items() if score == best]
    return leaders[0] if len(leaders) == 1 else None
