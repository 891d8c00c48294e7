"""Whatever happens on a night, the server's figures are those of a director with paper."""

from random import Random

import pytest

from tests.paper.hall import Club
from tests.paper.mishaps import score_every_table
from tests.paper.nights import FORMATS, play_night, play_nights

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("format_", FORMATS)
def test_a_messy_night_adds_up_as_it_does_on_paper(api, format_):
    club = Club(api)
    play_nights(club, format_, nights=6)
    assert club.seen["nights"] == 6
    happened = ("correct", "rule", "appeal", "leave", "send_again", "adjust")
    assert all(club.seen[each] for each in happened)


@pytest.mark.parametrize(
    ("format_", "size", "rounds"), [("mitchell", 20, 8), ("progressive_partnerships", 10, 5)]
)
def test_on_a_quiet_night_everybody_moves_as_the_format_says(api, format_, size, rounds):
    def play(hall, rng):
        while score_every_table(hall, rng):
            hall.compare()

    club, stages = Club(api), [{"format": format_, "rounds": rounds}]
    play_night(
        club, {"play": "cards", "rules": {"hands": 4}, "stages": stages}, size, Random(1), play
    )
    assert club.seen["a movement"] == rounds - 1


@pytest.mark.parametrize("qualifier", ["mitchell", "rotation"])
def test_a_messy_night_in_flights_adds_up_as_it_does_on_paper(api, qualifier):
    club = Club(api)
    play_nights(club, qualifier, nights=3, in_flights=True)
    assert club.seen["a consolation"] >= 3


def test_giving_up_an_online_game_adds_up_as_it_does_on_paper(api, stopped_clock):
    club = Club(api, stopped_clock)
    play_nights(club, None, nights=3)
    assert club.seen["timing out online"]
    assert club.seen["walking out online"]
