"""A tournament in a director's words: names, rounds and tables, where the engine has ids."""

import re
from collections.abc import Iterable

from meldhall_api.pages.shared.questions import bulleted_message
from meldhall_api.pages.shared.templating import figure
from meldhall_engine import notation
from meldhall_engine.refusals import Refusal
from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.draft import WouldVoid
from meldhall_engine.tournament.guards import Stale
from meldhall_engine.tournament.real_cards import RuledGame
from meldhall_service.tournaments.matches import forfeiting_sides
from meldhall_service.tournaments.names import name_in, side_names

_MATCH_ID = re.compile(r"\bs\d+r(\d+)m\d+\b")
_CALLED_TO_ITSELF = re.compile(r"(table \d+) was called to \1\b")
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
    def __init__(self, state: Tournament, names: dict[str, str]) -> None:
        self.state, self.names = state, names

    @property
    def unit(self) -> int:
        """The points that 1 stands for on a score sheet."""
        return 10 if self.state.setup.rules.scale == "tens" else 1

    def written(self, points: int) -> int:
        return notation.figure(self.state.setup.rules, points)

    def score(self, points: Iterable[int]) -> str:
        return " to ".join(figure(self.written(each)) for each in points)

    def entrant(self, match: Match, id_: str) -> str:
        return name_in(self.state, match, id_, self.names)

    def sides(self, match: Match) -> list[str]:
        names = zip(match.sides, side_names(self.state, match, self.names), strict=True)
        return ["To be decided" if side is None else name for side, name in names]

    def place(self, match: Match) -> str:
        parts = (
            len(self.state.setup.stages) > 1 and f"stage {match.stage}",
            f"round {match.round}",
            _BRACKETS.get(match.bracket or ""),
            match.table and f"table {match.table}",
        )
        return ", ".join(part for part in parts if part).capitalize()

    def match(self, id_: str) -> str:
        """Such as `Round 2, table 1: Ann & Bob 910, Cara & Dan 640`."""
        if (match := self.state.matches.get(id_)) is None:
            return self.without_ids(id_).capitalize() + ": taken back"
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
        return f"{self.without_ids(game.match)}: you typed {sent}. {now}"

    def without_ids(self, sentence: str) -> str:
        def place(id_: re.Match[str]) -> str:
            match = self.state.matches.get(id_[0])
            words = self.place(match) if match and match.table else f"A match of round {id_[1]}"
            return words.lower() if id_.start() else words

        return _CALLED_TO_ITSELF.sub(r"\1 was called", _MATCH_ID.sub(place, sentence))

    def refusal(self, refusal: Refusal) -> str:
        if isinstance(refusal, WouldVoid):
            lead = "That would void these results, which have been played or seated:"
            return self._listed(lead, refusal.matches, "Nothing has been changed yet.")
        if isinstance(refusal, Stale):
            lead = "Nothing was saved, because this changed while you were typing:"
            advice = "Look it over, and save again. A score that is in is corrected under Results."
            return self._listed(lead, refusal.matches, advice)
        return _PLAINER.get(refusal.code) or self.without_ids(refusal.detail)

    def _listed(self, lead: str, matches: list[str], advice: str) -> str:
        return bulleted_message(lead, [self.match(id_) for id_ in matches], advice)
