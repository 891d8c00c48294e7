from collections import Counter
from itertools import product
from statistics import mean

import pytest
from msgspec.structs import astuple, replace

from meldhall_engine.competition.final import Final, PairResultCount, final_table
from meldhall_engine.competition.finalists import Candidate, choose_finalists
from meldhall_engine.competition.scheduling import Bout, PairProgress, next_bouts
from meldhall_engine.competition.timing import counted_absent_from, deadline_after_outages
from meldhall_engine.game import Abandon, Create, MakeMove, decide, fold, legal_moves
from meldhall_engine.refusals import Invalid
from tests.support.engine.competition_simulation import TERMS, Plan, first_places

MINUTE = 60_000
AB, AC, BC = ("a", "b"), ("a", "c"), ("b", "c")


def test_a_table_worked_out_on_paper():
    results = [
        PairResultCount(AB, "target", "a", 2),
        PairResultCount(AB, "hands", None),
        PairResultCount(AB, "abandoned", "b"),
        PairResultCount(AC, "target", "c", 2),
        PairResultCount(AC, "no_show", None, 2),
        PairResultCount(BC, "target", "b"),
        PairResultCount(BC, "no_show", None, 3),
    ]
    assert [astuple(place) for place in final_table("dcba", results)] == [
        (1, "a", 2, 1, 5, 3),
        (1, "b", 2, 1, 5, 3),
        (3, "c", 2, 0, 6, 5),
        (4, "d", 0, 0, 0, 0),
    ]


def test_a_forfeit_never_leaves_a_bot_better_placed_than_any_way_of_playing_on():
    def played(pair):
        return [PairResultCount(pair, "hands", winner) for winner in (*pair, None)]

    def standing(*results):
        return next((p.points, -p.rank) for p in final_table("abc", results) if p.player == "a")

    b_stays_away = PairResultCount(AB, "no_show", "a")
    for others in product(played(AC), played(BC)):
        for game, ending in product(played(AB), ("abandoned", "no_show")):
            points, place = standing(PairResultCount(AB, ending, "b"), *others)
            assert points == standing(*others)[0]
            assert place <= standing(game, *others)[1]
        neither_came = standing(PairResultCount(AB, "no_show", None), *others)
        assert neither_came[0] == standing(b_stays_away, *others)[0] - 1


@pytest.mark.slow
@pytest.mark.parametrize("plan", [Plan(copies=9), Plan(feeders=9)])
def test_copies_and_feeders_win_the_practice_and_gain_nothing_in_the_final(plan):
    """Of eight equal authors, each should win one final in eight. `make competitions` runs more."""
    runs = [first_places(plan, seed) for seed in range(200)]
    assert mean(ladder for ladder, _ in runs) > 0.4
    assert mean(final for _, final in runs) == pytest.approx(1 / 8, abs=0.05)


def test_the_nominee_plays_or_else_the_best_of_the_bots_that_were_running_last():
    def finalist(*bots):
        (chosen,) = choose_finalists(Candidate(bot[0], "ann", *bot[1:]) for bot in bots).values()
        return chosen.bot

    now = 100 * MINUTE
    best, new = ("best", False, False, now - 500, 1), ("new", False, False, now, 9)
    crashed, left = ("crashed", False, False, now - 5 * MINUTE, 0), ("left", False, True, now, 0)
    assert finalist(new, best, crashed, left) == "best"
    assert finalist(new, crashed, left) == "new"
    assert finalist(left) == "left"
    assert finalist(best, ("chosen", True, True, 0, 50)) == "chosen"


def test_each_pair_has_games_of_its_own_and_takes_each_side_in_turn():
    final = Final("l_1", TERMS, ("b", "a", "c"), 4)
    games = [s for pair in final.pairs for bout in range(4) for s in final.setups(pair, bout)]
    assert len({setup.id for setup in games}) == 12
    assert Counter(setup.seats["N"] for setup in games) == dict.fromkeys("abc", 4)
    smaller = replace(final, finalists=AB)
    assert smaller.setups(AB, 0)[0].id != final.setups(AB, 0)[0].id


def test_bouts_go_to_the_pairs_furthest_behind_and_wait_for_a_bot_in_its_grace():
    progress = {AB: PairProgress(3, 1), AC: PairProgress(1, 3), BC: PairProgress(2, 2)}
    assert list(next_bouts(progress, {"a": 1, "b": 1, "c": 1}, set())) == [Bout(AC, 1, ())]
    assert list(next_bouts(progress, {"a": 9, "b": 9}, set())) == [Bout(AB, 3, ())]
    # With b still in its grace, only a is there to take walkovers, and needs no room for them.
    assert list(next_bouts(progress, {"a": 0}, {"c"})) == [Bout(AC, n, ("c",)) for n in (1, 2, 3)]
    assert list(next_bouts(progress, {}, {"a", "b"})) == [Bout(AB, 3, AB)]


@pytest.mark.parametrize(
    ("outages", "moved_to"),
    [
        ([(10, 30)], 120),
        ([(100, 105)], 125),
        ([(50, 70)], 130),
        # Back after a day, with the ten minutes that were left.
        ([(110, 1500)], 1510),
        ([(100, 110), (125, 127)], 132),
        ([(121, 200)], 120),
        ([(9000, 100)], 120),
    ],
)
def test_a_deadline_gets_back_the_time_lost_in_its_last_hour(outages, moved_to):
    down = [(began * MINUTE, ended * MINUTE) for began, ended in outages]
    assert deadline_after_outages(down, 120 * MINUTE, 0) == moved_to * MINUTE


def test_an_outage_from_before_a_deadline_was_set_does_not_move_it():
    assert deadline_after_outages([(0, 50)], 100, set_at=60) == 100


def test_after_an_outage_a_finalist_has_time_to_come_back():
    assert counted_absent_from([], seen_at=100, silence=15) == 115
    assert counted_absent_from([(20, 40), (101, 900)], seen_at=100, silence=15) == 915


def test_only_a_walkover_can_be_forfeited_by_the_server_and_only_before_a_move():
    def created(walkover):
        (setup,) = Final("l_1", TERMS, AB, 1).setups(AB, 0, walkover)
        return fold(None, decide(None, Create(setup, "one", "two")))

    game = created(walkover=True)
    ends = [fold(game, decide(game, Abandon(seat))).end for seat in ("N", None)]
    assert [(end.ending, end.winner) for end in ends] == [("no_show", "EW"), ("no_show", None)]
    begun = fold(game, decide(game, MakeMove(game.to_act, 0, legal_moves(game)[0], "three")))
    for refused in (begun, created(walkover=False)):
        with pytest.raises(Invalid):
            decide(refused, Abandon("N"))
