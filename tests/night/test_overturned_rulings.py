"""A ruling that is overturned leaves no trace, whatever followed from it."""

from tests.support.cups import Cup
from tests.support.servers import ok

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
