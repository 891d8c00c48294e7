"""What a tournament format is, and what it is given to make its draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.tie_breaks import TieBreak

RankBy = Literal["wins", "points"]
ByeScore = Literal["win", "round_average", "own_average"] | Annotated[int, Meta(ge=0, le=100_000)]
# A list of pairings for each of some rounds.
DrawnRounds = Sequence[Sequence[Pairing]]


class Terms(Protocol):
    """The fields of a `Stage` that a format may read."""

    @property
    def rounds(self) -> int | None: ...
    @property
    def third_place(self) -> bool: ...
    @property
    def reset(self) -> bool: ...
    @property
    def cycles(self) -> int: ...
    @property
    def groups(self) -> int: ...


class RankedEntrant(NamedTuple):
    """An entrant in the standings, with the score that it is ranked by and its number of byes."""

    entrant: str
    score: int
    byes: int


@dataclass(frozen=True, kw_only=True)
class StageToDraw:
    """The current stage, as much of it as a draw may depend on."""

    number: int
    terms: Terms
    # The planned number of rounds, or where there is no plan, the number drawn.
    length: int
    # The entrants, best seed first; the group of each; and the first round of each latecomer.
    seeding: Sequence[str]
    groups: Mapping[str, int]
    arriving: Mapping[str, int]
    # The players at a table, the hall's tables, and the table of each entrant who cannot move.
    seats: int
    tables: int | None
    anchors: Mapping[str, int]
    # The rounds that stand, and an earlier draw of the rest, to be changed as little as it can be.
    rounds: DrawnRounds
    keep_to: DrawnRounds
    # Who is to be there for a round, by seed.
    field_for: Callable[[int], list[str]]
    # Best first.
    standings: Callable[[], list[RankedEntrant]]
    # Each table of the last round, with its sides from the winner down.
    last_results: Callable[[], list[Table]]
    # The draw should tell no more of the standings than it must.
    hide_standings: bool = False


@dataclass(frozen=True, kw_only=True)
class Format:
    """A way of running a stage: its draw, its traits, its defaults and its words."""

    # Its name for people, and a line about it for the form.
    label: str
    summary: str
    # The sentences of the rules sheet, given the stage's terms and the players at a table.
    describe: Callable[[Terms, int], Iterable[str]]

    # Draws the rounds that can be known and are not yet drawn.
    draw: Callable[[StageToDraw], list[Pairing]]
    # bracket: once, as a knockout. Rounds overlap, and places go by how far a side gets.
    # ahead: every round at the start, and again when the field changes.
    # by_results: one round at a time, when the one before it is over.
    drawn: Literal["bracket", "ahead", "by_results"]
    # The number of rounds if the host gives none, from the entrants and the players at a table.
    # None where the draw itself says how many there are.
    usual_rounds: Callable[[int, int], int] | None = None

    # Entrants are single players, and not partnerships.
    individual: bool = False
    # A match cannot be left level, since the winner decides who sits where.
    needs_winner: bool = False
    # A knockout in which a first loss drops a side to a second bracket.
    losers_bracket: bool = False
    # Each entrant owes every other in its group `cycles` matches, whoever leaves. Nobody takes
    # over a leaver's match, and an entrant who misses most of them is left out of the standings.
    all_play_all: bool = False
    # The first round's places decide the later ones, so a swap in it holds for the whole stage.
    follows_first_round: bool = False
    # For a format of individuals, the name of the same one for fixed partnerships.
    for_partnerships: str | None = None
    # The most entrants in a group, where that is below the limit for any stage.
    largest_group: int | None = None
    # The fields of `Stage` that only some formats take, and this one does.
    options: tuple[str, ...] = ()

    # What a stage gets where the host leaves these open.
    rank_by: RankBy = "wins"
    tie_breaks: tuple[TieBreak, ...] = ()
    bye: ByeScore = 0
