from meldhall_engine.game import Abandon, ApplyRuling, Restore
from meldhall_engine.ladder.outcomes import luck_of_outcome, outcome_of
from meldhall_engine.luck.games import counted_hands, game_luck
from meldhall_engine.rulings import Ruling
from tests.support.engine.games import Table

# Each hand's own digit shows whether it was counted.
LUCK = {hand: {"NS": 10**hand, "EW": 0} for hand in range(1, 7)}


def play_to_hand(table, number):
    table.until(lambda game: game.end or game.hand.number == number)


def counted(table):
    return game_luck(table.game, LUCK).luck["NS"]


def rule(table, number, **ruling):
    table.do(ApplyRuling("d_1", number, Ruling(**ruling), table.secret(), at=0))


def test_the_hand_in_play_is_left_out_and_one_thrown_in_counts():
    table = Table("standard all_pass=redeal")
    assert counted(table) == 0
    table.call("pass pass pass pass")
    (hand,) = game_luck(table.game, LUCK).hands
    assert (hand.luck["NS"], hand.score) == (10, {"NS": 0, "EW": 0})


def test_a_struck_hand_takes_its_luck_with_it_until_the_ruling_is_overturned():
    table = Table("standard hands=3")
    play_to_hand(table, 3)
    rule(table, 1, type="void", hand=1)
    play_to_hand(table, 5)
    assert (table.game.end.hand, counted(table)) == (4, 11_100)
    rule(table, 2, type="stands", hand=1)
    assert (table.game.end.hand, counted(table)) == (3, 1110)


def test_a_hand_that_a_restore_dealt_afresh_does_not_count():
    table = Table("standard hands=1")
    table.do(Restore(0, table.secret(), table.secret(), at=1))
    play_to_hand(table, 3)
    assert counted(table) == 100


def test_on_a_ladder_the_hand_that_a_bot_walks_out_of_counts_for_its_side():
    seats = {"N": "z", "S": "a", "E": "b", "W": "c"}
    for seat, lead in (("S", 110), ("N", -110)):
        table = Table(seats=seats, tournament="t_1")
        play_to_hand(table, 2)
        table.do(Abandon(seat, at=0))
        assert counted(table) == 10
        assert outcome_of(table.game).side == (("a", "a") if seat == "S" else ("b", "c"))
        hands = [LUCK[line.hand] for line in counted_hands(table.game)]
        assert luck_of_outcome(table.game, hands) == lead
