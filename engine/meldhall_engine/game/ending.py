"""Working out a game's score after any rulings, whether it is over, and its result."""

from collections.abc import Iterator

from meldhall_engine.core.seats import SEATS, SIDE_OF, SIDES, Seat, Side
from meldhall_engine.game.events import Ending, GameEnded
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.state import Game
from meldhall_engine.hand.scoring import sole_leader, winner_at_target
from meldhall_engine.rulings import with_points
from meldhall_engine.scores.limits import EXTRA_HANDS
from meldhall_engine.scores.results import Result, ResultEnding, full_win_margin

Totals = dict[Side, int]

_IN_A_RESULT: dict[Ending, ResultEnding] = {
    "better_seed": "seeding",
    "abandoned": "abandoned",
    "forfeit": "abandoned",
    "no_show": "no_show",
}


def running_totals(game: Game) -> Iterator[tuple[SheetLine | None, int, Totals]]:
    """Yield each hand (None if it was struck out), its number, and the totals after it."""
    totals = dict.fromkeys(game.scores, 0)
    for line in game.sheet:
        struck = line.outcome in ("ruling", "restored")
        if game.rulings:
            struck |= any(applied.voids(line.hand) for applied in game.rulings.values())
            here = [a.ruling for a in game.rulings.values() if a.hand == line.hand]
            totals = with_points(totals, [r for r in here if r.hand is None or not struck])
        if not struck:
            totals = totals | {side: totals[side] + got.score for side, got in line.sides.items()}
        yield None if struck else line, line.hand, totals


def game_end(game: Game) -> GameEnded | None:
    """Return how the game ends by its sheet and its rulings, or None if play goes on."""
    end = _first_end_on_sheet(game)
    for applied in game.rulings.values():
        if applied.ruling.type == "forfeit" and applied.ruling.seat:
            totals = end.scores if end else game.scores
            return _forfeit(game, applied.ruling.seat, "forfeit", game.hand.number, totals)
    return end


def _first_end_on_sheet(game: Game) -> GameEnded | None:
    if game.sheet and not game.rulings:
        # Play went on after every earlier hand, and nothing has changed them since.
        scored = len([line for line in game.sheet if line.sides])
        return _end_at_line(game, game.sheet[-1], game.scores, len(game.sheet), scored)
    # The sheet is read from the top, so that after a ruling the game ends where it should have.
    dealt = scored = 0
    for standing, _, totals in running_totals(game):
        if standing:
            dealt, scored = dealt + 1, scored + bool(standing.sides)
            if end := _end_at_line(game, standing, totals, dealt, scored):
                return end
    return None


def _end_at_line(
    game: Game, line: SheetLine, totals: Totals, dealt: int, scored: int
) -> GameEnded | None:
    """Return the game's end if it comes with this line of the sheet."""
    if line.outcome in ("cancelled", "abandoned", "no_show"):
        if line.forfeited_by:
            return _forfeit(game, line.forfeited_by, line.outcome, line.hand, totals)
        return GameEnded(line.outcome, line.hand, None, totals)
    end = _ending_and_winner(game, line, totals, dealt, scored)
    return GameEnded(end[0], line.hand, end[1], totals) if end else None


def _ending_and_winner(
    game: Game, line: SheetLine, totals: Totals, dealt: int, scored: int
) -> tuple[Ending, Side | None] | None:
    """Return why the game ends after this hand and who wins, or None if it goes on."""
    rules = game.rules
    bidders = SIDE_OF[rules.players][line.contract.seat] if line.contract else None
    if winner := winner_at_target(rules, totals, bidders):
        return "target", winner

    ending: Ending = "hand_limit"
    extra = dealt - rules.hand_limit
    if rules.hands and scored - rules.hands >= extra:
        ending, extra = "hands", scored - rules.hands
    if game.time_called_in and line.sides and line.hand - game.time_called_in > extra:
        ending, extra = "time", line.hand - game.time_called_in
    if extra < 0:
        return None
    if (leaders := sole_leader(totals)) or game.setup.better_seed is None:
        return ending, leaders
    return ("better_seed", game.setup.better_seed) if extra >= EXTRA_HANDS else None


def _forfeit(game: Game, seat: Seat, ending: Ending, hand: int, totals: Totals) -> GameEnded:
    losers = SIDE_OF[game.rules.players][seat]
    others = {side: score for side, score in totals.items() if side != losers}
    return GameEnded(ending, hand, sole_leader(others), totals, seat)


def result_of(game: Game) -> Result:
    """Return the game's latest result. It is void unless the game has ended with one."""
    rules, end = game.rules, game.end
    sides, side_of = SIDES[rules.players], SIDE_OF[rules.players]
    absent = sides.index(side_of[end.forfeited_by]) if end and end.forfeited_by else None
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
        span=full_win_margin(rules),
        ending=_IN_A_RESULT.get(end.ending, "played") if end else "played",
        absent=absent,
        void=end is None or end.ending == "cancelled",
    )
