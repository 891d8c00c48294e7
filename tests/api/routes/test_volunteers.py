"""Co-directors and scorers. tests/api/permissions has which routes each may use."""

import httpx
import pytest

from tests.support.api.card_nights import Night
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of, words
from tests.support.servers import eventually, ok, problem

RULING = {"type": "stands", "reason": "As played."}


def invite(event, who, role, by=None):
    path = f"{event.path}/volunteers/{who.id}"
    return event.api.send("PUT", path, by or event.director, json={"role": role})


def dismiss(event, who, by=None):
    return event.api.send("DELETE", f"{event.path}/volunteers/{who.id}", by or event.director)


def enter(cup, by, match, *scores, **more):
    body = {"scores": scores} | more
    return cup.api.send("PUT", f"{cup.path}/matches/{match}/result", by, json=body)


@pytest.mark.smoke
def test_a_scorer_comes_in_by_link_enters_a_score_and_is_sent_away(api):
    night, other, ada = Night(api, 8), Night(api, 4), api.player("Ada")
    link = httpx.URL(ok(invite(night, ada, "scorer"))["link"]).path
    phone = visitor(api)
    desk = phone.post(link)
    assert desk.url.path == f"{home_of(night)}/desk"
    assert "Save scores" in words(desk)
    assert not any(each in words(desk) for each in ("Pause", "Forfeit", "Volunteers"))
    assert visitor(api).post(link).status_code == 404
    assert phone.get(f"{home_of(other)}/desk").status_code == 401

    assert ok(enter(night, ada, "s1r1m1", 900, 500))["status"] == "done"
    ok(dismiss(night, ada))
    problem(enter(night, ada, "s1r1m2", 900, 500), 403, "not_your_game")
    log = [(entry["by"], entry["text"]) for entry in night.items("log")]
    assert ("Director", "Ada was made a scorer.") in log
    assert ("Ada", "s1r1m1 ended 900 to 500.") in log
    assert log[-1] == ("Director", "Ada no longer helps at the desk.")
    # The link may have gone to the wrong person, so inviting her again does not revive it.
    ok(invite(night, ada, "scorer"))
    assert phone.get(desk.url).status_code == 401


def test_only_the_director_chooses_co_directors(api):
    night, (ada, bob, cy) = Night(api, 4), map(api.player, ("Ada", "Bob", "Cy"))
    ok(invite(night, ada, "co_director"))
    ok(invite(night, bob, "co_director"))
    problem(invite(night, cy, "co_director", ada), 403, "not_director")
    problem(invite(night, bob, "scorer", ada), 403, "not_director")
    problem(dismiss(night, bob, ada), 403, "not_director")
    problem(invite(night, night.director, "scorer", ada), 409, "is_director")
    ok(invite(night, cy, "scorer", ada))
    ok(invite(night, bob, "scorer"))
    assert (night.overview["co_directors"], night.overview["scorers"]) == (
        [ada.id],
        [bob.id, cy.id],
    )


def test_a_name_typed_on_the_page_is_the_member_who_has_it(api):
    night = Night(api, 4)
    desk, path = visitor(api, night.director), f"{home_of(night)}/desk/volunteers"
    for name in ("player 2", "Newcomer"):
        assert "/in/" in desk.post(path, data={"name": name, "role": "scorer"}).text
    member, newcomer = night.overview["scorers"]
    assert member == list(night.people)[1]
    assert api.get(f"/v1/players/{newcomer}")["name"] == "Newcomer"


def test_a_new_name_that_is_like_a_members_is_asked_about(api):
    night, william = Night(api, 4), api.player("William Vance")
    desk, path = visitor(api, night.director), f"{home_of(night)}/desk/volunteers"
    form = {"name": "Bill Vance", "role": "scorer"}
    assert "Is it William Vance?" in words(desk.post(path, data=form), 409)
    assert "William Vance is a scorer" in words(desk.post(path, data=form | {"meant": william.id}))
    assert "Bill Vance is a scorer" in words(desk.post(path, data=form | {"new": "yes"}))


def test_a_scorer_cannot_void_later_matches(api):
    cup, ada = Cup(api, 4, play="cards", rules={"hands": 4}), api.player("Ada")
    ok(invite(cup, ada, "scorer"))
    for match in ("s1r1m1", "s1r1m2", "s1r2m1"):
        ok(enter(cup, ada, match, 900, 500))
    ok(enter(cup, ada, "s1r1m1", 910, 500))
    problem(enter(cup, ada, "s1r1m1", 500, 900, confirm=True), 409, "needs_director")


@pytest.mark.parametrize("role", ["co_director", "scorer"])
def test_a_volunteer_who_plays_neither_judges_nor_alters_their_own_game(api, role):
    cup = Cup(api, 4, play="cards", rules={"hands": 4})
    own = cup.seats("s1r1m1")["N"]
    ok(invite(cup, own, role))
    cup.enter("s1r1m1", 900, 500)
    dispute = cup.dispute("s1r1m1", "E")
    problem(api.send("POST", f"{dispute}/rulings", own, json=RULING), 403, "own_game")
    problem(enter(cup, own, "s1r1m1", 950, 500), 409, "disputed")
    api.post(f"{dispute}/rulings", RULING, cup.director)
    problem(enter(cup, own, "s1r1m1", 950, 500), 403, "own_game")
    assert cup.match("s1r1m1")["scores"] == [900, 500]


def test_a_dispute_follows_the_co_directors_as_they_come_and_go(api):
    cup = Cup(api, 4, director_plays=True, play="cards", rules={"hands": 4})
    ada, bob = api.player("Ada"), api.player("Bob")
    ok(invite(cup, bob, "co_director"))
    cup.enter("s1r1m1", 900, 500)
    dispute = cup.dispute("s1r1m1", "E")
    ok(dismiss(cup, bob))
    problem(api.send("POST", f"{dispute}/rulings", bob, json=RULING), 403, "not_the_judge")
    ok(invite(cup, ada, "co_director"))
    eventually(lambda: api.items("/v1/disputes", ada))
    assert api.items("/v1/disputes", bob) == []
    api.post(f"{dispute}/rulings", RULING, ada)

    api.post(f"{dispute}/appeals", {"grounds": "No."}, cup.seats("s1r1m1")["E"])
    problem(api.send("POST", f"{dispute}/rulings", ada, json=RULING), 403, "not_the_judge")
    ok(invite(cup, bob, "co_director"))
    assert api.post(f"{dispute}/rulings", RULING, bob)["status"] == "ruled"


def test_online_no_volunteer_gets_at_another_players_hand(api):
    cup, ada = Cup(api, 2), api.player("Ada")
    seats, cards = cup.seats("s1r1m1"), f"{home_of(cup)}/print/cards"
    ok(invite(cup, seats["N"], "co_director"))
    ok(invite(cup, ada, "co_director"))
    assert visitor(api, seats["N"]).post(cards).status_code == 403
    assert ok(invite(cup, seats["E"], "scorer", seats["N"]))["link"] is None
    table = cup.table("s1r1m1")
    assert not api.get(table.path, ada)["hand"]
    problem(api.send("GET", table.path, seats["N"], params={"seat": "E"}), 403, "not_your_seat")

    link = httpx.URL(ok(invite(cup, seats["E"], "scorer", ada))["link"]).path
    assert visitor(api).get(link).status_code == 200
    ok(dismiss(cup, ada))
    assert visitor(api).get(link).status_code == 403


def test_online_a_director_who_plays_cannot_make_cards_through_a_co_director(api):
    cup, ada = Cup(api, 2, director_plays=True), api.player("Ada")
    assert ok(invite(cup, ada, "co_director"))["link"] is None
    assert visitor(api, ada).post(f"{home_of(cup)}/print/cards").status_code == 403


@pytest.mark.parametrize("role", ["co_director", "scorer"])
def test_the_lists_of_tournaments_lead_a_volunteer_to_the_desk(api, role):
    night, other, ada = Night(api, 4), Night(api, 4), api.player("Ada")
    by_link = visitor(api)
    by_link.post(httpx.URL(ok(invite(night, ada, role))["link"]).path)
    for browser in (by_link, visitor(api, ada)):
        for path in ("/", "/tournaments"):
            page = browser.get(path).text
            assert f'"{home_of(night)}/desk"' in page
            assert f'"{home_of(other)}"' in page
