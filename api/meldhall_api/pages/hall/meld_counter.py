"""The meld counter. Its cards are in its address, so it keeps nothing and needs no script."""

from typing import NamedTuple

from litestar import get

from meldhall_api.pages.hall.player_page import ME
from meldhall_api.pages.shared.forms import FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.cards import (
    SUIT_OF,
    SUITS,
    Card,
    Suit,
    check_deck_has,
    in_order,
    parse_cards,
    parse_suit,
)
from meldhall_engine.meld import MeldCount, count_meld
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import Rules, deck_of, hand_size, widow_size
from meldhall_engine.text.notation import parse_rules
from meldhall_service.tournaments import reports


class MeldCounter(NamedTuple):
    """The cards and trump that have been tapped so far, and what they meld."""

    rules: Rules
    trump: Suit | None = None
    cards: tuple[Card, ...] = ()

    @property
    def suits(self) -> dict[Suit, list[Card]]:
        kinds = dict.fromkeys(deck_of(self.rules))
        return {suit: [card for card in kinds if SUIT_OF[card] == suit] for suit in SUITS}

    @property
    def meld(self) -> MeldCount:
        return count_meld(self.rules, self.trump, self.cards)

    @property
    def overfull(self) -> bool:
        return len(self.cards) > hand_size(self.rules) + widow_size(self.rules)


@get("/meld")
async def meld_page(request: PageRequest) -> Html:
    form = FormData(request.query_params.multi_items())
    chosen = form.maybe_text("rules", "Rules", 2000) or "standard"
    counter = _read_counter(form, parse_rules(chosen))
    return request.render("hall/meld", counter=counter, chosen=chosen, presets=PRESETS)


@get(f"{ME}/meld")
async def tournament_meld_page(request: PageRequest, tournament: PathId) -> Html:
    rules = (await reports.tournament_view(request.ctx, tournament)).rules
    counter = _read_counter(FormData(request.query_params.multi_items()), rules)
    return await render_in_tournament(request, tournament, "hall/tournament_meld", counter=counter)


def _read_counter(form: FormData, rules: Rules) -> MeldCounter:
    """Read the counter's state from its address.

    A tap on a card adds one, and after the deck's last copy starts again from none.
    """
    deck = deck_of(rules)
    cards = (
        [] if form.flag("clear") else [*parse_cards(form.maybe_text("cards", "Cards", 400) or "")]
    )
    for card in parse_cards(form.maybe_text("tap", "Card", 4) or ""):
        full = cards.count(card) == deck.count(card)
        cards = [other for other in cards if other != card] if full else [*cards, card]
    check_deck_has(cards, deck)
    trump = form.maybe_text("trump", "Trump", 10)
    return MeldCounter(rules, parse_suit(trump) if trump else None, in_order(cards))
