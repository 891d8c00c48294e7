import re

from tests.support.api.card_nights import Night
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of, words
from tests.support.servers import served


def links_on(reply):
    return re.findall(r"<code>(\S+/in/\S+)</code>", reply.text)


def card_of(night, player):
    desk = visitor(night.api, night.director)
    (link,) = links_on(desk.post(f"{home_of(night)}/print/cards/one", data={"player": player.id}))
    return link


def test_only_the_director_makes_or_cancels_cards_and_only_by_a_post(api):
    night = Night(api, 4)
    cards, player = f"{home_of(night)}/print/cards", next(iter(night.people.values()))
    for who, status in ((None, 401), (player, 403), (api.player(director=True), 403)):
        other = visitor(api, who)
        posts = [other.post(cards + p, data={"player": player.id}) for p in ("", "/one", "/cancel")]
        assert {reply.status_code for reply in (other.get(cards), *posts)} == {status}
    desk = visitor(api, night.director)
    assert links_on(desk.get(cards)) == []
    made = desk.post(cards, data={"ink": "black"})
    assert (len(set(links_on(made))), "black-ink" in made.text) == (4, True)
    for outsider in (api.player().id, "\0"):
        assert desk.post(f"{cards}/one", data={"player": outsider}).status_code == 404


def test_a_card_counts_only_in_its_own_tournament(api):
    night, other = Night(api, 4), Night(api, 3, start=False)
    host = other.director
    night.do("POST", "entrants", {"players": [host.id]})
    other.do("POST", "entrants", {"players": [host.id]})
    phone = visitor(api)
    assert phone.post(card_of(night, host)).url.path == f"{home_of(night)}/me"
    elsewhere = (f"{home_of(other)}/{path}" for path in ("me", "print/cards", "desk"))
    assert {phone.get(path).status_code for path in (*elsewhere, "/tournaments/new")} == {401}
    for path in ("me/check-in", "print/cards"):
        assert phone.post(f"{home_of(other)}/{path}").status_code == 401
    assert phone.post(f"{home_of(night)}/print/cards").status_code == 403
    assert visitor(api, host).post(f"{home_of(other)}/print/cards").status_code == 200


def test_a_card_works_again_and_again_until_it_is_cancelled(api):
    night = Night(api, 4)
    loser, neighbour, *_ = night.people.values()
    lost, kept, finder = card_of(night, loser), card_of(night, neighbour), visitor(api)
    assert [each.post(lost).status_code for each in (visitor(api), finder)] == [200, 200]
    cancel = f"{home_of(night)}/print/cards/cancel"
    said = words(visitor(api, night.director).post(cancel, data={"player": loser.id}))
    assert "Player 1 no longer work" in said
    assert finder.get(f"{home_of(night)}/me").status_code == 401
    tried = (lost, kept, card_of(night, loser))
    assert [visitor(api).post(link).status_code for link in tried] == [404, 200, 200]


def test_on_a_loopback_address_the_cards_say_that_phones_cannot_reach_them(api):
    night = Night(api, 4)
    made = visitor(api, night.director).post(f"{home_of(night)}/print/cards")
    assert "meldhall serve --lan" in words(made)


def test_cards_carry_the_halls_address_once_the_laptop_has_one(database, monkeypatch):
    lookup = "meldhall_api.web.addresses.network_address"
    monkeypatch.setattr(lookup, lambda: None)
    with served(database, on_network=True) as api:
        night = Night(api, 4)
        # Signing in follows a link, so it must come while links still lead to this server.
        desk, cards = visitor(api, night.director), f"{home_of(night)}/print/cards"
        assert "not on a network" in words(desk.get(cards))
        monkeypatch.setattr(lookup, lambda: "192.0.2.20")
        made = desk.post(cards, follow_redirects=False)
    assert links_on(made)[0].startswith("http://192.0.2.20:")
    assert "cannot reach" not in words(made)
