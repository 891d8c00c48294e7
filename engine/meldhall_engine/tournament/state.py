"""A tournament's state.

What grows with the field is in persistent maps, so that an event costs the same at any size. They
iterate in no fixed order.
"""

# The persistent types take no type arguments at run time.
from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Literal

from msgspec import Struct, field
from rpds import HashTrieMap, HashTrieSet

from meldhall_engine.core.seats import SEATS, Seat
from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.scores.results import Result
from meldhall_engine.scores.sheet import ScoredHand
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament.events import (
    STANDINGS_REVISION,
    Ending,
    HoldSet,
    LeavingPlanned,
    Report,
    Standing,
    TieBroken,
)
from meldhall_engine.tournament.ledger import Ledger, Line
from meldhall_engine.tournament.pairing import Lineup, Pairing
from meldhall_engine.tournament.setup import AWAY, Entrant, Presence, Setup, Stage, with_substitute

MatchStatus = Literal["waiting", "ready", "done"]
Status = Literal["open", "running", "finished"]
# A stage, and a round of it.
Position = tuple[int, int]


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
        """The scores of a real-card game as played, before any ruling."""
        entry = self.ledger.at(self.ledger.current)
        return entry.figure.scores if entry else None

    @property
    def hands(self) -> tuple[ScoredHand, ...]:
        entry = self.ledger.at(self.ledger.current)
        return entry.hands if entry else ()

    @property
    def lines(self) -> tuple[Line, ...]:
        """What rulings add to the scores as played."""
        return self.ledger.lines(self.ledger.current, len(self.players))

    @property
    def final_report(self) -> Report | None:
        return self.report if self.report and self.report.final else None

    @property
    def outcome(self) -> Result | None:
        """The game's result, unless it has none or that is void."""
        return self.result if self.result and not self.result.void else None

    @property
    def has_score(self) -> bool:
        """Whether it has a result, a report, or a hand on the table's sheet."""
        return bool(self.outcome or self.final_report or (self.report and self.report.hands))

    @property
    def has_anything_written(self) -> bool:
        """Whether it has a score, or one that a ruling set aside and an appeal may restore."""
        return self.has_score or bool(self.ledger.entries)

    def side_of(self, player: str) -> int | None:
        return next((side for side, seated in enumerate(self.players) if player in seated), None)


class Match(Pairing, frozen=True, kw_only=True):
    """A pairing, with its games and how it has come out so far."""

    stage: int
    status: MatchStatus = "waiting"
    legs: tuple[Leg, ...] = ()
    forfeited_by: tuple[str, ...] = ()
    given_up_by: tuple[str, ...] = ()
    # By side, who had the chairs when a game was last called, or else when the match was decided.
    # A forfeit strikes the game itself.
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
    def games_played(self) -> list[Result]:
        return [game for game in self.outcomes if game.ending != "no_show"]

    @property
    def has_score(self) -> bool:
        return any(leg.has_score for leg in self.legs)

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

    def side_of(self, entrant: str) -> int:
        return next(number for number, side in enumerate(self.sides) if entrant in (side or ()))

    def seats_of(self, entrant: str) -> tuple[Seat, ...]:
        """Return an entrant's seats. The first side sits North and South."""
        side = self.side_of(entrant)
        seats = SEATS[3 if len(self.sides) == 3 else 4][side :: len(self.sides)]
        together = self.sides[side] or ()
        return seats if len(together) == 1 else (seats[together.index(entrant)],)

    def playing_for(self, entrant: str, players: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
        """Pick the entrant's own out of these players. An individual's partner is not one."""
        for side, seated in zip(self.sides, players, strict=True):
            if side and entrant in side:
                return seated if len(side) == 1 else (seated[side.index(entrant)],)
        return ()

    def game(self, number: int | None) -> Leg:
        """Return the game of this number, counted from 1; with no number, the latest."""
        if not self.legs:
            raise Conflict("not_played", "This match is a bye, or has not been called yet.")
        if number is not None and not 0 < number <= len(self.legs):
            raise Conflict("not_played", f"This match has only got to game {len(self.legs)}.")
        return self.legs[(number or 0) - 1]


class SetAsideGame(Struct, frozen=True):
    """A real-card game that this ruling of a dispute struck, in its `match` as that then stood.

    `fed_by` are the games of the matches that had sent its sides there, and `qualifiers` are
    those who had gone on to its stage.
    """

    leg: Leg
    match: Match
    fed_by: frozenset[str]
    qualifiers: frozenset[str]
    dispute: str
    number: int


class Substitution(Struct, frozen=True):
    """One player taking another's chair, from a round on.

    With no `start`, it holds for every game that has been called since it was made.
    """

    leaving: str
    joining: str
    start: Position | None


class Adjustment(Struct, frozen=True):
    """A bonus or penalty. `players` are the entrant's first, since a stage may form its own."""

    id: str
    entrant: str
    players: tuple[str, ...]
    stage: int
    points: int
    reason: TextRef
    taken_back: bool = False


class StageState(Struct, frozen=True):
    """A stage that has begun. `rounds` has the ids of the matches drawn so far."""

    number: int
    terms: Stage
    seeding: tuple[str, ...]
    planned: int | None
    groups: dict[str, int]
    # The entrants of the stage before who went on to this one.
    fed_by: frozenset[str]
    rounds: tuple[tuple[str, ...], ...] = ()
    # The flight of each of its entrants, and of each that it was fed by.
    flights: dict[str, int] = {}
    started: int = 0
    # Those who play from a later round, and those who are to leave after one.
    arriving: dict[str, int] = {}
    leaving: dict[str, LeavingPlanned] = {}
    # By entrant, the rounds in which a card printed earlier is wrong.
    moved: dict[str, frozenset[int]] = {}
    ties_broken: tuple[TieBroken, ...] = ()
    # Once it has fed the next stage: its standings, and who was away and could not go on.
    frozen: tuple[Standing, ...] | None = None
    away: frozenset[str] = frozenset()
    # Once the tournament has ended in it.
    counted_rounds: int | None = None
    standings_revision: int = STANDINGS_REVISION

    @property
    def length(self) -> int:
        return self.planned or len(self.rounds)

    def fields(self) -> dict[int | None, list[str]]:
        """List each flight's entrants by seed. With no flights, all are under None."""
        fields: dict[int | None, list[str]] = {}
        for entrant in self.seeding:
            fields.setdefault(self.flights.get(entrant), []).append(entrant)
        return fields

    def check_round(self, number: int) -> None:
        if not 0 < number <= self.length:
            raise Conflict("no_such_round", f"This stage has rounds 1 to {self.length}.")


class Tournament(Struct, frozen=True):
    """A tournament as its events so far leave it."""

    setup: Setup
    entrants: dict[str, Entrant] = {}
    presence: HashTrieMap[str, Presence] = HashTrieMap()
    stages: tuple[StageState, ...] = ()
    matches: HashTrieMap[str, Match] = HashTrieMap()
    ending: Ending | None = None
    paused_at: int | None = None
    clock_held: bool = False
    # For an entrant that has had a substitute: its first players, and the changes in order.
    starters: dict[str, tuple[str, ...]] = {}
    substitutions: dict[str, tuple[Substitution, ...]] = {}
    # For an entrant who leaves after a match that others have walked away from, that match.
    staying: dict[str, str] = {}
    # When it was last started, or until then created; and how often its date has been changed.
    began_at: int = 0
    times_redated: int = 0
    # Those who were entered by mistake, whom the log still names.
    removed: dict[str, Entrant] = {}
    games_called: int = 0
    # Counts changes to matches, so that one drawn again under the same id has a new version.
    version: int = 0
    records: HashTrieMap[str, tuple[TextRef, ...]] = HashTrieMap()
    holds: dict[str, HoldSet] = {}
    rulings_seen: dict[str, int] = {}
    # By match, the games that an appeal may bring back.
    set_aside: dict[str, tuple[SetAsideGame, ...]] = {}
    # In the order that they were made, with those that no longer count.
    adjustments: dict[str, Adjustment] = {}

    # The rest follow from the above, and save a search through every entrant or match.
    # Each player who has been in an entrant, and the table that an entrant keeps.
    entered: HashTrieSet[str] = HashTrieSet()
    anchors: dict[str, int] = {}
    # The matches that could be called, in order; and the match at each table, and of each entrant.
    queue: dict[str, None] = {}
    tables: HashTrieMap[int, str] = HashTrieMap()
    seated: HashTrieMap[str, str] = HashTrieMap()
    deadlines: dict[str, int] = {}
    # For each deadline, the time before which no outage is left to credit.
    credited_until: dict[str, int] = {}

    @property
    def status(self) -> Status:
        return "finished" if self.ending else "running" if self.stages else "open"

    @property
    def hides_standings(self) -> bool:
        """Whether the results so far are, for now, for the desk alone."""
        return self.setup.hide_standings and self.ending is None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def stage(self) -> StageState:
        if not self.stages:
            raise Conflict("not_started", "The tournament has not started.")
        return self.stages[-1]

    @property
    def position(self) -> Position:
        """The latest round that has started, or the first."""
        return (self.stage.number, self.stage.started or 1) if self.stages else (1, 1)

    @property
    def rounds_complete(self) -> int:
        """How many rounds of the current stage are over, if it is not a knockout."""
        started, in_play = self.stage.started, (*self.tables.values(), *self.queue)
        return started - any(self.matches[id_].round == started for id_ in in_play)

    def stage_of(self, match: Match) -> StageState:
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
        """Return one game of a match, or None once it has been struck."""
        legs = self.matches[match].legs if match in self.matches else ()
        return next((leg for leg in legs if leg.id == game), None)

    def round(self, stage: StageState, number: int) -> list[Match]:
        return [self.matches[id_] for id_ in stage.rounds[number - 1]]

    def matches_in(self, stage: StageState) -> Iterator[Match]:
        return (self.matches[id_] for ids in stage.rounds for id_ in ids)

    def games_feeding(self, match: Match) -> frozenset[str]:
        """Return the finished games of the matches that sent its sides to this one."""
        earlier = (m for m in self.matches_in(self.stage_of(match)) if match.id in m.onward)
        return frozenset(leg.id for each in earlier for leg in each.legs if leg.outcome)

    def is_away(self, entrant: str) -> bool:
        return self.presence[entrant] in AWAY

    def gone_from(self, match: Match) -> tuple[str, ...]:
        """Return the match's entrants who are away, and are not staying on for it."""
        away = filter(self.is_away, match.entrants)
        return tuple(entrant for entrant in away if self.staying.get(entrant) != match.id)

    def active(self) -> list[str]:
        """List the current stage's entrants who are here, by seed."""
        return [entrant for entrant in self.stage.seeding if not self.is_away(entrant)]

    def field_for(self, round_: int) -> list[str]:
        """List those who are to be there for this round of the current stage, by seed."""
        stage = self.stage
        late = {id_ for id_, first in stage.arriving.items() if first > round_}
        gone = {id_ for id_, plan in stage.leaving.items() if (plan.after_round or 0) < round_}
        return [id_ for id_ in self.active() if id_ not in late and id_ not in gone]

    def away_entrant(self, players: Collection[str]) -> Entrant | None:
        """Return the entrant with these very players, if it withdrew or did not come."""
        if all(map(is_house, players)) or not all(each in self.entered for each in players):
            return None
        same = [each for each in self.entrants.values() if {*each.players} == {*players}]
        return same[-1] if same and self.is_away(same[-1].id) else None

    def is_closed(self, match: Match) -> bool:
        """Whether the match's stage is over, or the tournament was ended early.

        Its results can still be corrected, but nothing more is played because of them.
        """
        return match.stage < len(self.stages) or self.ending == "ended_early"

    def counted_adjustments(self) -> list[Adjustment]:
        """List the bonuses and penalties in force.

        Those of a stage that was taken back count again if the same players return to it.
        """
        standing = [each for each in self.adjustments.values() if not each.taken_back]
        fields = {stage.number: set(stage.seeding) for stage in self.stages if standing}
        return [
            each
            for each in standing
            if each.entrant in (self.entrants if each.stage == 1 else fields.get(each.stage, ()))
            and each.players == self.first_players(each.entrant)
        ]

    def disputed(self) -> list[Match]:
        holds = (hold for hold in self.holds.values() if hold.held)
        return [self.matches[hold.match] for hold in holds if self.leg(hold.match, hold.game)]

    def held_matches(self) -> set[str]:
        return set(self.held_by())

    def held_by(self) -> dict[str, list[str]]:
        """Map each bracket match that waits on a dispute to the matches in dispute."""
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
        """List the open disputes that are about the score which this game now has."""
        disputes = self.open_disputes(leg)
        return [hold for hold in disputes if leg.outcome or (hold.pinned and leg.final_report)]

    def is_ruled(self, leg: Leg) -> bool:
        disputes = (hold for hold in self.holds.values() if hold.game == leg.id)
        ruled = (hold.ruled or hold.dispute in self.rulings_seen for hold in disputes)
        return bool(leg.ledger.rulings) or any(ruled)

    def players_of(self, side: Lineup, at: Position | None = None) -> tuple[str, ...]:
        """Return who would sit down for a side in that round; with none named, this one."""
        return tuple(p for id_ in side or () for p in self._players(id_, at or self.position))

    def _players(self, entrant: str, at: Position) -> tuple[str, ...]:
        players = self.first_players(entrant)
        for each in self.substitutions.get(entrant, ()):
            if each.start is None or each.start <= at:
                players = with_substitute(players, each.leaving, each.joining)
        return players

    def lineups(self, match: Match) -> tuple[tuple[str, ...], ...]:
        """Return by side who sat down to the last game, or had its chairs, or will have."""
        if match.legs:
            return match.legs[-1].players
        had = match.called if match.status == "done" else {}
        at = (match.stage, match.round)
        return tuple(had.get(side) or self.players_of(side, at) for side in match.sides)

    def first_players(self, entrant: str) -> tuple[str, ...]:
        """Give an entrant's players as they were before any substitute."""
        return self.starters.get(entrant) or self.entrants[entrant].players

    def everyone_in(self, entrant: str) -> tuple[str, ...]:
        """Return an entrant's first players and every substitute, even those to come."""
        first = self.first_players(entrant)
        joined = (each.joining for each in self.substitutions.get(entrant, ()))
        return tuple(dict.fromkeys((*first, *joined)))
