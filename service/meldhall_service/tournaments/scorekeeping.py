"""A table's own score sheet, which is its report. Any of its players may write on it."""

from hashlib import sha256
from typing import NamedTuple

import msgspec

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.rules import Rules
from meldhall_engine.score_sheet import ScoredHand, WrittenHand
from meldhall_engine.tournament import ConfirmScore, ReportScore, Score
from meldhall_engine.tournament.events import Report
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.tournaments.directing import perform
from meldhall_service.tournaments.seating import NamedMatch, named


class AlreadyIn(Conflict):
    def __init__(self) -> None:
        super().__init__("confirmed", "This score is in. Dispute it, or ask the director.")


class Sheet(NamedTuple):
    """For the game being played, as the player on `side` has it.

    A change names the `mark` of the sheet that its writer saw, since four phones share one sheet.
    """

    tournament: str
    rules: Rules
    match: NamedMatch
    game: int
    side: int
    report: Report | None
    mark: str

    @property
    def hands(self) -> tuple[ScoredHand, ...]:
        return self.report.hands if self.report else ()

    @property
    def written(self) -> tuple[WrittenHand, ...]:
        return tuple(hand.written for hand in self.hands)

    @property
    def order(self) -> list[int]:
        """The sides, with the player's own first."""
        return sorted(range(len(self.match.sides)), key=self.side.__ne__)


async def sheet(hall: Hall, caller: Caller, tournament_id: str, match_id: str) -> Sheet:
    tournament = (await hall.tournaments.load(tournament_id)).state
    match = tournament.match(match_id)
    if tournament.setup.play != "cards":
        raise Conflict("played_online", "This match is played online, and scores itself.")
    leg = match.game(None)
    side = leg.side_of(caller.id)
    if side is None:
        raise Forbidden("not_your_game", "Only those at this table write on its score sheet.")
    if match.status == "done" or leg.outcome:
        raise AlreadyIn
    (shown,) = await named(hall, tournament, [match])
    mark = sha256(msgspec.json.encode((leg.id, leg.report))).hexdigest()[:16]
    rules = tournament.setup.rules
    return Sheet(tournament_id, rules, shown, len(match.legs), side, leg.report, mark)


async def write_hand(
    hall: Hall,
    caller: Caller,
    sheet: Sheet,
    seen: str,
    number: int,
    hand: WrittenHand,
    winner: int | None,
) -> None:
    """Add the next hand, or mend one. The same hand sent twice is written once."""
    hands = sheet.written
    if hands[number - 1 : number] == (hand,) and winner is None:
        return
    _check_seen(sheet, seen)
    _check_has(len(hands) + 1, number)
    await _report(hall, caller, sheet, (*hands[: number - 1], hand, *hands[number:]), None, winner)


async def remove_hand(hall: Hall, caller: Caller, sheet: Sheet, seen: str, number: int) -> None:
    hands = sheet.written
    _check_seen(sheet, seen)
    _check_has(len(hands), number)
    await _report(hall, caller, sheet, hands[: number - 1] + hands[number:], None, None)


async def give_totals(
    hall: Hall, caller: Caller, sheet: Sheet, seen: str, totals: tuple[int, ...], winner: int | None
) -> None:
    """They take the place of the hands, unless those add up to them and may end the game."""
    report = sheet.report
    agrees = report is not None and report.scores == totals
    if not agrees:
        _check_seen(sheet, seen)
    keeps = report and agrees and (report.final or sheet.match.view.time_called)
    await _report(hall, caller, sheet, sheet.written if keeps else None, totals, winner)


async def confirm(hall: Hall, caller: Caller, sheet: Sheet, seen: str) -> None:
    _check_seen(sheet, seen)
    if not (sheet.report and sheet.report.final):
        raise Conflict("no_report", "The game is not finished yet.")
    command = ConfirmScore(sheet.match.view.id, sheet.report.scores)
    await perform(hall, caller, sheet.tournament, command)


def _check_seen(sheet: Sheet, seen: str) -> None:
    if seen != sheet.mark:
        raise Conflict(
            "sheet_changed", "The score sheet has just changed. Look it over before you go on."
        )


def _check_has(most: int, number: int) -> None:
    if not 0 < number <= most:
        raise Conflict("no_such_hand", f"The score sheet has not got to hand {number}.")


async def _report(
    hall: Hall,
    caller: Caller,
    sheet: Sheet,
    hands: tuple[WrittenHand, ...] | None,
    totals: tuple[int, ...] | None,
    winner: int | None,
) -> None:
    """As a player, so a director who plays has their score confirmed like anybody's."""
    score = Score(sheet.match.view.id, totals, winner, sheet.game, hands, totals is not None)
    await perform(hall, caller, sheet.tournament, ReportScore(score))
