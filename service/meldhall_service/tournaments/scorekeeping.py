"""A table's own score sheet, which is its report. Any of its players may write on it."""

from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.rules import Rules
from meldhall_engine.scores.sheet import ScoredHand, WrittenHand
from meldhall_engine.tournament import ConfirmScore, ReportScore, Score
from meldhall_engine.tournament.events import Report
from meldhall_engine.tournament.ledger import with_ruling_points
from meldhall_engine.tournament.matches.guards import Stale
from meldhall_engine.tournament.matches.real_cards import awaits_more_hands
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.tournaments.directing import execute
from meldhall_service.tournaments.seating import NamedMatch, with_player_names


class ScoreAlreadyConfirmed(Conflict):
    def __init__(self) -> None:
        super().__init__("confirmed", "This score is in. Dispute it, or ask the director.")


class Sheet(NamedTuple):
    """The score sheet of the game being played, as the player on `side` sees it.

    A change names the `mark`, or match's version, that its writer saw: four phones share one sheet.
    `ruled` is what rulings add to each side. With `totals_only`, a ruling has left open a game that
    cannot go on hand by hand.
    """

    tournament: str
    rules: Rules
    match: NamedMatch
    game: int
    side: int
    report: Report | None
    mark: int
    ruled: tuple[int, ...]
    totals_only: bool

    @property
    def hands(self) -> tuple[ScoredHand, ...]:
        return self.report.hands if self.report else ()

    @property
    def written(self) -> tuple[WrittenHand, ...]:
        return tuple(hand.written for hand in self.hands)

    def score(
        self,
        seen: int,
        hands: tuple[WrittenHand, ...] | None,
        totals: tuple[int, ...] | None = None,
        winner: int | None = None,
    ) -> Score:
        return Score(self.match.view.id, totals, winner, self.game, hands, totals is not None, seen)

    @property
    def order(self) -> list[int]:
        """The sides, with the player's own first."""
        return sorted(range(len(self.match.sides)), key=self.side.__ne__)


async def sheet(ctx: AppContext, caller: Caller, tournament_id: str, match_id: str) -> Sheet:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    match = tournament.match(match_id)
    if tournament.setup.play != "cards":
        raise Conflict("played_online", "This match is played online, and scores itself.")
    leg = match.game(None)
    side = leg.side_of(caller.id)
    if side is None:
        raise Forbidden("not_your_game", "Only those at this table write on its score sheet.")
    if match.status == "done" or leg.outcome:
        raise ScoreAlreadyConfirmed
    (shown,) = await with_player_names(ctx, tournament, [match], caller)
    rules, report = tournament.setup.rules, leg.report
    if report is None and leg.played and leg.hands and awaits_more_hands(rules, leg):
        report = Report(caller.id, side, leg.played, None, False, leg.hands)
    return Sheet(
        tournament_id,
        rules,
        shown,
        len(match.legs),
        side,
        report,
        match.version,
        ruled=with_ruling_points((0,) * len(leg.players), leg.lines),
        totals_only=report is None and leg.played is not None,
    )


async def write_hand(
    ctx: AppContext,
    caller: Caller,
    sheet: Sheet,
    seen: int,
    number: int,
    hand: WrittenHand,
    winner: int | None,
) -> None:
    """Add the next hand, or mend one. The same hand sent twice is written once."""
    hands = sheet.written
    if hands[number - 1 : number] == (hand,) and winner is None:
        return
    _check_has(sheet, seen, len(hands) + 1, number)
    hands = (*hands[: number - 1], hand, *hands[number:])
    await _report(ctx, caller, sheet, sheet.score(seen, hands, None, winner))


async def remove_hand(
    ctx: AppContext, caller: Caller, sheet: Sheet, seen: int, number: int
) -> None:
    hands = sheet.written
    _check_has(sheet, seen, len(hands), number)
    await _report(ctx, caller, sheet, sheet.score(seen, hands[: number - 1] + hands[number:]))


async def give_totals(
    ctx: AppContext,
    caller: Caller,
    sheet: Sheet,
    seen: int,
    totals: tuple[int, ...],
    winner: int | None,
    includes_rulings: bool | None,
) -> None:
    """Report totals. They replace the hands, unless those add up to them and may end the game."""
    report = sheet.report
    agrees = report is not None and report.scores == totals
    keeps = report and agrees and (report.final or sheet.match.view.time_called)
    hands = sheet.written if keeps else None
    score = sheet.score(sheet.mark if agrees else seen, hands, totals, winner)
    await _report(ctx, caller, sheet, replace(score, includes_rulings=includes_rulings))


async def confirm(ctx: AppContext, caller: Caller, sheet: Sheet, seen: int) -> None:
    scores = sheet.report.scores if sheet.report else None
    command = ConfirmScore(sheet.match.view.id, scores, version=seen)
    if seen == sheet.mark and not (sheet.report and sheet.report.final):
        raise Conflict("no_report", "The game is not finished yet.")
    await execute(ctx, caller, sheet.tournament, command)


def _check_has(sheet: Sheet, seen: int, most: int, number: int) -> None:
    if not 0 < number <= most and seen != sheet.mark:
        raise Stale([sheet.match.view.id])
    if not 0 < number <= most:
        raise Conflict("no_such_hand", f"The score sheet has not got to hand {number}.")


async def _report(ctx: AppContext, caller: Caller, sheet: Sheet, score: Score) -> None:
    """Report a score as a player, so a director who plays has theirs confirmed like anybody's."""
    await execute(ctx, caller, sheet.tournament, ReportScore(score))
