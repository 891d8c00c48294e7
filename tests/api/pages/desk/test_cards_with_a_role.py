"""A card or link carries its holder's role, so it must give its maker no more than they have."""

import re

import pytest

from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of, words
from tests.support.servers import ok


def give(cup, who, role, by=None):
    path, by = f"{cup.path}/volunteers/{who.id}", by or cup.director
    if role is None:
        return ok(cup.api.send("DELETE", path, by))
    return ok(cup.api.send("PUT", path, by, json={"role": role}))["link"]


def links_in(text):
    return list(dict.fromkeys(re.findall(r"/in/[\w-]+", text)))


def signed_in(api, text):
    phone = visitor(api)
    assert phone.post(links_in(text)[0]).is_success
    return phone


def test_a_co_director_makes_no_card_for_another_director(api):
    cup = Cup(api, 2, director_plays=True, play="cards", rules={"hands": 4})
    ada, bob = (cup.seats("s1r1m1")[seat] for seat in "EW")
    give(cup, ada, "co_director")
    give(cup, bob, "co_director")
    cards, desk = f"{home_of(cup)}/print/cards", visitor(api, ada)
    assert "There is none here for" in words(desk.get(cards))
    for other in (cup.director, bob):
        for path in ("one", "cancel"):
            assert desk.post(f"{cards}/{path}", data={"player": other.id}).status_code == 403
    # Her own, and that of the director's partner.
    assert len(links_in(desk.post(cards).text)) == 2
    assert len(links_in(visitor(api, cup.director).post(cards).text)) == 4


@pytest.mark.parametrize("role", [None, "scorer"])
def test_a_former_co_director_loses_the_links_they_made_for_scorers(api, role):
    cup = Cup(api, 2, play="cards", rules={"hands": 4})
    home, (ada, bob) = home_of(cup), map(api.player, ("Ada", "Bob"))
    give(cup, ada, "co_director")
    from_ada = signed_in(api, give(cup, bob, "scorer", ada))
    unused = links_in(give(cup, bob, "scorer", ada))[0]
    from_director = signed_in(api, give(cup, bob, "scorer"))
    player = signed_in(api, visitor(api, ada).post(f"{home}/print/cards").text)
    give(cup, ada, role)
    assert from_ada.get(f"{home}/desk").status_code == 401
    assert visitor(api).post(unused).status_code == 404
    assert from_director.get(f"{home}/desk").status_code == 200
    assert "Score hand 1" in words(player.get(f"{home}/me"))
