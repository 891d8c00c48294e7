"""A player's own page, and the table's score sheet."""

import pytest

from tests.support.api.card_nights import Night
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import visitor
from tests.support.pages.text import hidden, home_of, words

HAND = {"bidder": 0, "bid": 250, "meld0": 150, "meld1": 40, "tricks0": 160}


class Phone:
    """Of a player on one side of the first table."""

    def __init__(self, night, side):
        match = night.ready()[0]
        self.http = visitor(night.api, night.player_in(match, side))
        self.me = f"{home_of(night)}/me"
        self.sheet = f"{self.me}/{match['id']}"

    def reads(self):
        return words(self.http.get(self.me))

    def seen(self):
        return hidden(self.http.get(f"{self.sheet}/totals"), "seen")

    def send(self, path, fields=(), seen=None):
        data = {"seen": seen or self.seen()} | dict(fields)
        return self.http.post(f"{self.sheet}/{path}", data=data)


def table(api, size=4, **terms):
    night = Night(api, size, **terms)
    return night, Phone(night, 0), Phone(night, 1)


@pytest.mark.smoke
def test_a_player_checks_in_is_seated_or_sits_out_and_gets_a_place(api):
    night = Night(api, 5, start=False, rounds=1, check_in=True)
    me, phones = f"{home_of(night)}/me", [visitor(api, each) for each in night.people.values()]
    assert visitor(api).get(me).status_code == 401
    assert "You are not entered" in words(visitor(api, api.player()).post(f"{me}/check-in"), 403)
    assert "Check me in" in words(phones[0].get(me))
    assert all("You are in" in words(phone.post(f"{me}/check-in")) for phone in phones)
    night.do("POST", "start")
    pages = " ".join(words(phone.get(me)) for phone in phones)
    assert (pages.count("Table 1"), pages.count("You have no game this round")) == (4, 1)
    assert all(f"You sit {seat}" in pages for seat in ("North", "East", "South", "West"))
    night.play_out()
    pages = " ".join(words(phone.get(me)) for phone in phones)
    assert [pages.count(f"You came {p}") for p in ("joint 1st", "3rd", "joint 4th")] == [2, 1, 2]


def test_online_the_page_leads_to_the_game(api):
    cup = Cup(api, 3)
    me, match = f"{home_of(cup)}/me", cup.match("s1r1m2")
    north = visitor(api, cup.seats("s1r1m2")["N"])
    assert f'href="/games/{match["games"][0]}"' in north.get(me).text
    assert north.get(f"{me}/s1r1m2/hands/1").status_code == 409
    top_seed = visitor(api, cup.people[cup.pairs[cup.entrants[0]][0]])
    assert "opponents still to be decided" in words(top_seed.get(me))


def test_hands_are_written_mended_and_rubbed_out_and_both_sides_see_them(api):
    _, we, they = table(api)
    assert "Total 310 130" in words(we.send("hands/1", HAND))
    we.send("hands/2", HAND | {"bid": 400})
    assert "bid 400, set Total 260 \u221290" in they.reads()
    assert "Total 620 260" in words(we.send("hands/2", HAND))
    assert "Total 130 310" in words(they.send("hands/1/remove"))
    assert "Total 0 0 Score hand 1" in words(we.send("hands/1/remove"))


def test_two_scorekeepers_do_not_write_over_each_other(api):
    _, we, they = table(api)
    blank = we.seen()
    assert [we.send("hands/1", HAND, blank).status_code for _ in range(2)] == [200, 200]
    late = they.send("hands/1", HAND | {"meld1": 60}, blank)
    assert "has just changed" in words(late, 409)
    assert hidden(late, "meld1") == "60"
    assert they.send("hands/1/remove", seen=blank).status_code == 409
    assert "Total 310 130 Score hand 2" in we.reads()


def test_a_hand_that_cannot_be_is_refused_in_words(api):
    night, we, _ = table(api)
    for wrong, why in [
        ({"bidder": 7}, "Say who won the bid"),
        ({"bid": "9" * 30}, "Bid: give a whole number"),
        ({"bid": 240}, "at least 250"),
        ({"meld1": ""}, "Meld: fill this in"),
        ({"tricks0": ""}, "give the points taken"),
        ({"tricks1": 80}, "add up to 240"),
        ({"ending": "gave_up"}, "every hand is played out"),
    ]:
        assert why in words(we.send("hands/1", HAND | wrong), 422)
    assert we.send("hands/3", HAND).status_code == 409
    stranger = visitor(api, api.player())
    assert stranger.post(f"{we.sheet}/hands/1", data=HAND | {"seen": we.seen()}).status_code == 403
    assert night.ready()[0]["results"][0]["report"] is None


def test_only_the_other_side_confirms_and_only_what_it_saw(api):
    night, we, they = table(api, rounds=1)
    we.send("totals", {"total0": "1,010", "total1": "-250"})
    assert we.send("confirm").status_code == 403
    page = they.http.get(they.me)
    assert "They won. Is this right?" in words(page)
    assert "/matches/s1r1m1/dispute" in page.text
    we.send("totals", {"total0": 1100, "total1": -250})
    assert they.send("confirm", seen=hidden(page, "seen")).status_code == 409
    seen = they.seen()
    assert [they.send("confirm", seen=seen).status_code for _ in range(2)] == [200, 200]
    assert night.items("matches")[0]["scores"] == [1100, -250]


def test_the_winner_is_asked_for_when_both_sides_go_out(api):
    _, we, _ = table(api, 2, format="single_elimination", rules="standard")
    totals = {"total0": 1510, "total1": 1600}
    assert "Who won the game?" in words(we.send("totals", totals), 422)
    assert "We won." in words(we.send("totals", totals | {"winner": 0}))


def test_when_time_is_up_a_short_sheet_ends_the_game_and_keeps_its_hands(api, stopped_clock):
    night, we, they = table(api, stages=[{"format": "rotation", "rounds": 1, "round_seconds": 1}])
    we.send("hands/1", HAND)
    stopped_clock.run_until(lambda: "Time is up" in we.reads())
    we.send("totals", {"total0": 310, "total1": 130})
    they.send("confirm")
    assert len(night.items("matches")[0]["results"][0]["hands"]) == 1


def test_three_hands_are_asked_whether_ten_points_were_a_counter(api):
    _, we, _ = table(api, 3, rules="auction")
    hand = HAND | {"meld2": 20, "tricks1": 10}
    assert "take a counter?" in words(we.send("hands/1", hand), 422)
    assert "Total 310 10 100" in words(we.send("hands/1", hand | {"saved1": "no"}))
    assert "Total 310 50 100" in words(we.send("hands/1", hand | {"saved1": "yes"}))
    assert "reneged" in words(we.send("hands/2", hand | {"ending": 2}))
    assert "given up" in words(we.send("hands/2", hand | {"ending": "gave_up"}))


def test_double_deck_bidders_short_of_meld_need_no_tricks(api):
    _, we, _ = table(api, rules="double-deck")
    hand = {"bidder": 0, "bid": 50, "meld0": 18, "meld1": 24}
    assert "Total \u221250 24" in words(we.send("hands/1", hand))


def test_a_club_that_drops_the_last_zero_types_and_reads_it_so(api):
    night, we, _ = table(api, rules={"scale": "tens"})
    hand = {"bidder": 0, "bid": 25, "meld0": 15, "meld1": 4, "tricks0": 16}
    refused = we.send("hands/1", hand | {"tricks1": 4})
    assert "add up to 20, and a hand has 25." in words(refused, 422)
    assert "Total 31 13" in words(we.send("hands/1", hand))
    assert night.ready()[0]["results"][0]["report"]["scores"] == [310, 130]
