"""A tournament's date, changing its terms, running it again and archiving it."""

import asyncio
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from meldhall_service.upkeep.rebuild import check
from tests.support.api.card_nights import Night
from tests.support.backups import FIXTURES, load_into
from tests.support.servers import eventually, ok, problem, served, sql

HANDS = {"play": "cards", "rules": {"hands": 4}}
# Later versions store a tournament's date, which then stays whatever the server's zone.
UNDATED = [path for path in FIXTURES if path.stem in ("0.1.0", "0.2.0")]


@pytest.fixture
def in_zone():
    """Put the server in a time zone, given as POSIX writes one."""
    with pytest.MonkeyPatch.context() as patch:
        yield lambda zone: (patch.setenv("TZ", zone), time.tzset())
    time.tzset()


def change(night, **terms):
    return night.api.send("PATCH", night.path, night.director, json=terms)


def play(api, people, scores, **terms):
    """A night of two partnerships, with a game for each pair of scores."""
    sides = [people[:2], people[2:]]
    path, _ = api.tournament(sides, format="swiss", rounds=len(scores), **HANDS | terms)
    api.post(f"{path}/start")
    for pair in scores:
        (match,) = api.items(f"{path}/matches", api.admin, status="ready")
        in_order = pair if match["results"][-1]["players"][0] == sides[0] else pair[::-1]
        ok(api.send("PUT", f"{path}/matches/{match['id']}/result", json={"scores": in_order}))
    return path


def test_a_friday_evening_is_friday_though_it_is_saturday_in_utc(database, in_zone):
    in_zone("CST6")
    now = int(datetime(2031, 3, 8, 2, tzinfo=UTC).timestamp() * 1000)
    with served(database, lambda: now) as api:
        night = Night(api, 4)
        assert night.overview["date"] == "2031-03-07"
        assert [each["date"] for each in api.items("/v1/tournaments")] == ["2031-03-07"]
    assert asyncio.run(check(database)) == []


def test_a_night_with_no_date_is_on_the_day_it_starts_and_is_rated_then(database):
    now = int(datetime(2031, 3, 3, 12).astimezone().timestamp() * 1000)
    with served(database, lambda: now) as api:
        night = Night(api, 4, start=False, rounds=1)
        assert night.overview["date"] == "2031-03-03"
    now += 4 * 86_400_000
    with served(database, lambda: now) as night.api:
        assert night.do("POST", "start")["date"] == "2031-03-07"
        night.play_out()
        (rated,) = eventually(lambda: sql(database, "SELECT at FROM results"))
    assert 0 <= rated["at"] - now < 1000


@pytest.mark.parametrize("fixture", UNDATED, ids=lambda path: path.stem)
def test_an_old_tournament_gets_the_clubs_day_and_can_be_archived(fixture, new_database, in_zone):
    in_zone("FAR-14")
    load_into(url := new_database("template0"), fixture.read_bytes())
    recorded_at = sql(url, "SELECT at FROM heartbeat")[0][0]
    with served(url, lambda: recorded_at) as api:
        for each in api.items("/v1/tournaments"):
            path = f"/v1/tournaments/{each['id']}"
            before, log = api.get(path), api.items(f"{path}/log", api.admin)
            began = next((event for event in log if event["type"] == "stage_started"), log[0])
            day = (datetime.fromisoformat(began["at"]) + timedelta(hours=14)).date()
            assert each["date"] == before["date"] == str(day)
            ok(api.send("PATCH", path, json={"archived": True}))
            assert api.get(path) == before | {"archived": True}
    assert asyncio.run(check(url)) == []


def test_nights_are_rated_in_the_order_of_their_dates_however_they_were_typed(api, database):
    today = datetime.now(UTC).date()
    first, second = (str(today - timedelta(days)) for days in (9, 8))
    won, lost = [(1200, 300), (1100, 500)], [(700, 900), (200, 1300)]
    clubs = {name: [api.player().id for _ in range(4)] for name in ("live", "late", "moved", "not")}

    play(api, clubs["live"], won), play(api, clubs["live"], lost)
    play(api, clubs["late"], lost, date=second), play(api, clubs["late"], won, date=first)
    play(api, clubs["not"], lost), play(api, clubs["not"], won)
    paths = play(api, clubs["moved"], lost), play(api, clubs["moved"], won)
    for path, day in ((paths[1], second), (paths[0], first), (paths[1], first), (paths[0], second)):
        ok(api.send("PATCH", path, json={"date": day}))

    waiting = "SELECT FROM outbox UNION ALL SELECT FROM unrated"
    eventually(lambda: not sql(database, waiting))
    rows = sql(database, "SELECT subject, rating, games FROM ratings")
    rating, games = ({row[0]: row[column] for row in rows} for column in (1, 2))
    live, late, moved, other = (rating[people[0]] for people in clubs.values())
    assert [games[people[0]] for people in clubs.values()] == [4] * 4
    # A day between two nights loosens a rating a very little.
    assert late == moved == pytest.approx(live, abs=abs(live - other) / 10)
    assert live != other
    assert asyncio.run(check(database)) == []


@pytest.mark.smoke
def test_terms_change_until_the_start_and_then_only_the_name_date_and_rounds(api):
    night = Night(api, 8, start=False, rounds=4)
    view = ok(change(night, format="progressive", rules="hayward", tables=2, rated=False))
    assert (view["stages"][0]["format"], view["stages"][0]["rounds"]) == ("progressive", 4)
    assert (view["rules"]["preset"], view["tables"], view["rated"]) == ("hayward", 2, False)
    assert ok(change(night, tables=None, rules={"hands": 4}))["tables"] is None
    problem(change(night, rated=True, pool="nowhere"), 404, "unknown_pool")
    problem(change(night, stages=[{"format": "rotation"}], rounds=2), 422, "wrong_stages")
    problem(change(night, date="0026-03-06"), 422, "bad_date")

    night.do("POST", "start")
    problem(change(night, name="Lost", rules="hayward"), 409, "already_started")
    view = ok(change(night, name=" Lent  cup ", date="2026-03-06", rounds=1, rated=False))
    assert (view["name"], view["date"], view["rounds"]) == ("Lent cup", "2026-03-06", 1)
    assert [each["name"] for each in api.items("/v1/tournaments")] == ["Lent cup"]
    assert night.items("log")[-1]["text"] == (
        "The tournament was renamed. The plan of play is now: Progressive, 1 round."
        " The date is now 2026-03-06."
    )
    night.play_out()
    assert night.overview["status"] == "finished"


def test_a_removed_entrant_is_in_nothing_but_the_log(api):
    night = Night(api, 6)
    gone = f"entrants/{night.entrants[5]}"
    refusal = night.send("DELETE", gone)
    problem(refusal, 409, "already_seated")
    assert refusal.json()["detail"].startswith("Player 6 is in round 1.")
    assert night.send("DELETE", gone, params={"confirm": "true"}).status_code == 204
    problem(night.send("DELETE", gone), 404, "unknown_entrant")
    assert night.do("POST", "start")["entrants"] == len(night.items("standings")) == 5
    said = [each["text"] for each in night.items("log") if "Player 6" in each["text"]]
    assert said == ["Player 6 entered.", "Player 6 was removed."]


def test_an_archived_tournament_leaves_the_list_and_keeps_its_results(api):
    night = Night(api, 4, rounds=1)
    night.play_out()
    standings = night.items("standings")
    for archived in (True, False):
        ok(change(night, archived=archived))
        assert len(api.items("/v1/tournaments")) == (not archived)
        assert len(api.items("/v1/tournaments", archived="true")) == archived
        assert night.items("standings") == standings


def test_running_again_copies_every_term_and_nobody(api):
    terms = {"rounds": 1, "rank_by": "wins", "tables": 3, "seeding": "draw", "hide_standings": True}
    night = Night(api, 4, name="Lent 2026, week 09", date="2026-03-06", **terms)
    night.play_out()
    ok(change(night, archived=True))
    once = {"headers": {"Idempotency-Key": "once"}, "by": api.admin}
    made = night.do("POST", "again", **once)
    assert night.do("POST", "again", **once) == made
    old, new = night.overview, api.get(f"/v1/tournaments/{made['id']}")
    assert {key: value for key, value in new.items() if value != old[key]} == {
        "id": made["id"],
        "name": "Lent 2026, week 10",
        "date": new["date"],
        "repeats": old["id"],
        "archived": False,
        "status": "open",
        "entrants": 0,
    } | dict.fromkeys(("ending", "stage", "round", "rounds"))
    assert date.fromisoformat(new["date"]) > date(2026, 3, 6)


def test_the_regulars_come_first_and_two_records_of_one_count_together(api):
    ann, bill, william, cy, di, ed, flo, _ = (
        api.player(name).id for name in ("Ann", "Bill", "William", "Cy", "Di", "Ed", "Flo", "Gus")
    )
    play(api, [ed, bill, cy, di], [(900, 500)])
    play(api, [william, ed, cy, flo], [(900, 500)])
    last = play(api, [ed, william, di, ann], [(900, 500)])
    api.post(f"/v1/players/{bill}/merge", {"into": william})
    api.send("POST", f"/v1/players/{flo}/erase").raise_for_status()
    path = f"/v1/tournaments/{api.post(f'{last}/again')['id']}"

    def listed():
        rows = api.items(f"{path}/regulars", api.admin)
        return [(" & ".join(row["names"]), row["nights"], row["last_time"]) for row in rows]

    assert listed() == [("Ed & William", 3, True), ("Cy & Di", 1, False), ("Di & Ann", 1, True)]
    ok(api.send("PATCH", path, json={"format": "rotation"}))
    assert [row[:2] for row in listed()] == [
        *(("Ed", 3), ("William", 3), ("Cy", 2), ("Di", 2), ("Ann", 1), ("Gus", 0))
    ]
