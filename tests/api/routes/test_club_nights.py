from itertools import combinations

import pytest

from tests.support.api.card_nights import Night
from tests.support.servers import eventually, problem, sql
from tests.support.service import check_database

HAND = {"bidder": 0, "bid": 250, "meld": [150, 40], "tricks": [160, 90]}


def rated_games(api, database):
    eventually(lambda: not sql(database, "TABLE outbox"))
    return {row["players"][0]: row["games"] for row in api.items("/v1/ratings/players")}


@pytest.mark.parametrize(
    ("terms", "size", "games"),
    [
        ({"format": "single_elimination", "third_place": True}, 5, 5),
        ({"format": "double_elimination", "reset": False}, 5, 8),
        ({"format": "round_robin"}, 5, 10),
        ({"format": "swiss", "rounds": 3}, 5, 6),
        ({"format": "rotation"}, 5, 5),
        ({"format": "progressive", "rounds": 3, "rules": "auction"}, 7, 6),
    ],
    ids=lambda value: value["format"] if isinstance(value, dict) else "",
)
def test_every_format_runs_to_its_end_and_is_rated(api, database, terms, size, games):
    night = Night(api, size, **terms)
    night.play_out()
    assert (night.overview["status"], night.overview["ending"]) == ("finished", "completed")
    played = [match for match in night.items("matches") if not match["bye"]]
    assert [match["status"] for match in played] == ["done"] * games
    assert {row["entrant"] for row in night.items("standings")} == set(night.entrants)
    seats = 3 if "rules" in terms else 4
    assert sum(rated_games(api, database).values()) == seats * games
    assert all(entry["text"] and "e_" not in entry["text"] for entry in night.items("log"))


@pytest.mark.smoke
def test_a_wrong_score_found_two_rounds_later_changes_only_totals_and_ratings(api, database):
    night = Night(api, 8, format="progressive", rounds=3)
    night.play_out()
    first, *_ = before = night.items("matches")
    (loser, _), points = (
        first["sides"][1],
        {r["entrant"]: r["points"] for r in night.items("standings")},
    )
    rated_games(api, database)
    ratings = api.items("/v1/ratings/players")

    assert night.enter(first, 900, 1510)["winner"] == 1
    assert [m["sides"] for m in night.items("matches")] == [m["sides"] for m in before]
    assert {r["entrant"]: r["points"] for r in night.items("standings")}[loser] == points[
        loser
    ] + 1000
    assert set(rated_games(api, database).values()) == {3}
    assert api.items("/v1/ratings/players") != ratings
    names = {each["id"]: each["name"] for each in night.items("entrants")}
    sides = [" & ".join(map(names.get, side)) for side in first["sides"]]
    (correction,) = (entry for entry in night.items("log") if "corrected" in entry["text"])
    assert (correction["by"], correction["text"]) == (
        "Director",
        f"s1r1m1 was corrected to {sides[0]} 900, {sides[1]} 1510. It was 900 to 510.",
    )


def test_a_correction_that_unseats_a_played_match_says_so_and_unrates_it(api, database):
    night = Night(api, 4, format="single_elimination")
    night.play_out()
    turned = {"scores": [100, 900]}
    refusal = problem(night.send("PUT", "matches/s1r1m1/result", turned), 409, "would_void")
    assert (refusal["voids"], night.overview["status"]) == (["s1r2m1"], "finished")
    night.do("PUT", "matches/s1r1m1/result", turned | {"confirm": True})
    assert night.ready()[0]["sides"][0] == [night.entrants[3]]
    assert set(rated_games(api, database).values()) == {1}


def test_a_table_keeps_its_sheet_and_the_other_side_confirms_it(api):
    night = Night(api, 8)
    match, elsewhere = night.ready()
    path, (we, they) = f"matches/{match['id']}", (night.player_in(match, side) for side in (0, 1))
    stranger = night.player_in(elsewhere, 0)
    problem(night.send("PUT", f"{path}/result", {"hands": [HAND]}, stranger), 403, "not_your_game")
    wrong = {"hands": [HAND | {"tricks": [160, 100]}]}
    refusal = problem(night.send("PUT", f"{path}/result", wrong, we), 422, "impossible_hand")
    assert "add up to 260" in refusal["detail"]

    night.do("PUT", f"{path}/result", {"hands": [HAND]}, we)
    problem(night.send("POST", f"{path}/confirm", by=they), 409, "no_report")
    reported = night.do("PUT", f"{path}/result", {"hands": [HAND] * 4}, we)
    assert (reported["scores"], reported["results"][0]["report"]["scores"]) == (None, [1240, 520])
    problem(night.send("POST", f"{path}/confirm", by=we), 403, "own_report")
    problem(night.send("POST", f"{path}/confirm", {"scores": [1, 2]}, they), 409, "report_changed")
    done = night.do("POST", f"{path}/confirm", by=they)
    assert (done["status"], done["scores"], len(done["results"][0]["hands"])) == (
        "done",
        [1240, 520],
        4,
    )


def test_a_reported_score_can_be_disputed_and_the_ruling_starts_from_it(api):
    night = Night(api, 4, format="swiss")
    match = night.ready()[0]
    path = f"matches/{match['id']}"
    night.do("PUT", f"{path}/result", {"scores": [900, 850]}, night.player_in(match, 0))
    dispute = night.do(
        "POST", f"{path}/disputes", {"complaint": "We had 950."}, night.player_in(match, 1)
    )
    ruling = {"type": "adjust", "points": {"EW": 100}, "reason": "Misadded."}
    api.post(f"/v1/disputes/{dispute['id']}/rulings", ruling, night.director)
    assert [night.do("GET", path)[field] for field in ("scores", "winner")] == [[900, 950], 1]


def test_a_night_of_tally_cards_goes_in_at_once_or_not_at_all(api):
    night = Night(api, 5)
    cards = {entrant: [None] * 5 for entrant in night.entrants}
    for match in night.items("matches"):
        for score, side in zip((700, 400), match["sides"], strict=True):
            for entrant in () if match["bye"] else side:
                cards[entrant][match["round"] - 1] = score + 10 * match["round"]
    last = night.items("matches", round=5)[0]["sides"][0][0]
    misread = cards | {last: [*cards[last][:4], 1]}
    refusal = problem(night.send("PUT", "tally", {"cards": misread}), 422, "bad_tally")
    assert "Round 5: Partners differ" in refusal["detail"]
    assert night.items("matches", status="done", round=1)[0]["bye"]
    assert night.do("PUT", "tally", {"cards": cards})["status"] == "finished"


def test_many_results_go_in_at_once_or_not_at_all(api):
    night = Night(api, 4, format="single_elimination", best_of=3)
    games = [{"match": "s1r1m1", "game": game, "scores": [900, 100]} for game in (1, 2)]
    unknown = {"match": "s1r9m9", "scores": [1, 2]}
    problem(night.send("PUT", "results", {"results": [*games, unknown]}), 404, "unknown_match")
    assert night.do("GET", "matches/s1r1m1")["scores"] is None
    night.do("PUT", "results", {"results": games})
    match = night.do("GET", "matches/s1r1m1")
    assert (match["status"], match["scores"], len(match["results"])) == ("done", [1800, 200], 2)


def test_players_check_themselves_in_and_those_who_do_not_are_left_out_until_they_come(api):
    night = Night(api, 5, start=False, check_in=True, rounds=3)
    people, here = list(night.people.values()), {"presence": "present"}
    for entrant, player in zip(night.entrants[:4], people, strict=False):
        night.do("PUT", f"entrants/{entrant}/presence", here, player)
    late = f"entrants/{night.entrants[4]}/presence"
    problem(night.send("PUT", late, here, people[0]), 403, "not_director")
    night.do("POST", "start")
    assert [e["presence"] for e in night.items("entrants")] == [*["present"] * 4, "no_show"]
    problem(night.send("PUT", late, here, people[4]), 403, "not_director")
    night.do("PUT", late, here)
    night.play_out()
    assert {r["entrant"]: r["played"] for r in night.items("standings")}[night.entrants[4]] == 2


def test_a_substitute_is_rated_for_their_own_games_and_a_refusal_gives_names(api, database):
    night = Night(api, 2, format="round_robin", cycles=2)
    night.enter(night.ready()[0], 900, 100)
    leaving, _, opponent, _ = night.people
    path, spare = f"entrants/{night.entrants[0]}/substitute", api.player("Spare").id
    refusal = problem(
        night.send("POST", path, {"leaving": leaving, "joining": opponent}), 409, "already_entered"
    )
    assert refusal["detail"] == "Player 3 has already entered."
    assert (
        night.do("POST", path, {"leaving": leaving, "joining": spare})["name"] == "Spare & Player 2"
    )
    night.play_out()
    games = rated_games(api, database)
    assert (games[leaving], games[spare], games[opponent]) == (1, 1, 2)


def test_a_director_swaps_forfeits_pauses_undoes_and_ends_early(api):
    night = Night(api, 4, format="swiss", rounds=3)
    one, two, three, four = night.entrants
    night.do("PATCH", f"entrants/{four}", {"table": 7})
    night.do("POST", "swap", {"entrants": [three, four]})
    assert {m["table"]: m["sides"] for m in night.ready()}[7] == [[four], [one]]
    assert night.do("POST", "pause")["paused"]
    night.do("PUT", "matches/s1r1m1/forfeit", {"absent": [one, four]})
    assert night.do("PUT", "matches/s1r1m2/forfeit", {"absent": [two]})["winner"] == 1
    assert (night.ready(), night.do("POST", "resume")["round"]) == ([], 2)
    assert night.do("POST", "undo", {"round": 2})["round"] == 1
    assert night.do("POST", "end")["ending"] == "ended_early"
    assert night.items("standings")[0]["entrant"] == three


def test_groups_feed_a_knockout_that_a_correction_may_not_quietly_change(api):
    stages = [
        {"format": "round_robin", "groups": 2, "advance": 4},
        {"format": "single_elimination"},
    ]
    night = Night(api, 6, stages=stages)
    night.play_out()
    groups = night.items("standings", stage=1)
    assert [row["group"] for row in groups] == [1, 1, 1, 2, 2, 2]
    first = next(m for m in night.items("matches") if not m["bye"])
    correction = night.send("PUT", f"matches/{first['id']}/result", {"scores": [0, 1400]})
    problem(correction, 409, "would_void")
    assert night.items("standings", stage=1) == groups
    assert [row["rank"] for row in night.items("standings")] == [1, 2, 3, 3, 5, 5]
    problem(night.send("GET", "standings?stage=3"), 404, "unknown_stage")


def test_seeding_by_rating_puts_the_last_winners_first(api, database):
    night = Night(api, 2, format="single_elimination")
    night.enter(night.ready()[0], 100, 900)
    rated_games(api, database)
    ids, newcomers = list(night.people), [api.player().id for _ in "12"]
    path, _ = api.tournament([ids[:2], newcomers, ids[2:]], play="cards", seeding="rating")
    api.post(f"{path}/start")
    assert [entrant["seed"] for entrant in api.items(f"{path}/entrants")] == [3, 2, 1]


def test_a_formats_options_go_either_in_stages_or_beside_the_name(api):
    body = {"name": "Cup", "rounds": 3, "stages": [{"format": "swiss"}]}
    problem(api.send("POST", "/v1/tournaments", json=body), 422, "wrong_stages")


def test_house_bots_play_a_rotation_online_and_everybody_partners_everybody(api, database):
    path, entrants = api.tournament([["house:steady"]] * 5, format="rotation", rules={"hands": 1})
    api.post(f"{path}/start")
    eventually(lambda: api.get(path)["status"] == "finished")
    played = [match for match in api.items(f"{path}/matches") if not match["bye"]]
    partners = sorted(tuple(sorted(side)) for match in played for side in match["sides"])
    assert partners == list(combinations(sorted(entrants), 2))
    assert set(check_database(database)) == {match["games"][0] for match in played}
