import pytest

from meldhall_engine.tournament import Forfeit, Stage
from tests.support.engine.tournaments import Night, refused

MATCH = "s1r1m1"


def after(winners, best_of=3, **setup):
    night = Night(Stage(best_of=best_of), 2, **setup)
    for side in winners:
        night.win(MATCH, side)
    return night


@pytest.mark.parametrize("play", ["cards", "online"])
@pytest.mark.parametrize(
    ("best_of", "winners"), [(3, [0, 0]), (3, [0, 1, 1]), (5, [1, 1, 1]), (5, [1, 0, 1, 0, 0])]
)
def test_games_are_called_one_at_a_time_until_a_side_cannot_be_caught(best_of, winners, play):
    match = after(winners, best_of, play=play)[MATCH]
    assert (match.status, match.winner) == ("done", winners[-1])
    assert len({leg.id for leg in match.legs}) == len(winners)


@pytest.mark.parametrize(
    ("game", "code"), [(None, "needs_game"), (2, "not_played"), (4, "wrong_game")]
)
def test_a_score_must_name_a_game_that_has_been_reached(game, code):
    with refused(code):
        after([]).score(MATCH, 1500, 900, game=game)


def test_a_correction_that_levels_the_match_calls_the_deciding_game():
    night = after([0, 0])
    night.score(MATCH, 900, 1500, game=1)
    assert (night.state.status, night[MATCH].status) == ("running", "ready")
    assert len(night[MATCH].legs) == 3


def test_a_correction_that_makes_the_last_game_needless_must_be_confirmed():
    night = after([0, 1, 1])
    with refused("would_void"):
        night.score(MATCH, 1500, 900, game=2)
    night.score(MATCH, 1500, 900, game=2, confirm=True)
    assert (night[MATCH].winner, len(night[MATCH].legs)) == (0, 2)


def test_the_games_played_before_a_forfeit_stand():
    night = after([0])
    night.do(Forfeit(MATCH, ("1",)))
    assert (night[MATCH].winner, night[MATCH].points) == (1, (1500, 800))
