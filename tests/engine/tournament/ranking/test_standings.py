import pytest

from meldhall_engine.tournament import Forfeit, Stage
from tests.support.engine.tournaments import Night


def league(results, size=4, **terms):
    """`results` has each meeting's scores, such as {"12": (500, 400)}, in any order."""
    night = Night(Stage(format="round_robin", **terms), size)
    while night.ready:
        match = night.ready[0]
        pair = "".join(match.entrants)
        night.score(match.id, *(results.get(pair) or results[pair[::-1]][::-1]))
    return night


def table(night):
    return [(row.entrant, row.rank, row.decided_by) for row in night.rows.values()]


# 1 and 2 win twice, and 3 and 4 once. In each pair, the one that lost to the other scored more.
TWO_PAIRS = {
    "12": (510, 500),
    "13": (510, 500),
    "14": (300, 900),
    "23": (900, 300),
    "24": (900, 800),
    "34": (510, 500),
}
# Each wins once. 1 scores the most, and 2 has the best difference.
CIRCLE = {"12": (1000, 900), "23": (500, 100), "31": (950, 900)}


def test_by_default_partnerships_level_on_wins_are_parted_by_their_own_meeting():
    assert table(league(TWO_PAIRS)) == [(id_, int(id_), "head_to_head") for id_ in "1234"]


def test_when_head_to_head_goes_round_in_a_circle_the_point_difference_decides():
    assert table(league(CIRCLE, 3)) == [
        ("2", 1, "point_difference"),
        ("1", 2, "point_difference"),
        ("3", 3, "point_difference"),
    ]


def test_tie_breaks_are_tried_in_the_hosts_order():
    night = league(CIRCLE, 3, tie_breaks=("points_for", "point_difference"))
    assert table(night) == [(id_, int(id_), "points_for") for id_ in "123"]


def test_ranking_by_points_ignores_who_won():
    night = league(TWO_PAIRS, rank_by="points")
    assert [(row.entrant, row.points, row.decided_by) for row in night.rows.values()] == [
        ("2", 2300, None),
        ("4", 2200, None),
        ("1", 1320, None),
        ("3", 1310, None),
    ]


def test_wins_can_part_those_level_on_points():
    results = {"12": (400, 500), "13": (600, 700), "23": (500, 100)}
    night = league(results, 3, rank_by="points", tie_breaks=("wins",))
    assert table(night) == [("2", 1, "wins"), ("1", 2, "wins"), ("3", 3, None)]


def test_of_two_with_the_same_record_the_one_who_met_stronger_sides_is_ahead():
    night = Night(Stage(format="swiss", rounds=3, tie_breaks=("opponents_strength",)), 8).finish()
    rows = night.rows
    for id_, row in rows.items():
        met = [e for m in night.played if id_ in m.entrants for e in m.entrants if e != id_]
        assert row.opponents_strength == sum(2 * rows[other].wins for other in met)
    records = [(row.wins, row.opponents_strength) for row in rows.values()]
    assert records == sorted(records, reverse=True)
    assert "opponents_strength" in {row.decided_by for row in rows.values()}


def test_head_to_head_is_passed_over_unless_all_who_are_level_have_met():
    night = Night(Stage(format="swiss", rounds=1), 4)
    night.score("s1r1m1", 600, 500)
    night.score("s1r1m2", 900, 500)
    assert table(night)[:2] == [("2", 1, "point_difference"), ("1", 2, "point_difference")]


def test_those_still_level_share_a_rank_and_the_next_is_skipped():
    night = Night(Stage(format="swiss", rounds=1, rank_by="points", tie_breaks=()), 6)
    for match, scores in zip(night.ready, [(900, 700), (800, 600), (700, 500)], strict=True):
        night.score(match.id, *scores)
    assert list(night.ranks.values()) == [1, 2, 3, 3, 5, 6]


def test_a_drawn_game_is_half_a_win():
    night = league({"12": (500, 500), "13": (600, 500), "23": (400, 500)}, 3, tie_breaks=())
    assert [(r.entrant, r.wins, r.draws, r.losses) for r in night.rows.values()] == [
        ("1", 1, 1, 0),
        ("3", 1, 0, 1),
        ("2", 0, 1, 1),
    ]


@pytest.mark.parametrize(
    ("bye", "wins", "points"),
    [("win", 1, 800), (250, 0, 250), ("round_average", 0, 600), ("own_average", 0, 600)],
)
def test_a_bye_scores_what_the_host_chose_and_no_difference(bye, wins, points):
    night = Night(Stage(format="swiss", rounds=1, bye=bye), 5)
    night.score("s1r1m1", 900, 300)
    night.score("s1r1m2", 700, 500)
    row = night.rows["5"]
    assert (row.byes, row.played, row.wins, row.points, row.difference) == (1, 0, wins, points, 0)


def test_a_sit_out_scores_the_players_own_average_once_they_have_one():
    night = Night(Stage(format="rotation", rounds=3), 5, rules="standard counters=old")
    (resting,) = night.round(1)[-1].entrants
    night.play_round()
    for score in (300, 601):
        match = night.match_of(resting)
        night.score(match.id, *(score if resting in side else 100 for side in match.sides))
    assert night.rows[resting].points == 300 + 601 + 451


def test_a_walkover_is_a_win_with_the_points_of_a_bye_and_a_double_forfeit_is_two_losses():
    night = Night(Stage(format="swiss", rounds=1, bye=250), 4)
    night.do(Forfeit("s1r1m1", ("1",)))
    night.do(Forfeit("s1r1m2", ("2", "4")))
    rows = {id_: (row.wins, row.losses, row.points) for id_, row in night.rows.items()}
    assert rows == {"3": (1, 0, 250)} | dict.fromkeys("124", (0, 1, 0))


def test_before_the_start_everybody_is_level():
    assert Night("swiss", 3, start=False).ranks == dict.fromkeys("123", 1)
