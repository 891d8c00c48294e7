"""Scores from real cards: a table's report, a director's entry, tally cards and forfeits."""

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Forbidden, Invalid, Refusal
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import (
    ConfirmScore,
    EnterScores,
    EnterTally,
    Forfeit,
    ReportScore,
    Score,
)
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import call_game, judge, settle, strike
from meldhall_engine.tournament.real_cards import read_score, reported_result, same_outcome
from meldhall_engine.tournament.rounds import move_on
from meldhall_engine.tournament.state import Leg, Match


class BadCard(Invalid):
    """A fault in the tally cards of these entrants."""

    def __init__(self, entrants: list[str], round_: int, cause: str) -> None:
        super().__init__("bad_tally", f"Round {round_}: {cause}")
        self.entrants = entrants


def real_card_match(draft: Draft, id_: str) -> Match:
    match = draft.match(id_)
    if draft.tournament.setup.play != "cards":
        raise Conflict("played_online", "This match is played online. Dispute it to change it.")
    return match


def _check_playable(draft: Draft, match: Match) -> None:
    tournament = draft.tournament
    if match.is_bye or None in match.sides or match.round > tournament.stage_of(match).started:
        raise Conflict("not_played", "This match is a bye, or has not been called yet.")
    if match.id in tournament.held_matches():
        raise Conflict("held", "This match waits for a dispute in an earlier one to be settled.")


def _game_number(draft: Draft, match: Match, number: int | None) -> int:
    best_of = draft.tournament.stage_of(match).terms.best_of
    if number is None and best_of > 1:
        # Guessing the next game would enter a request twice if it were sent again.
        raise Invalid("needs_game", f"This match is a best of {best_of}. Say which game it is.")
    if not 0 < (number or 1) <= best_of:
        raise Invalid("wrong_game", f"This match has at most {best_of} games.")
    return number or 1


def enter_scores(draft: Draft, command: EnterScores) -> None:
    for score in command.scores:
        try:
            _enter(draft, score, command.actor)
        except Refusal as refusal:
            if len(command.scores) > 1:
                refusal.detail = f"{score.match[:64]}: {refusal.detail}"
            raise
        move_on(draft)


def _enter(draft: Draft, score: Score, director: str) -> None:
    """A score takes the place of a forfeit, and may be for a match that never got a table."""
    match = real_card_match(draft, score.match)
    _check_playable(draft, match)
    number, stage = _game_number(draft, match, score.game), draft.tournament.stage_of(match)
    if match.forfeited_by:
        draft.add(ev.MatchForfeited(match.id, ()))
    match = draft.match(match.id)
    if number == len(match.legs) + 1 and not match.unfinished and not judge(stage, match):
        moved_on = match.round < stage.started or draft.tournament.is_closed(match)
        call_game(draft, match.id, in_the_past=moved_on)
    leg = draft.match(match.id).game(number)
    report = read_score(draft.tournament, match, score, director, None)
    if report.final:
        accept(draft, match, leg, report)
    elif leg.outcome:
        raise Invalid("short_sheet", "These hands do not end the game. Send final: true if all.")
    elif report != leg.report:
        draft.add(ev.ResultReported(match.id, leg.id, report))
    settle(draft, match.id)
    _check_closed_bracket(draft, match.id)


def _check_closed_bracket(draft: Draft, id_: str) -> None:
    tournament, match = draft.tournament, draft.match(id_)
    stage = tournament.stage_of(match)
    if stage.terms.is_knockout and tournament.is_closed(match):
        verdict = judge(stage, match)
        if (verdict and verdict.winner) != match.winner:
            raise Conflict("closed", "This bracket is closed. Reopen it to change who went on.")


def accept(draft: Draft, match: Match, leg: Leg, report: ev.Report) -> None:
    # A night's cards may come at one moment, and are rated in the order of play all the same.
    at = draft.at + len(draft.events)
    result = reported_result(draft.tournament.setup.rules, leg, report, at)
    if not same_outcome(result, leg.result) or (report.hands and report.hands != leg.hands):
        draft.add(ev.ResultEntered(match.id, result, report.hands))


def report_score(draft: Draft, command: ReportScore) -> None:
    """The same score from another side confirms it; a different one takes its place."""
    match = real_card_match(draft, command.score.match)
    _check_seated(match, command.actor)
    _check_playable(draft, match)
    leg = match.game(_game_number(draft, match, command.score.game))
    side = leg.side_of(command.actor)
    if side is None:
        raise Forbidden("not_your_game", "You did not play this game.")
    report = read_score(draft.tournament, match, command.score, command.actor, side)
    if leg.outcome:
        if (leg.outcome.scores, leg.outcome.winner) != (report.scores, report.winner):
            raise Conflict("confirmed", "This score is in. Dispute it, or ask the director.")
    elif leg.report and leg.report.side != side and _agree(leg.report, report):
        accept(draft, match, leg, replace(report, hands=report.hands or leg.report.hands))
        settle(draft, match.id)
    elif report != leg.report:
        draft.add(ev.ResultReported(match.id, leg.id, report))


def _agree(one: ev.Report, other: ev.Report) -> bool:
    return one.final and other.final and (one.scores, one.winner) == (other.scores, other.winner)


def _check_seated(match: Match, player: str) -> None:
    if all(leg.side_of(player) is None for leg in match.legs):
        raise Forbidden("not_your_game", "A score comes from the table's players or the director.")


def confirm_score(draft: Draft, command: ConfirmScore) -> None:
    match, is_director = real_card_match(draft, command.match), command.is_director
    if not is_director:
        _check_seated(match, command.actor)
    for leg in match.unfinished:
        if (report := leg.report) and report.final:
            if not is_director and leg.side_of(command.actor) in (report.side, None):
                raise Forbidden("own_report", "The other side confirms a score.")
            if command.scores not in (None, report.scores):
                raise Conflict("report_changed", f"The score reported is {list(report.scores)}.")
            _check_playable(draft, match)
            accept(draft, match, leg, report)
            settle(draft, match.id)
            return
    if not any(command.scores in (None, game.scores) for game in match.outcomes):
        raise Conflict("no_report", "No score has been reported for this match.")


def enter_tally(draft: Draft, command: EnterTally) -> None:
    stage = draft.tournament.stage
    if stage.terms.is_knockout or stage.terms.best_of > 1:
        raise Conflict("no_tally", "Tally cards are for rounds of one game, and not for knockouts.")
    for id_ in command.cards:
        draft.tournament.entrant(id_)
    for number in range(1, max(map(len, command.cards.values()), default=0) + 1):
        written = {
            id_: score
            for id_, card in command.cards.items()
            for score in card[number - 1 : number]
            if score is not None
        }
        if written:
            _tally_round(draft, stage.number, number, written, command.actor)


def _tally_round(
    draft: Draft, stage_number: int, number: int, written: dict[str, int], director: str
) -> None:
    if number > draft.tournament.stage.started:
        move_on(draft, told_to=True)
    stage = draft.tournament.stages[stage_number - 1]
    if number > stage.started:
        why = "an earlier round is not finished" if number <= stage.length else "there is none"
        raise BadCard([], number, f"There are scores for it, and {why}.")
    matches = [match for match in draft.tournament.round(stage, number) if not match.is_bye]
    seated = {entrant for match in matches for entrant in match.entrants}
    if idle := [id_ for id_, score in written.items() if id_ not in seated and score]:
        raise BadCard(idle, number, "There is a score for somebody who did not play.")
    for match in matches:
        scores = [{written[e] for e in side or () if e in written} for side in match.sides]
        if not any(scores):
            continue
        for side, figures in zip(match.sides, scores, strict=True):
            if len(figures) != 1:
                cause = f"Partners differ: {sorted(figures)}." if figures else "A score is missing."
                raise BadCard(list(side or ()), number, cause)
        totals = tuple(figures.pop() for figures in scores)
        try:
            if totals != match.points:
                _enter(draft, Score(match.id, totals), director)
        except Refusal as refusal:
            hint = f" Enter {match.id} by itself first." if refusal.code == "needs_winner" else ""
            raise BadCard(match.entrants, number, f"{refusal}{hint}") from None


def forfeit(draft: Draft, command: Forfeit) -> None:
    """In a best of N the earlier games stand. The one that had decided the match does not."""
    match = draft.match(command.match)
    _check_playable(draft, match)
    for id_ in command.absent:
        if id_ not in match.entrants:
            raise Conflict("not_in_match", f"{id_[:64]!r} is not in this match.")
    absent = tuple(entrant for entrant in match.entrants if entrant in command.absent)
    if absent == match.forfeited_by:
        return
    if absent and match.status == "done" and not match.forfeited_by:
        strike(draft, match.id, list(match.legs[-1:]))
    draft.add(ev.MatchForfeited(match.id, absent))
    settle(draft, match.id)
    _check_closed_bracket(draft, match.id)
