from random import Random

import pytest

from meldhall_engine.audit.penalties import fill_in_renege_penalty
from meldhall_engine.audit.replay import replay
from meldhall_engine.audit.verify import verify
from meldhall_engine.game import ApplyRuling, Cancel, Tick, due, fold
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.ending import result_of
from meldhall_engine.records.from_log import records_of
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.rulings import Ruling
from tests.support.engine.exports import exported
from tests.support.engine.games import Table, types

DEAL = ["hand_started", "secret_committed", *["cards_dealt"] * 4]


def played(rules="hands=2", **setup):
    table = Table(rules, **setup)
    table.until(lambda game: game.end)
    return table


def rule(table, type_, number=1, dispute="d_1", **fields):
    """Gives the types of the events, having checked that the log still replays."""
    events = table.do(ApplyRuling(dispute, number, Ruling(type=type_, **fields), table.secret()))
    assert replay(table.log) == table.game
    return types(events)


def loser(table):
    return "EW" if table.game.end.winner == "NS" else "NS"


def total(table, *hands):
    lines = [table.game.sheet[hand - 1].sides for hand in hands]
    return {side: sum(line[side].score for line in lines) for side in ("NS", "EW")}


def test_a_result_that_stands_is_not_given_again():
    table = played()
    result = result_of(table.game)
    assert rule(table, "stands") == ["ruling_applied"]
    assert result_of(table.game) == result


def test_an_adjustment_can_change_the_winner_and_keeps_the_time_of_the_result():
    table = played()
    side, before = loser(table), result_of(table.game)
    assert rule(table, "adjust", points={side: 5000}) == ["ruling_applied", "game_ended"]
    after = result_of(table.game)
    assert (table.game.end.winner, table.game.scores[side]) == (
        side,
        total(table, 1, 2)[side] + 5000,
    )
    assert (after.revision, after.at) == (before.revision + 1, before.at)


def test_a_game_left_with_no_winner_goes_on():
    table = played("target=500")
    assert rule(table, "adjust", points={"NS": -900, "EW": -900})[1:] == ["game_resumed", *DEAL]
    assert result_of(table.game).void
    table.until(lambda game: game.end)
    assert (result_of(table.game).void, result_of(table.game).revision) == (False, 3)


def test_a_ruling_that_puts_a_side_out_ends_the_game_at_that_hand():
    table = Table()
    table.until(lambda game: game.hand.number == 3)
    told = rule(table, "adjust", hand=1, points={"EW": 5000})
    assert told == ["ruling_applied", "hand_voided", "hand_opened", "game_ended"]
    assert (table.game.end.hand, table.game.end.winner) == (1, "EW")
    assert table.game.scores["NS"] == total(table, 1)["NS"]


def test_a_voided_last_hand_is_dealt_again_by_the_same_dealer():
    table = played()
    dealer = table.game.hand.dealer
    assert rule(table, "void", hand=2) == ["ruling_applied", "game_resumed", *DEAL]
    assert (table.game.hand.dealer, table.game.scores) == (dealer, total(table, 1))
    table.until(lambda game: game.end)
    assert table.game.scores == total(table, 1, 3)


def test_voiding_an_earlier_hand_leaves_the_live_one_alone():
    table = Table("hands=2")
    table.until(lambda game: game.hand.number == 2 and game.tricks)
    assert rule(table, "void", hand=1) == ["ruling_applied"]
    table.until(lambda game: game.end)
    assert table.game.scores == total(table, 2, 3)


def test_voiding_the_hand_in_which_a_player_was_timed_out_lets_them_play_on():
    table = Table(clock=TimeControl())
    while not table.game.end:
        table.do(Tick(table.secret(), due(table.game)))
    assert "game_resumed" in rule(table, "void", hand=1)
    assert set(table.game.clock.timeouts.values()) == {0}


@pytest.mark.parametrize("hand", [2, None])
def test_a_forfeit_loses_the_game_whatever_the_score(hand):
    table = Table("hands=3")
    table.until(lambda game: game.hand.number == 3 if hand else game.end)
    ahead = max(table.game.scores, key=table.game.scores.get)
    assert rule(table, "forfeit", hand=hand, seat=ahead[0])[-1] == "game_ended"
    assert loser(table) == ahead
    assert result_of(table.game).ending == "abandoned"


def test_a_forfeit_leaves_out_a_hand_that_no_longer_belongs_to_the_game():
    table = played()
    rule(table, "void", hand=1)
    table.until(lambda game: game.end)
    rule(table, "stands", 2, hand=1)
    rule(table, "forfeit", dispute="d_2", seat="N")
    assert (len(table.game.sheet), table.game.scores) == (3, total(table, 1, 2))


def test_a_penalty_is_scored_from_the_record_and_falls_once_on_a_hand():
    table = played("hands=1")
    (record,) = records_of(table.events)
    with pytest.raises(Conflict, match="proves no such renege"):
        fill_in_renege_penalty(record, Ruling(type="penalty"), on_the_sheet=True)
    seat, before = table.game.tricks[-1].winner, table.game.scores
    points = fill_in_renege_penalty(
        record, Ruling(type="penalty", seat=seat, trick=1), on_the_sheet=True
    ).points
    assert points["NS" if seat in "NS" else "EW"] < 0
    for dispute in ("d_1", "d_2"):
        rule(table, "penalty", dispute=dispute, hand=1, seat=seat, trick=1, points=points)
        assert table.game.scores == {side: before[side] + points[side] for side in before}


@pytest.mark.parametrize(
    "first",
    [
        {"type_": "adjust", "points": {"NS": 5000, "EW": -5000}},
        {"type_": "void"},
        {"type_": "void", "hand": 1},
        {"type_": "forfeit", "seat": "N"},
    ],
)
def test_a_ruling_on_appeal_takes_the_place_of_the_first(first):
    table = played()
    end = table.game.end
    rule(table, **first)
    assert table.game.end != end
    table.until(lambda game: game.end or game.sheet[2:])
    rule(table, "stands", number=2)
    assert table.game.end == end
    assert rule(table, **first) == []


def test_a_void_that_is_upheld_on_appeal_spares_the_game_played_in_its_place():
    table = played()
    rule(table, "void")
    table.until(lambda game: game.end)
    assert rule(table, "void", number=2) == ["ruling_applied"]
    assert table.game.scores == total(table, 3, 4)


def test_no_ruling_touches_a_live_hand_or_a_cancelled_game():
    table = Table()
    with pytest.raises(Invalid, match="hand that is over"):
        rule(table, "void", hand=1)
    table.do(Cancel())
    assert rule(table, "forfeit", seat="N") == []


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_rulings_leaves_a_game_that_ends_and_verifies(seed):
    rng = Random(seed)
    table = Table(rng.choice(["hands=2", "target=500, hand_limit=4", "auction, hands=2"]), seed)
    table.until(lambda game: game.sheet)
    for number in range(1, 6):
        type_ = rng.choice(["stands", "adjust", "void", "forfeit"])
        points = {rng.choice(list(table.game.scores)): rng.choice((-600, 600))}
        fields = {"adjust": {"points": points}, "forfeit": {"seat": "E"}}.get(type_, {})
        hand = rng.choice((None, rng.randint(1, len(table.game.sheet))))
        rule(table, type_, number, rng.choice(("d_1", "d_2")), hand=hand, **fields)
        stop = table.game.turn + rng.randrange(70)
        table.until(lambda game, stop=stop: game.end or game.turn == stop)
    table.until(lambda game: game.end)
    verdict = verify(exported(table))
    assert (verdict.failure, verdict.scores) == (None, fold(None, table.events).scores)
