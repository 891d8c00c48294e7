"""A tournament in a director's words: names, rounds and tables, where the engine has ids."""

from collections.abc import Iterable

from meldhall_api.pages.shared.questions import bulleted_message, stale_form_message, written_score
from meldhall_engine.refusals import Refusal
from meldhall_engine.sentences import MatchId, Sentence
from meldhall_engine.text import notation
from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.matches.guards import Stale
from meldhall_engine.tournament.matches.real_cards import RuledGame
from meldhall_engine.tournament.pairing import round_of
from meldhall_engine.tournament.pending import QualificationChange, WouldVoid
from meldhall_engine.tournament.setup import flight_name
from meldhall_service.tournaments.matches import forfeiting_sides
from meldhall_service.tournaments.names import entrant_name_in_match, side_names

_BRACKETS = {
    "losers": "losers' bracket",
    "third_place": "for third place",
    "final": "final",
    "reset": "second final",
}
_PLAINER = {
    "already_started": "The tournament has started, and the seeds are drawn.",
    "report_changed": "The table has changed its score since you looked. Check it again.",
    "changed": "Something else changed at that very moment. Do that again.",
    "unknown_match": "That match has been taken back.",
    "unknown_entrant": "That entrant is no longer in the tournament.",
    "not_in_match": "They are no longer in this match.",
}


class TournamentWords:
    """Puts one tournament's matches and scores in words, by name and table."""

    def __init__(self, state: Tournament, names: dict[str, str]) -> None:
        self.state, self.names = state, names

    @property
    def unit(self) -> int:
        """The points that 1 stands for on a score sheet."""
        return notation.figure_unit(self.state.setup.rules)

    def written(self, points: int) -> int:
        return notation.points_as_written(self.state.setup.rules, points)

    def score(self, points: Iterable[int]) -> str:
        return written_score(self.state.setup.rules, points)

    def entrant(self, match: Match, id_: str) -> str:
        return entrant_name_in_match(self.state, match, id_, self.names)

    def sides(self, match: Match) -> list[str]:
        names = zip(match.sides, side_names(self.state, match, self.names), strict=True)
        return ["To be decided" if side is None else name for side, name in names]

    def place(self, match: Match) -> str:
        parts = (
            flight_name(match.flight)
            if match.flight
            else len(self.state.setup.stages) > 1 and f"stage {match.stage}",
            f"round {match.round}",
            _BRACKETS.get(match.bracket or ""),
            match.table and f"table {match.table}",
        )
        return ", ".join(part for part in parts if part).capitalize()

    def match(self, id_: str) -> str:
        """Put a match in words: `Round 2, table 1: Ann & Bob 910, Cara & Dan 640`."""
        if (match := self.state.matches.get(id_)) is None:
            return f"{self.where(id_)}: taken back"
        sides = self.sides(match)
        report = next((leg.report for leg in match.unfinished if leg.report), None)
        reported = report.scores if report and report.final else None
        if match.absent:
            absent = " & ".join(self.entrant(match, entrant) for entrant in match.absent)
            return f"{self.place(match)}: forfeited by {absent}"
        if gave_up := " and ".join(sides[side] for side in forfeiting_sides(match)):
            stopped = self.score(match.points or ())
            return f"{self.place(match)}: forfeited by {gave_up}, at {stopped}"
        if not (points := reported or match.points):
            return f"{self.place(match)}: {' against '.join(sides)}"
        scored = (f"{side} {self.score([n])}" for side, n in zip(sides, points, strict=True))
        return f"{self.place(match)}: {', '.join(scored)}{' (to be confirmed)' * bool(reported)}"

    def ruled(self, game: RuledGame) -> str:
        sent, played, total = map(self.score, (game.sent, game.played, game.total))
        now = f"It now stands at {played} as played, and {total} with the ruling."
        return f"{self.where(game.match)}: you typed {sent}. {now}"

    def requalified(self, change: QualificationChange) -> str:
        name = self.names[change.entrant]
        if change.flight:
            return f"{name} would play in the {flight_name(change.flight).lower()}."
        return f"{name} would {'now' if change.goes_on else 'no longer'} go on."

    def where(self, id_: str) -> str:
        """A match's round and table. One that has no table, or is gone, goes by its round."""
        match = self.state.matches.get(id_)
        if match and match.table:
            return self.place(match)
        round_ = round_of(id_)
        return f"A match of round {round_}" if round_ else id_

    def say(self, sentence: Sentence) -> str:
        """Word a sentence's matches and points for the desk."""
        parts = notation.with_points_as_written(self.state.setup.rules, sentence).parts
        opening = Sentence(*parts[:1]).fill(MatchId, lambda id_: self.where(id_.value))
        rest = Sentence(*parts[1:]).fill(MatchId, lambda id_: self.where(id_.value).lower())
        return f"{opening}{rest}"

    def refusal(self, refusal: Refusal) -> str:
        """What the desk says for a refusal."""
        if isinstance(refusal, WouldVoid):
            moves = "".join(f"{self.requalified(each)}\n" for each in refusal.requalified)
            lead = f"{moves}That would void these results, which have been played or seated:"
            voided = [self.match(id_) for id_ in refusal.matches]
            return bulleted_message(lead, voided, "Nothing has been changed yet.")
        if isinstance(refusal, Stale):
            return stale_form_message([self.match(id_) for id_ in refusal.matches])
        return _PLAINER.get(refusal.code) or self.say(refusal.sentence)
