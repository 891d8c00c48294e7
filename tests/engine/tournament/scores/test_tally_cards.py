from random import Random

import pytest

from meldhall_engine.tournament import EnterTally, Stage
from tests.support.engine.tournaments import Night, refused


def cards_of(night):
    """What each entrant would have written down."""
    cards = {id_: [None] * night.state.stage.length for id_ in night.state.entrants}
    for match in night.played:
        for side, points in zip(match.sides, match.points, strict=True):
            for id_ in side:
                cards[id_][match.round - 1] = points
    return {id_: tuple(card) for id_, card in cards.items()}


def played_table_by_table(format_, **setup):
    night, random = Night(Stage(format=format_, rounds=4), 9, **setup), Random(1)
    while match := next(iter(night.ready), None):
        night.score(match.id, *random.sample(range(0, 1000, 10), len(match.sides)))
    return night


@pytest.mark.parametrize("format_", ["rotation", "progressive", "swiss", "round_robin"])
@pytest.mark.parametrize("pause", [False, True])
def test_a_whole_nights_cards_give_the_same_standings_as_scores_table_by_table(format_, pause):
    slow = played_table_by_table(format_, tables=2)
    night = Night(Stage(format=format_, rounds=4), 9, tables=2, pause_between_rounds=pause)
    night.do(EnterTally(cards_of(slow)))
    assert (night.state.ending, night.rows) == ("completed", slow.rows)


def test_three_handed_cards_are_read_too():
    slow = played_table_by_table("rotation", rules="auction")
    night = Night(Stage(format="rotation", rounds=4), 9, rules="auction")
    night.do(EnterTally(cards_of(slow)))
    assert night.rows == slow.rows


def test_the_same_cards_again_change_nothing():
    night = played_table_by_table("rotation")
    assert night.do(EnterTally(cards_of(night))) == []


def test_games_entered_at_one_moment_are_dated_in_the_order_of_play():
    night = Night(Stage(format="rotation", rounds=4), 9)
    night.do(EnterTally(cards_of(played_table_by_table("rotation"))))
    times = [match.outcomes[0].at for match in night.played]
    assert times == sorted(set(times))


@pytest.mark.parametrize(
    ("cards", "at_fault", "cause"),
    [
        ({"1": (500,), "4": (510,), "2": (300,)}, ["1", "4"], "Partners differ"),
        ({"1": (500,)}, ["2", "3"], "missing"),
        ({"5": (500,)}, ["5"], "did not play"),
        ({"1": (500,), "2": (500,)}, ["1", "4", "2", "3"], "Enter s1r1m1 by itself"),
        ({"1": (None, 500)}, [], "earlier round is not finished"),
        ({"1": (None, None, 500)}, [], "there is none"),
    ],
)
def test_cards_that_cannot_be_right_are_refused_with_their_owners(cards, at_fault, cause):
    with refused("bad_tally") as caught:
        Night(Stage(format="progressive", rounds=2), 5).do(EnterTally(cards))
    assert caught.value.entrants == at_fault
    assert cause in caught.value.detail


def test_a_knockout_has_no_tally_cards():
    with refused("no_tally"):
        Night("single_elimination", 2).do(EnterTally({"1": (500,), "2": (300,)}))
