"""Entering a night's tally cards, on which each entrant has their score in each round."""

from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Invalid, Refusal
from meldhall_engine.sentences import MatchId, Points, Sentence, joined
from meldhall_engine.tournament.commands import EnterTally, Score
from meldhall_engine.tournament.ledger import Scores, without_ruling_points
from meldhall_engine.tournament.matches.guards import Stale
from meldhall_engine.tournament.matches.real_cards import (
    AmbiguousTotal,
    RuledGame,
    ambiguous_total,
    was_set_aside,
)
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.rounds.progression import advance
from meldhall_engine.tournament.scores.director_entry import enter_score
from meldhall_engine.tournament.state import Match


class BadTallyCard(Invalid):
    """Raised for a fault in the tally cards of these entrants."""

    def __init__(self, entrants: list[str], round_: int, cause: str | Sentence) -> None:
        super().__init__("bad_tally", Sentence(f"Round {round_}: ", cause))
        self.entrants = entrants


def enter_tally(pending: PendingEvents, command: EnterTally) -> None:
    before, stage = pending.tournament, pending.tournament.stage
    if stage.terms.is_knockout or stage.terms.best_of > 1:
        raise Conflict("no_tally", "Tally cards are for rounds of one game, and not for knockouts.")
    for id_ in command.cards:
        before.entrant(id_)
    stale: list[str] = []
    asked: list[RuledGame] = []
    for number in range(1, max(map(len, command.cards.values()), default=0) + 1):
        written = {
            id_: score
            for id_, card in command.cards.items()
            for score in card[number - 1 : number]
            if score is not None
        }
        if written and number > pending.tournament.stage.started and (stale or asked):
            break
        for match, totals in (
            _scores_in_round(pending, stage.number, number, written) if written else ()
        ):
            score, seen = Score(match.id, totals), before.matches.get(match.id)
            if question := match.legs and ambiguous_total(match.legs[0], score):
                score = replace(score, includes_rulings=command.includes_rulings)
            if not _changes_the_score(match, score):
                continue
            if seen and command.version is not None and seen.firm_version > command.version:
                stale.append(match.id)
            elif question and score.includes_rulings is None:
                asked.append(question)
            else:
                _enter_card_score(pending, match, score, command.actor)
    if stale:
        raise Stale(stale)
    if asked:
        raise AmbiguousTotal(asked)


def _changes_the_score(match: Match, score: Score) -> bool:
    """Whether a card's score is new for this match.

    A card may still show a game that a ruling has since had played again.
    """
    if not match.legs or match.forfeited_by or score.scores is None:
        return True
    leg = match.legs[0]
    played = (
        without_ruling_points(score.scores, leg.lines) if score.includes_rulings else score.scores
    )
    return played != leg.played and not was_set_aside(leg, played)


def _scores_in_round(
    pending: PendingEvents, stage_number: int, number: int, written: dict[str, int]
) -> list[tuple[Match, Scores]]:
    """Start the round if need be, and return each of its matches that the cards give totals for."""
    if number > pending.tournament.stage.started:
        advance(pending, told_to=True)
    stage = pending.tournament.stages[stage_number - 1]
    if number > stage.started:
        why = "an earlier round is not finished" if number <= stage.length else "there is none"
        raise BadTallyCard([], number, f"There are scores for it, and {why}.")
    matches = [match for match in pending.tournament.round(stage, number) if not match.is_bye]
    seated = {entrant for match in matches for entrant in match.entrants}
    if idle := [id_ for id_, score in written.items() if id_ not in seated and score]:
        raise BadTallyCard(idle, number, "There is a score for somebody who did not play.")
    scored = (match for match in matches if not written.keys().isdisjoint(match.entrants))
    return [(match, _side_totals(match, written)) for match in scored]


def _side_totals(match: Match, written: dict[str, int]) -> Scores:
    """Return each side's score from its players' cards, which must agree."""
    scores = [{written[e] for e in side or () if e in written} for side in match.sides]
    for side, figures in zip(match.sides, scores, strict=True):
        if len(figures) != 1:
            differ = Sentence(
                "Partners differ: [", joined(", ", map(Points, sorted(figures))), "]."
            )
            cause = differ if figures else "A score is missing."
            raise BadTallyCard(list(side or ()), match.round, cause)
    return tuple(figures.pop() for figures in scores)


def _enter_card_score(pending: PendingEvents, match: Match, score: Score, director: str) -> None:
    try:
        enter_score(pending, score, director)
    except Refusal as refusal:
        cause = refusal.sentence
        if refusal.code == "needs_winner":
            cause = Sentence(cause, " Enter ", MatchId(match.id), " by itself first.")
        raise BadTallyCard(match.entrants, match.round, cause) from None
