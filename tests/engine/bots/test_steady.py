"""`steady` anchors every ladder's scale. A better bot needs a new name, not new digests."""

from hashlib import sha256
from random import Random

import msgspec
import pytest

from meldhall_engine.bots import random, steady
from meldhall_engine.comparison.mirror import A, mirrored_tables
from meldhall_engine.game import view
from meldhall_engine.moves import Bid
from meldhall_engine.presets import PRESETS

# The number of moves, and their digest.
GOLDEN = {
    "standard": (8741, "263cf05d729929d6"),
    "hayward": (7886, "c6cd0e700350a33e"),
    "classic": (8191, "da0e3d2d42c3b03b"),
    "auction": (7484, "1777d7b4b2e37612"),
    "double-deck": (13381, "5f3286a57efb7ff5"),
}


def stray(seen):
    overbid = seen.bid_range and seen.bid_range.min == seen.rules.min_bid
    return Bid(2 * seen.rules.min_bid) if overbid else seen.legal[0]


def moves_made(preset):
    """In 150 hands. One move in ten is not its own, which leads it into odd corners."""
    moves, hands, number, rng = [], 0, 0, Random()
    while hands < 150:
        table = mirrored_tables(PRESETS[preset], 1, number := number + 1)[0]
        while table.mover is not None:
            seen = view(table.game, table.game.to_act)
            moves.append(steady.choose(seen, rng))
            table = table.after(stray(seen) if len(moves) % 10 == 0 else moves[-1])
        hands += table.outcome().hands
    return moves


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.slow
def test_steady_plays_exactly_as_it_always_has(preset):
    moves = moves_made(preset)
    assert (len(moves), sha256(msgspec.json.encode(moves)).hexdigest()[:16]) == GOLDEN[preset]


def test_steady_beats_random_in_nineteen_games_of_twenty():
    rng, won = Random(1), 0
    for number in range(30):
        for table in mirrored_tables(PRESETS["standard"], 1, number):
            while table.mover is not None:
                bot = steady if table.mover == A else random
                table = table.after(bot.choose(view(table.game, table.game.to_act), rng))
            won += table.outcome().won
    assert won >= 57
