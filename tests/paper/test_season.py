"""A season of messy nights, on which some played under a second record, adds up as on paper."""

import asyncio

import pytest

from meldhall_service.upkeep import rebuild
from tests.paper.hall import Club
from tests.paper.nights import play_nights
from tests.support.servers import ok

pytestmark = pytest.mark.slow


def test_merging_doubles_gives_the_season_that_one_record_would_have_had(api, database):
    club = Club(api)
    for format_ in ("rotation", "swiss"):
        play_nights(club, format_, nights=1)
    doubles = {api.player(f"Double {n}"): id_ for n, id_ in enumerate(list(club.members)[:3])}
    club.names |= {double.id: f"Double {n}" for n, double in enumerate(doubles)}
    others = list(club.members.items())[3:]
    club.members = {double.id: double for double in doubles} | dict(others)
    for format_ in ("progressive", "round_robin"):
        play_nights(club, format_, nights=1)

    season = club.season
    apart = len(api.items(f"{season.path}/standings"))
    for double, person in doubles.items():
        api.post(f"/v1/players/{double.id}/merge", {"into": person})
        season.same_person[double.id] = person
    season.compare_under_all_terms()
    assert len(api.items(f"{season.path}/standings")) < apart

    mistake, _ = season.same_person.popitem()
    ok(api.send("DELETE", f"/v1/players/{mistake}/merge"))
    season.compare_under_all_terms()
    assert asyncio.run(rebuild.check(database)) == []
