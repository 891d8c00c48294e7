from random import Random

import pytest

from meldhall_engine.audit.verify import verify
from tests.support.api.knockouts import Cup
from tests.support.engine import planted_reneges
from tests.support.servers import eventually, ok, problem

SEMI, OTHER_SEMI, FINAL = "s1r1m1", "s1r1m2", "s1r2m1"
ONE_HAND = {"hands": 1}


def send_ruling(api, dispute, by, type_, **fields):
    body = {"type": type_, "reason": "So ruled."} | fields
    return api.send("POST", f"{dispute}/rulings", by, json=body)


def rule(*arguments, **fields):
    return ok(send_ruling(*arguments, **fields))


def send_appeal(api, dispute, by):
    return api.send("POST", f"{dispute}/appeals", by, json={"grounds": "Look again."})


def send_dispute(table, seat="N", **fields):
    body = {"complaint": "Hold on."} | fields
    return table.api.send("POST", f"{table.path}/disputes", table.players[seat], json=body)


def finish(table):
    return table.play_until(lambda view: view["phase"] == "over")


def rating_of(api, player):
    ratings = {each["players"][0]: each["rating"] for each in api.items("/v1/ratings/players")}
    return ratings.get(player.id, 1500)


def champion(cup):
    (first,) = [s["entrant"] for s in cup.api.items(f"{cup.path}/standings") if s["rank"] == 1]
    return first


def test_a_finished_hand_is_disputed_with_its_audit_and_a_live_one_is_not_shown(api):
    table = api.table(rules={"hands": 2})
    problem(send_dispute(table, hand=1), 409, "hand_not_over")
    table.play_until(lambda view: view["hand_number"] == 2)
    problem(send_dispute(table), 409, "no_result")
    filed = ok(send_dispute(table, hand=1, complaint="Lead me a spade."))
    (record,) = filed["records"]
    assert record["audit"] == api.get(f"{table.path}/hands/1/audit")
    assert (record["audit"]["findings"], record["audit"]["score"]) == ([], table.view()["scores"])
    problem(send_dispute(table, "S", hand=1), 409, "already_disputed")

    def complaint(by):
        return api.get(f"/v1/disputes/{filed['id']}", by)["steps"][0]["text"]

    assert "spade" in complaint("admin")
    assert "spade" not in complaint(table.players["S"])
    finish(table)
    assert "spade" in complaint(table.players["S"])


@pytest.mark.smoke
def test_an_online_ruling_reaches_the_bracket_the_standings_and_the_ratings(api):
    cup = Cup(api, 2, rules=ONE_HAND)
    table = cup.table(SEMI)
    winner = finish(table)["winner"]
    loser, place = ("EW", 1) if winner == "NS" else ("NS", 0)
    wronged = table.players[loser[0]]
    eventually(lambda: cup.match(SEMI)["status"] == "done")

    dispute = cup.dispute(SEMI, loser[0])
    rule(api, dispute, cup.director, "adjust", points={loser: 5000})
    assert (table.view()["winner"], cup.match(SEMI)["winner"]) == (loser, place)
    assert champion(cup) == cup.match(SEMI)["sides"][place][0]
    eventually(lambda: rating_of(api, wronged) > 1500)

    ok(send_appeal(api, dispute, table.players[winner[0]]))
    rule(api, dispute, "admin", "void")
    assert (cup.match(SEMI)["status"], table.view()["phase"]) == ("ready", "auction")
    eventually(lambda: rating_of(api, wronged) == 1500)
    scores = finish(table)["scores"]
    eventually(lambda: cup.match(SEMI)["scores"] == [scores["NS"], scores["EW"]])
    verdict = verify(api.send("GET", f"{table.path}/export").text.splitlines())
    assert (verdict.failure, verdict.scores) == (None, scores)


def test_an_open_dispute_pauses_the_next_game_and_a_forfeit_replaces_it(api):
    cup = Cup(api, 3, rules=ONE_HAND)
    semi = cup.table(OTHER_SEMI)
    winner = finish(semi)["winner"]
    final = cup.table(FINAL)
    turn, seats = final.acting(), cup.seats(OTHER_SEMI)

    dispute = cup.dispute(OTHER_SEMI)
    assert cup.match(FINAL)["held"]
    eventually(lambda: final.view()["to_act"] is None)
    problem(final.send(turn, turn["legal"][0]), 409, "paused")
    rule(api, dispute, cup.director, "stands")
    assert final.acting()["hand"] == turn["hand"]
    ok(final.send(turn, turn["legal"][0]))

    ok(send_appeal(api, dispute, seats["E"]))
    rule(api, dispute, "admin", "forfeit", seat=winner[0])
    eventually(lambda: final.view()["phase"] == "over")
    replacement = cup.table(FINAL)
    assert replacement.id != final.id
    assert seats[winner[0]] not in replacement.players.values()
    assert replacement.acting()["turn"] == 0


def test_a_typed_record_proves_a_renege_and_its_penalty_turns_a_real_card_match(api):
    hands = (planted_reneges.play("standard", Random(seed), slips=1) for seed in range(9999))
    east_bids = (hand for hand in hands if hand.tricks[0][0] == "E")
    hand = next(hand for hand in east_bids if [slip[:2] for slip in hand.planted] == [("N", 1)])
    cup = Cup(api, 3, play="cards", rules=ONE_HAND)
    seats, records = cup.seats(OTHER_SEMI), f"{cup.path}/matches/{OTHER_SEMI}/records"
    cup.enter(OTHER_SEMI, 400, 100)
    dispute = cup.dispute(OTHER_SEMI, "E", hand=1)
    problem(send_ruling(api, dispute, cup.director, "penalty"), 409, "needs_record")

    typed = planted_reneges.written(hand).partition("\n")[2] + "\nScore: NS 400, EW 100"
    problem(api.send("POST", records, api.player(), content=typed), 403, "not_your_game")
    attached = ok(api.send("POST", records, seats["E"], content=typed))
    assert api.get(dispute, seats["N"])["records"] == api.items(records, cup.director) == [attached]
    (found,) = [f for f in attached["audit"]["findings"] if f["kind"] == "renege"]
    assert tuple(found[key] for key in ("seat", "trick", "card", "reason")) == hand.planted[0]

    ruling = rule(api, dispute, cup.director, "penalty")["steps"][-1]["ruling"]
    right, match = attached["audit"]["score"], cup.match(OTHER_SEMI)
    assert (ruling["seat"], ruling["trick"]) == hand.planted[0][:2]
    assert (match["scores"], match["winner"]) == ([right["NS"], right["EW"]], 1)
    assert match["sides"][1] in cup.match(FINAL)["sides"]
    eventually(lambda: rating_of(api, seats["E"]) > 1500 > rating_of(api, seats["N"]))


def test_a_real_card_dispute_holds_only_the_matches_that_depend_on_it(api):
    cup = Cup(api, 4, play="cards")
    cup.enter(SEMI, 1500, 900)
    dispute = cup.dispute(SEMI, "E")
    cup.enter(OTHER_SEMI, 1500, 900)
    assert (cup.match(FINAL)["held"], cup.match(FINAL)["status"]) == (True, "waiting")
    rule(api, dispute, cup.director, "adjust", points={"NS": -100})
    assert cup.match(SEMI)["status"] == "ready", "Nobody has reached the target now."
    cup.enter(SEMI, 1450, 1520)
    cup.enter(FINAL, 1500, 0)
    assert champion(cup) == cup.match(SEMI)["sides"][1][0]


def test_a_dispute_that_nobody_rules_on_lapses_and_lets_the_bracket_go_on(api):
    cup = Cup(api, 3, play="cards", disputes={"rule_seconds": 1})
    cup.enter(OTHER_SEMI, 1500, 900)
    dispute = cup.dispute(OTHER_SEMI, "E")
    eventually(lambda: api.get(dispute, cup.director)["status"] == "lapsed")
    eventually(lambda: not cup.match(FINAL)["held"])
    problem(send_ruling(api, dispute, cup.director, "void"), 409, "not_open")
    assert cup.enter(FINAL, 1500, 0)["status"] == "done"


def test_a_director_who_plays_appoints_a_referee_and_each_side_appeals_once(api):
    cup = Cup(api, 2, director_plays=True, play="cards")
    cup.enter(SEMI, 1500, 900)
    dispute, seats = cup.dispute(SEMI, "E"), cup.seats(SEMI)
    referee, second = api.player("Referee"), api.player("Second", director=True)

    def appoint(player):
        return api.send("PUT", f"{dispute}/referee", cup.director, json={"player": player})

    problem(send_ruling(api, dispute, cup.director, "stands"), 403, "own_game")
    problem(send_ruling(api, dispute, referee, "stands"), 403, "not_the_judge")
    problem(appoint(seats["S"].id), 409, "own_game")
    problem(appoint("house:steady"), 409, "not_a_person")
    ok(appoint(referee.id))
    rule(api, dispute, referee, "forfeit", seat="N")
    assert cup.match(SEMI)["winner"] == 1

    ok(send_appeal(api, dispute, cup.director))
    problem(send_ruling(api, dispute, referee, "stands"), 403, "not_the_judge")
    steps = rule(api, dispute, second, "stands")["steps"]
    assert cup.match(SEMI)["winner"] == 0
    assert [step["by"] for step in steps] == [
        player.id for player in (seats["E"], cup.director, referee, cup.director, second)
    ]
    problem(send_appeal(api, dispute, seats["S"]), 409, "already_appealed")


def test_a_dispute_is_read_by_its_players_and_judges_and_on_appeal_by_any_director(api):
    cup = Cup(api, 4, play="cards")
    dispute, seats = cup.dispute(SEMI), cup.seats(SEMI)
    rival, second = cup.seats(OTHER_SEMI)["N"], api.player("Second", director=True)

    def readers():
        everyone = [seats["W"], cup.director, "admin", second, rival]
        may_read = [by for by in everyone if api.send("GET", dispute, by).is_success]
        assert may_read == [by for by in everyone if api.items("/v1/disputes", by)]
        return may_read

    assert api.send("GET", dispute, None).status_code == 401
    assert readers() == [seats["W"], cup.director, "admin"]
    rule(api, dispute, cup.director, "stands")
    ok(send_appeal(api, dispute, seats["N"]))
    assert readers() == [seats["W"], cup.director, "admin", second]
    assert api.items("/v1/disputes", "admin", status="open") == []


@pytest.mark.parametrize("play", ["online", "cards"])
def test_a_ruling_that_is_sent_again_is_made_once(api, play):
    cup = Cup(api, 2, play=play, rules=ONE_HAND)
    finish(cup.table(SEMI)) if play == "online" else cup.enter(SEMI, 300, 200)
    before = eventually(lambda: cup.match(SEMI)["scores"])
    path, body = f"{cup.dispute(SEMI)}/rulings", {"type": "adjust", "points": {"NS": 3}}
    for _ in range(2):
        key = {"Idempotency-Key": "once"}
        ok(api.send("POST", path, cup.director, key, json=body | {"reason": "Miscounted."}))
    assert cup.match(SEMI)["scores"] == [before[0] + 3, before[1]]
