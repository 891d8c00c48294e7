"""A club's night through sleep and wrong dates."""

import json
from datetime import datetime

import pytest

from tests.support.api.knockouts import Cup
from tests.support.clocks import HOUR, MINUTE, YEAR, FakeMachine
from tests.support.pages.browsers import sign_in_link, visitor
from tests.support.servers import eventually, served, sql

TERMS = {"rule_seconds": 1800, "appeal_seconds": 1800, "file_seconds": 1800}


@pytest.fixture
def machine():
    return FakeMachine()


def night(api):
    """Match 1 is disputed, 2 has a ruling, 3 may yet be disputed, and 4 is being played."""
    cup = Cup(api, 8, play="cards", format="swiss", rounds=1, round_seconds=1800, disputes=TERMS)
    cup.ids = [match["id"] for match in api.items(f"{cup.path}/matches")]
    for match in cup.ids[:3]:
        cup.enter(match, 1520, 940)
    cup.open, cup.ruled = cup.dispute(cup.ids[0]), cup.dispute(cup.ids[1])
    api.post(f"{cup.ruled}/rulings", {"type": "stands", "reason": "It adds up."}, cup.director)
    return cup


def check_nobody_lost_time(api, cup, machine):
    def minutes_left():
        timed = [cup.match(cup.ids[3]), *(api.get(d, cup.director) for d in (cup.open, cup.ruled))]
        ends = [datetime.fromisoformat(each["deadline"]).timestamp() * 1000 for each in timed]
        return [(end - machine.true()) / MINUTE for end in ends]

    cup.api = api
    eventually(minutes_left, lambda left: all(27 < each < 30.1 for each in left))
    assert not cup.match(cup.ids[3])["time_called"]
    assert api.get(cup.open, cup.director)["status"] == "open"
    api.post(f"{cup.ruled}/appeals", {"grounds": "Look again."}, cup.seats(cup.ids[1])["N"])
    cup.dispute(cup.ids[2])


def test_an_hour_asleep_is_credited_to_the_round_and_to_every_dispute(database, machine):
    with served(database, clock=machine.clock()) as api:
        cup = night(api)
        machine.sleep(HOUR)
        check_nobody_lost_time(api, cup, machine)
        log = api.items(f"{cup.path}/log", cup.director)
        assert "time_credited" in {entry["type"] for entry in log}


def test_a_pause_straight_after_a_sleep_keeps_the_credit(database, machine):
    with served(database, clock=machine.clock()) as api:
        cup = night(api)
        machine.sleep(HOUR)
        api.post(f"{cup.path}/pause", by=cup.director)
        machine.sleep(HOUR)
        api.post(f"{cup.path}/resume", by=cup.director)
        check_nobody_lost_time(api, cup, machine)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_year_ahead_for_a_moment_harms_nothing(database, machine, restarted):
    def sign_somebody_in(api):
        assert visitor(api).get(sign_in_link(api, api.player())).status_code == 200
        eventually(lambda: sql(database, "SELECT at FROM heartbeat")[0][0] > began)

    with served(database, clock=machine.clock()) as api:
        cup = night(api)
        visitor(api, cup.director).post(f"{cup.path.removeprefix('/v1')}/print/cards")
        passes = set(sql(database, "SELECT hash, kind, expires_at FROM passes"))
        assert {row["kind"] for row in passes} >= {"card", "session"}
        began = machine.true()
        if not restarted:
            machine.error = YEAR
            sign_somebody_in(api)
    machine.error = YEAR * restarted
    with served(database, clock=machine.clock()) as api:
        sign_somebody_in(api)
        machine.error = 0
        check_nobody_lost_time(api, cup, machine)
    assert passes <= set(sql(database, "SELECT hash, kind, expires_at FROM passes"))


def test_a_start_an_hour_fast_leaves_outages_credited_and_scores_in_order(database, machine):
    machine.error = HOUR
    with served(database, clock=machine.clock()) as api:
        cup = Cup(api, 8, play="cards", format="swiss", rounds=1, round_seconds=1800)
        *matches, last = [match["id"] for match in api.items(f"{cup.path}/matches")]
        cup.enter(matches[0], 1510, 940)
        machine.error = 0
        cup.enter(matches[1], 1520, 940)
    machine.sleep(40 * MINUTE)
    with served(database, clock=machine.clock()) as cup.api:
        cup.enter(matches[2], 1530, 940)
        machine.sleep(40 * MINUTE)

        def minutes_left():
            end = datetime.fromisoformat(cup.match(last)["deadline"]).timestamp() * 1000
            return (end - sql(database, "SELECT at FROM heartbeat")[0][0]) / MINUTE

        eventually(lambda: sql(database, "SELECT FROM outages WHERE ended - began > 2e6"))
        eventually(minutes_left, lambda left: 27 < left < 30.1)
        rated = "SELECT body FROM priors JOIN results ON id = result ORDER BY priors.at, id"
        rows = eventually(lambda: sql(database, rated), lambda rows: len(rows) == 3)
    assert [json.loads(row[0])["scores"][0] for row in rows] == [1510, 1520, 1530]
