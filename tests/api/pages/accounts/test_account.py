"""A person's own page, and the administrator's list of people."""

import re

from tests.support.pages.browsers import visitor
from tests.support.pages.desk import Desk, form_in, said


def follow(api, reply):
    """A new device, signed in by the link on this page."""
    device = visitor(api)
    link = re.search(r'http://[^"<\s]+/in/[\w-]+', reply.text)[0]
    assert device.post(link, follow_redirects=False).status_code == 303
    return device


def test_signing_out_everywhere_reaches_another_device(api):
    for person in (api.player("Ann"), api.admin):
        laptop = visitor(api, person)
        phone = follow(api, laptop.post("/account"))
        assert phone.get("/account").status_code == 200
        assert "signed out everywhere" in said(laptop.post("/account/sign-out-everywhere"))
        assert [each.get("/account").status_code for each in (laptop, phone)] == [401, 401]


def test_a_card_gives_and_ends_no_more_than_its_own_tournament(api):
    host = api.player("Hosting Hilda", director=True)
    own, desk = visitor(api, host), Desk(api, ["Hosting Hilda"])
    cards = desk.http.post(desk.path.replace("/desk", "/print/cards/one"), data={"player": host.id})
    card = follow(api, cards)
    second = follow(api, card.post("/account"))
    assert "with a card" in second.get("/account").text
    assert second.get("/tournaments/new").status_code == 401
    card.post("/account/sign-out-everywhere")
    assert [each.get("/account").status_code for each in (second, own)] == [401, 200]


def test_the_administrator_adds_a_director(api):
    admin = visitor(api, api.admin)
    added = admin.post("/people", data={"name": "<i>Zoë Zed", "director": "yes"})
    assert "<i>" not in added.text
    zoe = follow(api, added)
    assert zoe.get("/tournaments/new").status_code == 200
    assert "here already" in said(admin.post("/people", data={"name": "<i>zoe zed"}))

    action, fields = form_in(admin.get("/people?find=ZED+zoe"), "/people/director")
    tries = [{"name": "Other"}, {"link_for": api.player().id}]
    refused = [zoe.get("/people"), zoe.post(action, data=fields)]
    refused += [zoe.post("/people", data=typed) for typed in tries]
    assert {reply.status_code for reply in refused} == {403}
    assert "no longer a director" in said(admin.post(action, data=fields))
    assert zoe.get("/tournaments/new").status_code == 403
