"""A ruling that is overturned leaves no trace, whatever followed from it."""

import pytest

from meldhall_engine.rulings import Ruling
from meldhall_engine.tournament import ApplyRuling, End, Stage
from tests.support.api.knockouts import Cup
from tests.support.engine.tournaments import Night
from tests.support.servers import eventually, ok, sql

CARDS = {"play": "cards", "rules": {"hands": 4}}
FIRST = "s1r1m1"


def rule(cup, dispute, by, **ruling):
    cup.api.post(f"{dispute}/rulings", {"reason": "So it seems."} | ruling, by)


def overturn(cup, dispute, seats):
    cup.api.post(f"{dispute}/appeals", {"grounds": "Look again."}, seats["N"])
    rule(cup, dispute, "admin", type="stands")


def go_home(cup, entrant):
    path = f"{cup.path}/entrants/{entrant}/presence"
    ok(cup.api.send("PUT", path, cup.director, json={"presence": "withdrawn"}))


def test_a_level_game_does_not_go_to_the_winner_of_a_figure_since_corrected(api):
    cup = Cup(api, 2, **CARDS)
    cup.enter(FIRST, 500, 970)
    dispute = cup.dispute(FIRST, "E")
    rule(cup, dispute, cup.director, type="adjust", points={"EW": 400})
    assert cup.enter(FIRST, 700, 700)["scores"] == [700, 1100]
    overturn(cup, dispute, cup.seats(FIRST))
    assert (cup.match(FIRST)["status"], cup.match(FIRST)["winner"]) == ("ready", None)


def test_winners_who_went_home_get_a_struck_out_game_back(api):
    cup = Cup(api, 4, format="round_robin", **CARDS)
    seats, (winners,) = cup.seats(FIRST), cup.enter(FIRST, 910, 640)["sides"][0]
    go_home(cup, winners)
    dispute = cup.dispute(FIRST, "E")
    rule(cup, dispute, cup.director, type="void")
    assert cup.match(FIRST)["absent"] == [winners]
    overturn(cup, dispute, seats)
    match = cup.match(FIRST)
    assert (match["scores"], match["winner"], match["absent"]) == ([910, 640], 0, [])


def test_a_side_that_went_home_loses_a_half_played_game_that_an_appeal_brings_back(api):
    cup, final = Cup(api, 4, **CARDS), "s1r2m1"
    seats, (leaver,) = cup.seats(FIRST), cup.enter(FIRST, 910, 640)["sides"][0]
    cup.enter("s1r1m2", 800, 700)
    sheet = {"hands": [{"bidder": 0, "bid": 250, "meld": [160, 20], "tricks": [210, 40]}]}
    ok(api.send("PUT", f"{cup.path}/matches/{final}/result", seats["N"], json=sheet))
    dispute = cup.dispute(FIRST, "E")
    rule(cup, dispute, cup.director, type="forfeit", seat="N", confirm=True)
    go_home(cup, leaver)
    api.post(f"{dispute}/appeals", {"grounds": "Look again."}, seats["N"])
    rule(cup, dispute, "admin", type="stands", confirm=True)
    match = cup.match(final)
    assert (match["sides"][0], match["status"]) == ([leaver], "done")
    assert (match["scores"], match["winner"]) == ([370, 60], 1)


def test_a_correction_after_the_end_does_not_turn_a_struck_out_game_into_a_forfeit():
    night = Night([Stage(format="round_robin", advance=2), Stage(format="round_robin")], 4)
    for _ in range(3):
        night.play_round()
    night.withdraw("4")
    night.do(End())
    games = {frozenset(m.entrants): m for m in night.state.matches_in(night.state.stages[0])}
    struck, corrected = games[frozenset("14")], games[frozenset("23")]
    night.do(ApplyRuling(struck.id, struck.legs[0].id, "d_1", 1, Ruling(type="void")))
    scores = (1500, 700) if corrected.entrants[0] == "3" else (700, 1500)
    night.score(corrected.id, *scores, confirm=True)
    assert (len(night.state.stages), night.state.ending) == (1, "ended_early")
    assert (night[struck.id].winner, night[struck.id].absent) == (None, ())
    assert night.rows["1"].wins == 2


def test_a_third_game_that_only_a_ruling_called_for_is_not_forfeited(api):
    cup = Cup(api, 4, format="round_robin", best_of=3, **CARDS)
    cup.enter(FIRST, 910, 640, game=1)
    seats, (winners,) = cup.seats(FIRST), cup.enter(FIRST, 800, 780, game=2)["sides"][0]
    go_home(cup, winners)
    dispute = cup.dispute(FIRST, "E", game=2)
    rule(cup, dispute, cup.director, type="adjust", points={"NS": -100})
    assert cup.match(FIRST)["winner"] == 1
    overturn(cup, dispute, seats)
    match = cup.match(FIRST)
    assert (match["scores"], match["winner"], match["absent"]) == ([1710, 1420], 0, [])


def test_a_substitute_does_not_wipe_a_game_that_a_ruling_left_level(api):
    cup = Cup(api, 2, **CARDS)
    seats, (first,) = cup.seats(FIRST), cup.enter(FIRST, 800, 700)["sides"][0]
    dispute = cup.dispute(FIRST, "E")
    rule(cup, dispute, cup.director, type="adjust", points={"NS": -100})
    change = {"leaving": seats["S"].id, "joining": api.player("Late").id}
    api.post(f"{cup.path}/entrants/{first}/substitute", change, cup.director)
    overturn(cup, dispute, seats)
    assert (cup.match(FIRST)["scores"], cup.match(FIRST)["winner"]) == ([800, 700], 0)


def test_a_reset_that_is_not_needed_is_no_bye_for_the_champions(api):
    cup = Cup(api, 2, format="double_elimination", **CARDS)
    cup.enter(FIRST, 910, 640)
    cup.enter("s1r2m1", 910, 640)
    champions = api.items(f"{cup.path}/standings")[0]
    assert (champions["rank"], champions["wins"], champions["byes"]) == (1, 2, 0)


def test_a_side_can_be_sent_home_from_a_match_whose_first_game_is_in_dispute(api):
    cup = Cup(api, 4, format="round_robin", best_of=3, **CARDS)
    (leavers,) = cup.enter(FIRST, 910, 640, game=1)["sides"][0]
    cup.dispute(FIRST, "E", game=1)
    go_home(cup, leavers)
    match = cup.match(FIRST)
    assert (match["scores"], match["winner"], match["absent"]) == ([910, 640], 1, [leavers])


def test_a_final_that_a_ruling_voided_counts_again_and_the_one_played_instead_does_not(
    api, database
):
    cup = Cup(api, 4, **CARDS)
    seats = cup.seats(FIRST)
    cup.enter(FIRST, 910, 860)
    cup.enter("s1r1m2", 900, 600)
    final = cup.enter("s1r2m1", 1000, 700)
    standings = api.items(f"{cup.path}/standings")
    dispute = cup.dispute(FIRST, "E")
    rule(cup, dispute, cup.director, type="adjust", points={"NS": -100}, confirm=True)
    cup.enter("s1r2m1", 500, 800)
    api.post(f"{dispute}/appeals", {"grounds": "Look again."}, seats["N"])
    rule(cup, dispute, "admin", type="stands", confirm=True)
    assert cup.match("s1r2m1") | {"version": 0} == final | {"version": 0}
    assert api.items(f"{cup.path}/standings") == standings
    assert api.get(cup.path)["ending"] == "completed"
    eventually(lambda: not sql(database, "TABLE outbox"))
    games = {row["players"][0]: row["games"] for row in api.items("/v1/ratings/players")}
    assert (games[seats["N"].id], games[seats["E"].id]) == (2, 1)


def ruled(night, type, match=FIRST, game=0, **more):
    number, ruling = night.state.rulings_seen.get("d", 0) + 1, Ruling(type=type, **more)
    night.do(ApplyRuling(match, night[match].legs[game].id, "d", number, ruling))


def results(night):
    return {m.id: (m.sides, m.points, m.winner) for m in night.state.matches.values()}


def played_out(stage, size):
    return Night(stage, size, rules="standard hands=4").finish()


@pytest.mark.parametrize("played_instead", [None, (1510, 800), (700, 800)])
@pytest.mark.parametrize("ruling", [{"type": "forfeit", "seat": "N"}, {"type": "void"}])
@pytest.mark.parametrize(
    "stage",
    [
        Stage(),
        Stage(format="double_elimination"),
        [Stage(format="swiss", rounds=1, advance=4), Stage()],
    ],
)
def test_every_game_that_a_ruling_voided_comes_back(stage, ruling, played_instead):
    night = played_out(stage, 8)
    before = results(night)
    ruled(night, **ruling)
    assert night.state.status == "running"
    while played_instead and night.ready:
        night.score(night.ready[0].id, *played_instead, final=True)
    ruled(night, "stands")
    assert (results(night), night.state.status) == (before, "finished")
    assert night.replayed() == night.state


def test_a_third_game_that_a_ruling_made_spare_comes_back():
    night = Night(Stage(best_of=3), 2, rules="standard hands=4")
    for side in (0, 1, 1):
        night.win(FIRST, side)
    ruled(night, "forfeit", game=1, seat="E")
    ruled(night, "adjust", game=1, points={"EW": -1000})
    assert (len(night[FIRST].legs), night[FIRST].winner) == (2, 0)
    ruled(night, "stands", game=1)
    assert (night[FIRST].points, night[FIRST].winner) == ((3300, 3800), 1)


def test_a_final_stays_void_if_its_sides_come_to_it_by_other_games():
    night = played_out(Stage(), 8)
    finalists = night["s1r3m1"].sides
    ruled(night, "forfeit", match="s1r1m2", seat="N")
    ruled(night, "adjust", match="s1r1m2", points={"NS": -1000})
    night.play_round()
    assert (night["s1r3m1"].sides, night["s1r3m1"].points) == (finalists, None)


def test_a_second_appeal_brings_back_the_final_that_the_first_voided():
    night = played_out(Stage(), 4)
    ruled(night, "forfeit", seat="N")
    night.score("s1r2m1", 810, 620)
    ruled(night, "stands")
    ruled(night, "forfeit", seat="N")
    assert (night.lineups(2), night["s1r2m1"].points) == (["4 v 2"], (810, 620))


def test_an_appeal_that_leaves_the_new_qualifiers_in_leaves_their_playoff_alone():
    night = played_out([Stage(format="swiss", rounds=1, advance=4), Stage()], 8)
    first_draw = night["s2r1m2"].sides
    ruled(night, "adjust", match="s1r1m4", points={"NS": -710})
    assert (night["s2r1m2"].sides, night["s2r1m2"].points) == (first_draw, None)
    night.score("s2r1m2", 810, 620)
    ruled(night, "adjust", match="s1r1m4", points={"NS": -720})
    assert night["s2r1m2"].points == (810, 620)


def test_a_voided_final_is_not_given_to_other_partnerships_of_the_same_four():
    night = played_out([Stage(format="rotation", rounds=1, advance=4), Stage()], 8)
    finalists = night["s2r1m1"].legs[0].players
    ruled(night, "adjust", points={"EW": -1000})
    ruled(night, "adjust", points={"EW": -10})
    final = night["s2r1m1"]
    paired_anew = tuple(night.state.entrants[entrant].players for (entrant,) in final.sides)
    assert sorted(sum(paired_anew, ())) == sorted(sum(finalists, ()))
    assert set(paired_anew[0]) != set(finalists[0])
    assert (final.points, final.winner) == (None, None)
