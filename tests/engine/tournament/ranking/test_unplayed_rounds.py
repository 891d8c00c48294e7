"""A round scores only once it is played. The figures are a director's, on paper."""

import pytest

from meldhall_engine.rulings import Ruling
from meldhall_engine.tournament import ApplyRuling, ConfirmScore, End, Forfeit, Stage
from tests.support.engine.tournaments import Night, refused


def points(night):
    return {id_: row.points for id_, row in night.rows.items()}


def records(night):
    return {id_: (r.wins, r.draws, r.losses, r.points) for id_, r in night.rows.items()}


def play(night, *scores):
    """Every table has these scores. Gives what each entrant writes on their card."""
    cards = {}
    for match in night.ready:
        night.score(match.id, *scores)
        cards |= {e: score for side, score in zip(match.sides, scores, strict=True) for e in side}
    return cards


def sitting_out(night, number):
    return [match.entrants[0] for match in night.round(number) if match.is_bye]


@pytest.fixture
def fourteen():
    """Two rounds are in and the third is seated. A sit-out doubles the one game played."""
    night = Night(Stage(format="rotation", rounds=6), 14, rules="standard hands=4")
    one, two = play(night, 900, 780), play(night, 920, 780)
    paper = {e: one.get(e, two.get(e)) + two.get(e, one.get(e)) for e in night.state.entrants}
    assert set(paper.values()) <= {1560, 1680, 1700, 1800, 1820, 1840}
    return night, paper


def test_seating_a_round_gives_its_sit_outs_nothing(fourteen):
    night, paper = fourteen
    assert len(sitting_out(night, 3)) == 2
    assert points(night) == paper


def test_ending_with_a_round_seated_gives_the_standings_before_it(fourteen):
    night, paper = fourteen
    night.do(End())
    assert points(night) == paper
    assert {paper[id_] for id_, rank in night.ranks.items() if rank == 1} == {max(paper.values())}


def test_somebody_drawn_to_sit_out_who_leaves_does_not_score_that_round(fourteen):
    night, paper = fourteen
    gone, stayed = sitting_out(night, 3)
    night.withdraw(gone)
    play(night, 900, 780)
    assert (points(night)[gone], points(night)[stayed]) == (paper[gone], paper[stayed] * 3 // 2)


def test_somebody_who_is_back_before_the_round_is_over_keeps_their_sit_out(fourteen):
    night, paper = fourteen
    gone, _ = sitting_out(night, 3)
    night.withdraw(gone)
    night.arrive(gone)
    play(night, 900, 780)
    assert points(night)[gone] == paper[gone] * 3 // 2


def test_a_swiss_gives_no_win_for_the_bye_of_a_round_that_was_never_played():
    night = Night(Stage(format="swiss", rounds=3), 3)
    night.score("s1r1m1", 900, 600)
    after_one = {"1": (1, 0, 0, 900), "3": (1, 0, 0, 900), "2": (0, 0, 1, 600)}
    assert (sitting_out(night, 2), records(night)) == (["2"], after_one)
    night.do(End())
    assert records(night) == after_one


def test_a_walkover_against_somebody_who_has_left_waits_for_its_round_too():
    night = Night(Stage(format="round_robin", bye=500), 4)
    play(night, 900, 600)
    night.withdraw("3", after_match=True)
    play(night, 900, 600)
    assert night.lineups(3) == ["1 v 2", "3 v 4"]
    assert records(night)["4"] == (1, 0, 1, 1500)
    play(night, 900, 600)
    assert records(night)["4"] == (2, 0, 1, 2000)


@pytest.fixture
def part_played():
    night = Night(Stage(format="swiss", rounds=3), 5)
    night.score("s1r1m1", 900, 600)
    night.score("s1r1m2", 800, 700)
    assert night.lineups(2) == ["1 v 2", "5 v 4", "3 v -"]
    night.score("s1r2m1", 1000, 500)
    return night


def test_in_a_part_played_round_nobody_ends_a_game_short(part_played):
    part_played.do(End())
    assert records(part_played) == {
        "1": (2, 0, 0, 900 + 1000),
        "2": (1, 0, 1, 800 + 500),
        "3": (1, 0, 1, 600 + 1000),
        "4": (0, 1, 1, 700 + 700),
        # The bye is worth the winners' 850. With no game of its own, 5 gets the round's 750.
        "5": (1, 1, 0, 850 + 750),
    }


def test_the_director_can_leave_a_part_played_round_out_and_think_again(part_played):
    part_played.do(End(after_round=1))
    assert points(part_played) == {"1": 900, "2": 800, "3": 600, "4": 700, "5": 850}
    assert part_played["s1r2m1"].points == (1000, 500)
    part_played.do(End(after_round=2))
    assert points(part_played)["1"] == 1900


def test_a_forfeit_alone_does_not_make_a_round_count():
    night = Night(Stage(format="swiss", rounds=2), 4)
    night.do(Forfeit("s1r1m1", ("3",)))
    night.do(End())
    assert set(records(night).values()) == {(0, 0, 0, 0)}


def test_a_score_that_was_sent_in_outlasts_an_early_end(part_played):
    part_played.report("5a", "s1r2m2", 300, 1200)
    part_played.do(End())
    part_played.do(ConfirmScore("s1r2m2", is_director=True))
    assert records(part_played)["4"] == (1, 0, 1, 1900)


def test_a_game_voided_after_the_end_is_unfinished_and_no_walkover(part_played):
    part_played.score("s1r2m2", 300, 1200)
    part_played.do(End())
    game = part_played["s1r2m1"].legs[0].id
    part_played.do(ApplyRuling("s1r2m1", game, "d_1", 1, Ruling(type="void")))
    assert records(part_played)["1"] == (1, 1, 0, 1800)


def test_a_knockout_that_was_seated_and_never_played_leaves_the_standings_before_it():
    night = Night([Stage(format="swiss", rounds=1, advance=2), Stage()], 4)
    night.score("s1r1m1", 900, 600)
    night.score("s1r1m2", 1000, 500)
    night.do(End())
    assert night.ranks == {"2": 1, "1": 2, "3": 3, "4": 4}


def test_one_who_played_under_half_a_round_robin_is_left_out_of_everybodys_standings():
    night = Night("round_robin", 4)
    night.score("s1r1m1", 600, 900)
    night.withdraw("4")
    night.finish()
    assert [(r.entrant, r.wins, r.losses, r.left_out) for r in night.rows.values()] == [
        ("1", 2, 0, False),
        ("2", 1, 1, False),
        ("3", 0, 2, False),
        ("4", 0, 0, True),
    ]
    assert night["s1r1m1"].points == (600, 900)


def test_one_who_played_half_of_a_round_robin_stays_in_it():
    night = Night(Stage(format="round_robin", rounds=2), 4)
    night.score("s1r1m1", 600, 900)
    night.withdraw("4")
    assert records(night.finish())["4"] == (1, 0, 1, 900)


def test_a_bye_does_not_lower_the_opponents_strength():
    night = Night(Stage(format="swiss", rounds=2, tie_breaks=("opponents_strength",)), 3).finish()
    # 3 had a bye and lost to 1, who won twice: four half wins, and as much again for the bye.
    assert {id_: row.opponents_strength for id_, row in night.rows.items()} == {
        "1": 2 + 2,
        "2": 4 + 4,
        "3": 4 + 4,
    }


def test_in_tens_an_average_is_a_figure_that_can_be_written_down():
    night = Night(Stage(format="rotation", rounds=1), 5, rules="standard scale=tens")
    play(night, 910, 640)
    assert points(night)[sitting_out(night, 1)[0]] == 780


def test_a_timed_round_can_be_seated_before_its_clock_starts():
    night = Night(Stage(format="swiss", rounds=2, round_seconds=60), 4, hold_clock=True)
    for number in (1, 2):
        assert [(m.round, m.table) for m in night.ready] == [(number, 1), (number, 2)]
        assert night.state.clock_held
        night.now += 300_000
        night.resume()
        assert set(night.state.deadlines.values()) == {night.now + 60_000}
        night.play_round()
    assert night.state.ending == "completed"


def test_a_table_whose_chair_changes_before_the_clock_starts_keeps_its_place_and_its_full_time():
    night = Night(Stage(format="rotation", rounds=2, round_seconds=60), 9, hold_clock=True)
    night.now += 100_000
    night.withdraw(night.ready[0].entrants[0])
    assert sorted(m.table for m in night.ready) == [1, 2]
    assert night.state.clock_held
    night.now += 200_000
    night.resume()
    assert list(night.state.deadlines.values()) == [night.now + 60_000] * 2


def test_no_round_of_a_knockout_can_be_left_out():
    with refused("no_rounds"):
        Night("single_elimination", 4).do(End(after_round=1))
