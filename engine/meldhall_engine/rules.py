"""A rule set is data: one frozen struct of named options.

Games store this struct whole. A new option must default to the behaviour from before it existed,
and no default may change, or stored games would be read differently.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from meldhall_engine.cards import CARDS, Card

Points = Annotated[int, Meta(ge=0, le=100_000)]
MeldValues = Annotated[tuple[Points, ...], Meta(min_length=1, max_length=4)]


def _about(sentence: str, least: int | None = None, most: int | None = None) -> Meta:
    return Meta(description=sentence, ge=least, le=most)


class MeldTable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What each meld is worth when held once, twice, and so on."""

    run: MeldValues = (150, 300)
    royal_marriage: MeldValues = (40, 80)
    marriage: MeldValues = (20, 40)
    dix: MeldValues = (10, 20)
    aces_around: MeldValues = (100, 200)
    kings_around: MeldValues = (80, 160)
    queens_around: MeldValues = (60, 120)
    jacks_around: MeldValues = (40, 80)
    pinochle: MeldValues = (40, 300)


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """Every option of a game, and the preset that they started from."""

    preset: str = "standard"

    players: Annotated[
        Literal[3, 4], _about("Four play as two partnerships; three play alone, with a widow.")
    ] = 4
    deck: Annotated[
        Literal["single", "double"],
        _about("Single is two of each card (48); double is four of each, without nines (80)."),
    ] = "single"
    first_dealer: Annotated[
        Literal["cut", "host"], _about("The first dealer wins a cut, or the host may name one.")
    ] = "cut"
    packet: Annotated[Literal[3, 4], _about("Cards are dealt this many at a time.")] = 4
    misdeal_nines: Annotated[
        int, _about("A player with this many nines may void the deal; 0 turns that off.", 0, 8)
    ] = 0

    min_bid: Annotated[int, _about("The lowest bid.", 1, 100_000)] = 250
    max_bid: Annotated[int, _about("The highest bid.", 1, 100_000)] = 2000
    bid_step: Annotated[int, _about("A bid is a multiple of this.", 1, 1000)] = 10
    min_raise: Annotated[int, _about("A bid tops the last by at least this.", 1, 1000)] = 10
    big_bids_above: Annotated[
        int, _about("Bids above this go by big_bid_step instead; 0 turns that off.", 0, 100_000)
    ] = 0
    big_bid_step: Annotated[
        int, _about("A bid above big_bids_above is a multiple of this.", 1, 1000)
    ] = 5
    all_pass: Annotated[
        Literal["dealer_stuck", "redeal"],
        _about("With no bid, the dealer is stuck at the lowest bid, or the next dealer deals."),
    ] = "dealer_stuck"
    bid_or_bunch: Annotated[
        bool, _about("Before any bid, a player may say bunch: a pass unless somebody then bids.")
    ] = False
    trump_needs_marriage: Annotated[
        bool, _about("Trump must be a suit in which the bidder holds a marriage.")
    ] = False
    pass_cards: Annotated[
        int, _about("The bidder's partner passes this many cards and gets as many back.", 0, 100)
    ] = 4

    meld: Annotated[MeldTable, _about("What each meld is worth, once and in multiples.")] = (
        MeldTable()
    )
    bigamous_marriages: Annotated[
        bool, _about("K K Q or K Q Q of a suit counts as two marriages.")
    ] = False
    run_extras: Annotated[
        bool, _about("Beside a single run, each spare king or queen of trump is a royal marriage.")
    ] = False
    run_adds_marriage: Annotated[
        bool, _about("The king and queen inside a run also count as a royal marriage.")
    ] = False
    go_set: Annotated[
        bool, _about("After the meld, the bidder may concede instead of leading.")
    ] = False

    must_beat: Annotated[
        Literal["always", "trump_only"],
        _about("A player must beat the best card if able: in every suit, or only in trump."),
    ] = "always"
    head_after_trump: Annotated[
        bool, _about("A player must go higher in the suit led even when the trick is trumped.")
    ] = False
    renege_penalty: Annotated[
        Literal["remaining_tricks", "set"],
        _about("A renege gives that trick and the rest to the other side, or sets the offenders."),
    ] = "remaining_tricks"
    table_talk: Annotated[
        bool, _about("Remarks are heard at once; otherwise they are held until the hand is over.")
    ] = False

    counters: Annotated[
        Literal["simple", "old", "fives", "ones"],
        _about(
            "What cards won in tricks are worth: simple (A, T, K 10 each), old (11, 10, 4, 3, 2),"
            " fives (A, T 10; K, Q 5) or ones (A, T, K 1 each, and 2 for the last trick)."
        ),
    ] = "simple"
    round_to: Annotated[
        int, _about("A hand's totals are rounded to this, after the bid is tested.", 1, 100)
    ] = 1
    set_penalty: Annotated[
        Literal["minus_bid", "bid_to_opponents"],
        _about("Set bidders lose the bid, or score nothing while their opponents add it."),
    ] = "minus_bid"
    save_meld: Annotated[
        Literal["always", "counter_when_set", "counter", "trick", "minimum"],
        _about(
            "What a side must take to keep its meld: nothing, a counter when defending a set bid,"
            " a counter, a trick, or save_minimum in both meld and tricks."
        ),
    ] = "counter_when_set"
    save_minimum: Annotated[
        int, _about("The meld and trick points needed when save_meld is minimum.", 0, 1000)
    ] = 20
    target: Annotated[int, _about("The score that ends the game.", 1, 100_000)] = 1500
    hands: Annotated[
        int, _about("The game is exactly this many scored hands; 0 plays to the target.", 0, 200)
    ] = 0
    hand_limit: Annotated[
        int, _about("After this many deals the higher total wins, so every game ends.", 1, 200)
    ] = 60
    scale: Annotated[
        Literal["full", "tens"],
        _about("With tens, people read and type figures without the last zero."),
    ] = "full"


_DECKS: dict[str, tuple[Card, ...]] = {
    "single": tuple(card for card in CARDS for _ in range(2)),
    "double": tuple(card for card in CARDS if card[0] != "9" for _ in range(4)),
}


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return _DECKS[rules.deck]


def widow_size(rules: Rules) -> int:
    return 3 if rules.players == 3 else 0


def hand_size(rules: Rules) -> int:
    return (len(deck_of(rules)) - widow_size(rules)) // rules.players
