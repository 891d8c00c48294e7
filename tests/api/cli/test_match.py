import json
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_client import Client
from tests.support.programs.node import EXAMPLES, javascript_bot
from tests.support.servers import MELDHALL, PATIENCE_SECONDS, Api, ok, problem

FIRST = "def choose(view):\n    return view.legal[0]\n"


def match(*arguments):
    return CliRunner().invoke(main, ["match", *map(str, arguments)], catch_exceptions=False)


def figures(*arguments):
    done = match(*arguments, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def write(path, source):
    path.parent.mkdir(exist_ok=True)
    path.write_text(source)
    return path


def shown_view(report):
    return json.loads(report.splitlines()[-1])


def test_whole_games_are_played_until_the_hands_are_reached_and_a_seed_repeats_them():
    first = figures("random", "house:steady", "--hands", 40)
    assert first == figures("random", "house:steady", "--hands", 40, "--seed", first["seed"])
    found = figures("random", "steady", "--hands", 60, "--seed", 1)
    low, high = found["points_per_hand_interval"]
    assert low < found["points_per_hand"] < high < 0
    assert (found["win_rate"], found["stronger"], found["games"] % 2) == (0, "b", 0)
    assert 60 <= found["hands"] < 80


def test_a_sequential_match_stops_when_the_answer_is_known():
    said = match("steady", "random", "--sequential", "--hands", 5000, "--seed", 1).stdout
    assert int(re.search(r"([\d,]+) hands", said)[1]) < 200
    assert said.endswith("steady is stronger.\n")


@pytest.mark.parametrize("rules", ["standard", "hayward", "classic", "auction", "double-deck"])
def test_the_example_bot_plays_every_preset(rules):
    assert figures(EXAMPLES / "my_bot.py", "steady", "--hands", 20, "--rules", rules)["games"] >= 2


def test_a_bot_may_print_use_chance_give_json_and_scribble_on_its_view(tmp_path):
    source = """import msgspec, random
def anything(view):
    print("thinking")
    view.scores.clear()
    return msgspec.to_builtins(random.choice(view.legal))
"""
    arguments = (write(tmp_path / "bot.py", source), "random", "--hands", 4, "--seed", 5)
    assert figures(*arguments) == figures(*arguments)


def test_two_versions_each_import_their_own_neighbours(tmp_path):
    source = "def choose(view):\n    import tactics\n    return tactics.pick(view)\n"
    steady = "from meldhall_engine.bots.steady import choose\npick = lambda v: choose(v, None)\n"
    write(tmp_path / "new/tactics.py", steady)
    write(tmp_path / "old/tactics.py", "pick = lambda view: view.legal[0]\n")
    new, old = (write(tmp_path / version / "bot.py", source) for version in ("new", "old"))
    assert figures(new, old, "--hands", 60, "--seed", 1)["stronger"] == "a"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1 / 0", r"line 5, in choose\n.*raised ZeroDivisionError"),
        ("exit(0)", "raised SystemExit"),
        ("None", "returned None, which is not a move"),
        ("Play('ZZ')", "which is not a move"),
        ("Bid(300)", r'illegal move {"type":"bid","amount":300}\. It is your turn to play a card'),
    ],
)
def test_a_bot_that_goes_wrong_is_reported_with_the_view(tmp_path, line, said):
    source = f"""from meldhall_client import *
def choose(view):
    if view.phase != "play":
        return view.legal[0]
    return {line}
"""
    done = match("steady", write(tmp_path / "bot.py", source), "--seed", 9)
    assert (done.exit_code, done.stdout) == (1, "")
    assert re.search(said, done.stderr, re.S)
    assert "bot.py.\nTo play the same deals again, add --seed 9." in done.stderr
    view = shown_view(done.stderr)
    assert (view["phase"], view["seat"] in "EW", len(view["hand"])) == ("play", True, 12)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (None, "Cannot read"),
        ("def choose(:", "SyntaxError"),
        ("import no_such_thing", "No module named 'no_such_thing'"),
        ("def one(view): ...\ndef two(view): ...", "needs a plain function `choose(view)`"),
        ("async " + FIRST, "needs a plain function"),
    ],
)
def test_a_file_that_is_no_bot_is_refused(tmp_path, source, said):
    done = match(write(tmp_path / "bot.py", source) if source else tmp_path / "bot.py", "steady")
    assert (done.exit_code, said in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["stedy", "bot.js", "http:99999", "http://127.0.0.1:8000"])
def test_an_unknown_bot_is_refused_with_the_choices(name):
    done = match(name, "steady")
    assert (done.exit_code, "a .py file, or http:PORT" in done.stderr) == (2, True)


@contextmanager
def http_match(*arguments):
    command = [*MELDHALL, "match", *arguments, "--seed", "1", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            api = Api(re.search(r"http://\S+", process.stderr.readline())[0])
            with api.http:
                yield process, api
        finally:
            process.kill()


def send(api, view, move, **params):
    body = {"turn": view["turn"], "move": move}
    return api.send("POST", f"/v1/games/{view['game']}/moves", json=body, params=params)


@pytest.mark.slow
def test_a_bot_that_waits_on_its_moves_gets_the_result_that_its_file_would(tmp_path):
    with http_match("http", "steady", "--hands", "1") as (process, api):
        for _ in range(2):
            (view,) = api.get("/v1/turns", wait=60)["items"]
            first, answered = view, ok(send(api, view, view["legal"][0]))
            assert (answered["seat"], answered["legal"]) == (first["seat"], [])
            problem(send(api, first, first["legal"][1]), 409, "wrong_turn")
            problem(api.send("GET", "/v1/me"), 404, "unknown_route")
            while view["phase"] != "over":
                view = ok(send(api, view, view["legal"][0], wait=60))
        found = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
    expected = figures(write(tmp_path / "bot.py", FIRST), "steady", "--hands", 1, "--seed", 1)
    assert found == expected | {"a": "http"}


@pytest.mark.slow
def test_the_python_client_plays_a_three_handed_match_over_http(tmp_path):
    options = ("--hands", "1", "--rules", "auction, hands=1", "--report", "--worst", "0")
    with http_match("http", "steady", *options) as (process, api), Client(api.url) as client:
        games = client.play(lambda view: view.legal[0], until=lambda: process.poll() is not None)
        ended = [view.game for view in games]
        found = json.loads(process.stdout.read())
    assert ended[:5] == [f"g_1_{table}" for table in range(1, 6)]
    expected = figures(write(tmp_path / "bot.py", FIRST), "steady", *options, "--seed", 1)
    assert found == expected | {"a": "http"}


@pytest.mark.slow
def test_the_javascript_bot_plays_a_match_unchanged():
    with (
        http_match("steady", "http", "--hands", "1") as (process, api),
        javascript_bot(api.url, "any") as bot,
    ):
        found = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
        ends = [bot.stdout.readline().split()[:2] for _ in range(2)]
    assert (process.returncode, found["games"]) == (0, 2)
    assert ends == [["g_1_1", "E"], ["g_1_1", "W"]]


@pytest.mark.parametrize(
    ("move", "status", "said"),
    [({"type": "bid", "amount": 1}, 422, "illegal move"), ({"type": "x"}, 400, "cannot be read")],
)
@pytest.mark.slow
def test_a_bad_move_over_http_is_refused_and_reported_with_the_view(move, status, said):
    with http_match("http", "steady") as (process, api):
        (view,) = api.get("/v1/turns", wait=60)["items"]
        assert send(api, view, move).status_code == status
        report = process.communicate(timeout=PATIENCE_SECONDS)[1]
    assert (process.returncode, said in report, shown_view(report)) == (1, True, view)


@pytest.mark.slow
def test_ctrl_c_ends_a_match_whose_bot_never_moves():
    with http_match("http", "steady") as (process, api):
        api.get("/v1/turns", wait=60)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE_SECONDS) == ("", "Stopped after 0 hands.\n")
    assert process.returncode == 130
