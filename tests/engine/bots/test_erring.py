from random import Random

import pytest

from benchmarks import noisy
from meldhall_engine.bots import steady
from tests.support.engine.games import Table


@pytest.mark.parametrize(("rate", "phases"), [(0, set()), (0.9, {"play"})])
def test_it_strays_from_steady_only_in_its_cards_and_only_if_it_errs(rate, phases):
    table, rng, strayed = Table(), Random(1), set()
    while table.game.to_act:
        move = noisy.choose(rate, table.view, rng)
        if move != steady.choose(table.view, rng):
            strayed.add(table.view.phase)
        table.move(move)
    assert strayed == phases
