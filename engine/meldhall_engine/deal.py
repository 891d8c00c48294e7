"""The shuffle, the cut and the deal, as docs/log-format.md defines them.

Stored games are checked against these, so what they return must never change.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256, shake_256
from itertools import count
from typing import NamedTuple

from meldhall_engine.cards import RANKS, Card
from meldhall_engine.core.seats import CLOCKWISE_FROM, LEFT_OF, SEATS, Seat
from meldhall_engine.rules import Rules, deck_of, hand_size, widow_size


class Deal(NamedTuple):
    hands: dict[Seat, tuple[Card, ...]]
    widow: tuple[Card, ...]


def hash_entropy(text: str) -> str:
    """Hash the text that a player adds to a shuffle, so that the log holds no free text."""
    return sha256(text.encode()).hexdigest()


def shared_hand_secret(shared: str, hand: int) -> str:
    """Derive one hand's secret in games that share deals. It reveals no other hand's."""
    return sha256(f"meldhall hand {hand}\n{shared}".encode()).hexdigest()


def shuffle(rules: Rules, label: str, secret: str, entropy: Iterable[str] = ()) -> list[Card]:
    """Return the deck in the order that this label, secret and entropy give."""
    deck = deck_of(rules)
    return [deck[place] for place in _shuffled_places(len(deck), label, secret, entropy)]


def cut(rules: Rules, secret: str) -> tuple[tuple[dict[Seat, Card], ...], Seat]:
    """Cut for the deal. Return each round of cards drawn, and the seat that deals first."""
    drawing = SEATS[rules.players]
    rounds = []
    attempts = count(1)
    while len(drawing) > 1:
        deck = shuffle(rules, f"meldhall cut {next(attempts)}", secret)
        drawn = dict(zip(drawing, deck, strict=False))
        best = min((card[0] for card in drawn.values()), key=RANKS.index)
        drawing = tuple(seat for seat in drawing if drawn[seat][0] == best)
        rounds.append(drawn)
    return tuple(rounds), drawing[0]


def deal(rules: Rules, dealer: Seat, secret: str, entropy: Iterable[str] = ()) -> Deal:
    """Shuffle from the secret and the entropy, and deal every hand and any widow."""
    deck, players = deck_of(rules), rules.players
    places = _shuffled_places(len(deck), "meldhall deal", secret, entropy)
    takers = [0] * len(deck)
    for place, taker in zip(places, _recipients(rules), strict=False):
        takers[place] = taker
    # Handing the cards out in the deck's own order leaves every hand sorted.
    piles: list[list[Card]] = [[] for _ in range(players + 1)]
    for place, card in enumerate(deck):
        piles[takers[place]].append(card)
    order = CLOCKWISE_FROM[players][LEFT_OF[players][dealer]]
    return Deal({seat: tuple(piles[n]) for n, seat in enumerate(order)}, tuple(piles[-1]))


def _shuffled_places(cards: int, label: str, secret: str, entropy: Iterable[str]) -> list[int]:
    seed = "\n".join((label, secret, *entropy)).encode()
    keys = list(struct.unpack(f">{cards}Q", shake_256(seed).digest(8 * cards)))
    return sorted(range(cards), key=keys.__getitem__)


@lru_cache(maxsize=64)
def _recipients(rules: Rules) -> list[int]:
    """List who gets each card from the top: 0 is on the dealer's left, and the widow is last."""
    size, takers = hand_size(rules), list[int]()
    for held in range(0, size, rules.packet):
        for player in range(rules.players):
            takers += [player] * min(rules.packet, size - held)
    return takers + [rules.players] * widow_size(rules)
