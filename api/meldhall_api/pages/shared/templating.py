"""The templates, and the few functions that they all may use."""

import secrets
from collections.abc import Mapping
from datetime import date, datetime
from fractions import Fraction

from jinja2 import Environment, PackageLoader, StrictUndefined

from meldhall_api.drawings.qr import qr_code
from meldhall_api.pages.shared.assets import asset_url
from meldhall_api.pages.shared.score_notes import why_points_uncounted
from meldhall_engine.cards import SUIT_NAMES, SUIT_OF, Card
from meldhall_engine.core.seats import SEAT_NAMES, SEATS, Seat
from meldhall_engine.rating.model import PROVISIONAL_GAMES
from meldhall_engine.rule_sheet.night_rules import say_who_goes_on
from meldhall_engine.text import notation
from meldhall_engine.text.notation import code_in_words, counted, ordinal
from meldhall_engine.tournament.setup import flight_name
from meldhall_engine.tournament.tie_breaks import TIE_BREAKS
from meldhall_service.seasons.standings import rounded_figure
from meldhall_service.tournaments.matches import forfeiting_sides

_RANK_NAMES = {"A": "ace", "T": "ten", "K": "king", "Q": "queen", "J": "jack", "9": "nine"}


def figure(number: float | None) -> str:
    """Write a number with commas and a true minus sign, which is harder to miss than a hyphen."""
    return "" if number is None else f"{round(number):,}".replace("-", "\u2212")


def season_figure(number: Fraction | float, unit: int = 1) -> str:
    """Write a season's figure as the club does. An average or half a win has decimals."""
    return f"{rounded_figure(number, unit):,}".replace("-", "\u2212")


def signed(number: float) -> str:
    """Write a number with its sign, as in +20."""
    return "+" * (round(number) > 0) + figure(number)


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES[card[0]]} of {SUIT_NAMES[SUIT_OF[card]]}s"


def day(moment: datetime) -> str:
    """The date in the moment's own time zone: `5 Mar 2026`."""
    return f"{moment.day} {moment:%b %Y}"


def side_name(side: str, names: Mapping[Seat, str] = {}) -> str:
    """Name a side by its players, where they are known, or else by its seats."""
    seats = [seat for seat in SEATS[4] if seat in side]
    if names:
        return " & ".join(names[seat] for seat in seats)
    return "\u2013".join(SEAT_NAMES[seat] for seat in seats)


def weekday(calendar_day: date) -> str:
    """A club's day, which no time zone moves: `Thu 5 Mar 2026`."""
    return f"{calendar_day:%a} {calendar_day.day} {calendar_day:%b %Y}"


def when(moment: datetime) -> str:
    """Write a moment in the server's time zone, which on a club night is the hall's."""
    local = moment.astimezone()
    return f"{day(local)}, {local:%H:%M}"


templates = Environment(
    loader=PackageLoader("meldhall_api.pages"),
    autoescape=True,
    # Like the code, templates are read once. A page would otherwise look at a dozen files.
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {
    each.__name__: each
    for each in (
        code_in_words,
        figure,
        season_figure,
        signed,
        ordinal,
        card_name,
        day,
        weekday,
        when,
        counted,
    )
}
templates.globals |= {
    "asset_url": asset_url,
    "new_key": secrets.token_hex,
    "qr_code": qr_code,
    "forfeiting_sides": forfeiting_sides,
    "side_name": side_name,
    "flight_name": flight_name,
    "say_who_goes_on": say_who_goes_on,
    "why_points_uncounted": why_points_uncounted,
    "as_written": notation.points_as_written,
    "figure_unit": notation.figure_unit,
    "TIE_BREAKS": TIE_BREAKS,
    "PROVISIONAL_GAMES": PROVISIONAL_GAMES,
    "SEAT_NAMES": SEAT_NAMES,
    "SUIT_NAMES": SUIT_NAMES,
}
