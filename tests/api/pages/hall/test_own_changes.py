"""My table is fetched again only by those whom a change concerns, and is stale for nobody."""

import json
import re
from contextlib import contextmanager
from random import Random

import pytest
from playwright.sync_api import expect

from meldhall_api.pages.hall.player_page import place_words
from meldhall_service.runtime import changes
from meldhall_service.runtime.callers import Caller
from meldhall_service.store import wakeups
from meldhall_service.tournaments import affected_players
from tests.support.api.card_nights import Night
from tests.support.pages.browsers import PHONE, visitor
from tests.support.pages.text import home_of
from tests.support.servers import ok, served

FETCH = "fetch"
NOISE = re.compile(r'name="_key" value="\w+"|data-ms-left="-?\d+"')


@contextmanager
def listening(phone, path):
    """Gives a function that waits for the next message: FETCH, or the words that were sent."""
    with phone.stream("GET", path) as reply:
        lines = (line for line in reply.iter_lines() if line.startswith("data: "))

        def heard():
            data = json.loads(next(lines).removeprefix("data: "))
            return FETCH if isinstance(data, int) else data

        assert heard() == FETCH
        yield heard


def own_changes(api, night, player):
    return listening(visitor(api, player), f"{home_of(night)}/me/changes")


def test_a_score_wakes_its_own_table_and_tells_those_who_wait_their_place(api, poll_is_waiting):
    night = Night(api, 6, format="swiss", rounds=2)
    first, second, third = night.ready()
    night.enter(first, 900, 500)
    with (
        own_changes(api, night, night.player_in(first, 0)) as waiting,
        own_changes(api, night, night.player_in(second, 0)) as scored,
    ):
        night.enter(second, 1200, 500)
        assert scored() == FETCH
        assert waiting()["so_far"] == "You are 2nd so far."
        night.enter(second, 900, 500)
        assert waiting()["so_far"] == "You are joint 1st so far."
        night.enter(third, 700, 600)
        assert waiting() == FETCH


def test_another_workers_score_or_renaming_is_heard_with_no_wake_up(api, database, monkeypatch):
    monkeypatch.setattr(wakeups, "_SECONDS_WITH_HINTS", 0.02)
    night = Night(api, 8)
    match = night.ready()[0]
    with (
        served(database) as night.api,
        own_changes(api, night, night.player_in(match, 0)) as own,
        listening(visitor(api), home_of(night).replace("tournaments", "changes")) as public,
    ):
        partner = match["players"][0][1]
        ok(night.api.send("PATCH", f"/v1/players/{partner}", json={"name": "Ann Other"}))
        assert own() == public() == FETCH
        night.enter(match, 900, 500)
        assert own() == public() == FETCH


def test_one_who_has_been_signed_out_is_told_no_place(api):
    night = Night(api, 6, format="swiss")
    first, second, _ = night.ready()
    night.enter(first, 900, 500)
    phone = visitor(api, night.player_in(first, 0))
    with listening(phone, f"{home_of(night)}/me/changes") as heard:
        phone.post("/sign-out")
        night.enter(second, 1200, 500)
        assert heard() == FETCH


def substitute_for(api, night, match, **when):
    """Replace a player of the match's first side. Gives the phones of who leaves and who joins."""
    leaving, joining = night.player_in(match, 0), api.player("Substitute")
    change = {"leaving": leaving.id, "joining": joining.id} | when
    night.do("POST", f"entrants/{match['sides'][0][0]}/substitute", change)
    night.people[joining.id] = joining
    return visitor(api, leaving), visitor(api, joining)


def test_one_who_was_replaced_is_told_no_final_place_while_their_partnership_plays_on(api):
    night = Night(api, 4, format="swiss", rounds=2)
    first, second = night.ready()
    night.enter(first, 1200, 500)
    replaced, _ = substitute_for(api, night, first)
    for between_rounds in (True, False):
        page = replaced.get(f"{home_of(night)}/me").text
        assert "The others play on." in page
        assert not re.search("You won|You came", page)
        if between_rounds:
            night.enter(second, 900, 500)
    night.play_out()
    assert "You won!" in replaced.get(f"{home_of(night)}/me").text


def test_a_substitute_for_a_round_not_yet_drawn_waits_and_is_shown_no_stale_place(api):
    night = Night(api, 4, format="swiss", rounds=3)
    first, second = night.ready()
    night.enter(first, 1200, 500)
    _, substitute = substitute_for(api, night, first, from_round=3)
    page = substitute.get(f"{home_of(night)}/me").text
    assert "Please wait" in page
    assert "You are 1st so far." in page
    # The partnership is seated again, and other tables' scores no longer reach its phones.
    night.enter(second, 900, 500)
    page = substitute.get(f"{home_of(night)}/me").text
    assert "Please wait" in page
    assert "so far." not in page


@pytest.mark.slow
def test_a_phone_shows_its_new_place_without_fetching_the_page(api, browse):
    night = Night(api, 8, format="swiss")
    first, second, third, fourth = night.ready()
    phone, fetches = browse(night.player_in(first, 0), PHONE), []
    with phone.expect_response(lambda reply: "meldhall-refresh" in reply.request.headers):
        phone.goto(f"{home_of(night)}/me")
    night.enter(first, 900, 500)
    expect(phone.get_by_text("You are 1st so far.")).to_be_visible()
    phone.on("request", lambda request: fetches.append(request.url))
    for place, match in (("2nd", second), ("3rd", third)):
        night.enter(match, 1200, 500)
        expect(phone.get_by_text(f"You are {place} so far.")).to_be_visible()
    assert fetches == []
    night.enter(fourth, 1200, 500)
    expect(phone.get_by_text("Round 2", exact=True)).to_be_visible()


class Mishaps:
    """Does one thing at random to a night: mostly a score. Whatever is refused changes nothing."""

    def __init__(self, night, rng):
        self.night, self.rng, self.disputes = night, rng, []

    def step(self):
        night, rng = self.night, self.rng
        matches = [each for each in night.items("matches") if each["results"]]
        ready = [each for each in matches if each["status"] == "ready"] or matches
        kind = rng.choice(["score"] * 7 + ["report", "report", "correct", "dispute", "rule"])
        match = rng.choice(ready if kind in ("score", "report") else matches)
        path, body = f"matches/{match['id']}", {"scores": rng.sample(range(400, 1200, 100), 2)}
        if kind == "dispute":
            filed = night.send(
                "POST", f"{path}/disputes", {"complaint": "No."}, night.player_in(match, 1)
            )
            self.disputes += [filed.json()["id"]] if filed.is_success else []
        elif kind == "rule" and self.disputes:
            ruling = {"type": "adjust", "points": {"NS": -500}, "reason": "So I find."}
            night.api.send("POST", f"/v1/disputes/{self.disputes.pop()}/rulings", json=ruling)
        else:
            by = night.player_in(match, 0) if kind == "report" else None
            night.send("PUT", f"{path}/result", body, by)


def with_words(html, told):
    return re.sub(r'(data-words="(\w+)">)[^<]*', lambda at: at[1] + told[at[2]], html)


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize(
    ("size", "terms"),
    [
        (7, {"format": "swiss", "rounds": 3, "tables": 2}),
        (9, {"format": "rotation", "rounds": 3}),
        (7, {"format": "double_elimination", "tables": 2}),
        (6, {"format": "round_robin", "hide_standings": True}),
    ],
)
async def test_a_page_that_is_not_fetched_again_is_what_a_fetch_would_give(api, ctx, size, terms):
    night = Night(api, size, start=False, check_in=True, **terms)
    id_, mishaps = night.path.rpartition("/")[2], Mishaps(night, Random(size))
    players = [each["players"][0] for each in night.items("entrants")]
    phones = {player: visitor(api, night.people[player]) for player in players}

    def fetch(player):
        return NOISE.sub("", phones[player].get(f"{home_of(night)}/me").text)

    def steps():
        for entrant in night.entrants:
            yield night.do("PUT", f"entrants/{entrant}/presence", {"presence": "present"})
        yield night.do("POST", "start")
        for _ in range(20):
            yield mishaps.step()

    seen, held, spared = await changes.edition_of(ctx, id_), {p: fetch(p) for p in players}, 0
    for _ in steps():
        change = changes.EditionChange(seen, seen := await changes.edition_of(ctx, id_))
        if change.before == change.after:
            continue
        news = await affected_players.of_change(ctx, id_, change)
        for player in players:
            kept, held[player] = held[player], fetch(player)
            if not news.concerns(player):
                place = news.place_of(Caller(player, False, ""))
                assert with_words(kept, place_words(place) if place else {}) == held[player]
                assert not (place and terms.get("hide_standings"))
                spared += bool(night.overview["stage"])
    assert spared >= 10
