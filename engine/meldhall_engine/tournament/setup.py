"""What a host chooses, and who enters."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.rules import Rules
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.texts import TextRef

Format = Literal[
    "single_elimination", "double_elimination", "round_robin", "swiss", "rotation", "progressive"
]
PlayMode = Literal["online", "cards"]
Seeding = Literal["manual", "rating", "draw"]
TieBreak = Literal["head_to_head", "points_for", "point_difference", "opponents_strength", "wins"]
ByeScore = Literal["win", "round_average", "own_average"] | Annotated[int, Meta(ge=0, le=100_000)]
Presence = Literal["expected", "present", "withdrawn", "no_show"]
AWAY: tuple[Presence, ...] = ("withdrawn", "no_show")

MAX_KNOCKOUT_ENTRANTS = 4096
MAX_ENTRANTS = 1024
MAX_GROUP = 128
MAX_STAGES = 8

Rounds = Annotated[int, Meta(ge=1, le=200)]
LastRound = Annotated[int, Meta(ge=0, le=1000, description="0 is before the first.")]


class Stage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What is left null gets the usual choice for the format."""

    format: Format = "single_elimination"
    rounds: Annotated[Rounds | None, Meta(description="A knockout plays as many as it needs.")] = (
        None
    )
    best_of: Literal[1, 3, 5, 7, 9] = 1
    third_place: Annotated[bool, Meta(description="For single_elimination.")] = False
    reset: Annotated[
        bool, Meta(description="For double_elimination: the unbeaten finalist must lose twice.")
    ] = True
    cycles: Annotated[Literal[1, 2], Meta(description="For round_robin: times round.")] = 1
    groups: Annotated[int, Meta(ge=1, le=512, description="For round_robin.")] = 1
    advance: Annotated[
        Annotated[int, Meta(ge=2, le=MAX_KNOCKOUT_ENTRANTS)] | None,
        Meta(description="How many go on to the next stage, from all groups together."),
    ] = None
    rank_by: Literal["wins", "points"] | None = None
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=5)] | None = None
    bye: Annotated[ByeScore | None, Meta(description="What a bye or a sit-out scores.")] = None
    round_seconds: Annotated[int, Meta(ge=1, le=31_536_000)] | None = None

    @property
    def is_knockout(self) -> bool:
        return self.format in ("single_elimination", "double_elimination")

    @property
    def is_individual(self) -> bool:
        return self.format in ("rotation", "progressive")

    @property
    def pairs_by_results(self) -> bool:
        """Whether a round can be drawn only when the one before it is over."""
        return self.format in ("swiss", "progressive")

    @property
    def needs_winner(self) -> bool:
        return self.is_knockout or self.format == "progressive"

    @property
    def capacity(self) -> int:
        if self.format == "round_robin":
            return min(MAX_ENTRANTS, MAX_GROUP * self.groups)
        return MAX_KNOCKOUT_ENTRANTS if self.is_knockout else MAX_ENTRANTS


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

    @property
    def entrant_size(self) -> int:
        return 1 if self.stages[0].is_individual else 2

    def fewest(self, stage: Stage) -> int:
        """The entrants that it takes to fill a table."""
        return self.rules.players if stage.is_individual else 2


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
    """A house bot may be there twice, and leaves one chair at a time."""
    if leaving not in players:
        return players
    chair = players.index(leaving)
    return (*players[:chair], joining, *players[chair + 1 :])
