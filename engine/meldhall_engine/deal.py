"""The shuffle, the cut and the deal, as docs/log-format.md defines them.

Stored games are checked against these, so what they return must never change.
"""

import struct
from collections.abc import Iterable
from hashlib import sha256, shake_256
from itertools import count
from typing import NamedTuple

from meldhall_engine.cards import RANKS, Card, in_order
from meldhall_engine.rules import Rules, deck_of, hand_size
from meldhall_engine.seats import CLOCKWISE_FROM, LEFT_OF, SEATS, Seat


class Deal(NamedTuple):
    hands: dict[Seat, tuple[Card, ...]]
    widow: tuple[Card, ...]


def hash_entropy(text: str) -> str:
    """The log keeps a player's entropy as a hash, so that it holds no free text."""
    return sha256(text.encode()).hexdigest()


def shared_hand_secret(shared: str, hand: int) -> str:
    """One hand's secret in games that share their deals. It tells nothing of any other hand's."""
    return sha256(f"meldhall hand {hand}\n{shared}".encode()).hexdigest()


def shuffle(rules: Rules, label: str, secret: str, entropy: Iterable[str] = ()) -> list[Card]:
    deck = deck_of(rules)
    seed = "\n".join((label, secret, *entropy)).encode()
    keys = struct.unpack(f">{len(deck)}Q", shake_256(seed).digest(8 * len(deck)))
    return [deck[place] for place in sorted(range(len(deck)), key=keys.__getitem__)]


def cut(rules: Rules, secret: str) -> tuple[tuple[dict[Seat, Card], ...], Seat]:
    """Each round of cards drawn, and the seat that deals first."""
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
    deck = shuffle(rules, "meldhall deal", secret, entropy)
    order = CLOCKWISE_FROM[rules.players][LEFT_OF[rules.players][dealer]]
    hands: dict[Seat, list[Card]] = {seat: [] for seat in order}
    size, top = hand_size(rules), 0
    for held in range(0, size, rules.packet):
        packet = min(rules.packet, size - held)
        for seat in order:
            hands[seat] += deck[top : top + packet]
            top += packet
    return Deal({seat: in_order(cards) for seat, cards in hands.items()}, in_order(deck[top:]))
