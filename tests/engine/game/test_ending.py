import pytest

from meldhall_engine.game import Accept, Cancel
from meldhall_engine.game import events as ev
from meldhall_engine.game.ending import game_end, result_of
from meldhall_engine.hand.scoring import SideScore
from meldhall_engine.refusals import Conflict, Invalid
from tests.support.engine.games import Table, types


def end_after(rules, *hands, **setup):
    """North bids every hand. Each is its scores, or None if thrown in."""
    table = Table(rules, **setup)
    for number, scores in enumerate(hands, 1):
        table.given(ev.HandStarted(number, "N", 1), ev.AuctionWon("N", 250))
        if scores is None:
            table.given(ev.HandVoided(number, "no_bid"))
        else:
            sides = zip(table.game.scores, scores, strict=True)
            table.given(ev.HandScored(number, "made", {s: SideScore(0, 0, n) for s, n in sides}))
    end = game_end(table.game)
    return end and (end.ending, end.winner)


@pytest.mark.parametrize(
    ("rules", "hands", "end"),
    [
        ("standard", [(1490, 1490)], None),
        ("standard", [(1500, 0)], ("target", "NS")),
        ("standard", [(1490, 1500)], ("target", "EW")),
        ("standard", [(1500, 1800)], ("target", "NS")),
        ("hayward", [(1500, 1500)], ("target", "NS")),
        ("auction", [(1000, 1200, 1100)], ("target", "N")),
        ("auction", [(900, 1000, 1100)], ("target", "S")),
        ("auction", [(900, 1100, 1100)], None),
        ("standard, hand_limit=2", [(-250, 40), None], ("hand_limit", "EW")),
        ("standard, hand_limit=2", [None, None], ("hand_limit", None)),
        ("standard, hands=2", [(2000, 0), None], None),
        ("standard, hands=2", [(2000, 0), None, (0, 2010)], ("hands", "EW")),
        ("standard, hands=1", [(300, 300)], ("hands", None)),
    ],
)
def test_the_end_of_a_game(rules, hands, end):
    assert end_after(rules, *hands) == end


@pytest.mark.parametrize(
    ("rules", "ending"), [("hands=1", "hands"), ("hand_limit=1", "hand_limit")]
)
def test_a_level_game_that_needs_a_winner_has_four_more_hands_then_goes_to_the_seed(rules, ending):
    level = [(100, 100)]
    assert end_after(rules, *level * 4, better_seed="EW") is None
    assert end_after(rules, *level * 2, (10, 0), better_seed="EW") == (ending, "NS")
    assert end_after(rules, *level * 5, better_seed="EW") == ("better_seed", "EW")


def test_cancelling_opens_the_hand_and_voids_the_result_once():
    table = Table()
    assert types(table.do(Cancel())) == ["hand_voided", "hand_opened", "game_ended"]
    assert result_of(table.game).void
    assert table.do(Cancel()) == []


def test_cancelling_a_finished_game_is_a_later_revision_of_its_result():
    table = Table("hands=1")
    table.until(lambda game: game.end)
    first = result_of(table.game)
    table.do(Cancel(at=99))
    second = result_of(table.game)
    assert (first.void, first.span, second.void) == (False, 250, True)
    assert (second.revision, second.at) == (first.revision + 1, first.at)


def test_a_game_is_rated_once_every_seat_accepts_before_its_first_move():
    table = Table(rated=True, must_accept=("E", "W"))
    table.do(Accept("player-E"))
    assert not table.game.rated
    table.until(lambda game: any(call.seat == "W" for call in game.hand.calls) or game.hand.trump)
    with pytest.raises(Conflict, match="first move"):
        table.do(Accept("player-W"))


def test_nobody_but_a_house_bot_sits_on_both_sides():
    assert Table(seats={"N": "a", "S": "a", "E": "b", "W": "b"}).game.to_act
    assert Table(seats=dict.fromkeys("NESW", "house:steady")).game.to_act
    with pytest.raises(Invalid, match="more than one side"):
        Table(seats={"N": "a", "E": "a", "S": "b", "W": "c"})
