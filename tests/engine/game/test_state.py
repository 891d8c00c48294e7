import pickle
from copy import deepcopy

import pytest

from meldhall_engine.compiled import is_compiled
from meldhall_engine.game import evolve
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.presets import PRESETS
from tests.support.engine.games import Table
from tests.support.engine.playouts import wild_move


@pytest.mark.skipif(is_compiled(), reason="A compiled class checks the types of its fields.")
def test_a_copy_has_every_field():
    game = Table().game
    for name in vars(game):
        setattr(game, name, object())
    assert vars(game.copy()) == vars(game)


@pytest.mark.parametrize("preset", PRESETS)
def test_evolve_leaves_every_earlier_game_as_it_was(preset):
    table = Table(f"{preset}, hands=2", enforcement="table", clock=TimeControl())
    while table.game.to_act:
        table.move(wild_move(table, renege_rate=0.02))
    game, kept = None, []
    for event, at, _ in table.log:
        game = evolve(game, event, at)
        kept.append((game, deepcopy(game)))
    assert all(game == snapshot for game, snapshot in kept)
    assert kept[-1][0] != kept[-2][0]


def test_a_game_can_be_sent_to_another_process_in_mid_trick():
    table = Table()
    table.until(lambda game: len(game.trick) == 2)
    assert pickle.loads(pickle.dumps(table.game)) == table.game
