"""What a host chooses, and who enters."""

import datetime
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.tournament.formats import DEFAULT_FORMAT, FORMATS, formats_with_option
from meldhall_engine.tournament.formats.format import ByeScore, Format, RankBy
from meldhall_engine.tournament.prize_list import PrizeList
from meldhall_engine.tournament.tie_breaks import TIE_BREAKS, TieBreak

if TYPE_CHECKING:
    FormatName = str
else:
    FormatName = Literal[tuple(FORMATS)]
PlayMode = Literal["online", "cards"]
Seeding = Literal["manual", "rating", "draw"]
Presence = Literal["expected", "present", "withdrawn", "no_show"]
Role = Literal["co_director", "scorer"]
AWAY: tuple[Presence, ...] = ("withdrawn", "no_show")

MAX_KNOCKOUT_ENTRANTS = 4096
MAX_ENTRANTS = 1024
MAX_GROUPS = 512
MAX_STAGES = 8
_FLIGHT_NAMES = (
    *("Championship", "Consolation"),
    *(f"{nth} consolation" for nth in ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh")),
)
MAX_FLIGHTS = len(_FLIGHT_NAMES)

Rounds = Annotated[int, Meta(ge=1, le=200)]
LastRound = Annotated[int, Meta(ge=0, le=1000, description="0 is before the first.")]


def _format_option(option: str, meaning: str = "") -> Meta:
    """Describe an option that only some formats take."""
    return Meta(description=f"For {' and '.join(formats_with_option(option))}{meaning}.")


def flight_name(number: int) -> str:
    """Name a flight. The first has the best qualifiers."""
    return _FLIGHT_NAMES[number - 1]


class Flight(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A contest of its own in the last stage, for the next `size` from the stage before.

    The last flight may have no `size`, and takes all the rest. In a knockout stage, `format` may
    name the other kind of knockout.
    """

    size: Annotated[int, Meta(ge=2, le=MAX_KNOCKOUT_ENTRANTS)] | None = None
    format: FormatName | None = None


class Stage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is left null gets the usual choice for the format."""

    format: FormatName = DEFAULT_FORMAT
    rounds: Annotated[Rounds | None, Meta(description="A knockout plays as many as it needs.")] = (
        None
    )
    best_of: Literal[1, 3, 5, 7, 9] = 1
    third_place: Annotated[bool, _format_option("third_place")] = False
    reset: Annotated[bool, _format_option("reset", ": the unbeaten finalist must lose twice")] = (
        True
    )
    cycles: Annotated[Literal[1, 2], _format_option("cycles", ": times round")] = 1
    groups: Annotated[int, Meta(ge=1, le=MAX_GROUPS), _format_option("groups")] = 1
    advance: Annotated[
        Annotated[int, Meta(ge=2, le=MAX_KNOCKOUT_ENTRANTS)] | None,
        Meta(description="How many go on to the next stage, from all groups together."),
    ] = None
    rank_by: RankBy | None = None
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=len(TIE_BREAKS))] | None = None
    bye: Annotated[ByeScore | None, Meta(description="What a bye or a sit-out scores.")] = None
    round_seconds: Annotated[int, Meta(ge=1, le=31_536_000)] | None = None
    flights: Annotated[
        tuple[Flight, ...],
        Meta(
            max_length=MAX_FLIGHTS, description="For the last stage: a championship, and the rest."
        ),
    ] = ()

    @property
    def definition(self) -> Format:
        """The format itself, with its draw, traits and words."""
        return FORMATS[self.format]

    @property
    def is_knockout(self) -> bool:
        return self.definition.drawn == "bracket"

    @property
    def is_individual(self) -> bool:
        return self.definition.individual

    @property
    def pairs_by_results(self) -> bool:
        """Whether a round can be drawn only when the one before it is over."""
        return self.definition.drawn == "by_results"

    @property
    def needs_winner(self) -> bool:
        return self.definition.needs_winner

    @property
    def capacity(self) -> int:
        """The most entrants that the stage takes."""
        most = MAX_KNOCKOUT_ENTRANTS if self.is_knockout else MAX_ENTRANTS
        return min(most, (self.definition.largest_group or most) * self.groups)

    def format_of(self, flight: int | None) -> Format:
        """Give the format in which a flight is drawn."""
        own = self.flights[flight - 1].format if flight else None
        return FORMATS[own or self.format]

    def places_in(self, following: "Stage") -> list[int]:
        """Count how many of this stage's entrants may go on to each flight of the next."""
        splits = following.is_individual and not self.is_individual
        most = following.capacity // 2 if splits else following.capacity
        return [flight.size or most for flight in following.flights] or [self.advance or 0]

    def entrants_per_table(self, seats: int) -> int:
        return seats if self.is_individual else 2


class Setup(Struct, frozen=True, kw_only=True):
    id: str
    name: TextRef
    director: str
    rules: Rules
    stages: tuple[Stage, ...] = (Stage(),)
    play: PlayMode = "online"
    enforcement: Enforcement = "strict"
    clock: TimeControl = TimeControl()
    rated: bool = True
    pool: str | None = None
    disputes: DisputeTerms = DisputeTerms()
    seeding: Seeding = "manual"
    tables: int | None = None
    check_in: bool = False
    pause_between_rounds: bool = False
    # A timed round is seated, and then waits for the director to start its clock.
    hold_clock: bool = False
    # The club's own day. With none, it is the day on which the tournament is started.
    date: datetime.date | None = None
    # It is left out of lists, and its results still count.
    archived: bool = False
    # The tournament that this one runs again.
    repeats: str | None = None
    # Until the end, only the desk sees the standings, and other tables' scores.
    hide_standings: bool = False
    # The id of the season in which it counts, once it is over.
    season: str | None = None
    prizes: PrizeList = PrizeList()
    co_directors: tuple[str, ...] = ()
    scorers: tuple[str, ...] = ()

    @property
    def directors(self) -> tuple[str, ...]:
        return (self.director, *self.co_directors)

    @property
    def desk(self) -> tuple[str, ...]:
        """Everybody who works at the desk: the directors and the scorers."""
        return (*self.directors, *self.scorers)

    @property
    def roles(self) -> dict[str, Role]:
        """Each volunteer's role, by player."""
        co_directors: dict[str, Role] = dict.fromkeys(self.co_directors, "co_director")
        return co_directors | dict.fromkeys(self.scorers, "scorer")

    def with_role(self, player: str, role: Role | None) -> "Setup":
        """Give a player this role in place of any other. With None, they have none."""
        roles = self.roles | {player: role}
        return replace(
            self,
            co_directors=tuple(id_ for id_, each in roles.items() if each == "co_director"),
            scorers=tuple(id_ for id_, each in roles.items() if each == "scorer"),
        )

    @property
    def entrant_size(self) -> int:
        return 1 if self.stages[0].is_individual else 2

    def fewest(self, stage: Stage) -> int:
        """Count the entrants that it takes to fill a table."""
        return stage.entrants_per_table(self.rules.players)


class Entrant(Struct, frozen=True, omit_defaults=True):
    id: str
    players: tuple[str, ...]
    name: TextRef | None = None
    seed: int | None = None
    # The table that they keep, since they cannot move about.
    table: int | None = None
    # A later stage forms its own entrants if it pairs individuals off, or splits partnerships.
    stage: int = 1


def with_substitute(players: tuple[str, ...], leaving: str, joining: str) -> tuple[str, ...]:
    """Put a substitute in a player's chair. A house bot that has two chairs leaves only one."""
    if leaving not in players:
        return players
    chair = players.index(leaving)
    return (*players[:chair], joining, *players[chair + 1 :])
