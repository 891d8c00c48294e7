"""Taking what a director enters for a match: its scores from real cards, or a forfeit."""

from functools import partial

from meldhall_engine.refusals import Conflict, Invalid, Refusal
from meldhall_engine.sentences import MatchId, Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import EnterScores, Forfeit, Score
from meldhall_engine.tournament.matches.guards import check_stale_writes_are_repeats, is_stale
from meldhall_engine.tournament.matches.outcome import (
    call_game,
    match_verdict,
    settle_match,
    strike_games,
)
from meldhall_engine.tournament.matches.real_cards import (
    AmbiguousTotal,
    BadScore,
    RuledGame,
    ScoreAlreadySetAside,
    enter_played_score,
    real_card_match,
    report_from_score,
    was_set_aside,
)
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.rounds.progression import advance
from meldhall_engine.tournament.state import Match


def check_playable(pending: PendingEvents, match: Match) -> None:
    tournament = pending.tournament
    if match.is_bye or None in match.sides or match.round > tournament.stage_of(match).started:
        raise Conflict("not_played", "This match is a bye, or has not been called yet.")
    if match.id in tournament.held_matches():
        raise Conflict("held", "This match waits for a dispute in an earlier one to be settled.")


def game_number(pending: PendingEvents, match: Match, number: int | None) -> int:
    """Return which game of the match is meant, and refuse one that is missing or too high."""
    best_of = pending.tournament.stage_of(match).terms.best_of
    if number is None and best_of > 1:
        # Guessing the next game would enter a request twice if it were sent again.
        raise Invalid("needs_game", f"This match is a best of {best_of}. Say which game it is.")
    if not 0 < (number or 1) <= best_of:
        raise Invalid("wrong_game", f"This match has at most {best_of} games.")
    return number or 1


def enter_scores(pending: PendingEvents, command: EnterScores) -> None:
    before, actor = pending.tournament, command.actor
    stale = {score for score in command.scores if is_stale(before, score.match, score.version)}
    writes = (s for s in command.scores if s in stale)
    check_stale_writes_are_repeats(
        pending, ((s.match, partial(enter_score, score=s, director=actor)) for s in writes)
    )
    asked: list[RuledGame] = []
    for score in (score for score in command.scores if score not in stale):
        try:
            enter_score(pending, score, actor)
        except AmbiguousTotal as question:
            asked += question.games
        except Refusal as refusal:
            if asked:
                break
            if len(command.scores) > 1:
                refusal.sentence = Sentence(MatchId(score.match[:64]), ": ", refusal.sentence)
            raise
        advance(pending)
    if asked:
        raise AmbiguousTotal(asked)


def enter_score(pending: PendingEvents, score: Score, director: str) -> None:
    """Enter one game's score as the director.

    A score takes the place of a forfeit, and may be for a match that never got a table.
    """
    match = real_card_match(pending, score.match)
    check_playable(pending, match)
    number, stage = game_number(pending, match, score.game), pending.tournament.stage_of(match)
    if match.forfeited_by:
        pending.add(ev.MatchForfeited(match.id, ()))
    match = pending.match(match.id)
    if number == len(match.legs) + 1 and not match.unfinished and not match_verdict(stage, match):
        moved_on = match.round < stage.started or pending.tournament.is_closed(match)
        call_game(pending, match.id, in_the_past=moved_on)
    leg = pending.match(match.id).game(number)
    report = report_from_score(pending.tournament, match, leg, score, director, None)
    if report.final and not score.final and was_set_aside(leg, report.scores):
        raise ScoreAlreadySetAside(score)
    if report.final:
        enter_played_score(
            pending, match, leg, report, ends=score.final or score.winner is not None
        )
    elif leg.outcome:
        detail = "These hands do not end the game. Send final: true if all."
        raise BadScore("short_sheet", detail, score)
    elif report != leg.report:
        pending.add(ev.ResultReported(match.id, leg.id, report))
    settle_match(pending, match.id)


def forfeit(pending: PendingEvents, command: Forfeit) -> None:
    if is_stale(pending.tournament, command.match, command.version):
        check_stale_writes_are_repeats(
            pending, [(command.match, partial(_record_forfeit, command=command))]
        )
    else:
        _record_forfeit(pending, command)


def _record_forfeit(pending: PendingEvents, command: Forfeit) -> None:
    """Record who forfeits the match.

    In a best of N the earlier games stand. The one that had decided the match does not.
    """
    match = pending.match(command.match)
    check_playable(pending, match)
    for id_ in command.absent:
        if id_ not in match.entrants:
            is_known = id_ in pending.tournament.entrants
            who = Sentence("'", Who(id_), "'") if is_known else repr(id_[:64])
            raise Conflict("not_in_match", Sentence(who, " is not in this match."))
    absent = tuple(entrant for entrant in match.entrants if entrant in command.absent)
    if absent == match.forfeited_by:
        return
    if absent and match.status == "done" and not match.forfeited_by:
        strike_games(pending, match.id, list(match.legs[-1:]))
    pending.add(ev.MatchForfeited(match.id, absent))
    settle_match(pending, match.id)
