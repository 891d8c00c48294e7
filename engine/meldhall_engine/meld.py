"""Counting a hand's best meld. A card counts once in each class: sequences, arounds, pinochles."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from meldhall_engine.cards import SUITS, Card, Suit, card_of, in_order
from meldhall_engine.core.holding import (
    IN_SUIT,
    KIND,
    Holding,
    cards_in_complete_sets,
    cards_not_in,
    count,
    pack,
    unpack,
)
from meldhall_engine.rules import Rules

MeldName = Literal[
    "run",
    "royal_marriage",
    "marriage",
    "dix",
    "aces_around",
    "kings_around",
    "queens_around",
    "jacks_around",
    "pinochle",
]


class Meld(Struct, frozen=True):
    name: MeldName
    times: int
    points: int
    cards: tuple[Card, ...]


class MeldCount(Struct, frozen=True):
    """A hand's melds, and the cards that go on the table to show them."""

    total: int
    melds: tuple[Meld, ...]
    cards: tuple[Card, ...]


ACROSS_SUITS: dict[MeldName, tuple[Card, ...]] = {
    "aces_around": ("AS", "AH", "AD", "AC"),
    "kings_around": ("KS", "KH", "KD", "KC"),
    "queens_around": ("QS", "QH", "QD", "QC"),
    "jacks_around": ("JS", "JH", "JD", "JC"),
    "pinochle": ("QS", "JD"),
}


def _pack_ranks(ranks: str, suit: Suit) -> Holding:
    return pack(card_of(rank, suit) for rank in ranks)


_PLAIN_SETS = (*map(pack, ACROSS_SUITS.values()), *(_pack_ranks("KQ", suit) for suit in SUITS))
_SETS: dict[Suit | None, tuple[Holding, ...]] = {None: _PLAIN_SETS} | {
    trump: (*_PLAIN_SETS, _pack_ranks("ATKQJ", trump), _pack_ranks("9", trump)) for trump in SUITS
}


def count_meld(rules: Rules, trump: Suit | None, cards: Iterable[Card]) -> MeldCount:
    """Return the best meld that these cards make."""
    return meld_of(rules, trump, pack(cards))


def meld_of(rules: Rules, trump: Suit | None, holding: Holding) -> MeldCount:
    """Return the best meld in a packed hand."""
    # Without the cards that cannot meld, most hands are one of a few thousand.
    return _count_holding(rules, trump, cards_in_complete_sets(holding, _SETS[trump]))


@lru_cache(maxsize=1 << 12)
def _count_holding(rules: Rules, trump: Suit | None, holding: Holding) -> MeldCount:
    melds: list[Meld] = []
    for suit in SUITS:
        if suit == trump:
            melds[:0] = _trump_melds(rules, suit, holding & IN_SUIT[suit])
        elif has_marriage(holding, suit):
            melds += _marriages(rules, "marriage", suit, holding)
    for name, parts in ACROSS_SUITS.items():
        for card in parts:
            if not holding & KIND[card]:
                break
        else:
            times = min([count(holding, card) for card in parts])
            melds.append(_make_meld(rules, name, times, parts * times))
    melds = [meld for meld in melds if meld.points]
    return MeldCount(_total_points(melds), tuple(melds), _cards_to_show(melds))


_COUPLES = {suit: (KIND[card_of("K", suit)], KIND[card_of("Q", suit)]) for suit in SUITS}


def has_marriage(holding: Holding, suit: Suit) -> bool:
    king, queen = _COUPLES[suit]
    return bool(holding & king and holding & queen)


def _total_points(melds: Iterable[Meld]) -> int:
    return sum([meld.points for meld in melds])


def _make_meld(rules: Rules, name: MeldName, times: int, cards: Iterable[Card]) -> Meld:
    values: tuple[int, ...] = getattr(rules.meld, name)
    # Spare kings and queens beside a run can outnumber the table's columns.
    points = values[times - 1] if times <= len(values) else values[0] * times
    return Meld(name, times, points, in_order(cards))


def _marriages(rules: Rules, name: MeldName, suit: Suit, holding: Holding) -> list[Meld]:
    """Return the marriages held in one suit, as one meld or none."""
    king, queen = card_of("K", suit), card_of("Q", suit)
    kings, queens = count(holding, king), count(holding, queen)
    couples = min(kings, queens)
    if rules.bigamous_marriages and couples == 1 and kings != queens:
        return [_make_meld(rules, name, 2, (king, queen, king if kings > queens else queen))]
    return [_make_meld(rules, name, couples, (king, queen) * couples)] if couples else []


@lru_cache(maxsize=1 << 10)
def _trump_melds(rules: Rules, trump: Suit, holding: Holding) -> tuple[Meld, ...]:
    """Return the best choice of runs, royal marriages and dixes in the trump suit."""
    run = [card_of(rank, trump) for rank in "ATKQJ"]
    most_runs = min(count(holding, card) for card in run)
    # A host's own meld values may make a run worth less than the marriages that it uses up.
    choices = [_runs_and_marriages(rules, trump, holding, run, n) for n in range(most_runs, -1, -1)]
    melds = max(choices, key=_total_points)
    nine = card_of("9", trump)
    if nines := count(holding, nine):
        melds.append(_make_meld(rules, "dix", nines, (nine,) * nines))
    return tuple(melds)


def _runs_and_marriages(
    rules: Rules, trump: Suit, holding: Holding, run: list[Card], runs: int
) -> list[Meld]:
    """Meld this many runs, and the royal marriages that can go beside them."""
    if not runs:
        return _marriages(rules, "royal_marriage", trump, holding)
    king, queen = card_of("K", trump), card_of("Q", trump)
    spare = holding - pack(run) * runs
    if rules.run_extras and runs == 1:
        cards = unpack(spare & (KIND[king] | KIND[queen]))
        if rules.bigamous_marriages:
            cards = cards[:1]  # The run holds one of the suit's two marriages.
        times = len(cards)
    else:
        times = min(count(spare, king), count(spare, queen))
        cards = (king, queen) * times
    shown = [*run * runs, *cards]
    if rules.run_adds_marriage:
        times += runs
    melds = [_make_meld(rules, "run", runs, run * runs)]
    if times:
        # Listing the run's own king and queen too makes plain that the others are second copies.
        royals = [card for card in shown if card in (king, queen)]
        melds.append(_make_meld(rules, "royal_marriage", times, royals))
    return melds


def _cards_to_show(melds: list[Meld]) -> tuple[Card, ...]:
    """Return the cards to lay down: each as many times as the meld that needs most of it."""
    shown = 0
    for meld in melds:
        shown += cards_not_in(pack(meld.cards), shown)
    return unpack(shown)
