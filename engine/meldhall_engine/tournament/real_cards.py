"""The result of a game played with real cards: as it is typed, and after rulings."""

from msgspec.structs import replace

from meldhall_engine.refusals import Invalid
from meldhall_engine.results import Result, ResultEnding, span_of
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import with_points
from meldhall_engine.score_sheet import add_up
from meldhall_engine.seats import SIDE_OF, SIDES
from meldhall_engine.tournament.commands import Score
from meldhall_engine.tournament.events import Report
from meldhall_engine.tournament.state import Leg, Match, Tournament


def read_score(
    tournament: Tournament, match: Match, score: Score, by: str, side: int | None
) -> Report:
    """Do the arithmetic and find the winner. `side` is None for the director."""
    rules, scores = tournament.setup.rules, score.scores
    # No hands and no totals is a sheet that has been rubbed out.
    blank = score.hands == () and scores is None and not score.final
    sheet = add_up(rules, score.hands or ()) if score.hands or blank else None
    if sheet:
        if scores not in (None, sheet.totals):
            raise Invalid("wrong_scores", f"These hands add up to {list(sheet.totals)}.")
        scores = sheet.totals
        if not (sheet.over or score.final):
            return Report(by, side, scores, None, False, sheet.hands)
        if not (sheet.over or match.time_called or side is None):
            raise Invalid("short_sheet", "These hands do not end the game, and time is not up.")
    if scores is None or len(scores) != len(match.sides):
        raise Invalid("wrong_scores", f"Give {len(match.sides)} scores, in the order of the sides.")

    possible = [sheet.out] if sheet and sheet.out is not None else _may_have_won(rules, scores)
    winner = possible[0] if len(possible) == 1 else score.winner
    if score.winner not in (None, *possible):
        raise Invalid("wrong_winner", f"By these scores side {score.winner} did not win.")
    may_draw = not (tournament.stage_of(match).terms.needs_winner or _out(rules, scores))
    if winner is None and not may_draw:
        raise Invalid("needs_winner", "These scores do not say who won. Give the winner too.")
    return Report(by, side, scores, winner, True, sheet.hands if sheet else ())


def reported_result(rules: Rules, leg: Leg, report: Report, at: int) -> Result:
    result = replace(_next_revision(rules, leg, at), scores=report.scores, winner=report.winner)
    return replace(result, ending=_ending(rules, result))


def ruled_result(rules: Rules, leg: Leg, at: int) -> Result:
    """The result last entered, with the rulings made since. It is void if the game goes on."""
    entered, sides, rulings = leg.entered, SIDES[rules.players], list(leg.rulings.values())
    result = _next_revision(rules, leg, at)
    if entered:
        totals = with_points(dict(zip(sides, entered.scores, strict=True)), rulings)
        result = replace(result, scores=tuple(totals.values()))
    for ruling in rulings:
        if ruling.type == "forfeit" and ruling.seat:
            absent = sides.index(SIDE_OF[rules.players][ruling.seat])
            others = (side for side in range(len(sides)) if side != absent)
            best = max(others, key=result.scores.__getitem__)
            return replace(result, winner=best, ending="abandoned", absent=absent)
    if entered is None or any(ruling.type == "void" for ruling in rulings):
        return replace(result, void=True)
    if _out(rules, entered.scores) and not _out(rules, result.scores):
        return replace(result, void=True)
    possible = _may_have_won(rules, result.scores)
    # Where the new scores cannot tell and the old ones could, only the table knows who won.
    if len(possible) > 1 and possible != _may_have_won(rules, entered.scores):
        return replace(result, void=True)
    result = replace(result, winner=possible[0] if len(possible) == 1 else entered.winner)
    return replace(result, ending=_ending(rules, result))


def same_outcome(new: Result, old: Result | None) -> bool:
    if old is None or old.void or new.void:
        return new.void == (old is None or old.void)
    return replace(new, revision=old.revision) == old


def _ending(rules: Rules, result: Result) -> ResultEnding:
    """A level game's winner comes from a cut or the like, which says nothing about skill."""
    level = len(_may_have_won(rules, result.scores)) > 1 and not _out(rules, result.scores)
    return "seeding" if level and result.winner is not None else "played"


def _out(rules: Rules, scores: tuple[int, ...]) -> list[int]:
    return [] if rules.hands else [n for n, score in enumerate(scores) if score >= rules.target]


def _may_have_won(rules: Rules, scores: tuple[int, ...]) -> list[int]:
    """Of several sides at the target, it is the bidders who win, whatever the totals."""
    return _out(rules, scores) or [n for n, score in enumerate(scores) if score == max(scores)]


def _next_revision(rules: Rules, leg: Leg, at: int) -> Result:
    return Result(
        id=leg.id,
        revision=leg.result.revision + 1 if leg.result else 1,
        at=leg.outcome.at if leg.outcome else at,
        sides=leg.players,
        scores=(0,) * len(leg.players),
        winner=None,
        span=span_of(rules),
    )
