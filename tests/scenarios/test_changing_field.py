"""Cards that are printed stay right, as far as they can, when people come and go."""

from collections import Counter

import pytest

from meldhall_engine.tournament import Enter, EnterTally, Stage
from tests.support.engine.tournaments import Night, refused
from tests.support.pages.desk import CLUB, Desk


def cards(night):
    """By entrant and round: the table, the side, and the partner."""
    return {
        (entrant, match.round): None if match.is_bye else (match.table, number, side)
        for match in night.matches
        for number, side in enumerate(match.sides)
        for entrant in side
    }


def tally(printed, last):
    """North-South score 900 and East-West 600, as written on the printed cards."""
    scores = {}
    for (entrant, _), card in sorted(printed.items(), key=lambda each: each[0][1]):
        scores.setdefault(entrant, []).append(card and (900, 600)[card[1]])
    return EnterTally({entrant: tuple(card[:last]) for entrant, card in scores.items()})


def test_rounds_played_on_paper_keep_their_seating_when_somebody_leaves_after_them():
    night = Night(Stage(format="rotation", rounds=5), 13)
    printed = cards(night)
    night.withdraw("5", after_round=3)
    assert {k: v for k, v in cards(night).items() if k[1] <= 3} == {
        k: v for k, v in printed.items() if k[1] <= 3
    }
    assert night.state.presence["5"] == "expected"
    night.do(tally(printed, 3))
    assert night.state.presence["5"] == "withdrawn"
    row = night.finish().rows["5"]
    assert (row.played + row.byes, night.rows["6"].played + night.rows["6"].byes) == (3, 5)


def test_rounds_played_on_paper_keep_their_seating_when_somebody_comes_after_them():
    night = Night(Stage(format="rotation", rounds=5), 11)
    printed = cards(night)
    night.do(Enter((night.entrant("12"),), from_round=4))
    night.do(tally(printed, 3))
    assert (len(night.played), len(night.ready)) == (6, 3)
    assert night.finish().rows["12"].played == 2


def test_somebody_who_stays_after_all_leaves_the_cards_as_they_were_printed():
    night = Night(Stage(format="rotation", rounds=5), 13)
    printed = cards(night)
    night.withdraw("5", after_round=2)
    night.arrive("5")
    assert cards(night) == printed


def test_nobody_leaves_after_a_round_earlier_than_one_that_they_played():
    night = Night(Stage(format="rotation", rounds=3), 4)
    night.play_round()
    night.play_round()
    with refused("played_since"):
        night.withdraw("1", after_round=1)


def test_when_one_of_thirteen_leaves_those_who_would_sit_out_take_the_empty_chair():
    night = Night(Stage(format="rotation", rounds=4), 13)
    printed = cards(night)
    night.withdraw("5", after_round=1)
    now = cards(night)
    moved = [key for key in now if (now[key] or ())[:2] != (printed[key] or ())[:2]]
    # Of 36 chairs: one a round, and at most an exchange of two to spare a repeated partner.
    assert 0 < len(moved) <= 3 * 3
    assert None not in [card for (_, number), card in now.items() if number > 1]
    partners = Counter(frozenset(card[2]) for card in now.values() if card)
    assert set(partners.values()) == {2}


def test_a_latecomer_to_twelve_moves_one_player_a_round():
    night = Night(Stage(format="rotation", rounds=5), 12)
    printed = cards(night)
    night.enter("13")
    now = cards(night)
    moved = [key for key in printed if (now[key] or ())[:2] != printed[key][:2]]
    assert sorted(number for _, number in moved) == [2, 3, 4, 5]
    assert len({entrant for entrant, _ in moved}) == 4


@pytest.mark.parametrize("size", [5, 7])
def test_a_latecomer_to_an_odd_round_robin_takes_the_byes(size):
    night = Night("round_robin", size)
    printed = {(m.round, m.table, m.sides) for m in night.matches if not m.is_bye}
    night.enter("9")
    assert printed <= {(m.round, m.table, m.sides) for m in night.matches}
    assert night.finish().rows["9"].played == size


def test_the_desk_says_what_to_print_again(api):
    desk = Desk(api, CLUB[:12], start=True, format="rotation", rounds="2")
    assert "Seats have changed" not in desk.get("/players").text
    page = desk.post("/players", player="Zoe Late").text
    assert "Seats have changed" in page
    assert "print/seating?round=2" in page
    assert "print/seating?round=1" not in page
    printout = desk.http.get(f"{desk.v1.removeprefix('/v1')}/print/tally-cards?changed=true").text
    # The latecomer, the one who now sits out, and the partner whom they share.
    assert printout.count('<section class="tally') == 3
    assert "<h2>Zoe Late</h2>" in printout
