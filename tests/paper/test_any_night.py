"""Whatever happens on a night, the server's figures are those of a director with paper."""

import pytest

from tests.paper.hall import Club
from tests.paper.nights import FORMATS, play_nights

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("format_", FORMATS)
def test_a_messy_night_adds_up_as_it_does_on_paper(api, format_):
    club = Club(api)
    play_nights(club, format_, nights=6)
    assert club.seen["nights"] == 6
    assert all(club.seen[each] for each in ("correct", "rule", "appeal", "leave", "send_again"))


def test_giving_up_an_online_game_adds_up_as_it_does_on_paper(api, stopped_clock):
    club = Club(api, stopped_clock)
    play_nights(club, None, nights=3)
    assert club.seen["timing out online"]
    assert club.seen["walking out online"]
