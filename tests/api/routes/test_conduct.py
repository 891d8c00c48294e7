import asyncio

from meldhall_service.upkeep.rebuild import check, rebuild
from tests.support.api.card_nights import Night
from tests.support.api.knockouts import Cup
from tests.support.servers import eventually, ok, problem, sql

SEMI = "s1r1m1"


def report(api, player):
    return api.get(f"/v1/players/{player.id}/conduct", player)


def counts(api, player):
    return {name: f["count"] for name, f in report(api, player)["faults"].items() if f["count"]}


def until_a_chance_to_renege(table):
    """The view of a seat that holds an illegal card, and that card's move."""

    def illegal(view):
        return sorted(set(view["hand"]) - {move.get("card") for move in view["legal"]})

    view = table.play_until(lambda view: view["trick"] and illegal(view))
    return view, {"type": "play", "card": illegal(view)[0]}


def finish_hand(table):
    hand = table.view()["hand_number"]
    table.play_until(lambda view: view["hand_number"] > hand)


def test_a_renege_counts_only_once_its_hand_is_open_and_one_slip_is_not_flagged(api):
    table = api.table(enforcement="table")
    view, move = until_a_chance_to_renege(table)
    offender = table.players[view["seat"]]
    ok(table.send(view, move))
    assert "reneges" not in counts(api, offender)
    finish_hand(table)
    reneges = report(api, offender)["faults"]["reneges"]
    assert (reneges["count"], reneges["field_rate"], reneges["flagged"]) == (1, 0, False)
    assert (
        0 < reneges["low"] < reneges["rate"] == round(1 / reneges["chances"], 4) <= reneges["high"]
    )
    assert [p for p in table.players.values() if "reneges" in counts(api, p)] == [offender]


def test_an_illegal_card_that_is_refused_counts_once_a_turn(api):
    table = api.table()
    view, move = until_a_chance_to_renege(table)
    for _ in range(3):
        problem(table.send(view, move), 422, "illegal_move")
    assert "illegal_cards" not in counts(api, table.players[view["seat"]])
    finish_hand(table)
    assert counts(api, table.players[view["seat"]])["illegal_cards"] == 1


def test_a_false_call_counts_against_the_caller_alone(api):
    table = api.table(enforcement="table")
    view = table.play_until(lambda view: len(view["trick"]) == 2)
    ok(table.send(view, {"type": "call_renege"}))
    found = {seat: counts(api, player) for seat, player in table.players.items()}
    assert {seat: got for seat, got in found.items() if got} == {view["seat"]: {"false_calls": 1}}


def test_a_lost_connection_is_three_timeouts_and_one_occasion(api, database, stopped_clock):
    table = api.table("N", clock={"move_seconds": 1, "bank_seconds": 3})
    view = table.acting()
    ok(table.send(view, view["legal"][0]))
    stopped_clock.run_until(lambda: table.view()["phase"] == "over")
    timeouts = report(api, table.players["N"])["faults"]["timeouts"]
    assert (timeouts["count"], timeouts["chances"]) == (3, 4)
    assert sql(database, "SELECT occasions FROM conduct WHERE fault = 'timeouts'")[0][0] == 1


def test_games_in_which_a_stranger_was_seated_unasked_do_not_count(api):
    ann, stranger = api.player(), api.player()
    bot = api.post("/v1/players", {"name": "Bot", "kind": "bot"}, ann)["id"]
    seats = {"N": stranger.id, "E": bot, "S": "house:steady", "W": "house:steady"}
    game = {"seats": seats, "clock": {"move_seconds": 1, "bank_seconds": 0}}
    for id_ in [api.post("/v1/games", game, ann)["id"] for _ in range(3)]:
        over = eventually(lambda id_=id_: api.get(f"/v1/games/{id_}"), lambda view: view["ending"])
        assert over["clock"]["timeouts"]["N"] > 0
    assert {fault["chances"] for fault in report(api, stranger)["faults"].values()} == {0}


def test_a_game_that_is_called_off_no_longer_counts(api, database):
    table = api.table()
    view, move = until_a_chance_to_renege(table)
    problem(table.send(view, move), 422, "illegal_move")
    finish_hand(table)
    assert counts(api, table.players[view["seat"]])["illegal_cards"] == 1
    table.play_until(lambda view: view["trump"])
    api.post(f"{table.path}/cancel")
    for player in table.players.values():
        assert {fault["chances"] for fault in report(api, player)["faults"].values()} == {0}
    assert asyncio.run(check(database)) == []


def test_a_player_who_keeps_making_hopeless_bids_is_flagged_and_the_others_are_not(api):
    cup = Cup(api, 2, rules={"preset": "hayward", "hands": 9, "misdeal_nines": 0})
    table, flagged = cup.table(SEMI), []
    for _ in range(5):
        view = table.play_until(lambda view: view["seat"] == "W")
        ok(table.send(view, {"type": "bid", "amount": view["bid_range"]["max"]}))
        view = table.play_until(lambda view: view["phase"] == "play")
        ok(table.send(view, {"type": "go_set"}))
        flagged.append(report(api, table.players["W"])["flagged"])
    assert (flagged[0], flagged[-1]) == (False, True)
    first, *rest = api.items(f"{cup.path}/conduct", cup.director)
    assert (first["player"], first["faults"]["hopeless_bids"]["count"]) == (
        table.players["W"].id,
        5,
    )
    assert [each["flagged"] for each in (first, *rest)] == [True, False, False, False]


def test_rulings_count_once_a_game_and_an_appeal_can_clear_them(api):
    cup = Cup(api, 2, play="cards")
    cup.enter(SEMI, 1600, 900)
    north, disputes = cup.seats(SEMI)["N"], [cup.dispute(SEMI, "E", hand=h) for h in (None, 3)]
    for dispute in disputes:
        ruling = {"type": "adjust", "points": {"NS": -10}, "seat": "N", "reason": "False meld."}
        api.post(f"{dispute}/rulings", ruling, cup.director)
    rulings = report(api, north)["faults"]["rulings"]
    assert (rulings["count"], rulings["chances"], rulings["field_rate"]) == (1, 1, 0)
    for dispute in disputes:
        api.post(f"{dispute}/appeals", {"grounds": "It was right."}, north)
        api.post(f"{dispute}/rulings", {"type": "stands", "reason": "It was."})
    assert counts(api, north) == {}


def test_a_rebuild_charges_no_ruling_to_one_who_turned_out_not_to_have_played(api, database):
    night = Night(api, 2, format="swiss", rounds=2, rated=False)
    (match,) = night.ready()
    night.enter(match, 900, 500)
    listed, played = night.player_in(match, 0), api.player("Substitute")
    filed = night.do("POST", f"matches/{match['id']}/disputes", {"side": "EW", "complaint": "No."})
    ruling = {"type": "stands", "seat": "N", "reason": "False meld."}
    api.post(f"/v1/disputes/{filed['id']}/rulings", ruling, night.director)
    change = {"leaving": listed.id, "joining": played.id, "from_round": 1}
    night.do("POST", f"entrants/{match['sides'][0][0]}/substitute", change)
    eventually(lambda: counts(api, played) == {"rulings": 1})
    assert asyncio.run(rebuild(database)) == []
    assert (counts(api, listed), counts(api, played)) == ({}, {"rulings": 1})


def test_directors_see_conduct_reports_and_players_only_their_own(api):
    cup = Cup(api, 2, play="cards")
    cup.enter(SEMI, 1500, 900)
    north, east = cup.seats(SEMI)["N"], cup.seats(SEMI)["E"]
    other_director = api.player(director=True)
    for by, of_north, of_cup in [
        (None, 401, 401),
        (api.player(), 403, 403),
        (east, 403, 200),
        (north, 200, 200),
        (other_director, 200, 403),
        (cup.director, 200, 200),
    ]:
        paths = (f"/v1/players/{north.id}/conduct", f"{cup.path}/conduct")
        assert [api.send("GET", path, by).status_code for path in paths] == [of_north, of_cup]
    assert [each["player"] for each in api.items(f"{cup.path}/conduct", east)] == [east.id]
    assert len(api.items(f"{cup.path}/conduct", cup.director)) == 4
