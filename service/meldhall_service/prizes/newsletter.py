"""A tournament's results for publishing: a paragraph, and the tables of its page and workbook.

It has names, results and the prizes' titles, and no id and no tag.
"""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from meldhall_engine.text.money import Currency, write_money
from meldhall_engine.text.notation import (
    code_in_words,
    counted,
    list_in_words,
    ordinal,
    points_as_written,
)
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament.prizes.contenders import by_high_score, played_out_scores
from meldhall_engine.tournament.setup import flight_name
from meldhall_service.prizes import winners
from meldhall_service.prizes.winners import PrizeAward, PrizeReport, name_with_substitutes
from meldhall_service.projections.tournament_dates import date_of
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons.standings import SeasonTable, rounded_figure, season_table
from meldhall_service.spreadsheets.workbook_writing import OutputTable, Value
from meldhall_service.store import texts
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import exports, reports
from meldhall_service.tournaments.directing import load_as_director
from meldhall_service.tournaments.matches import matches_without_unused_reset
from meldhall_service.tournaments.names import name_of_tournament, side_names
from meldhall_service.tournaments.reports import StandingView

_PLACES_TOLD = 3
_SEASON_PLACES_LISTED = 10


class Newsletter(NamedTuple):
    """A tournament's results, ready to publish.

    `warning` says why the results may still change, and is empty if they are settled.
    """

    name: str
    date: dt.date
    warning: str
    paragraph: str
    tables: list[OutputTable]
    currency: Currency

    @property
    def heading(self) -> str:
        return f"{self.name}, {self.date.day} {self.date:%B %Y}"


async def compose(ctx: AppContext, caller: Caller, tournament_id: str) -> Newsletter:
    tournament = await load_as_director(ctx, caller, tournament_id)
    prizes = await winners.report_on(ctx, caller, tournament)
    names = await winners.names_for_prizes(ctx, caller, tournament)
    rows = (await reports.standings(ctx, tournament_id, None, EVERYTHING, viewer=caller)).items
    season_id = tournament.setup.season
    season = await season_table(ctx, season_id, None) if season_id else None
    season_warning = await _season_warning(ctx, season, tournament_id) if season else ""
    letter = Newsletter(
        await name_of_tournament(ctx, tournament),
        date_of(tournament),
        " ".join(filter(None, (winners.provisional_warning(prizes.provisional), season_warning))),
        "",
        [],
        prizes.offer.currency,
    )
    sentences = [f"{letter.heading}.", letter.warning]
    tables = []
    if prizes.has_results:
        leaders = await reports.winners(ctx, tournament_id, _PLACES_TOLD, viewer=caller)
        sentences += _say_places(tournament, leaders)
        sentences += _say_high_game(tournament, prizes, names)
        sentences += _say_prizes(tournament, prizes)
        tables += [_standings_table(tournament, rows), _prizes_table(tournament, prizes)]
    else:
        sentences.append("There are no results.")
    if season:
        sentences += _say_season(season)
        tables.append(_season_table(season))
    tables.append(_matches_table(tournament, names))
    paragraph = " ".join(filter(None, sentences))
    return letter._replace(paragraph=paragraph, tables=[each for each in tables if each.rows])


async def _season_warning(ctx: AppContext, season: SeasonTable, this_night: str) -> str:
    """Say so if a dispute on another night could change the season's leaders."""
    others = [night.id for night in season.counted_nights if night.id != this_night]
    sql = "SELECT DISTINCT tournament FROM disputes WHERE tournament = ANY($1)"
    for (night,) in await ctx.db.fetch(sql, others):
        if await winners.provisional_reasons(ctx, (await ctx.tournaments.load(night)).state):
            return "The season's places may still change, as another night is not yet settled."
    return ""


def _points(tournament: Tournament, points: int) -> str:
    return f"{points_as_written(tournament.setup.rules, points):,}"


def _section(row: StandingView) -> str | None:
    return flight_name(row.flight) if row.flight else f"Group {row.group}" if row.group else None


def _say_places(tournament: Tournament, leaders: list[list[StandingView]]) -> Iterator[str]:
    for rows in leaders:
        places = []
        for place, level in groupby(rows, lambda row: row.place):
            named = [name_with_substitutes(row) + _record(tournament, row) for row in level]
            places.append(
                f"{'tied for ' * (len(named) > 1)}{ordinal(place)}, {list_in_words(named)}"
            )
        section = _section(rows[0]) if leaders[1:] else None
        lead = section or ("Results" if tournament.ending else "So far")
        yield f"{lead}: {'; '.join(places)}."


def _record(tournament: Tournament, row: StandingView) -> str:
    """Give what the place was decided by, which in a knockout is no figure."""
    terms = tournament.setup.stages[row.stage - 1]
    if terms.is_knockout:
        return ""
    points = f"{_points(tournament, row.points)} points"
    if terms.rank_by == "points":
        return f" ({points})"
    draws = f", {counted(row.draws, 'draw')}" if row.draws else ""
    return f" ({counted(row.wins, 'win')}{draws}, {points})"


def _say_high_game(
    tournament: Tournament, prizes: PrizeReport, names: Mapping[str, str]
) -> Iterator[str]:
    """Tell of the night's best game, unless its prize is about to."""
    for level in by_high_score(tournament, played_out_scores(tournament, "high_game"))[:1]:
        score = level[0].score or 0
        won = (award for award in prizes.awards if award.prizes[0].kind == "high_game")
        if not any(winner.score == score for award in won for winner in award.winners):
            who = list_in_words(winners.name_of(tournament, each, names) for each in level)
            yield f"The best game was {_points(tournament, score)}, by {who}."


def _say_prizes(tournament: Tournament, prizes: PrizeReport) -> Iterator[str]:
    currency = prizes.offer.currency
    if won := [_say_award(tournament, each, currency) for each in prizes.awards if each.winners]:
        yield f"Prizes{' as things stand' * bool(prizes.provisional)}: {'; '.join(won)}."


def _say_award(tournament: Tournament, award: PrizeAward, currency: Currency) -> str:
    score = award.winners[0].score
    title = award.title if score is None else f"{award.title} ({_points(tournament, score)})"
    people = list_in_words(
        f"{each.name} ({write_money(each.cents, currency)})" if award.cents else each.name
        for each in award.winners
    )
    return f"{title}, {'shared by ' * (len(award.winners) > 1)}{people}"


def _season_leaders(season: SeasonTable, places: int) -> list[tuple[int, str, int | float, int]]:
    """List the rank, name, score and nights played of those in the first places."""
    return [
        (row.rank, name, rounded_figure(row.score, season.unit), len(row.figures))
        for name, row, _ in season.rows
        if row.rank and row.rank <= places
    ]


def _say_season(season: SeasonTable) -> Iterator[str]:
    places = []
    for rank, level in groupby(_season_leaders(season, _PLACES_TOLD), lambda row: row[0]):
        named = [f"{name} ({score:,})" for _, name, score, _ in level]
        places.append(f"{'tied for ' * (len(named) > 1)}{ordinal(rank)}, {list_in_words(named)}")
    if places:
        yield f"{_season_title(season)}: {'; '.join(places)}."


def _season_title(season: SeasonTable) -> str:
    return f"{season.season.name}, after {counted(len(season.counted_nights), 'night')}"


def _season_table(season: SeasonTable) -> OutputTable:
    header = ("Place", "Name", code_in_words(season.season.rank_by).capitalize(), "Nights")
    leaders = _season_leaders(season, _SEASON_PLACES_LISTED)
    return OutputTable("Season", _season_title(season), header, leaders)


def _table(name: str, header: Sequence[str], rows: Sequence[Sequence[Value]]) -> OutputTable:
    """Make a table, without the columns that are blank all the way down."""
    used = [n for n in range(len(header)) if any(row[n] is not None for row in rows)]
    return OutputTable(
        name, name, [header[n] for n in used], [[row[n] for n in used] for row in rows]
    )


def _standings_table(tournament: Tournament, rows: Sequence[StandingView]) -> OutputTable:
    rules, has_draws = tournament.setup.rules, any(row.draws for row in rows)
    header = ("Section", "Place", "Name", "Won", "Drawn", "Lost", "Points", "Note")
    cells = [
        (
            _section(row) if row.stage == rows[0].stage else f"Out after stage {row.stage}",
            None if row.left_out else row.place,
            name_with_substitutes(row),
            *(row.wins, row.draws if has_draws else None, row.losses),
            points_as_written(rules, row.points),
            "; ".join(_notes(tournament, row)) or None,
        )
        for row in rows
    ]
    return _table("Standings", header, cells)


def _notes(tournament: Tournament, row: StandingView) -> Iterator[str]:
    if row.presence in ("withdrawn", "no_show"):
        yield "Left" if row.presence == "withdrawn" else "Absent"
    if row.left_out:
        yield "Missed over half their games"
    for each in row.adjustments:
        kind = "bonus" if each.points > 0 else "penalty"
        reason = "" if each.reason == texts.ERASED else f": {each.reason}"
        yield f"With a {kind} of {_points(tournament, abs(each.points))}{reason}"


def _prizes_table(tournament: Tournament, prizes: PrizeReport) -> OutputTable:
    rows: list[Sequence[Value]] = []
    for award in prizes.awards:
        if not award.winners:
            rows.append((award.title, "Not given", None, None))
        for each in award.winners:
            score = (
                None
                if each.score is None
                else points_as_written(tournament.setup.rules, each.score)
            )
            money = Decimal(each.cents).scaleb(-2) if award.cents else None
            rows.append((award.title, each.name, score, money))
    return _table("Prizes", ("Prize", "Winner", "Score", "Amount"), rows)


def _matches_table(tournament: Tournament, names: Mapping[str, str]) -> OutputTable:
    rules, rows = tournament.setup.rules, []
    for match in matches_without_unused_reset(tournament):
        if match.status == "done" and match.entrants:
            sides = dict(enumerate(side_names(tournament, match, names)))
            scores = {
                side: points_as_written(rules, n) for side, n in enumerate(match.points or ())
            }
            stage = match.stage if tournament.stages[1:] else None
            pairs = (each for n in range(3) for each in (sides.get(n) or None, scores.get(n)))
            note = exports.match_note(tournament, match)
            rows.append((stage, match.round, match.table, *pairs, note))
    header = ("Stage", "Round", "Table", "Side", "Score", *("Against", "Score") * 2, "Note")
    return _table("Matches", header, rows)
