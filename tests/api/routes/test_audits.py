import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import msgspec
import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_engine.audit.hand import audit
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record
from meldhall_engine.rules import Rules
from meldhall_service.audits import hand_records, reviews
from tests.support.api.knockouts import Cup
from tests.support.engine.hand_records import CLEAN, RENEGE, edited
from tests.support.servers import eventually, ok, problem

BAD = edited(RENEGE, ("Trump", "Trmup"))


def as_json(text):
    return json.loads(msgspec.json.encode(audit(read_record(text))))


def post(api, content):
    return api.send("POST", "/v1/audits", None, {"Content-Type": "text/plain"}, content=content)


@pytest.mark.smoke
def test_anyone_may_post_a_record_and_gets_its_audit_or_its_bad_line(api):
    assert ok(post(api, RENEGE)) == ok(post(api, RENEGE.encode("utf-16"))) == as_json(RENEGE)
    assert ok(post(api, RENEGE.replace("\n", "\u2028"))) == as_json(RENEGE)
    assert problem(post(api, BAD), 422, "bad_record")["detail"].startswith("Line 4: ")
    problem(post(api, f"{RENEGE}---\n{CLEAN}"), 422, "bad_record")
    problem(post(api, b"%PDF-1.7"), 400, "not_text")


def test_a_record_sent_as_json_or_as_a_form_is_told_how_to_be_sent(api):
    for reply in (
        api.send("POST", "/v1/audits", None, json={"record": RENEGE}),
        api.send("POST", "/v1/audits", None, files={"file": RENEGE.encode()}),
    ):
        assert "--data-binary" in problem(reply, 400, "not_text")["detail"]


def test_a_hand_played_here_has_a_record_and_an_audit_once_it_is_over(api):
    table = api.table(enforcement="table")
    view = table.play_until(lambda v: v["trick"] and len(v["legal"]) < len(set(v["hand"])))
    plays = [{"type": "play", "card": card} for card in view["hand"]]
    slip = next(play for play in plays if play not in view["legal"])
    ok(table.send(view, slip))
    for page in ("audit", "record"):
        problem(api.send("GET", f"{table.path}/hands/1/{page}"), 409, "hand_not_over")
        problem(api.send("GET", f"{table.path}/hands/2/{page}"), 404, "unknown_hand")

    scores = table.play_until(lambda view: view["last_hand"])["scores"]
    checked = api.get(f"{table.path}/hands/1/audit")
    assert [(f["seat"], f["card"]) for f in checked["findings"]] == [(view["seat"], slip["card"])]
    assert checked["score"] == scores
    assert ok(post(api, api.send("GET", f"{table.path}/hands/1/record", None).text)) == checked


def test_the_rule_book_lists_every_preset_and_has_a_sentence_for_every_option(api):
    book = api.get("/v1/rules")
    assert {p["name"]: msgspec.convert(p["rules"], Rules) for p in book["presets"]} == PRESETS
    assert {o["name"] for o in book["options"]} == set(Rules.__struct_fields__) - {"preset"}
    assert all(each["description"].endswith(".") for each in book["presets"] + book["options"])


def test_house_bots_play_every_kind_of_game_and_their_hands_audit_clean(api):
    options = [{"counters": "old"}, {"counters": "fives"}, {"scale": "tens"}, {"table_talk": True}]
    games = []
    for choice in [*({"preset": preset} for preset in PRESETS), *options]:
        seats = dict.fromkeys("NES" if "auction" in choice.values() else "NESW", "house:steady")
        body = {"rules": choice | {"hands": 2}, "seats": seats | {"E": "house:random"}}
        games.append(f"/v1/games/{api.post('/v1/games', body)['id']}")
    for path in games:
        view = eventually(lambda path=path: api.get(path), lambda view: view["phase"] == "over")
        hands = range(1, view["last_hand"]["hand"] + 1)
        audits = [api.get(f"{path}/hands/{hand}/audit") for hand in hands]
        first, second = (checked["score"] for checked in audits if checked["score"])
        assert {side: first[side] + second[side] for side in first} == view["scores"]
        assert not any(checked["findings"] for checked in audits)


def run(*arguments, text=None):
    return CliRunner().invoke(main, ["audit", *map(str, arguments)], input=text)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (CLEAN, 0, "Nothing is wrong."),
        ("Trump: S\nN: KH 9D", 0, "The record is too short to score."),
        (RENEGE, 1, "Renege: South played 9H to trick 6"),
        ("Contract: N 250\nTrump: S\nW: KH 9D", 0, "Question on line 3"),
        ("Contract: N 250\nTrump: S\nKH 9D", 2, "Who led this trick?"),
        (f"East kept JH\n{CLEAN}", 2, "Write Holds E: JH"),
        (BAD, 2, "Line 4: 'Trmup' is not a header."),
        (b"PK\x03\x04", 2, "Save it as a .txt file."),
    ],
    ids=["clean", "short", "renege", "order", "leader", "title", "bad line", "document"],
)
def test_the_command_exits_0_when_clean_1_on_a_finding_and_2_on_bad_input(text, status, words):
    done = run("-", text=text)
    assert done.exit_code == status
    assert words in (done.stderr if status == 2 and not done.stdout else done.stdout)


def test_json_is_a_line_a_hand_and_a_bad_hand_hides_no_other(tmp_path):
    (night := tmp_path / "night.txt").write_text(f"{RENEGE}---\n{BAD}---\n{CLEAN}", "utf-16")
    done = run("--json", night, "-", text=RENEGE)
    printed = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.exit_code, printed) == (2, [as_json(text) for text in (RENEGE, CLEAN, RENEGE)])
    assert "night.txt: Line 24: " in done.stderr


def test_the_rules_flag_is_for_records_that_name_none():
    done = run("--json", "--rules", "hayward", "-", text=f"Trump: S\nN: AS\n---\n{CLEAN}")
    printed = [json.loads(line)["rules"] for line in done.stdout.splitlines()]
    assert printed == ["hayward", "standard"]


def test_a_record_may_differ_from_its_match_only_in_rules_that_touch_no_hand(api):
    path = f"{Cup(api, 2, play='cards', rules={'hands': 4}).path}/matches/s1r1m1/records"
    trick = "Trump: S\nN: AH KH QH 9H\n"
    assert api.send("POST", path, content=f"Rules: standard\n{trick}").status_code == 201
    reply = api.send("POST", path, content=f"Rules: standard, counters=old\n{trick}")
    assert "differ in counters" in problem(reply, 422, "bad_record")["detail"]


def test_a_match_keeps_a_record_with_its_doubts_and_without_its_names(api):
    path = f"{Cup(api, 2, play='cards', rules={'hands': 4}).path}/matches/s1r1m1/records"
    typed = "Ann's table\nWest: Ann\nContract: N 250\nTrump: S\nAnn: AD ?C JD QD\n"
    ok(api.send("POST", path, content=typed))
    (kept,) = ok(api.send("GET", path))["items"]
    assert kept["text"].endswith("Unnumbered: all\nTricks:\n1. W: AD ?C JD QD\n")
    assert (kept["audit"]["findings"], len(kept["audit"]["questions"])) == ([], 1)
    assert "Ann" not in json.dumps(kept)
    for bad, why in (("East kept JH", "Holds E: JH"), ("Pass: " + "?? " * 3000, "too long")):
        reply = api.send("POST", path, content=f"{bad}\nTrump: S\nN: AH")
        assert why in problem(reply, 422, "bad_record")["detail"]


def test_the_server_goes_on_answering_while_it_reads_a_record(api, monkeypatch):
    begun, answered = Event(), Event()

    def slowly(*arguments):
        begun.set()
        assert answered.wait(60)
        return read_record(*arguments)

    monkeypatch.setattr(hand_records, "read_record", slowly)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(post, api, RENEGE)
        assert begun.wait(60)
        api.get("/v1/rules")
        answered.set()
        assert ok(reply.result()) == as_json(RENEGE)


# North-South need every point that the renege brings.
CLOSE = edited(RENEGE, ("S 250", "S 350"))


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(reviews, "BUDGET", 30_000)


def test_the_solver_reviews_a_hand_only_on_request(api, small_budget):
    assert "review" not in ok(post(api, CLOSE))
    headers = {"Content-Type": "text/plain"}
    solved = ok(api.send("POST", "/v1/audits?solve=true", None, headers, content=CLOSE))
    (effect,) = solved.pop("review")["reneges"]
    assert (effect["gained"], effect["turned_contract"], effect["exact"]) == (10, True, True)
    assert solved == as_json(CLOSE)
    problem(
        api.send("POST", "/v1/audits?solve=true", None, headers, content=BAD), 422, "bad_record"
    )


def test_expert_plays_a_hand_on_the_server_and_the_solver_reviews_it(api, small_budget):
    seats = dict.fromkeys("NES", "house:steady") | {"W": "house:expert"}
    game = api.post("/v1/games", {"rules": {"preset": "standard", "hands": 1}, "seats": seats})
    path = f"/v1/games/{game['id']}"
    eventually(lambda: api.get(path)["phase"] == "over")
    review = api.get(f"{path}/hands/1/audit?solve=true")["review"]
    assert (len(review["plays"]), review["reneges"]) == (48, [])
    assert "were not weighed" in review["unsolved"]
