"""Merging two records of one person, judged against a server that had the true history."""

import asyncio
from random import Random

import pytest

from meldhall_service.accounts.merges import Merges
from meldhall_service.ratings.rows import as_merged
from meldhall_service.upkeep import rebuild
from tests.support.backups import backup_of, check_exports, contents, restore_into
from tests.support.engine.simulated_results import as_csv, season
from tests.support.pages.browsers import visitor
from tests.support.servers import eventually, ok, problem, served, sql
from tests.support.service import check_database

HEADER = "Date,Winners,Losers,Winners' score,Losers' score\n"
OTHERS = ["Ann Baker", "Cy Dorn", "Di Egan", "Flo Gray", "Hal Ives"]
RATING_TABLES = ["results", "priors", "ratings"]


def send_results(api, sheet, pool="people", **params):
    path = f"/v1/ratings/pools/{pool}/results"
    return api.send("POST", path, content=sheet, params={"new": "*"} | params)


def ids(api):
    return {each["name"]: each["id"] for each in api.items("/v1/players")}


def merge(api, player, into, by="admin"):
    return api.send("POST", f"/v1/players/{player}/merge", by, json={"into": into})


def undo(api, player):
    return ok(api.send("DELETE", f"/v1/players/{player}/merge"))


def settle(database):
    busy = "SELECT true FROM outbox UNION ALL SELECT true FROM unrated"
    eventually(lambda: not sql(database, busy))


def ratings(api):
    rows = api.items("/v1/ratings/players") + api.items("/v1/ratings/partnerships")
    return {
        (row["pool"], *sorted(row["names"])): (row["rating"], row["deviation"], row["games"])
        for row in rows
    }


def one_game(api, pairs, *scores, **terms):
    """A finished tournament of one game with real cards."""
    path, _ = api.tournament(pairs, play="cards", seeding="manual", **terms)
    api.post(f"{path}/start")
    if scores:
        ok(api.send("PUT", f"{path}/matches/s1r1m1/result", json={"scores": scores}))
    return path


@pytest.mark.smoke
def test_a_merge_gives_the_elo_rating_that_is_worked_out_by_hand(api):
    api.post("/v1/ratings/pools", {"name": "elo", "model": "elo", "k": 32})
    rows = [
        "2024-01-05,Bill Vance & Ann Baker,Cy Dorn & Di Egan,1500,900\n",
        "2024-01-12,William Vance & Flo Gray,Hal Ives & Jo King,1500,900\n",
    ]
    ok(send_results(api, HEADER + "".join(rows), "elo"))
    assert ratings(api)["elo", "William Vance"] == (1516, None, 1)
    ok(merge(api, ids(api)["Bill Vance"], ids(api)["William Vance"]))
    # He starts the second game on 1516, so his side has 1508 against 1500. Its chance is
    # 1 / (1 + 10 ** (-8 / 400)) = 0.51151, and the win is worth 32 * 0.48849 = 15.63.
    after = ratings(api)
    assert after["elo", "William Vance"] == (1531.63, None, 2)
    assert after["elo", "Flo Gray"] == (1515.63, None, 1)
    assert after["elo", "Jo King"] == (1484.37, None, 1)
    assert not any("Bill Vance" in key for key in after)


class Time:
    """The same on every server, since a rating's doubt grows with time."""

    now = 1_800_000_000_000

    def __call__(self):
        return self.now


class History:
    """A club's imports and nights, in which one man may go by two names."""

    def __init__(self, api, database, time, other_name):
        self.api, self.database, self.time, rng = api, database, time, Random(1)
        self.id = {name: api.player(name).id for name in {*OTHERS, "William Vance", other_name}}
        api.post("/v1/ratings/pools", {"name": "fridays"})
        self.sheets = {}
        for seed, pool in enumerate(("people", "fridays")):
            lines = as_csv(season(40, [*OTHERS, "Vance"], seed)).splitlines()
            spelt = (rng.choice(("William Vance", other_name)) for _ in lines)
            self.sheets[pool] = "\n".join(map(str.replace, lines, ["Vance"] * 41, spelt))
            ok(send_results(api, self.sheets[pool], pool))
        self.nights = [
            self.night([name, "Ann Baker"], ["Cy Dorn", "Di Egan"])
            for name in (other_name, "William Vance", other_name)
        ]
        settle(database)

    def night(self, *sides):
        self.time.now += 60_000
        return one_game(self.api, [[self.id[name] for name in side] for side in sides], 1500, 700)

    def change_the_past(self):
        """A correction, a ruling and a corrected import, each of a game under the other name."""
        api, (first, _, third) = self.api, self.nights
        ok(api.send("PUT", f"{first}/matches/s1r1m1/result", json={"scores": [400, 1500]}))
        filing = {"complaint": "They reneged.", "side": "EW"}
        dispute = api.post(f"{third}/matches/s1r1m1/disputes", filing)["id"]
        ruling = {"type": "adjust", "points": {"EW": 500}, "reason": "They did."}
        api.post(f"/v1/disputes/{dispute}/rulings", ruling)
        corrected = self.sheets["fridays"].replace(",1500,", ",1600,")
        assert ok(send_results(api, corrected, "fridays", action="correct"))["corrected"] == 40
        settle(self.database)
        return ratings(api)


def test_a_merge_gives_the_ratings_of_the_true_history_and_its_undoing_the_false(new_database):
    def ratings_if_called(other_name):
        with served(database := new_database(), time := Time()) as api:
            history = History(api, database, time, other_name)
            return ratings(api), history.change_the_past()

    true, true_later = ratings_if_called("William Vance")
    _, apart_later = ratings_if_called("Bill Vance")
    with served(database := new_database(), time := Time()) as api:
        history = History(api, database, time, "Bill Vance")
        bill, william = history.id["Bill Vance"], history.id["William Vance"]
        before, log = contents(database, RATING_TABLES), contents(database, ["events"])
        assert ratings(api) != true

        ok(merge(api, bill, william))
        assert ratings(api) == true
        assert contents(database, ["events"]) == log
        undo(api, bill)
        assert contents(database, RATING_TABLES) == before

        ok(merge(api, bill, william))
        again = ok(send_results(api, history.sheets["people"], new=[]))
        assert (again["added"], again["unchanged"], again["new_players"]) == (0, 40, [])
        assert history.change_the_past() == true_later != true
        check_database(database)
        assert asyncio.run(rebuild.check(database)) == []
        restore_into(copy := new_database("template0"), backup_of(database))

    assert asyncio.run(rebuild.check(copy)) == []
    with served(copy, time) as api:
        assert ratings(api) == true_later
        undo(api, bill)
        assert ratings(api) == apart_later


def test_a_game_imported_during_a_mistaken_merge_goes_back_to_the_name_in_its_row(api):
    bill, william = api.player("Bill Vance").id, api.player("William Vance").id
    ok(merge(api, bill, william))
    rows = [
        f"2024-01-0{day},{name} & Ann Baker,Cy Dorn & Di Egan,1500,900\n"
        for day, name in enumerate(("Bill Vance", "bill vance", "William Vance"), 1)
    ]
    ok(send_results(api, HEADER + "".join(rows)))
    assert ratings(api)["people", "William Vance"][2] == 3
    undo(api, bill)
    assert [ratings(api)["people", f"{name} Vance"][2] for name in ("Bill", "William")] == [2, 1]
    assert ok(send_results(api, HEADER + "".join(rows)))["unchanged"] == 3


def test_a_chain_of_merges_is_undone_in_any_order(api):
    a, b, c = (api.player(name).id for name in ("Billy Vance", "Bill Vance", "William Vance"))
    for id_, tag in ((a, "a"), (b, "b"), (c, "c")):
        ok(api.send("PATCH", f"/v1/players/{id_}", json={"tags": [tag]}))
    ok(merge(api, a, b))
    assert ok(merge(api, b, c))["tags"] == ["a", "b", "c"]
    assert ok(merge(api, b, c))["id"] == api.get(f"/v1/players/{a}")["merged_into"] == c
    assert api.get(f"/v1/players/{a}")["name"] == "William Vance"
    assert [each["id"] for each in api.items("/v1/members", api.admin, find="billy")] == [c]
    problem(merge(api, c, a), 409, "same_player")
    problem(merge(api, a, api.player("Ann").id), 409, "already_merged")

    ok(api.send("PATCH", f"/v1/players/{c}", json={"tags": ["a", "c", "new"]}))
    back = undo(api, b)
    assert (back["name"], back["tags"], back["merged"][0]["id"]) == ("Bill Vance", ["a"], a)
    assert api.get(f"/v1/players/{c}", api.admin)["tags"] == ["c", "new"]
    problem(api.send("DELETE", f"/v1/players/{b}/merge"), 409, "not_merged")


def test_what_cannot_be_one_person_is_refused_with_its_cause(api):
    a, b, c, d, e, f, g, h = people = [api.player(f"Player {n}").id for n in range(8)]
    night = one_game(api, [people[n : n + 2] for n in range(0, 8, 2)], rated=False, name="Friday")
    assert "both entered in Friday" in problem(merge(api, a, c), 409, "both_playing")["detail"]
    for match in ("s1r1m1", "s1r1m2"):
        ok(api.send("PUT", f"{night}/matches/{match}/result", json={"scores": [1500, 900]}))
    api.post(f"{night}/end", {})
    for other, where in ((b, "in one game"), (g, "in one game"), (c, "at different tables")):
        assert f"{where} in round 1" in problem(merge(api, a, other), 409, "two_people")["detail"]
    # What one record did holds for all of its person's.
    ok(merge(api, a, spare := api.player("Spare").id))
    problem(merge(api, h, spare), 409, "two_people")

    north, east = (each.id for each in api.table("NE").players.values())
    assert "online game" in problem(merge(api, north, east), 409, "two_people")["detail"]
    ok(send_results(api, HEADER + "2024-01-05,Ann & Bob,Cy & Di,1500,900\n"))
    refusal = problem(merge(api, ids(api)["Ann"], ids(api)["Di"]), 409, "two_people")
    assert "2024-01-05" in refusal["detail"]

    problem(merge(api, api.player("Dora", director=True).id, d), 409, "keeps_office")
    problem(merge(api, api.player("Bot", kind="bot").id, d), 409, "not_a_member")
    api.post(f"/v1/players/{e}/erase")
    problem(merge(api, f, e), 409, "erased")
    problem(merge(api, f, "p_nobody"), 404, "unknown_player")


def test_a_merge_hands_nobody_the_others_seat_tokens_or_office(api):
    table = api.table("N")
    bill, dora = table.players["N"], api.player("Dora", director=True)
    table.acting()
    ok(merge(api, bill.id, dora.id, dora))

    own, theirs = table.view("N"), api.get(table.path, dora)
    assert own["seat"] == "N"
    assert theirs == table.view()
    assert [game["id"] for game in api.items("/v1/games", player=dora.id)] == [table.id]
    move = {"turn": own["turn"], "move": own["legal"][0]}
    assert api.send("POST", f"{table.path}/moves", dora, json=move).status_code == 403
    for one, other in ((bill, dora), (dora, bill)):
        problem(api.send("POST", f"/v1/players/{other.id}/tokens", one), 403, "not_yours")
        link = api.send("POST", "/v1/sign-in-links", one, json={"player": other.id})
        problem(link, 403, "not_yours")
    problem(api.send("GET", "/v1/members", bill), 403, "not_director")
    assert visitor(api, bill).get("/members").status_code == 403

    seats = {"N": bill.id, "E": dora.id, "S": "house:steady", "W": "house:steady"}
    problem(api.send("POST", "/v1/games", json={"seats": seats}), 422, "one_person")
    api.post(f"/v1/players/{bill.id}/erase", by=bill)
    assert api.get("/v1/me", dora)["name"] == "Dora"


def test_an_online_game_that_ends_after_the_merge_counts_for_the_person(api, database):
    table = api.table("N", rules={"hands": 1}, rated=True)
    bill, william = table.players["N"].id, api.player("William Vance").id
    ok(merge(api, bill, william))
    table.play_until(lambda view: view["phase"] == "over")
    settle(database)
    for id_ in (bill, william):
        (change,) = api.items(f"/v1/ratings/players/{id_}/history")
        assert change["sides"][0][0] == william
    check_exports(api)


def test_a_conduct_report_counts_the_games_of_both_records(api):
    bill, william, *others = (api.player(f"Player {n}").id for n in range(5))
    for id_ in (bill, william):
        one_game(api, [[id_, others[0]], others[1:]], 1500, 900)
    ok(merge(api, bill, william))
    report = api.get(f"/v1/players/{william}/conduct", api.admin)
    assert report["faults"]["rulings"]["chances"] == 2


def test_a_record_merged_during_its_night_is_entered_once_and_seeded_as_the_person(api):
    ok(send_results(api, HEADER + "2024-01-05,William Vance & Ann Baker,Cy & Di,1500,0\n"))
    william, bill = ids(api)["William Vance"], api.player("Bill Vance").id
    ed, flo, gil, hal = (api.player(name).id for name in ("Ed Xu", "Flo Yu", "Gil Zu", "Hal Wu"))
    path, entrants = api.tournament([[ed, flo], [bill, gil]], play="cards", seeding="rating")
    ok(merge(api, bill, william))

    twice = api.send("POST", f"{path}/entrants", json={"players": [william, hal]})
    assert "William Vance" in problem(twice, 409, "already_entered")["detail"]
    for name in ("William Vance", "Bill Vance"):
        sheet = f"Player 1,Player 2\n{name},Gil Zu\n"
        (row,) = ok(api.send("POST", f"{path}/roster", content=sheet))["rows"]
        assert (row["entrant"], row["already_entered"]) == (entrants[1], True)
    api.post(f"{path}/start")
    seeds = {each["name"]: each["seed"] for each in api.items(f"{path}/entrants")}
    assert seeds == {"William Vance & Gil Zu": 1, "Ed Xu & Flo Yu": 2}


def test_a_game_that_comes_to_seat_both_records_is_not_rated_while_they_are_merged():
    (game,) = season(1, ["bill", "william", "cy", "di"])
    assert as_merged(game, Merges({"bill": "william"})).void
    assert not as_merged(game, Merges({"bill": "ed"})).void


def test_nobody_rules_on_a_game_that_their_other_record_played(api):
    dora = api.player("Dora", director=True)
    dot, *others = (api.player(name) for name in ("Dot", "Ed", "Flo", "Gil"))
    pairs = [[dot.id, others[0].id], [others[1].id, others[2].id]]
    night = one_game(api, pairs, 1500, 900, by=dora)
    dispute = api.post(f"{night}/matches/s1r1m1/disputes", {"complaint": "No."}, others[1])["id"]
    ok(merge(api, dot.id, dora.id))
    ruling = {"type": "stands", "reason": "I say so."}
    problem(api.send("POST", f"/v1/disputes/{dispute}/rulings", dora, json=ruling), 403, "own_game")
    api.post(f"/v1/disputes/{dispute}/rulings", ruling)


@pytest.mark.parametrize("erased", ["Bill Vance", "William Vance"])
def test_erasing_a_member_leaves_nothing_of_any_record(api, database, erased):
    known = {name: api.player(name).id for name in ("Bill Vance", "William Vance")}
    for name, id_ in known.items():
        change = {"name": f"{name} Jr", "tags": ["vance"], "notes": "Vance Road"}
        ok(api.send("PATCH", f"/v1/players/{id_}", json=change))
    ok(merge(api, *known.values()))
    api.post(f"/v1/players/{known[erased]}/erase")
    assert "vance" not in str(contents(database, ["players", "merges"])).lower()
    assert api.items("/v1/members", api.admin) == []
