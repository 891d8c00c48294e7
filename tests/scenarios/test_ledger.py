"""A real-card score is the figure as played, with each ruling on top of it."""

import pytest

from tests.support.api.disputed_nights import MATCH, WESTS_RENEGE, Disputed
from tests.support.engine.hand_records import RENEGE, edited
from tests.support.servers import ok, problem

# 310 + 180 + 330 + 300 to 140 + 320 + 150 + 270.
FOUR_HANDS = [
    {"bidder": 0, "bid": 250, "meld": [150, 50], "tricks": [160, 90]},
    {"bidder": 1, "bid": 250, "meld": [80, 170], "tricks": [100, 150]},
    {"bidder": 0, "bid": 250, "meld": [180, 50], "tricks": [150, 100]},
    {"bidder": 0, "bid": 250, "meld": [160, 160], "tricks": [140, 110]},
]


@pytest.fixture
def night(api):
    return Disputed(api)


def test_a_tally_sheet_uploaded_again_leaves_a_ruling_in_place(night):
    ok(night.upload(1010, 980))
    dispute = night.dispute(hand=3)
    ok(night.rule(dispute, "adjust", points={"NS": -100}))
    ok(night.upload(1010, 980))
    (line,) = night.game["lines"]
    assert (night.total, night.match()["winner"]) == ([910, 980], 1)
    assert (night.game["played"], line["points"], line["hand"]) == ([1010, 980], [-100, 0], 3)
    assert dispute.endswith(line["dispute"])


def test_a_correction_is_to_the_figure_as_played_and_outlasts_an_overturned_ruling(night):
    dispute = night.docked()
    asked = night.give(910, 990)
    problem(asked, 409, "ruled_total")
    figures = {"sent": [910, 990], "played": [1010, 980], "total": [910, 980]}
    assert asked.json()["ruled"] == [{"match": MATCH, "game": 1} | figures]
    ok(night.give(910, 990, includes_rulings=True))
    assert (night.game["played"], night.total) == ([1010, 990], [910, 990])
    night.overturn(dispute)
    assert (night.total, night.game["lines"]) == ([1010, 990], [])


def test_a_ruled_total_is_asked_about_on_every_way_in_and_may_be_the_figure_as_played(night):
    night.docked()
    (first,), (second,) = night.match()["sides"]
    cards = {"cards": {first: [910], second: [980]}}
    many = {"results": [{"match": MATCH, "scores": [910, 980]}]}
    problem(night.send("PUT", "results", many), 409, "ruled_total")
    problem(night.send("PUT", "tally", cards), 409, "ruled_total")
    problem(night.upload(910, 980), 409, "ruled_total")
    night.do("PUT", "tally", cards | {"includes_rulings": True})
    assert night.total == [910, 980]
    night.do("PUT", "tally", cards | {"includes_rulings": False})
    assert night.total == [810, 980]


@pytest.mark.parametrize("disputes_first", [True, False])
def test_a_side_cannot_swap_the_figure_that_it_disputes_for_its_own(night, disputes_first):
    ok(night.give(hands=FOUR_HANDS, by=night.north))
    dispute = disputes_first and night.dispute()
    ok(night.give(1120, 1200, by=night.east))
    dispute = dispute or night.dispute()
    assert [offer["scores"] for offer in night.game["offers"]] == [[1120, 1200]]
    ok(night.rule(dispute, "stands"))
    assert (night.total, len(night.game["hands"]), night.game["offers"]) == ([1120, 880], 4, [])


def test_a_reporter_who_gives_way_is_not_docked_twice(night):
    ok(night.give(1010, 850, by=night.north))
    dispute = night.dispute()
    ok(night.give(910, 850, by=night.north))
    assert [offer["scores"] for offer in night.game["offers"]] == [[910, 850]]
    ok(night.rule(dispute, "adjust", points={"NS": -100}))
    assert night.total == [910, 850]


def test_a_judge_is_told_that_the_sides_have_agreed_on_another_figure(night):
    ok(night.give(1010, 850))
    dispute = night.dispute()
    ok(night.give(910, 850, by=night.north))
    assert night.total == [1010, 850]
    night.do("POST", f"matches/{MATCH}/confirm", {"scores": [910, 850]}, night.east)
    told = night.rule(dispute, "adjust", points={"NS": -100})
    problem(told, 409, "figure_changed")
    assert (told.json()["was"], told.json()["played"]) == ([1010, 850], [910, 850])
    assert night.total == [910, 850]
    ok(night.rule(dispute, "adjust", points={"EW": 20}, played=[910, 850]))
    assert night.total == [910, 870]


def test_during_an_appeal_only_its_judge_changes_the_figure(night, api):
    dispute = night.docked()
    night.appeal(dispute)
    problem(night.give(1010, 990), 409, "disputed")
    problem(night.send("POST", "undo", {"round": 1, "confirm": True}), 409, "disputed")
    problem(night.give(1010, 990, by=night.north), 409, "confirmed")
    referee = api.player("Ivy")
    ok(api.send("PUT", f"{dispute}/referee", night.director, json={"player": referee.id}))
    ok(night.give(1010, 990, by=referee))
    assert night.total == [910, 990]


def test_each_side_is_penalised_for_its_own_hand_though_neither_has_a_number(night):
    ok(night.give(980, 900))
    disputes = [night.dispute(night.east), night.dispute(night.north)]
    records = [night.attach(RENEGE), night.attach(WESTS_RENEGE)]
    ok(night.rule(disputes[0], "penalty", record=records[0]))
    assert night.total == [930, 950]
    ok(night.rule(disputes[1], "penalty", record=records[1]))
    assert night.total == [980, 900]


def test_a_hand_is_penalised_once_whatever_it_is_called_and_however_it_is_typed(night):
    ok(night.give(980, 900))
    first = night.attach(RENEGE)
    ok(night.rule(night.dispute(), "penalty"))
    ok(night.rule(night.dispute(hand=2), "penalty", record=first))
    retyped = night.attach(edited(RENEGE, ("Dealer: E\n", ""), ("QC TS QH QH", "QC QH TS QH")))
    ok(night.rule(night.dispute(hand=3), "penalty", record=retyped))
    assert (night.total, len(night.game["lines"])) == ([930, 950], 1)


def test_a_game_struck_out_is_not_brought_back_by_its_card_but_is_by_an_appeal(night):
    ok(night.upload(1010, 980))
    dispute = night.dispute()
    ok(night.rule(dispute, "void"))
    ok(night.upload(1010, 980))
    problem(night.give(1010, 980), 409, "struck_out")
    assert (night.total, night.match()["status"]) == (None, "ready")
    ok(night.give(700, 800))
    ok(night.upload(1010, 980))
    assert night.total == [700, 800]
    night.overturn(dispute)
    assert (night.total, night.match()["winner"]) == ([1010, 980], 0)


def test_a_judge_who_upholds_a_ruling_is_told_that_the_figure_has_changed(api):
    night, docked = Disputed(api, 2, "single_elimination"), {"points": {"NS": -100}}
    ok(night.give(700, 600))
    dispute = night.dispute()
    ok(night.rule(dispute, "adjust", **docked))
    night.appeal(dispute)
    # The level total has left the game open, so it takes a figure during the appeal.
    ok(night.give(480, 1270))
    told = problem(night.rule(dispute, "adjust", "admin", **docked), 409, "figure_changed")
    assert (told["was"], told["played"]) == ([700, 600], [480, 1270])
    ok(night.rule(dispute, "adjust", "admin", played=[480, 1270], **docked))
    assert night.total == [380, 1270]
