"""A season's table, with names."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct

from meldhall_engine.season.night import Team
from meldhall_engine.season.standings import SeasonRow, season_standings
from meldhall_engine.season.terms import Ranking
from meldhall_service.accounts import merges, players
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons import hosting, nights
from meldhall_service.seasons.hosting import Season
from meldhall_service.seasons.nights import Night, SeasonNights
from meldhall_service.spreadsheets.csv_writing import Cell, to_csv
from meldhall_service.store import texts
from meldhall_service.store.paging import Page, Window


class NightFigure(Struct, gc=False):
    """What one night is worth. It is not `counted` if it is not among the best."""

    night: str
    score: int | float
    counted: bool


class _Standing(Struct, kw_only=True):
    name: str
    rank: int | None
    score: int | float
    played: int
    nights: list[NightFigure]


class PlayerStanding(_Standing, kw_only=True):
    """Equals share a `rank`. It is null for a player who has `played` fewer than the minimum.

    `score` is rounded to two decimals, and ranks go by the exact figure.
    """

    player: str


class PartnershipStanding(_Standing, kw_only=True):
    """As a player's standing, over the nights for which these two entered together."""

    players: tuple[str, ...]


class NamedRow(NamedTuple):
    """A row of a season's standings, with its team's name.

    `own_name` is that of a partnership which does not go by its players' names.
    """

    name: str
    row: SeasonRow
    own_name: str | None


class SeasonTable(NamedTuple):
    """A season's standings with names. The rows are best first, and those level go by name."""

    season: Season
    ranking: Ranking
    nights: SeasonNights
    rows: list[NamedRow]
    names: dict[str, str]

    @property
    def unit(self) -> int:
        """What a score is divided by, to give it as the club writes it."""
        return self.nights.unit if self.season.rank_by in ("points", "average") else 1

    @property
    def counted_nights(self) -> list[Night]:
        """The columns of the grid."""
        scores = self.nights.scores
        listed = self.nights.listed
        return [each for each in listed if each.id in scores and scores[each.id].of(self.ranking)]

    @property
    def has_partnerships(self) -> bool:
        return any(night.partnerships for night in self.nights.scores.values())


async def season_table(ctx: AppContext, season_id: str, ranking: Ranking | None) -> SeasonTable:
    """Work out a season's table. With no `ranking`, a league of partnerships gets theirs."""
    season, merged = await hosting.get(ctx, season_id), await merges.load(ctx.db)
    loaded = await nights.load(ctx, season, merged.person)
    if ranking is None:
        is_league = loaded.scores and all(each.partnerships for each in loaded.scores.values())
        ranking = "partnerships" if is_league else "players"
    rows = season_standings(season, loaded.scores, ranking)
    people = await players.find(ctx, {player for row in rows for player in row.team})
    names = {id_: player.name for id_, player in people.items()}
    own = await _own_names(ctx, loaded) if ranking == "partnerships" else {}
    named = [
        NamedRow(own.get(row.team) or _name_of(row.team, names), row, own.get(row.team))
        for row in rows
    ]
    named.sort(key=lambda each: (each.row.rank is None, -each.row.score, each.name.casefold()))
    return SeasonTable(season, ranking, loaded, named, names)


async def player_standings(ctx: AppContext, season_id: str, window: Window) -> Page[PlayerStanding]:
    page = window.of((await season_table(ctx, season_id, "players")).rows)
    items = [PlayerStanding(player=each.row.team[0], **_fields(each)) for each in page.items]
    return Page(items, page.next)


async def partnership_standings(
    ctx: AppContext, season_id: str, window: Window
) -> Page[PartnershipStanding]:
    page = window.of((await season_table(ctx, season_id, "partnerships")).rows)
    items = [PartnershipStanding(players=each.row.team, **_fields(each)) for each in page.items]
    return Page(items, page.next)


async def list_nights(ctx: AppContext, season_id: str, window: Window) -> Page[Night]:
    season = await hosting.get(ctx, season_id)
    return window.of((await nights.load(ctx, season, str)).listed)


async def as_csv(ctx: AppContext, season_id: str, ranking: Ranking, *, written: bool) -> bytes:
    """Write the grid, with a column for each night."""
    table = await season_table(ctx, season_id, ranking)
    columns, unit = table.counted_nights, table.unit if written else 1

    def cells(name: str, row: SeasonRow) -> list[Cell]:
        figures = (row.figures.get(night.id) for night in columns)
        grid = (None if figure is None else rounded_figure(figure, unit) for figure in figures)
        return [row.rank, name, rounded_figure(row.score, unit), len(row.figures), *grid]

    headings = (night.name if night.imported else f"{night.date} {night.name}" for night in columns)
    rows = (cells(each.name, each.row) for each in table.rows)
    return to_csv(("rank", "name", "score", "played", *headings), rows)


def rounded_figure(figure: Fraction | float, unit: int = 1) -> int | float:
    """Return a whole figure with no point, and any other to two decimals, halves up."""
    if isinstance(figure, int) and unit == 1:
        return figure
    hundredths = (Fraction(figure) * 200 / unit + 1) // 2
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def _fields(named: NamedRow) -> dict[str, Any]:
    name, row, _ = named
    return {
        "name": name,
        "rank": row.rank,
        "score": rounded_figure(row.score),
        "played": len(row.figures),
        "nights": [
            NightFigure(night, rounded_figure(figure), night not in row.dropped)
            for night, figure in row.figures.items()
        ],
    }


def _name_of(team: Team, names: Mapping[str, str]) -> str:
    return " & ".join(sorted((names[player] for player in team), key=str.casefold))


async def _own_names(ctx: AppContext, loaded: SeasonNights) -> dict[Team, str | None]:
    """A partnership goes by the last name that it entered under."""
    scores = (score for night in loaded.scores.values() for score in night.partnerships)
    latest = {score.team: score.name for score in scores if score.name}
    found = await texts.fetch(ctx.db, latest.values())
    return {team: found.get(name.id) for team, name in latest.items()}
