"""A knockout stage, laid out as it would hang on the wall."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct

from meldhall_engine.refusals import Conflict, NotFound
from meldhall_engine.text.notation import figure_unit
from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.ledger import points_added
from meldhall_engine.tournament.pairing import Slot
from meldhall_engine.tournament.setup import flight_name
from meldhall_engine.tournament.state import MatchStatus, StageState
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.tournaments.hidden_standings import check_may_see_standings
from meldhall_service.tournaments.matches import forfeiting_sides
from meldhall_service.tournaments.names import names_of, side_names
from meldhall_service.tournaments.reports import begun_stage

SectionKind = Literal["winners", "losers", "third_place", "finals"]

_SECTIONS: dict[SectionKind, str] = {
    "winners": "Winners' bracket",
    "losers": "Losers' bracket",
    "third_place": "Third place",
    "finals": "Finals",
}
_LAST_ROUNDS = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


class BracketSide(Struct, kw_only=True):
    """A side with no entrant has a `label`, such as "Loser of match 7" or "Bye".

    In a best of N, `score` is the games won. `ruled` is what rulings added with real cards.
    """

    kind: Literal["entrant", "bye", "to_be_decided"]
    entrant: str | None = None
    name: str | None = None
    seed: int | None = None
    score: int | None = None
    ruled: int = 0
    won: bool = False
    forfeited: bool = False
    label: str | None = None


class BracketMatch(Struct, kw_only=True):
    """Labels refer to a match by its `number`. `winner_to` is the id of the winner's next match."""

    id: str
    number: int
    status: MatchStatus
    table: int | None
    sides: list[BracketSide]
    winner_to: str | None


class BracketRound(Struct):
    title: str
    matches: list[BracketMatch]


class BracketSection(Struct):
    """A single elimination's final ends `winners`. `finals` are those of a double elimination."""

    kind: SectionKind
    title: str
    rounds: list[BracketRound]


class BracketView(Struct, kw_only=True):
    """Points are given in full. `unit` is 10 where the tables leave off the last zero."""

    name: str
    stage: int
    # The flight that is shown, and how many the stage is playing.
    flight: int | None = None
    flights: int = 0
    best_of: int
    unit: int = 1
    sections: list[BracketSection]


async def get(
    ctx: AppContext,
    tournament_id: str,
    stage_number: int | None,
    viewer: Caller | None = None,
    flight: int | None = None,
) -> BracketView:
    """Lay out a knockout stage: the one named, or else the latest that has begun."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    stage = _knockout(tournament, stage_number)
    check_may_see_standings(viewer, tournament)
    if flight in (None, 1):
        flight = 1 if stage.flights else None
    if flight not in (fields := stage.fields()):
        raise NotFound("unknown_flight", f"Stage {stage.number} has no flight {flight}.")
    names = await names_of(ctx, tournament, fields[flight])
    name = tournament.setup.name
    return view_of(tournament, stage, (await texts.fetch(ctx.db, [name]))[name.id], names, flight)


def _knockout(tournament: Tournament, number: int | None) -> StageState:
    if number is not None:
        stage = begun_stage(tournament, number)
        if not stage.terms.is_knockout:
            raise NotFound("no_bracket", f"Stage {number} is not a knockout, so it has no bracket.")
        return stage
    for stage in reversed(tournament.stages):
        if stage.terms.is_knockout:
            return stage
    if any(terms.is_knockout for terms in tournament.setup.stages):
        raise Conflict("not_started", "The bracket is drawn when the knockout begins.")
    raise NotFound("no_bracket", "This tournament has no knockout, so it has no bracket.")


def view_of(
    tournament: Tournament, stage: StageState, name: str, names: dict[str, str], flight: int | None
) -> BracketView:
    # A reset that was not needed is the last match, so leaving it out changes no other's number.
    matches = [m for m in tournament.matches_in(stage) if not m.is_unused_reset]
    matches = [match for match in matches if match.flight == flight]
    chart = _Chart(
        stage, flight, matches, {m.id: side_names(tournament, m, names) for m in matches}
    )
    sections = [chart.section(kind) for kind in _SECTIONS]
    return BracketView(
        name=f"{flight_name(flight)}: {name}" if flight else name,
        stage=stage.number,
        flight=flight,
        flights=max(stage.flights.values(), default=0),
        best_of=stage.terms.best_of,
        unit=figure_unit(tournament.setup.rules),
        sections=[section for section in sections if section.rounds],
    )


class _Chart:
    def __init__(
        self,
        stage: StageState,
        flight: int | None,
        matches: list[Match],
        names: dict[str, list[str]],
    ) -> None:
        self._is_double = stage.terms.format_of(flight).losers_bracket
        self._best_of, self._matches, self._names = stage.terms.best_of, matches, names
        self._seeds = {entrant: seed for seed, entrant in enumerate(stage.fields()[flight], 1)}
        self._numbers = {match.id: number for number, match in enumerate(matches, 1)}
        self._labels = {
            slot: f"{who} of match {self._numbers[match.id]}"
            for match in matches
            for who, slot in (("Winner", match.winner_to), ("Loser", match.loser_to))
        }

    def section(self, kind: SectionKind) -> BracketSection:
        by_round: dict[int, list[Match]] = defaultdict(list)
        for match in self._matches:
            if self._section_of(match) == kind:
                by_round[match.round].append(match)
        rounds = [
            BracketRound(self._title(matches, place, len(by_round)), [*map(self._match, matches)])
            for place, matches in enumerate(by_round.values(), 1)
        ]
        title = _SECTIONS[kind] if self._is_double or kind != "winners" else "Knockout"
        return BracketSection(kind, title, rounds)

    def _section_of(self, match: Match) -> SectionKind:
        if match.bracket in ("losers", "third_place"):
            return match.bracket
        return "finals" if self._is_double and match.bracket != "winners" else "winners"

    def _title(self, matches: list[Match], place: int, rounds: int) -> str:
        match matches[0].bracket:
            case "third_place":
                return "Third-place match"
            case "reset":
                return "Reset, if needed" if None in matches[0].sides else "Reset"
            case "final" if self._is_double:
                return "Grand final"
            case "winners" | "losers" as bracket if self._is_double:
                whose = f"{bracket.capitalize()}'"
                return f"{whose} final" if place == rounds else f"{whose} round {place}"
        return _LAST_ROUNDS.get(len(matches), f"Round of {2 * len(matches)}")

    def _match(self, match: Match) -> BracketMatch:
        onward = match.winner_to.match if match.winner_to else None
        return BracketMatch(
            id=match.id,
            number=self._numbers[match.id],
            status=match.status,
            table=match.table,
            sides=[self._side(match, side) for side in range(len(match.sides))],
            winner_to=onward if onward in self._numbers else None,
        )

    def _side(self, match: Match, side: int) -> BracketSide:
        lineup = match.sides[side]
        if lineup is None:
            return BracketSide(kind="to_be_decided", label=self._labels[Slot(match.id, side)])
        if not lineup:
            return BracketSide(kind="bye", label="Bye")
        (entrant,) = lineup
        return BracketSide(
            kind="entrant",
            entrant=entrant,
            name=self._names[match.id][side],
            seed=self._seeds[entrant],
            score=self._score(match, side),
            ruled=sum(points_added(leg.lines, side) for leg in match.legs),
            won=match.winner == side,
            forfeited=entrant in match.absent or side in forfeiting_sides(match),
        )

    def _score(self, match: Match, side: int) -> int | None:
        if match.points is None:
            return None
        if self._best_of == 1:
            return match.points[side]
        return sum(game.winner == side for game in match.outcomes)
