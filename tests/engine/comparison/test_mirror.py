from random import Random

import pytest

from meldhall_engine.bots import steady
from meldhall_engine.comparison.mirror import A, B, mirrored_tables
from meldhall_engine.game import legal_moves, view
from meldhall_engine.moves import Pass
from meldhall_engine.presets import PRESETS, choose_rules


def deals_and_outcome(table, choose):
    deals = {}
    while table.mover is not None:
        deals.setdefault(table.game.hand.number, table.game.holdings)
        table = table.after(choose(table))
    return list(deals.values()), table.outcome()


def test_both_tables_get_the_same_cards_whatever_is_played_and_whatever_entropy_is_sent():
    rng = Random(1)

    def wayward(table):
        if table.game.phase == "auction":
            return Pass(entropy=str(rng.random()))
        return rng.choice(legal_moves(table.game))

    rules = choose_rules(hands=4)
    first, second = tables = mirrored_tables(rules, 7, 1)
    others = [mirrored_tables(rules, 7, 2)[0], mirrored_tables(rules, 8, 1)[0]]
    deals = [deals_and_outcome(table, wayward)[0] for table in tables + others]
    assert deals[0] == deals[1]
    assert len({str(deal) for game in deals for deal in game}) == 12
    assert first.seats_of(A) == second.seats_of(B) == ["N", "S"]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_bot_against_itself_comes_out_exactly_level(preset):
    def choose(table):
        return steady.choose(view(table.game, table.game.to_act), Random())

    tables = mirrored_tables(choose_rules(preset, hands=2), 3, 1)
    outcomes = [deals_and_outcome(table, choose)[1] for table in tables]
    assert len(outcomes) == (6 if preset == "auction" else 2)
    assert any(game.margin for game in outcomes)
    assert sum(game.margin for game in outcomes) == 0
    assert sum(game.won for game in outcomes) == len(outcomes) / 2
