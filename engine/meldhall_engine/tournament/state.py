"""A tournament between two events.

What grows with the field is in persistent maps, so that an event costs the same at any size.
They iterate in no fixed order.
"""

# The persistent types take no type arguments at run time.
from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field
from rpds import HashTrieMap, HashTrieSet

from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.results import Result
from meldhall_engine.score_sheet import ScoredHand
from meldhall_engine.texts import TextRef
from meldhall_engine.tournament.events import Ending, HoldSet, Report, Standing
from meldhall_engine.tournament.ledger import Ledger, Line
from meldhall_engine.tournament.pairing import Lineup, Pairing
from meldhall_engine.tournament.setup import Entrant, Presence, Setup, Stage

MatchStatus = Literal["waiting", "ready", "done"]
Status = Literal["open", "running", "finished"]


class Leg(Struct, frozen=True):
    """One game of a match, with those who really sat down to it."""

    id: str
    players: tuple[tuple[str, ...], ...]
    result: Result | None = None
    # The rest are for real cards. `displaced` is a final report that another side's replaced.
    ledger: Ledger = Ledger()
    report: Report | None = None
    displaced: Report | None = None
    offers: tuple[Report, ...] = ()

    @property
    def played(self) -> tuple[int, ...] | None:
        entry = self.ledger.at(self.ledger.current)
        return entry.figure.scores if entry else None

    @property
    def hands(self) -> tuple[ScoredHand, ...]:
        entry = self.ledger.at(self.ledger.current)
        return entry.hands if entry else ()

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.ledger.lines(self.ledger.current, len(self.players))

    @property
    def final_report(self) -> Report | None:
        return self.report if self.report and self.report.final else None

    @property
    def outcome(self) -> Result | None:
        return self.result if self.result and not self.result.void else None

    def side_of(self, player: str) -> int | None:
        return next((side for side, seated in enumerate(self.players) if player in seated), None)


class Match(Pairing, frozen=True, kw_only=True):
    stage: int
    status: MatchStatus = "waiting"
    legs: tuple[Leg, ...] = ()
    forfeited_by: tuple[str, ...] = ()
    # By side, who played for it when a game was last called. A forfeit strikes the game itself.
    called: dict[Lineup, tuple[str, ...]] = field(default_factory=dict)
    time_called: bool = False
    winner: int | None = None
    loser: int | None = None
    # The tournament's version at the last change to its sides or games; and at the last that was
    # more than a hand on a table's sheet.
    version: int = 0
    firm_version: int = 0

    @property
    def outcomes(self) -> list[Result]:
        return [outcome for leg in self.legs if (outcome := leg.outcome)]

    @property
    def unfinished(self) -> list[Leg]:
        return [leg for leg in self.legs if not leg.outcome]

    @property
    def points(self) -> tuple[int, ...] | None:
        """Each side's total over the games that are finished."""
        scores = [game.scores for game in self.outcomes]
        if len(scores) == 1:
            return scores[0]
        return tuple(map(sum, zip(*scores, strict=True))) or None

    @property
    def absent(self) -> tuple[str, ...]:
        """Those who forfeited, or who never came to a game online."""
        for game in self.outcomes:
            if game.ending == "no_show":
                missing = self.entrants if game.absent is None else self.sides[game.absent]
                return tuple(missing or ())
        return self.forfeited_by

    def game(self, number: int | None) -> Leg:
        """Counted from 1; with no number, the latest."""
        if not self.legs:
            raise Conflict("not_played", "This match is a bye, or has not been called yet.")
        if number is not None and not 0 < number <= len(self.legs):
            raise Conflict("not_played", f"This match has only got to game {len(self.legs)}.")
        return self.legs[(number or 0) - 1]


class Progress(Struct, frozen=True):
    """A stage that has begun. `rounds` has the ids of the matches drawn so far."""

    number: int
    terms: Stage
    seeding: tuple[str, ...]
    planned: int | None
    groups: dict[str, int]
    # The entrants of the stage before who went on to this one.
    fed_by: frozenset[str]
    rounds: tuple[tuple[str, ...], ...] = ()
    started: int = 0
    frozen: tuple[Standing, ...] | None = None

    @property
    def length(self) -> int:
        return self.planned or len(self.rounds)


class Tournament(Struct, frozen=True):
    setup: Setup
    entrants: dict[str, Entrant] = {}
    presence: HashTrieMap[str, Presence] = HashTrieMap()
    stages: tuple[Progress, ...] = ()
    matches: HashTrieMap[str, Match] = HashTrieMap()
    ending: Ending | None = None
    paused_at: int | None = None
    games_called: int = 0
    # Counts changes to matches, so that one drawn again under the same id has a new version.
    version: int = 0
    records: HashTrieMap[str, tuple[TextRef, ...]] = HashTrieMap()
    holds: dict[str, HoldSet] = {}
    rulings_seen: dict[str, int] = {}

    # The rest follow from the above, and save a search through every entrant or match.
    # Each player who has been in an entrant, and the table that an entrant keeps.
    entered: HashTrieSet[str] = HashTrieSet()
    anchors: dict[str, int] = {}
    # The matches that could be called, in order; and the match at each table, and of each entrant.
    queue: dict[str, None] = {}
    tables: HashTrieMap[int, str] = HashTrieMap()
    seated: HashTrieMap[str, str] = HashTrieMap()
    deadlines: dict[str, int] = {}

    @property
    def status(self) -> Status:
        return "finished" if self.ending else "running" if self.stages else "open"

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def stage(self) -> Progress:
        if not self.stages:
            raise Conflict("not_started", "The tournament has not started.")
        return self.stages[-1]

    def stage_of(self, match: Match) -> Progress:
        return self.stages[match.stage - 1]

    def entrant(self, id_: str) -> Entrant:
        if id_ not in self.entrants:
            raise NotFound("unknown_entrant", f"This tournament has no entrant {id_[:64]!r}.")
        return self.entrants[id_]

    def match(self, id_: str) -> Match:
        if id_ not in self.matches:
            raise NotFound("unknown_match", f"This tournament has no match {id_[:64]!r}.")
        return self.matches[id_]

    def leg(self, match: str, game: str) -> Leg | None:
        """None once the game has been struck."""
        legs = self.matches[match].legs if match in self.matches else ()
        return next((leg for leg in legs if leg.id == game), None)

    def round(self, stage: Progress, number: int) -> list[Match]:
        return [self.matches[id_] for id_ in stage.rounds[number - 1]]

    def matches_in(self, stage: Progress) -> Iterator[Match]:
        return (self.matches[id_] for ids in stage.rounds for id_ in ids)

    def is_away(self, entrant: str) -> bool:
        return self.presence[entrant] in ("withdrawn", "no_show")

    def active(self) -> list[str]:
        """The current stage's entrants who are here, by seed."""
        return [entrant for entrant in self.stage.seeding if not self.is_away(entrant)]

    def is_closed(self, match: Match) -> bool:
        """Its results can still be corrected, but nothing more is played because of them."""
        return match.stage < len(self.stages) or self.ending == "ended_early"

    def disputed(self) -> list[Match]:
        holds = (hold for hold in self.holds.values() if hold.held)
        return [self.matches[hold.match] for hold in holds if self.leg(hold.match, hold.game)]

    def held_matches(self) -> set[str]:
        return set(self.held_by())

    def held_by(self) -> dict[str, list[str]]:
        """Those in a bracket that depend on a game under dispute, each with those disputed."""
        held: dict[str, list[str]] = {}
        for source in {match.id: match for match in self.disputed()}.values():
            later = source.onward
            while later:
                id_ = later.pop()
                if source.id not in held.setdefault(id_, []):
                    held[id_].append(source.id)
                    later += self.match(id_).onward
        return held

    def open_disputes(self, leg: Leg) -> list[HoldSet]:
        return [hold for hold in self.holds.values() if hold.held and hold.game == leg.id]

    def pins(self, leg: Leg) -> list[HoldSet]:
        """The open disputes that are about the figure which this game now has."""
        disputes = self.open_disputes(leg)
        return [hold for hold in disputes if leg.outcome or (hold.pinned and leg.final_report)]

    def is_ruled(self, leg: Leg) -> bool:
        disputes = (hold for hold in self.holds.values() if hold.game == leg.id)
        ruled = (hold.ruled or hold.dispute in self.rulings_seen for hold in disputes)
        return bool(leg.ledger.rulings) or any(ruled)

    def players_of(self, side: Lineup) -> tuple[str, ...]:
        return tuple(player for entrant in side or () for player in self.entrants[entrant].players)
