"""A public page is drawn once for a crowd. Nobody gets a stale one, or another reader's."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from meldhall_service.tournaments import reports
from tests.support.api.card_nights import Night
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of
from tests.support.servers import PATIENCE_SECONDS, ok, served, sql

REFRESH = {"Meldhall-Refresh": "1"}


def part(phone, path):
    reply = phone.get(path, headers=REFRESH)
    assert reply.status_code == 200, reply.text
    return reply.text


def marked(html):
    """The names in the rows that are highlighted as the reader's."""
    rows = re.findall(r"<tr class=mine>.*?</tr>", html, re.DOTALL)
    return [re.search(r"Player \d+", row)[0] for row in rows]


@pytest.fixture
def rankings(monkeypatch):
    """It grows each time that standings are worked out."""
    calls, standings = [], reports.standings
    monkeypatch.setattr(reports, "standings", lambda *given: calls.append(1) or standings(*given))
    return calls


def test_one_drawing_serves_all_and_each_reader_sees_only_their_own_name_and_row(api, rankings):
    night = Night(api, 8)
    home, people = home_of(night), list(night.people.values())
    phones = [visitor(api, player) for player in people[:3]]
    for drawings, match in enumerate(night.ready(), 1):
        night.enter(match, 900 + 10 * drawings, 500)
        with ThreadPoolExecutor(4) as pool:
            *seen, strangers = pool.map(lambda each: part(each, home), [*phones, visitor(api)])
        assert all(f">9{drawings}0<" in each for each in (*seen, strangers))
        assert [marked(each) for each in seen] == [["Player 1"], ["Player 2"], ["Player 3"]]
        assert [each.count("(you)") for each in (*seen, strangers)] == [1, 1, 1, 0]
        assert "mine" not in strangers
        assert "<!--" not in "".join(seen)
        assert len(rankings) == drawings
    whole = phones[1].get(home).text
    assert (marked(whole), re.findall(r'class="who">([^<]*)', whole)) == (
        ["Player 2"],
        ["Player 2"],
    )
    assert "My table" in whole
    assert not re.search(r'class="who"|My table|(?<!/)p_\w{20}', visitor(api).get(home).text)
    assert len(rankings) == 2


def test_seating_marks_the_readers_own_table_and_line(api):
    night = Night(api, 8)
    for match in night.ready():
        phone = visitor(api, player := night.player_in(match, 1))
        tables = re.findall(
            r'panel mine">.*?(Table \d)', part(phone, f"{home_of(night)}/seating"), re.S
        )
        assert tables == [f"Table {match['table']}"]
        name = api.get(f"/v1/players/{player.id}")["name"]
        assert marked(part(phone, f"{home_of(night)}/seating?by=name")) == [name]


def test_a_name_that_looks_like_a_mark_is_only_a_name(api):
    night = Night(api, 4)
    name = "<!--content--><!--until 5-->"
    ok(api.send("PATCH", f"/v1/players/{next(iter(night.people))}", json={"name": name}))
    assert "&lt;!--content--&gt;&lt;!--until 5--&gt;" in part(visitor(api), home_of(night))


def test_what_another_worker_changes_shows_at_once_with_no_wake_up(api, database):
    night = Night(api, 8)
    phone, home, (first, second, third, *_) = visitor(api), home_of(night), night.people
    reason = {"points": -20, "reason": "Came late"}
    with served(database) as other:
        night.api, twin = other, other.player("The same person")
        before = part(phone, home)
        night.enter(night.ready()[0], 1230, 500)
        assert "1,230" not in before
        assert "1,230" in part(phone, home)
        ok(other.send("PATCH", f"/v1/players/{first}", json={"name": "Ann Other"}))
        assert "Ann Other" in part(phone, home)
        assert "Player 1" not in part(phone, home)
        night.do("POST", f"entrants/{night.entrants[1]}/adjustments", reason)
        assert "Came late" in part(phone, home)
        other.post(f"/v1/players/{second}/erase")
        assert not re.search("Player 2|Came late", part(phone, home))
        other.post(f"/v1/players/{third}/merge", {"into": twin.id})
        # The desk's page is drawn afresh for each request.
        afresh = part(visitor(api, night.director), home)
        assert re.search(r"<tbody>.*</tbody>", afresh, re.DOTALL)[0] in part(phone, home)


def test_a_page_from_before_lost_commits_is_not_given_for_the_same_version(api, database):
    night = Night(api, 8, rated=False)
    phone, match = visitor(api), night.ready()[0]
    ((id_, version),) = sql(database, "SELECT id, version FROM streams")
    night.enter(match, 1230, 500)
    assert "1,230" in part(phone, home_of(night))
    sql(database, "ALTER TABLE events DISABLE TRIGGER USER")
    sql(database, "DELETE FROM events WHERE stream = $1 AND version > $2", id_, version)
    sql(database, "UPDATE streams SET version = $2 WHERE id = $1", id_, version)
    night.enter(match, 1110, 500)
    assert re.findall("1,230|1,110", part(phone, home_of(night))) == ["1,110"] * 2


def test_a_reader_who_comes_after_a_score_is_not_given_the_drawing_under_way(api, monkeypatch):
    night, standings = Night(api, 8), reports.standings
    ranked, may_end = threading.Event(), threading.Event()

    async def slow(*given):
        found = await standings(*given)
        ranked.set()
        await asyncio.to_thread(may_end.wait, PATIENCE_SECONDS)
        return found

    monkeypatch.setattr(reports, "standings", slow)
    with ThreadPoolExecutor(2) as pool:
        early = pool.submit(part, visitor(api), home_of(night))
        try:
            assert ranked.wait(PATIENCE_SECONDS)
            night.enter(night.ready()[0], 1230, 500)
            late = pool.submit(part, visitor(api), home_of(night))
        finally:
            may_end.set()
        assert ("1,230" in early.result(), "1,230" in late.result()) == (False, True)


def test_hidden_scores_go_only_to_the_desk_and_their_own_table_whoever_asks_first(api):
    night, scorer = Night(api, 4, format="single_elimination"), api.player("Scorer")
    night.do("PUT", f"volunteers/{scorer.id}", {"role": "scorer"})
    home, (match, other) = home_of(night), night.ready()
    night.enter(match, 1230, 500)
    people = {"director": night.director, "scorer": scorer, "own": night.player_in(match, 0)}
    people |= {"other": night.player_in(other, 0), "stranger": None}
    phones = {who: visitor(api, player) for who, player in people.items()}

    def who_sees(page):
        turns = [*phones, *reversed(phones)]
        return {who for who in turns if re.search("1,?230", part(phones[who], home + page))}

    assert [who_sees(page) for page in ("", "/bracket", "/seating")] == [set(phones)] * 3
    ok(api.send("PATCH", night.path, night.director, json={"hide_standings": True}))
    assert who_sees("") == who_sees("/bracket") == {"director", "scorer"}
    assert who_sees("/seating") == {"director", "scorer", "own"}
    assert ["your own table" in part(phones[w], home) for w in ("own", "stranger")] == [True, False]
    night.do("DELETE", f"volunteers/{scorer.id}")
    assert who_sees("") == {"director"}


def test_a_closed_site_gives_a_drawn_page_to_no_stranger_nor_to_one_signed_out(database):
    with served(database, members_only=True) as api:
        night = Night(api, 4)
        member = visitor(api, next(iter(night.people.values())))
        cookies = dict(member.cookies)
        assert "Player 3" in part(member, home_of(night))
        member.post("/sign-out")
        member.cookies.update(cookies)
        for phone in (member, visitor(api)):
            for page in ("", "/me/changes"):
                reply = phone.get(home_of(night) + page, headers=REFRESH)
                assert (reply.status_code, "Player 3" in reply.text) == (401, False)


def test_the_clock_on_a_shared_page_runs_on(api, stopped_clock):
    night, began = (
        Night(api, 4, stages=[{"format": "rotation", "round_seconds": 600}]),
        stopped_clock(),
    )

    def left():
        html = part(visitor(api), f"{home_of(night)}/seating")
        return int(re.search(r'data-ms-left="(\d+)"', html)[1])

    assert left() == 600_000
    stopped_clock.run_until(lambda: True)
    assert left() == 600_000 - (stopped_clock() - began) == 599_000
