import json
import shutil
import signal
import subprocess

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_api.cli.bots.keyring import keyring_path
from meldhall_engine.records import read_record
from tests.support.programs.node import EXAMPLES, javascript_bot
from tests.support.servers import MELDHALL, PATIENCE_SECONDS, eventually, ok, served, sql

ONE_HAND = {"preset": "standard", "hands": 1}


@pytest.fixture
def api(database, tmp_path, monkeypatch):
    with served(database, open_signup=True) as api:
        for name in ("HOME", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(name, str(tmp_path))
        monkeypatch.setenv("MELDHALL_URL", api.url)
        monkeypatch.delenv("MELDHALL_TOKEN", raising=False)
        monkeypatch.setattr("meldhall_api.cli.bots.bot_session._SECONDS_BETWEEN_LOOKS", 0.05)
        yield api


@pytest.fixture
def quick(api):
    """A ladder whose games are one hand long."""
    return api.post("/v1/ladders", {"name": "Quick", "mode": "pairs", "rules": ONE_HAND})["id"]


@pytest.fixture
def file(tmp_path):
    return shutil.copy(EXAMPLES / "my_bot.py", tmp_path / "my_bot.py")


def meldhall(*arguments, status=0):
    done = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == status, done.stderr
    return done


def lines(*arguments):
    return [json.loads(line) for line in meldhall(*arguments).stdout.splitlines()]


def run_quickly(file, *options):
    few = ("--ladder", "quick", "--games", 1, "--games-at-once", 1, "--json")
    return lines("bot", "run", file, *few, *options)[-1]


def test_one_command_signs_up_and_gets_a_rating_and_ctrl_c_abandons_no_game(api, file):
    command = [*MELDHALL, "bot", "run", file, "--games-at-once", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            assert process.stdout.readline().startswith("Rating ")
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=PATIENCE_SECONDS)[1]
        finally:
            process.kill()
    assert (process.returncode, str(keyring_path(api.url)) in said) == (0, True)
    assert keyring_path(api.url).stat().st_mode & 0o777 == 0o600
    (entry,) = [each for each in api.items("/v1/ladders/default/table") if each["owner"]]
    assert (entry["status"], entry["open_games"]) == ("left", 0)
    assert entry["low"] < entry["rating"] < entry["high"]
    games = lines("bot", "records", file)
    assert {game["ending"] for game in games} == {"target"}
    assert read_record(games[0]["hands"][0]).trump in "SHDC"


def test_a_changed_file_is_a_new_bot_of_the_same_author(api, quick, file):
    (author,) = lines("signup", "Ann", "--json")
    assert "already" in meldhall("signup", "Ann", status=2).stderr
    first = run_quickly(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    again = run_quickly(file)
    assert (again["player"], again["games"] > first["games"]) == (first["player"], True)

    file.write_text("def choose(view):\n    print('hm')\n    return view.legal[0]\n")
    assert first["name"] in meldhall("bot", "records", file, status=2).stderr
    changed = run_quickly(file)
    assert changed["player"] != first["player"]
    assert api.get(f"/v1/players/{changed['player']}")["owner"] == author["id"]

    games = lines("bot", "records", first["name"])
    assert len(games) == again["games"]
    assert lines("bot", "records", first["player"], "--after", games[0]["cursor"]) == games[1:]


def test_an_authors_token_makes_a_bot_and_a_bots_token_plays_as_it(api, quick, file):
    author, bot = api.player("Ann"), api.player("Robot", kind="bot")
    made = run_quickly(file, "--token", author.token, "--name", "Annie")
    assert made["name"].startswith("Annie ")
    assert api.get(f"/v1/players/{made['player']}")["owner"] == author.id

    seats = {"N": bot.id, "E": "house:steady", "S": "house:steady", "W": "house:steady"}
    game = api.post("/v1/games", {"seats": seats, "rules": ONE_HAND})["id"]
    said = meldhall("bot", "run", file, "--token", bot.token, "--no-ladder", "--games", 1).stdout
    assert said.startswith(f"{game}, sitting N: NS ")


def test_a_new_database_at_the_same_address_gets_a_new_author_and_the_old_is_kept(api, database):
    path, stranger = keyring_path(api.url), {"id": "p_gone", "token": "mh_old"}
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"authors": [stranger]}))
    (author,) = lines("signup", "Ann", "--json")
    assert json.loads(path.read_text())["authors"] == [stranger, author]

    sql(database, "DELETE FROM tokens")
    assert "revoked" in meldhall("signup", "Ann", status=2).stderr
    path.write_text("{")
    assert "is damaged" in meldhall("signup", "Ann", status=2).stderr
    assert path.read_text() == "{"


def test_a_bot_that_raises_is_reported_and_taken_off_the_ladder(api, quick, file):
    file.write_text("def choose(view):\n    return view.legal[99]\n")
    report = meldhall("bot", "run", file, "--ladder", quick, status=1).stderr
    assert "line 2, in choose" in report
    view = json.loads(report.splitlines()[-1])
    entry = api.get(f"/v1/ladders/{quick}/entries/{view['seats'][view['seat']]}")
    assert entry["status"] == "left"


def test_a_stranger_cannot_take_a_bot_off_the_ladder_with_rules_that_it_fails_on(api, quick, file):
    file.write_text("def choose(view):\n    return view.legal[0 if view.ladder else 99]\n")
    bot, stranger = api.player("Robot", kind="bot"), api.player()
    seats = {"N": bot.id, "E": stranger.id, "S": "house:steady", "W": stranger.id}
    unasked = api.post("/v1/games", {"seats": seats, "rules": "hayward", "dealer": "W"}, stranger)
    few = ("--ladder", quick, "--games", 1, "--games-at-once", 1)
    done = meldhall("bot", "run", file, "--token", bot.token, *few)
    assert (unasked["id"] in done.stderr, "Rating" in done.stdout) == (True, True)


def test_mistakes_are_explained(api, file, new_database):
    def refusal(*options):
        return meldhall("bot", "run", file, *options, status=2).stderr

    assert "Open ladder (default)" in refusal("--ladder", "other")
    assert "does not know the token" in refusal("--token", "mh_wrong")
    assert "not a player" in refusal("--token", api.admin.token)
    assert "takes an address" in refusal("--server", "localhost:8000")
    with served(new_database()) as closed:
        assert "--open-signup" in refusal("--server", closed.url)


def test_the_javascript_bot_gets_a_rating(api, quick):
    bot = api.player("Script", kind="bot")
    entry = f"/v1/ladders/{quick}/entries/{bot.id}"
    ok(api.send("PUT", entry, bot, json={"games_at_once": 2}))
    with javascript_bot(api.url, bot.token) as process:
        game = process.stdout.readline().split()[0]
        assert eventually(lambda: api.get(entry), lambda found: found["games"])["rating"]
    assert api.get(f"/v1/games/{game}")["ending"] == "hands"
