"""Taking a table's own score: one side reports it, and another agrees."""

from functools import partial

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import ConfirmScore, ReportScore
from meldhall_engine.tournament.ledger import with_ruling_points
from meldhall_engine.tournament.matches.guards import (
    check_may_change,
    check_stale_writes_are_repeats,
    is_stale,
)
from meldhall_engine.tournament.matches.outcome import settle_match
from meldhall_engine.tournament.matches.real_cards import (
    enter_played_score,
    real_card_match,
    report_from_score,
)
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.scores.director_entry import check_playable, game_number
from meldhall_engine.tournament.state import Leg, Match, Tournament


def report_score(pending: PendingEvents, command: ReportScore) -> None:
    """Take a side's report of its game.

    The same score from another side confirms it; a different one takes its place.
    """
    score = command.score
    _check_seated(real_card_match(pending, score.match), command.person)
    if is_stale(pending.tournament, score.match, score.version, at_table=True):
        check_stale_writes_are_repeats(
            pending, [(score.match, partial(_take_report, command=command))]
        )
    else:
        _take_report(pending, command)


def _take_report(pending: PendingEvents, command: ReportScore) -> None:
    tournament, match = pending.tournament, pending.match(command.score.match)
    check_playable(pending, match)
    leg = match.game(game_number(pending, match, command.score.game))
    side = leg.side_of(command.person)
    if side is None:
        raise Forbidden("not_your_game", "You did not play this game.")
    report = report_from_score(tournament, match, leg, command.score, command.person, side)
    if is_score_in_dispute(tournament, leg):
        _record_offer(pending, match, leg, report)
    elif leg.outcome:
        if not _matches_result(leg, report):
            raise Conflict("confirmed", "This score is in. Dispute it, or ask the director.")
    elif leg.report and leg.report.side != side and _agree(leg.report, report):
        _accept_report(pending, match, leg, replace(report, hands=report.hands or leg.report.hands))
    elif leg.final_report and leg.final_report.side != side and not report.final:
        detail = "The other side has sent this game in as finished, and only it can take that back."
        raise Conflict("reported", f"{detail} Give your own totals, or dispute it.")
    elif report != leg.report:
        pending.add(ev.ResultReported(match.id, leg.id, report))


def confirm_score(pending: PendingEvents, command: ConfirmScore) -> None:
    match = real_card_match(pending, command.match)
    if not command.is_director:
        _check_seated(match, command.person)
    if is_stale(pending.tournament, match.id, command.version, at_table=not command.is_director):
        check_stale_writes_are_repeats(
            pending, [(match.id, partial(_take_confirmation, command=command))]
        )
    else:
        _take_confirmation(pending, command)


def _take_confirmation(pending: PendingEvents, command: ConfirmScore) -> None:
    tournament, match = pending.tournament, pending.match(command.match)
    for leg in match.legs:
        side = leg.side_of(command.person)
        offered = (offer for offer in leg.offers if offer.scores == command.scores)
        report = next(offered, leg.final_report)
        if report is None:
            continue
        # Once their game is before a judge, a director who played in it is one of its players.
        contested = side is not None and (tournament.is_ruled(leg) or tournament.pins(leg))
        directs = command.is_director and not contested
        if not directs and side in (report.side, None) and report not in leg.offers:
            raise Forbidden("own_report", "The other side confirms a score.")
        if command.scores not in (None, report.scores):
            raise Conflict("report_changed", f"The score reported is {list(report.scores)}.")
        check_playable(pending, match)
        if directs:
            check_may_change(tournament, match, leg, command)
        elif side is None:
            raise Forbidden("not_your_game", "You did not play this game.")
        if not directs and is_score_in_dispute(tournament, leg):
            _record_offer(pending, match, leg, replace(report, by=command.person, side=side))
        else:
            _accept_report(pending, match, leg, report)
        return
    confirmed = (leg for leg in match.legs if leg.outcome or leg.played)
    if not any(command.scores in (None, leg.played) for leg in confirmed):
        raise Conflict("no_report", "No score has been reported for this match.")


def is_score_in_dispute(tournament: Tournament, leg: Leg) -> bool:
    """Whether the game's score is in dispute, so that a report is only an offer to settle."""
    return bool(tournament.pins(leg)) and not (leg.outcome and tournament.is_ruled(leg))


def _record_offer(pending: PendingEvents, match: Match, leg: Leg, report: ev.Report) -> None:
    """Record the score that a side would settle for.

    The figure that a dispute is about stays, until every side asks for the same one.
    """
    if not report.final:
        raise Conflict("disputed", "This score is in dispute, so its sheet stays as it is.")
    pinned, others = leg.final_report, tuple(o for o in leg.offers if o.side != report.side)
    asked = {each.side: each for each in (pinned, *others, report) if each}
    agreed = [each for each in asked.values() if _agree(each, report)]
    if len(agreed) == len(leg.players) and not _matches_result(leg, report):
        sheets = (each.hands for each in (report, *agreed, pinned) if each and _agree(each, report))
        _accept_report(pending, match, leg, replace(report, hands=next(filter(None, sheets), ())))
        return
    own = pinned is not None and pinned.side == report.side and _agree(pinned, report)
    offers = others if own or _matches_result(leg, report) else (*others, report)
    if set(offers) != set(leg.offers):
        pending.add(ev.OffersSet(match.id, leg.id, offers))


def _accept_report(pending: PendingEvents, match: Match, leg: Leg, report: ev.Report) -> None:
    enter_played_score(pending, match, leg, report, ends=False)
    settle_match(pending, match.id)


def _matches_result(leg: Leg, report: ev.Report) -> bool:
    """Whether the game's result is already what this report says."""
    outcome, total = leg.outcome, with_ruling_points(report.scores, leg.lines)
    if outcome is None or outcome.scores != total:
        return False
    return outcome.winner == report.winner or outcome.absent is not None


def _agree(one: ev.Report, other: ev.Report) -> bool:
    return one.final and other.final and (one.scores, one.winner) == (other.scores, other.winner)


def _check_seated(match: Match, player: str) -> None:
    if all(leg.side_of(player) is None for leg in match.legs):
        raise Forbidden("not_your_game", "A score comes from the table's players or the director.")
