"""Leaving never drops a score, escapes a rating, or puts a side above its opponents."""

import pytest

from meldhall_engine.audit.verify import verify
from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.tournament import ConfirmScore, Stage
from tests.support.api.knockouts import Cup
from tests.support.engine.tournaments import Night
from tests.support.pages.desk import CLUB, Desk
from tests.support.servers import eventually, ok, sql
from tests.support.service import check_database

# The first side bids 250 and is set. The second has 40 in meld and 200 in tricks.
SET = WrittenHand(0, 250, (60, 40), (50, 200))


def records(night):
    return {id_: (row.wins, row.losses, row.points) for id_, row in night.rows.items()}


@pytest.mark.parametrize(("format_", "size"), [("single_elimination", 2), ("rotation", 5)])
def test_a_reported_score_stays_when_a_loser_withdraws(format_, size):
    night = Night(format_, size, rules="standard hands=4")
    (winner, *_), (loser, *_) = night["s1r1m1"].sides
    night.report(f"{winner}a", "s1r1m1", 1400, 200)
    night.withdraw(loser)
    assert night["s1r1m1"].legs[0].report.scores == (1400, 200)
    night.do(ConfirmScore("s1r1m1", is_director=True))
    assert (records(night)[winner], records(night)[loser]) == ((1, 0, 1400), (0, 1, 200))


def test_walking_out_on_a_sheet_is_a_rated_loss_at_its_score():
    night = Night(Stage(format="swiss", rounds=1), 2)
    night.report("2a", "s1r1m1", hands=(SET,))
    night.withdraw("1")
    (game,) = night["s1r1m1"].outcomes
    assert (game.scores, game.ending, game.absent) == ((-250, 240), "abandoned", 0)
    assert records(night) == {"2": (1, 0, 240), "1": (0, 1, -250)}


def test_the_director_can_enter_a_score_over_a_sheet_that_was_walked_out_on():
    night = Night(Stage(format="swiss", rounds=1), 2)
    night.report("2a", "s1r1m1", hands=(SET,))
    night.withdraw("1")
    night.score("s1r1m1", 1500, 900)
    assert records(night) == {"1": (1, 0, 1500), "2": (0, 1, 900)}


def test_leaving_a_best_of_three_keeps_its_games_and_calls_no_more():
    night = Night(Stage(format="swiss", rounds=1, best_of=3, rank_by="points"), 2)
    night.report("1a", "s1r1m1", 1500, 900, game=1)
    night.withdraw("1")
    night.do(ConfirmScore("s1r1m1", is_director=True))
    assert [game.scores for game in night["s1r1m1"].outcomes] == [(1500, 900)]
    assert records(night) == {"2": (1, 0, 900), "1": (0, 1, 900)}


def test_a_side_that_stops_moving_while_ahead_does_not_score_above_those_who_stayed():
    night = Night(Stage(format="swiss", rounds=1, rank_by="points"), 4, play="online")
    night.record("s1r1m1", 110, -250, winner=1, ending="abandoned", absent=0)
    night.record("s1r1m2", 110, 60, winner=0)
    # Those who stayed get what a walkover is worth here: the round's winning score.
    assert records(night) == {
        "3": (1, 0, 110),
        "2": (1, 0, 110),
        "4": (0, 1, 60),
        "1": (0, 1, -250),
    }


def test_walking_out_of_a_bad_game_does_not_lift_the_average_for_a_sit_out():
    night = Night(Stage(format="rotation", rounds=3), 5, play="online")
    (rested,) = night.round(1)[-1].entrants
    night.play_round()
    for score, how in ((900, {}), (100, {"ending": "abandoned"})):
        match = night.match_of(rested)
        side = int(rested in match.sides[1])
        scores = (1000, score) if side else (score, 1000)
        night.record(match.id, *scores, winner=1 - side, absent=side if how else None, **how)
    assert night.rows[rested].points == 900 + 100 + 500


@pytest.mark.parametrize("format_", ["rotation", "progressive"])
def test_somebody_sitting_out_takes_a_chair_that_is_left_before_play(format_):
    night = Night(Stage(format=format_, rounds=3), 11)
    night.play_round()
    night.play_round()
    table, other = night.ready
    resting = {match.entrants[0] for match in night.round(3) if match.is_bye}
    leaver, before = table.entrants[0], records(night)
    night.withdraw(leaver)
    taker, *rest = night[table.id].entrants
    assert (taker in resting, rest, night[other.id]) == (True, table.entrants[1:], other)
    assert (night[table.id].status, night[table.id].table) == ("ready", table.table)
    night.finish()
    assert night.rows[leaver].played + night.rows[leaver].byes == 2
    assert records(night)[leaver] == before[leaver]


def test_the_bye_of_a_swiss_takes_the_chair_unless_that_is_a_rematch():
    night = Night(Stage(format="swiss", rounds=2), 3)
    night.withdraw("1")
    assert night.lineups(1) == ["3 v 2", "1 v -"]
    night = Night(Stage(format="swiss", rounds=2), 3)
    night.play_round()
    night.withdraw("3")
    assert (night.lineups(2), night["s1r2m1"].forfeited_by) == (["1 v 3", "2 v -"], ("3",))


def test_by_default_the_desk_gives_an_unscored_chair_away(api):
    desk = Desk(api, CLUB[:7], start=True, format="rotation", rounds="2")
    leaver = desk.match("s1r1m1")["sides"][0][0]
    desk.send(desk.get(f"/entrants/{leaver}"), "/presence")
    match = desk.match("s1r1m1")
    assert (match["status"], match["absent"], leaver in match["sides"][0]) == ("ready", [], False)


def test_withdrawing_from_an_online_game_that_has_begun_is_a_rated_loss(api, database):
    cup = Cup(api, 2, rules={"target": 100_000})
    table = cup.table("s1r1m1")
    scores = table.play_until(lambda view: view["hand_number"] == 2)["scores"]
    path, gone = f"{cup.path}/entrants/{cup.entrants[0]}/presence", {"presence": "withdrawn"}
    ok(api.send("PUT", path, table.players["N"], json=gone))
    match = cup.match("s1r1m1")
    assert (match["winner"], match["results"][0]["forfeited_by"]) == (1, 0)
    assert match["scores"] == [scores["NS"], scores["EW"]]
    eventually(lambda: not sql(database, "TABLE outbox"))
    rows = api.items("/v1/ratings/players")
    assert [row["games"] for row in rows] == [1] * 4
    assert {row["players"][0] for row in rows[2:]} == set(cup.pairs[cup.entrants[0]])
    assert check_database(database)[table.id].end.ending == "abandoned"
    assert verify(api.send("GET", f"{table.path}/export").text.splitlines()).ok


@pytest.mark.parametrize(
    ("played", "given_up", "sit_out"), [([900], [100, 800], 500), ([], [60, -250], -250)]
)
def test_giving_up_two_games_does_not_let_the_better_one_lift_a_sit_out(played, given_up, sit_out):
    scores = [*played, *given_up]
    night = Night(Stage(format="rotation", rounds=1 + len(scores)), 5, play="online")
    (rested,) = night.round(1)[-1].entrants
    night.play_round()
    for score in scores:
        match = night.match_of(rested)
        side = int(rested in match.sides[1])
        how = {"ending": "abandoned", "absent": side} if score in given_up else {}
        night.record(match.id, *((1000, score) if side else (score, 1000)), winner=1 - side, **how)
    assert night.rows[rested].points == sum(scores) + sit_out


def test_a_side_that_stays_for_its_match_wins_it_when_the_opponents_go_home():
    night = Night(Stage(format="swiss", rounds=1, bye=500), 2)
    night.withdraw("1", after_match=True)
    night.withdraw("2")
    assert records(night) == {"1": (1, 0, 500), "2": (0, 1, 0)}


def test_somebody_who_stays_for_their_match_plays_it_when_another_chair_changes_hands():
    night = Night(Stage(format="rotation", rounds=1), 5)
    stayer, *_, leaver = night["s1r1m1"].entrants
    night.withdraw(stayer, after_match=True)
    night.withdraw(leaver)
    assert (night["s1r1m1"].status, night["s1r1m1"].absent) == ("ready", ())
    night.score("s1r1m1", 1500, 900)
    assert records(night)[stayer] == (1, 0, 1500)


def test_a_side_that_stays_for_its_match_does_not_stay_for_one_drawn_in_its_place():
    night = Night(Stage(), 4)
    night.play_round()
    assert night.lineups(2) == ["1 v 2"]
    night.withdraw("1", after_match=True)
    night.score("s1r1m2", 900, 1500, confirm=True)
    assert (night.lineups(2), night["s1r2m1"].absent) == (["1 v 3"], ("1",))
    assert night.ranks["3"] == 1


def test_a_side_that_leaves_after_round_two_first_plays_a_reopened_game_of_round_one():
    night = Night(Stage(format="swiss", rounds=2, best_of=3), 4, rules="standard hands=4")
    night.play_round()
    night.play_round()
    night.withdraw("1", after_round=2)
    night.score("s1r1m1", 600, 900, game=2)
    for match in night.round(2):
        night.win(match.id, 0)
        night.win(match.id, 0)
    assert (night["s1r1m1"].status, night.state.presence["1"]) == ("ready", "expected")
    night.win("s1r1m1", 0)
    assert (night.rows["1"].wins, night.state.presence["1"]) == (2, "withdrawn")


@pytest.mark.parametrize("ruling", [{"type": "void"}, {"type": "adjust", "points": {"NS": -100}}])
@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_side_that_has_gone_home_forfeits_what_a_ruling_leaves_open(api, ruling, is_confirmed):
    cup = Cup(api, 2, play="cards", rules={"hands": 4})
    leaver, reporter = cup.entrants[0], cup.seats("s1r1m1")["N"]
    ok(api.send("PUT", f"{cup.path}/matches/s1r1m1/result", reporter, json={"scores": [800, 700]}))
    if is_confirmed:
        cup.enter("s1r1m1", 800, 700)
    dispute, presence = cup.dispute("s1r1m1", "E"), f"{cup.path}/entrants/{leaver}/presence"
    ok(api.send("PUT", presence, cup.director, json={"presence": "withdrawn"}))
    api.post(f"{dispute}/rulings", ruling | {"reason": "A misdeal."}, cup.director)
    assert (cup.match("s1r1m1")["winner"], cup.match("s1r1m1")["absent"]) == (1, [leaver])

    api.post(f"{dispute}/appeals", {"grounds": "It was not."}, reporter)
    api.post(f"{dispute}/rulings", {"type": "stands", "reason": "No misdeal."})
    assert (cup.match("s1r1m1")["winner"], cup.match("s1r1m1")["scores"]) == (0, [800, 700])
