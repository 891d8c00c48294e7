"""A tournament that finished under the first release keeps the standings that were announced."""

import msgspec
import pytest

from meldhall_engine.tournament import End, Stage, evolve
from meldhall_engine.tournament.events import Event
from tests.support.engine.tournaments import Night

AS_STORED = b'{"type":"tournament_finished","ending":"ended_early"}'


def wins(night):
    return {id_: row.wins for id_, row in night.rows.items()}


@pytest.fixture
def night():
    """It was ended with round 2 seated, and 2 was given a win for that round's bye."""
    night = Night(Stage(format="swiss", rounds=3), 3)
    night.score("s1r1m1", 900, 600)
    night.do(End())
    night.log.pop()
    night.state = evolve(night.replayed(), msgspec.json.decode(AS_STORED, type=Event))
    return night


def test_they_stay_as_they_were_when_nothing_is_corrected(night):
    night.withdraw("3")
    night.score("s1r1m1", 900, 600)
    assert wins(night) == {"1": 1, "2": 1, "3": 1}


def test_a_correction_has_them_worked_out_afresh(night):
    night.score("s1r1m1", 910, 600)
    assert wins(night) == {"1": 1, "2": 0, "3": 1}


def test_so_does_ending_it_again(night):
    night.do(End(after_round=1))
    assert wins(night) == {"1": 1, "2": 0, "3": 1}
