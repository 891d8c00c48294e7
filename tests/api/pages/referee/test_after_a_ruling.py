"""What the pages show and take once a ruling is awaited, or has left a game open."""

import pytest

from tests.support.api.disputed_nights import MATCH, WESTS_RENEGE, Disputed
from tests.support.engine.hand_records import RENEGE
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import form_in
from tests.support.pages.text import words
from tests.support.servers import ok

# 550 + 550 + 420 to 400 + 400 + 500
TO_1520 = [
    {"bidder": 0, "bid": 250, "meld": meld, "tricks": [150, 100]}
    for meld in ([400, 300], [400, 300], [270, 400])
]
# 50 to 320
FOURTH = {"bidder": 1, "bid": 250, "meld0": 20, "meld1": 100, "tricks0": 30}


class Phone:
    def __init__(self, night, player):
        self.http, self.path = visitor(night.api, player), night.path.removeprefix("/v1") + "/me"

    def read(self):
        return words(self.http.get(self.path))

    def send(self, ending, page=None, **typed):
        page = self.http.get(f"{self.path}/{MATCH}{ending}" if page is None else self.path + page)
        action, fields = form_in(page, ending)
        return self.http.post(action, data=fields | typed)


@pytest.fixture
def night(api):
    return Disputed(api, 4, "single_elimination", rules={})


def dock(night, **more):
    dispute = night.dispute(**more)
    ok(night.rule(dispute, "adjust", points={"NS": -100}))
    return dispute


def test_a_sheet_goes_on_from_its_last_hand_when_the_winners_are_taken_back_under(night):
    ok(night.give(hands=TO_1520))
    dispute = dock(night)
    north, east = Phone(night, night.north), Phone(night, night.east)
    for said in (
        "Total 1,420 1,300",
        "Score hand 4",
        "1,420 to 1,300, which does not end the game",
    ):
        assert said in north.read()

    page = words(north.send("/hands/4", **FOURTH))
    for said in ("As played 1,570 1,620", "Total 1,470 1,620", "They won"):
        assert said in page
    match = words(east.http.get(east.path.removesuffix("/me") + f"/matches/{MATCH}"))
    assert "Total 1,470 1,620" in match
    east.send("/confirm", page="")
    assert (night.total, night.game["winner"], len(night.game["hands"])) == ([1470, 1620], 1, 4)
    night.overturn(dispute)
    assert (night.total, night.game["winner"], len(night.game["hands"])) == ([1520, 1300], 0, 3)


def test_a_ruling_in_mid_game_counts_towards_the_target(night):
    ok(night.give(hands=TO_1520[:2], by=night.north))
    dock(night, hand=2)
    ok(night.give(hands=TO_1520, by=night.north))
    page = Phone(night, night.north).read()
    assert ("Score hand 4" in page, "We won" in page) == (True, False)


@pytest.mark.parametrize(("answer", "typed"), [("yes", 1720), ("no", 1820)])
def test_totals_after_playing_on_count_the_ruling_once(night, answer, typed):
    ok(night.give(1520, 1300))
    dock(night)
    north = Phone(night, night.north)
    assert "Score hand" not in north.read()
    assert "counted once" in words(north.send("/totals", total0=typed, total1=1370), 422)
    north.send("/totals", total0=typed, total1=1370, includes_rulings=answer)
    Phone(night, night.east).send("/confirm", page="")
    assert night.total == [1720, 1370]


@pytest.mark.parametrize(("answer", "typed"), [("yes", 1720), ("no", 1820)])
def test_the_desk_asks_whether_totals_after_playing_on_include_the_ruling(night, answer, typed):
    ok(night.give(1520, 1300))
    dock(night)
    desk = visitor(night.api, night.director)
    page = desk.get(f"{night.path.removeprefix('/v1')}/desk/matches/{MATCH}")
    action, fields = form_in(page, MATCH)
    row = next(name for name in fields if name.endswith("-seen")).removesuffix("-seen")
    fields |= {f"{row}-0": typed, f"{row}-1": 1370}
    assert "include the ruling?" in words(desk.post(action, data=fields), 409)
    assert night.total is None
    desk.post(action, data=fields | {"includes_rulings": answer})
    assert night.total == [1720, 1370]


def test_nobody_is_told_that_they_have_won_while_a_dispute_is_open(night):
    for match in (MATCH, "s1r1m2", "s1r2m1"):
        ok(night.give(1520, 1300, match=match))
    north, standings = Phone(night, night.north), night.path.removeprefix("/v1")
    dispute = night.dispute()
    assert "First, until a dispute is settled" in north.read()
    assert "Final standings" not in words(north.http.get(standings))
    ok(night.rule(dispute, "stands"))
    assert "You won!" in north.read()
    assert "Final standings" in words(north.http.get(standings))


def test_a_ruling_that_reopens_a_game_shows_to_players_who_have_moved_on(api):
    night = Disputed(api, 8, "rotation", rules={}, rounds=3)
    ok(night.give(1520, 1300))
    ok(night.give(1600, 800, match="s1r1m2"))
    dock(night)
    page = Phone(night, night.north).read()
    for said in ("lose 100", "You can appeal until", "1,420 to 1,300, which does not end the game"):
        assert said in page


def test_the_referee_is_told_and_so_are_finalists_whose_final_is_voided(night, api):
    ok(night.give(1520, 1300))
    ok(night.give(1600, 800, match="s1r1m2"))
    ok(night.give(1500, 900, match="s1r2m1"))
    finalist, referee = (night.player_in(night.match("s1r1m2"), side) for side in (0, 1))
    dispute, phone = night.dispute(), Phone(night, referee)
    assert "You are to rule" not in phone.read()
    ok(api.send("PUT", f"{dispute}/referee", json={"player": referee.id}))
    assert "against Player 7 & Player 8. You are to rule on it" in phone.read()

    ok(night.rule(dispute, "void", referee, confirm=True))
    assert "You are to rule" not in phone.read()
    page = Phone(night, finalist).read()
    assert "Who you play depends on that game. The game is struck out" in page
    assert "So I find" not in page


def test_a_referee_corrects_a_slip_in_the_disputed_figure_and_is_asked_before_a_final_goes(night):
    ok(night.give(1520, 1300))
    ok(night.give(1600, 800, match="s1r1m2"))
    ok(night.give(1500, 900, match="s1r2m1"))
    dispute, referee = night.dispute(), night.player_in(night.match("s1r1m2"), 1)
    ok(night.api.send("PUT", f"{dispute}/referee", json={"player": referee.id}))
    http = visitor(night.api, referee)
    action, fields = form_in(http.get(dispute.removeprefix("/v1")), "/offers")
    fields |= {"score0": 1300, "score1": 1520}
    assert "Round 2, final" in words(http.post(action, data=fields), 409)
    assert night.total == [1520, 1300]
    assert "is corrected" in words(http.post(action, data=fields | {"confirm": "yes"}))
    assert (night.total, night.game["lines"]) == ([1300, 1520], [])


def test_the_bracket_is_written_in_tens_and_shows_a_ruling(api):
    night = Disputed(api, 4, "single_elimination", rules={"hands": 4, "scale": "tens"})
    night.docked()
    page = words(visitor(api).get(night.path.removeprefix("/v1") + "/bracket"))
    assert "ruling: -10 and 0 1 Player 1 & Player 2 91 4 Player 7 & Player 8 98 " in page
    sheet = api.send("GET", f"{night.path}/matches.csv").text
    assert ["includes a ruling" in row for row in sheet.splitlines()[1:3]] == [True, False]


def test_a_second_penalty_is_not_offered_on_the_hand_that_has_one(api):
    night = Disputed(api)
    ok(night.give(980, 900))
    first, second = night.dispute(night.east), night.dispute(night.north)
    record, _ = night.attach(RENEGE), night.attach(WESTS_RENEGE)
    judge = visitor(api, night.director)
    assert "renege" not in form_in(judge.get(first.removeprefix("/v1")), "/rulings")[1]
    ok(night.rule(first, "penalty", record=record))
    page = judge.get(second.removeprefix("/v1"))
    assert words(page).count("has a penalty already") == 1
    action, fields = form_in(page, "/rulings")
    judge.post(action, data=fields | {"type": "penalty", "reason": "So I find."})
    assert night.total == [980, 900]


def test_a_scorekeeper_who_is_too_late_is_shown_the_hand_that_they_would_replace(night):
    east = Phone(night, night.east)
    action, fields = form_in(east.http.get(f"{east.path}/{MATCH}/hands/1"), "/hands/1")
    ok(night.give(hands=TO_1520[:1], by=night.north))
    page = words(east.http.post(action, data=fields | FOURTH), 409)
    assert "Total 400 550 Saving now puts your figures in place of hand 1" in page
