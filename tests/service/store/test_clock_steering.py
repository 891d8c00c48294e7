"""The clock alone, beat by beat."""

import pytest

from meldhall_service.store.clock import Clock
from tests.support.clocks import DAY, HOUR, MINUTE, YEAR

START = 1_800_000_000_000


class Server:
    def __init__(self, error=0, last_beat=None):
        self.true, self.error = START, error
        self.clock = Clock(lambda: self.true, lambda: self.true + self.error)
        self.beats = [self.clock.steer(last_beat, 0, [])]

    def run(self, milliseconds):
        """Gives how far ahead of the true time the clock then is."""
        for _ in range(milliseconds // 1000):
            self.true += 1000
            self.beats.append(self.clock.steer(self.beats[-1], 0, []))
        return self.beats[-1] - self.true


@pytest.mark.parametrize("error", [YEAR, HOUR, -YEAR])
def test_a_date_that_is_wrong_for_nine_minutes_is_ignored(error):
    server = Server()
    server.error = error
    assert -11_000 < server.run(9 * MINUTE) <= 0
    server.error = 0
    assert server.run(11 * MINUTE) == 0
    assert server.beats == sorted(server.beats)


@pytest.mark.parametrize("error", [-HOUR, -YEAR, YEAR])
def test_a_correction_that_lasts_is_followed(error):
    server = Server(error)
    server.error = 0
    assert server.run(11 * MINUTE) == 0


def test_a_clock_an_hour_fast_never_goes_back_and_is_right_in_fifty_hours():
    server = Server(HOUR)
    server.error = 0
    assert server.run(25 * HOUR) == pytest.approx(HOUR / 2, abs=100)
    assert server.run(25 * HOUR + MINUTE) == 0
    assert server.beats == sorted(set(server.beats))


def test_a_flat_battery_does_not_take_the_server_back_to_2001():
    server = Server(-26 * YEAR, last_beat=START - DAY)
    assert server.run(HOUR) == pytest.approx(-DAY, abs=2 * MINUTE)
    server.error = 0
    assert server.run(11 * MINUTE) == 0
