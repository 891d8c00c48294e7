"""The result of a match played with real cards: as the director enters it, and after rulings."""

from msgspec.structs import replace

from meldhall_engine.refusals import Invalid
from meldhall_engine.results import Result, ResultEnding, span_of
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import with_points
from meldhall_engine.seats import SIDE_OF, SIDES
from meldhall_engine.tournament.state import Match, Tournament


def entered_result(
    tournament: Tournament, match: Match, scores: tuple[int, ...], winner: int | None, at: int
) -> Result:
    if len(scores) != len(match.sides) or winner not in (None, *range(len(scores))):
        raise Invalid("wrong_scores", f"Give {len(match.sides)} scores, in the order of the sides.")
    told = _winner_by_scores(tournament.setup.rules, scores)
    if told is None and winner is None:
        raise Invalid("needs_winner", "These scores do not say who won. Give the winner too.")
    if told is not None and winner not in (None, told):
        raise Invalid("wrong_winner", f"By these scores side {told} won, not side {winner}.")
    return replace(
        _next_revision(tournament, match, at),
        ending=_ending(tournament.setup.rules, scores),
        scores=scores,
        winner=winner if told is None else told,
    )


def ruled_result(tournament: Tournament, match: Match, at: int) -> Result:
    """The result last entered, with the rulings made since. It is void if the game goes on."""
    rules, entered = tournament.setup.rules, match.entered
    sides, rulings = SIDES[rules.players], list(match.rulings.values())
    voided = any(ruling.type == "void" for ruling in rulings)
    result = _next_revision(tournament, match, at)
    if entered:
        totals = with_points(dict(zip(sides, entered.scores, strict=True)), rulings)
        result = replace(result, scores=tuple(totals.values()))
    for ruling in rulings:
        if ruling.type == "forfeit" and ruling.seat:
            absent = sides.index(SIDE_OF[rules.players][ruling.seat])
            return replace(result, winner=1 - absent, ending="abandoned", absent=absent)
    if entered is None or voided:
        return replace(result, void=True)
    if _anyone_out(rules, entered.scores) and not _anyone_out(rules, result.scores):
        return replace(result, void=True)
    winner = _winner_by_scores(rules, result.scores)
    # Where the new scores cannot tell and the old ones could, only the table knows who went out.
    if winner is None and _winner_by_scores(rules, entered.scores) is not None:
        return replace(result, void=True)
    winner = entered.winner if winner is None else winner
    return replace(result, winner=winner, ending=_ending(rules, result.scores))


def _ending(rules: Rules, scores: tuple[int, ...]) -> ResultEnding:
    """A level game's winner comes from a cut or the like, which says nothing about skill."""
    return "seeding" if min(scores) == max(scores) and not _anyone_out(rules, scores) else "played"


def _anyone_out(rules: Rules, scores: tuple[int, ...]) -> bool:
    return not rules.hands and max(scores) >= rules.target


def _winner_by_scores(rules: Rules, scores: tuple[int, ...]) -> int | None:
    both_out = not rules.hands and min(scores) >= rules.target
    return None if both_out or min(scores) == max(scores) else scores.index(max(scores))


def _next_revision(tournament: Tournament, match: Match, at: int) -> Result:
    assert match.game is not None
    last = match.result
    return Result(
        id=match.game,
        revision=last.revision + 1 if last else 1,
        at=last.at if last and not last.void else at,
        sides=tuple(map(tournament.players_of, match.sides)),
        scores=(0,) * len(match.sides),
        winner=None,
        span=span_of(tournament.setup.rules),
    )
