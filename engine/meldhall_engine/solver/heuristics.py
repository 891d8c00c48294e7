"""Rules of thumb for open hands. They order the search's moves, and they play the rollouts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from meldhall_engine.core.kernel import beaters, playable, suit_of, top_after
from meldhall_engine.solver.table import Hand, Table

if TYPE_CHECKING:
    from mypy_extensions import i64

_ACES: Final = 0o01_01_01_01
_TENS: Final = 0o02_02_02_02
_KINGS: Final = 0o04_04_04_04
_QUEENS: Final = 0o10_10_10_10
_JACKS: Final = 0o20_20_20_20
_NINES: Final = 0o40_40_40_40


def winning_cards(
    table: Table, hand: Hand, cards: i64, led: i64, top: i64, best: i64, ours: bool, behind: i64
) -> i64:
    """Return those of `cards` after which the trick should go to this hand's team.

    `ours` is the team that has it so far, and `behind` is how many play after this hand.
    """
    found: i64 = 0
    if led:
        takers = cards & beaters(table.trump, led, best)
        if (
            takers != cards
            and _our_team_takes_trick(table, hand, led, top, best, ours, behind) == hand.ours
        ):
            found = cards ^ takers
        cards = takers
    elif not opponents_cards(table, hand.ours) & table.trump:
        cards &= ~table.trump  # They will win whenever they are played, and most at the end.
    while cards:
        card = cards & -cards
        suit = led or suit_of(card)
        high = top_after(led, top, card) if led else card
        if _our_team_takes_trick(table, hand, suit, high, card, hand.ours, behind) == hand.ours:
            found |= card
            cards ^= card
        else:
            cards &= ~suit_of(card)  # The lower cards of the suit would do no better.
    return found


def opponents_cards(table: Table, ours: bool) -> i64:
    """Return the kinds of card that the other team holds."""
    kinds: i64 = 0
    for hand in table.hands:
        if hand.ours != ours:
            kinds |= hand.kinds
    return kinds


def _our_team_takes_trick(
    table: Table, hand: Hand, led: i64, top: i64, best: i64, ours: bool, behind: i64
) -> bool:
    """Whether our team should end up with the trick.

    Each later hand goes as high as it can, unless its team has the trick and it may duck.
    """
    while behind:
        hand, behind = hand.left, behind - 1
        legal = playable(table.heading, table.trump, led, top, best, hand.kinds)
        takers = legal & beaters(table.trump, led, best)
        if takers and (hand.ours != ours or takers == legal):
            best, ours = takers & -takers, hand.ours
            top = top_after(led, top, best)
    return ours


def pick_from_candidates(cards: i64, winners: i64, trump: i64, leading: bool) -> i64:
    """Pick a card: cash a high one, or put a counter on a won trick, or else lose cheaply."""
    if cards & winners:
        cards &= winners
        if leading:
            cards = cards & ~trump or cards
            cards = cards & _ACES or cards & _TENS or cards & _KINGS or cards
        else:
            cards = cards & _KINGS or cards & _TENS or cards
    elif leading:
        cards = cards & ~trump or cards
    low = cards & _NINES or cards & _JACKS or cards & _QUEENS
    cards = low or cards & _KINGS or cards & _TENS or cards
    return cards & -cards


def heuristic_card(table: Table) -> i64:
    """Choose the mover's card by rules of thumb."""
    cards = table.legal()
    if not cards & (cards - 1):
        return cards
    behind = (table.to_come if table.led else table.players) - 1
    winners = winning_cards(
        table, table.mover, cards, table.led, table.top, table.best, table.winner.ours, behind
    )
    return pick_from_candidates(cards, winners, table.trump, not table.led)


def play_by_heuristics(table: Table, tricks_left: i64) -> None:
    """Play on by rules of thumb until only this many tricks are left."""
    while table.tricks_left > tricks_left:
        table.play(heuristic_card(table))
