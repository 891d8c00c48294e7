import pytest
from msgspec.structs import replace

from meldhall_engine.audit.replay import BadLog, replay
from meldhall_engine.deal import shared_hand_secret
from meldhall_engine.game import ApplyRuling, Unveil, may_see, view
from meldhall_engine.game import events as ev
from meldhall_engine.moves import Misdeal
from meldhall_engine.refusals import Forbidden
from meldhall_engine.rulings import Ruling
from tests.support.engine.games import Table


def twin(rules="standard, hands=3", seed=0):
    return Table(rules, seed, twin="g_other")


def deals(table):
    return [event for event in table.events if isinstance(event, ev.CardsDealt)]


def test_twins_get_the_same_cards_however_they_are_played_and_whatever_entropy_is_sent():
    first, second = twin(), twin()
    second.rng.seed("other fresh secrets")
    first.until(lambda game: game.end)
    while not second.game.end:
        second.move(replace(second.legal[-1], entropy="mine"))
    assert deals(first)[:12] == deals(second)[:12]
    assert len({event.cards for event in deals(first)[:12]}) == 12
    assert replay(second.log) == second.game


def test_a_misdeal_in_one_twin_leaves_the_later_deals_in_step():
    rules = "standard, misdeal_nines=5"
    for seed in range(500):
        called, played = twin(rules, seed), twin(rules, seed)
        if Misdeal() in called.legal:
            break
    called.move(Misdeal())
    played.move(next(move for move in played.legal if move != Misdeal()))
    played.until(lambda game: game.hand.number == 2)
    assert deals(called) == deals(played)


def test_the_shared_secret_is_shown_to_nobody_until_the_game_is_over_and_unveiled():
    table = twin()
    assert table.do(Unveil()) == []
    table.until(lambda game: game.end)
    shared = table.events[1]
    assert not may_see(table.game, "NESW", shared)
    with pytest.raises(Forbidden, match="g_other"):
        view(table.game)
    assert table.do(Unveil()) == [ev.GameUnveiled()]
    assert table.do(Unveil()) == []
    assert may_see(table.game, (), shared)
    assert view(table.game).ending == "hands"
    assert replay(table.log) == table.game


def test_a_host_that_deals_one_twin_other_cards_is_caught():
    table = twin()
    table.game.shared_secret = "another"
    table.until(lambda game: game.end)
    with pytest.raises(BadLog, match="SecretCommitted"):
        replay(table.log)


def test_a_ruling_cannot_have_a_twin_played_on_with_cards_that_are_known():
    table = twin()
    table.until(lambda game: game.end)
    table.do(Unveil())
    table.do(ApplyRuling("d_1", 1, Ruling(type="void", hand=1), table.secret()))
    assert table.game.cancelled
    assert replay(table.log) == table.game


def test_a_hands_secret_is_as_the_log_format_says():
    assert (
        shared_hand_secret("00", 1)
        == "c02c384ceb19e77a1c0e0888e6c1adcfe6c08ae54bd2a09389c0f0b6138f7082"
    )
