import json
import os

from click.testing import CliRunner

from meldhall_api.cli import main
from tests.support.api.ladders import Ladder
from tests.support.servers import ADMIN_TOKEN, serve_process


def run(api, *arguments, status=0):
    env = {"MELDHALL_URL": api.url, "MELDHALL_TOKEN": ADMIN_TOKEN, "COLUMNS": "100"}
    done = CliRunner().invoke(main, ["ladder", *arguments], env=env)
    assert done.exit_code == status, done.output
    return done.output


def test_a_command_reads_a_number_as_a_page_does(api):
    made = json.loads(run(api, "create", "Slow", "--bank-seconds", "1,200", "--json"))
    run(api, "create", "Slower", "--bank-seconds", "1_500")
    assert api.get(f"/v1/ladders/{made['id']}")["clock"]["bank_seconds"] == 1200
    for typed, says in [("1.200", "not a valid integer"), ("\u22125", "-5 is not in the range")]:
        assert says in run(api, "create", "Odd", "--bank-seconds", typed, status=2)


def test_a_host_runs_ladders_by_name(api):
    assert "meldhall ladder create" in run(api, "table", status=2)
    options = ["--rules", "hayward, hands=1", "--move-seconds", "20", "--json"]
    ladder = Ladder(api, json.loads(run(api, "create", "Quick", *options))["id"])
    made = api.get(ladder.path)
    assert (made["rules"]["preset"], made["rules"]["hands"]) == ("hayward", 1)
    assert made["clock"] == {"move_seconds": 20, "bank_seconds": 30}

    bot = ladder.bot("[bold]Mine 8c652620")
    assert "no game" in run(api, "head-to-head", "[bold]Mine")
    ladder.play(ladder.deal(bot)[0]["id"], bot)
    (line,) = (line for line in run(api, "table").splitlines() if "[bold]Mine" in line)
    assert str(round(ladder.entry(bot)["rating"])) in line
    assert "Steady (house)" in run(api, "head-to-head", "[bold]Mine")

    assert "`pairs`" in run(api, "create", "Lab", "--trusted", status=2)
    run(api, "create", "Lab", "--mode", "pairs", "--trusted")
    assert "pairs, trusted" in run(api, "list")
    assert "--ladder" in run(api, "pause", status=2)
    assert "Did you mean 'Quick'" in run(api, "pause", "--ladder", "Quik", status=2)
    assert run(api, "close", "quick") == "Quick is closed.\n"
    assert run(api, "pause") == "Lab is paused.\n"
    assert run(api, "resume") == "Lab is running.\n"


def test_the_environment_can_open_sign_up(database, tmp_path):
    env = os.environ | {"MELDHALL_DATABASE_URL": database, "MELDHALL_OPEN_SIGNUP": "1"}
    with serve_process(tmp_path, env=env) as (_, api):
        assert api.post("/v1/signup", {"name": "Ada"}, None)["token"]
        assert api.get("/v1/ladders/default")["mode"] == "individual"
