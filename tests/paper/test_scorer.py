"""The scorer that checks the server is itself checked against sums done by hand."""

import subprocess
import sys

from tests.paper.scorer import stage_table
from tests.paper.season_scorer import season_table, write_up
from tests.paper.sheets import Adjustment, Match, Night, Ruling, Stage

ROTATION = {
    "format": "rotation",
    "best_of": 1,
    "rank_by": "points",
    "bye": "own_average",
    "tie_breaks": [],
}


def five_players(*rounds):
    """Each round is as `AB CD E`: the two sides, and who sits out; then its score, if any."""
    night, stage = Night({name: (name,) for name in "ABCDE"}), Stage(1, ROTATION)
    stage.groups, stage.seated = dict.fromkeys("ABCDE"), len(rounds)
    night.stages.append(stage)
    for number, (seating, figure) in enumerate(rounds, 1):
        ours, theirs, out = map(tuple, seating.split())
        table = Match(f"table {number}", number, (ours, theirs), False, ROTATION, due=True)
        bye = Match(f"bye {number}", number, (out, ()), True, ROTATION, due=True)
        stage.matches |= {table.id: table, bye.id: bye}
        if figure:
            night.game(table, 1).write(figure)
    return night, stage


def points(night, stage):
    return [row.points for row in stage_table(night, stage).values()]


def test_a_sit_out_scores_its_own_average_once_its_round_is_played():
    night, stage = five_players(("AB CD E", (900, 600)), ("EA BC D", (500, 810)), ("DE AB C", None))
    assert points(night, stage) == [900 + 500, 900 + 810, 600 + 810, 600 + 600, 500 + 500]
    assert [row.rank for row in stage_table(night, stage).values()] == [3, 1, 2, 4, 5]


def test_a_ruling_is_added_to_whatever_figure_is_written_and_goes_when_overturned():
    night, stage = five_players(("AB CD E", (1010, 980)))
    (game,) = stage.matches["table 1"].games
    game.rule("the dispute", Ruling("adjust", (-100, 0)))
    game.write((1010, 990))
    assert points(night, stage) == [910, 910, 990, 990, 950]
    game.rule("the dispute", Ruling("stands"))
    assert points(night, stage) == [1010, 1010, 990, 990, 1000]


def test_a_penalty_is_one_players_alone_and_is_in_no_average():
    night, stage = five_players(("AB CD E", (900, 600)))
    night.adjustments.append(Adjustment("a line", "A", ("A",), 1, -400))
    assert points(night, stage) == [500, 900, 600, 600, 750]


def test_a_consolation_has_its_own_ranks_below_the_championships():
    night, stage = five_players(("A B E", (400, 300)))
    table = Match("table 2", 1, (("C",), ("D",)), False, ROTATION, due=True)
    stage.matches[table.id], stage.flights = table, {"A": 1, "B": 1, "C": 2, "D": 2, "E": 2}
    night.game(table, 1).write((700, 900))
    rows = [(row.points, row.rank, row.flight_rank) for row in stage_table(night, stage).values()]
    assert rows == [(400, 1, 1), (300, 2, 2), (700, 5, 3), (900, 3, 1), (800, 4, 2)]


def test_a_season_gives_a_substitute_their_own_games_and_a_merged_player_both_records():
    night, _ = five_players(("AB CD E", (900, 600)), ("EA BC D", (500, 810)))
    night.substitute("A", "A", "Z", from_round=2)
    night.ended = True
    page = write_up(night, {"B": 1, "C": 2, "A": 3, "D": 4, "E": 5})

    def score(player, same_person=None, **terms):
        return season_table([page, page], terms, "players", same_person)[frozenset(player)]

    assert score("A", rank_by="points") == (5, 2 * 900, 2)
    assert score("Z", rank_by="average") == (6, 500, 2)
    assert score("A", {"Z": "A"}, rank_by="points", best=1) == (3, 900 + 500, 2)
    assert score("A", rank_by="place_points", minimum=3) == (None, 2 * 3, 2)


def test_the_scorer_imports_none_of_the_code_that_it_checks():
    program = "import sys, tests.paper.season_scorer, tests.paper.seating; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "tests.paper.sheets" in imported
    assert [name for name in imported if name.startswith("meldhall")] == []
