"""A forfeit is called one, and so are the final and its winner."""

from tests.support.api.card_nights import Night
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import check_page, visitor
from tests.support.pages.text import home_of, words
from tests.support.servers import Table, eventually, ok

SEMI, OTHER_SEMI, FINAL, THIRD = "s1r1m1", "s1r1m2", "s1r2m1", "s1r2m2"
BOT = "house:steady"


def test_a_game_lost_on_time_says_forfeit_everywhere(api, stopped_clock):
    ann = api.player("Ann")
    clock = {"move_seconds": 1, "bank_seconds": 0}
    path, _ = api.tournament([[ann.id, BOT], [BOT, BOT]], clock=clock)
    api.post(f"{path}/start")
    (game,) = eventually(lambda: api.get(f"{path}/matches/{SEMI}")["games"])
    table = Table(api, game, {"N": ann})
    eventually(lambda: api.send("GET", table.path).is_success)
    view = eventually(lambda: table.view("N"), lambda seen: seen["legal"])
    ok(table.send(view, view["legal"][0]))
    stopped_clock.run_until(lambda: api.get(path)["status"] == "finished")

    match = api.get(f"{path}/matches/{SEMI}")
    assert (table.view()["ending"], match["absent"], match["forfeited"]) == ("abandoned", [], [0])
    home, player, director = path.removeprefix("/v1"), visitor(api, ann), visitor(api, api.admin)
    for reader, page, said in [
        (player, f"{home}/me", "Lost by forfeit"),
        (player, f"{home}/matches/{SEMI}", "Forfeited by Ann"),
        (player, f"{home}/seating", "forfeited"),
        (player, f"{home}/bracket", "forfeit"),
        (player, f"{home}/projector?show=tables", "Forfeit"),
        (player, f"/games/{game}", "The game was forfeited"),
        (player, f"/games/{game}", "You ran out of time too often"),
        (player, "/games", "Forfeit"),
        (director, f"{home}/desk/results", "Forfeit"),
        (director, f"{home}/desk/matches/{SEMI}", "forfeited by Ann"),
        (director, f"{home}/desk/log", "forfeit"),
    ]:
        assert said in words(reader.get(page)), page
    assert "forfeit" in api.send("GET", f"{path}/matches.csv").text


def test_a_player_whose_partner_withdraws_is_not_said_to_have_left(api):
    cup = Cup(api, 2)
    table = cup.table(SEMI)
    table.play_until(lambda view: view["turn"] >= 4)
    presence = f"{cup.path}/entrants/{cup.entrants[0]}/presence"
    ok(api.send("PUT", presence, table.players["S"], json={"presence": "withdrawn"}))
    eventually(lambda: table.view()["ending"])
    page = words(visitor(api, table.players["N"]).get(f"/games/{table.id}"))
    assert "You and Player 1 lost the game through a withdrawal" in page
    assert "ran out of time" not in page


def test_a_tournaments_game_is_listed_before_those_that_a_stranger_started(api):
    cup, stranger = Cup(api, 2), api.player()
    table = cup.table(SEMI)
    seats = {"N": table.players["N"].id, "S": stranger.id, "E": BOT, "W": BOT}
    unasked = api.post("/v1/games", {"seats": seats}, stranger)["id"]
    page = visitor(api, table.players["N"]).get("/games").text
    assert page.index(table.id) < page.index(unasked)


def test_the_final_is_labelled_and_the_projector_names_its_winners(api, browse):
    cup = Cup(api, 4, play="cards", rules={"hands": 4}, stages=[{"third_place": True}])
    home, desk = home_of(cup), visitor(api, cup.director)
    cup.enter(SEMI, 1010, 980)
    cup.enter(OTHER_SEMI, 900, 700)
    screen = browse()
    screen.goto(f"{home}/projector")
    check_page(screen, "projector-final")
    labels = screen.locator("#tables .title").all_inner_texts()
    assert labels == ["Final", "For third place"]
    assert all(label in words(desk.get(f"{home}/desk")) for label in labels)

    api.post(f"{cup.path}/end", by=cup.director)
    assert "hampion" not in words(desk.get(f"{home}/projector"))
    api.post(f"{cup.path}/resume", by=cup.director)
    cup.enter(THIRD, 900, 700)
    cup.enter(FINAL, 640, 910)
    champions = screen.locator(".champion")
    champions.wait_for()
    assert champions.inner_text().split("\n\n") == ["Champions", "Player 2 & Player 3"]
    check_page(screen, "projector-champion")
    cup.dispute(FINAL)
    champions.wait_for(state="detached")


def test_individuals_who_are_level_are_joint_champions(api):
    night = Night(api, 4, rounds=1)
    night.enter(night.ready()[0], 900, 500)
    assert "Joint champions" in words(visitor(api).get(f"{home_of(night)}/projector"))
