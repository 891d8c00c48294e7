from meldhall_engine.tournament import Amend, Start
from meldhall_engine.tournament.events import StageStarted
from tests.support.engine.tournaments import Night, refused


def seeding(night, **start):
    night.do(Start(**start))
    return "".join(night.state.stage.seeding)


def waiting(size, **setup):
    return Night("single_elimination", size, start=False, **setup)


def test_a_seed_given_by_hand_takes_that_place_and_the_rest_go_in_order_of_entry():
    night = waiting(5)
    night.do(Amend("5", seed=1))
    night.do(Amend("1", seed=3))
    night.do(Amend("2", seed=40))
    assert seeding(night) == "53142"


def test_by_rating_the_strongest_come_first_but_a_hand_seed_still_holds():
    night = waiting(4, seeding="rating")
    night.do(Amend("1", seed=2))
    assert seeding(night, ratings={"1": 900, "2": 1400, "3": 1700, "4": 1500}) == "3142"


def test_a_draw_records_its_lots_so_that_it_can_be_repeated():
    night = waiting(9, seeding="draw")
    drawn = seeding(night, lots="from the hat")
    (lots,) = (event.lots for event, _ in night.log if isinstance(event, StageStarted))
    assert drawn == seeding(waiting(9, seeding="draw"), lots=lots)
    assert drawn != seeding(waiting(9, seeding="draw"), lots="another hat")


def test_two_entrants_cannot_have_one_seed():
    night = waiting(2)
    night.do(Amend("1", seed=1))
    with refused("seed_taken"):
        night.enter("3", seed=1)


def test_seeds_are_fixed_once_play_starts():
    with refused("already_started"):
        Night("swiss", 4).do(Amend("1", seed=2))
