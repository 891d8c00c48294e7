import pytest
from msgspec.structs import replace

from meldhall_engine.core.seats import SIDE_OF, SIDES
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Invalid
from meldhall_engine.scores.sheet import WrittenHand, add_up
from meldhall_engine.text.notation import parse_rules
from tests.support.engine.games import Table
from tests.support.engine.playouts import wild_move

STANDARD = PRESETS["standard"]
MADE = WrittenHand(bidder=0, bid=300, meld=(200, 40), tricks=(150, 100))


def written_down(rules, line, tricks):
    """What a scorekeeper would put on paper for a hand that the engine has played."""
    sides, side_of = SIDES[rules.players], SIDE_OF[rules.players]
    took = [[trick for trick in tricks if side_of[trick.winner] == side] for side in sides]
    if rules.save_meld != "trick":
        took = [[t for t in won if any(card[0] in "ATK" for card in t.cards)] for won in took]
    return WrittenHand(
        bidder=sides.index(side_of[line.contract.seat]),
        bid=line.contract.amount,
        meld=tuple(line.sides[side].meld for side in sides),
        tricks=tuple(line.sides[s].tricks for s in sides)
        if line.outcome in ("made", "set")
        else None,
        saved=tuple(map(bool, took)),
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS,
        "standard save_meld=trick",
        "standard save_meld=counter counters=old round_to=10",
        "standard save_meld=always counters=fives set_penalty=bid_to_opponents",
        "standard hands=4 go_set=true",
    ],
)
def test_a_sheet_adds_up_to_what_the_same_game_scores_online(rules, seed):
    table, hands = Table(f"{rules} hand_limit=12", seed), []
    while table.game.to_act:
        before = table.game
        table.move(wild_move(table))
        for line in table.game.sheet[len(before.sheet) :]:
            if line.sides:
                tricks = (*before.tricks, line.last_trick) if line.last_trick else ()
                hands.append(written_down(table.rules, line, tricks))
    game, sheet, sides = table.game, add_up(table.rules, hands), SIDES[table.rules.players]
    assert [hand.scores for hand in sheet.hands] == [
        tuple(line.sides[side].score for side in sides) for line in game.sheet if line.sides
    ]
    assert sheet.totals == tuple(game.scores[side] for side in sides)
    assert sheet.out == (sides.index(game.end.winner) if game.end.ending == "target" else None)


def test_bidders_who_fall_short_lose_their_bid():
    (hand,) = add_up(STANDARD, [replace(MADE, bid=360)]).hands
    assert (hand.outcome, hand.scores) == ("set", (-360, 140))


def test_when_both_sides_reach_the_target_the_bidders_win():
    sheet = add_up(parse_rules("standard target=300"), [replace(MADE, meld=(200, 400))])
    assert (sheet.totals, sheet.over, sheet.out) == ((350, 500), True, 0)


def test_a_renege_sets_the_offenders_where_the_rules_say_so():
    rules = parse_rules("standard renege_penalty=set")
    (hand,) = add_up(rules, [replace(MADE, tricks=None, reneged=1)]).hands
    assert (hand.outcome, hand.scores) == ("renege", (450, -300))


def test_ten_points_may_be_a_counter_or_the_last_trick_so_the_table_says_which():
    rules, hand = parse_rules("standard save_meld=counter"), replace(MADE, tricks=(240, 10))
    with pytest.raises(Invalid, match="who saved"):
        add_up(rules, [hand])
    assert add_up(rules, [replace(hand, saved=(True, True))]).totals == (440, 50)
    assert add_up(rules, [replace(hand, saved=(True, False))]).totals == (440, 10)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tricks": (150, 90)}, "add up to 240, and a hand has 250"),
        ({"tricks": (155, 95)}, "come in 10s"),
        ({"tricks": None}, "played out"),
        ({"tricks": (150, 100, 0)}, "each of the 2 sides"),
        ({"meld": (205, 40)}, "Meld comes in 10s"),
        ({"bid": 200}, "250"),
        ({"bidder": 2}, "from 0 to 1"),
        ({"reneged": 1}, "gives away the tricks"),
    ],
)
def test_a_hand_that_cannot_have_happened_is_refused_by_its_number(change, cause):
    with pytest.raises(Invalid, match=f"^Hand 2: .*{cause}"):
        add_up(STANDARD, [MADE, replace(MADE, **change)])


def test_no_hand_is_played_after_the_game_is_over():
    with pytest.raises(Invalid, match="over after hand 5"):
        add_up(STANDARD, [MADE] * 6)
