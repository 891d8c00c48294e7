"""`match` with a report, a file, several cores or several versions; and `report` on its files."""

import json
import os
import signal
import subprocess

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_engine.decisions import read_hands
from tests.support.engine.exports import exported
from tests.support.engine.games import Table
from tests.support.servers import MELDHALL, PATIENCE_SECONDS

STEADY = """import os, random
from meldhall_client import *
from meldhall_engine.bots import steady
def choose(view):
    {}
    return steady.choose(view, None)
"""
ANY_TRUMP = 'if view.phase == "trump": print("hm"); return random.choice(view.legal)'
QUICK = ("--seed", 1, "--report", "--worst", 0)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def figures(*arguments, status=0):
    done = run(*arguments, "--json")
    assert done.exit_code == status, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(line, name="bot.py"):
        (tmp_path / name).write_text(STEADY.format(line))
        return name

    return write


def test_saved_games_give_the_report_that_the_match_gave(bot, tmp_path):
    (played,) = figures("match", bot(ANY_TRUMP), "steady", "--hands", 40, *QUICK, "--save", "g")
    loss = pytest.approx(-played["points_per_hand"])
    assert played["report"]["points_lost"] == {"bidding": 0, "trump": loss, "passing": 0, "play": 0}
    assert played["report"]["points_lost_interval"]["play"] == [0, 0]
    (read,) = figures("report", "g", "--worst", 0)
    assert read["report"] == played["report"]
    assert (read["a"], read["hands"], read["games"]) == ("bot.py", played["hands"], played["games"])
    (other,) = figures("report", "g", "--worst", 0, "--player", "STEADY")
    assert other["points_per_hand"] == loss


def test_a_report_changes_nothing_in_the_match_of_a_bot_that_remembers(bot):
    counts = (
        "choose.n = getattr(choose, 'n', 0) + 1\n    if choose.n % 9 == 0: return view.legal[0]"
    )
    plain = ("match", "steady", bot(counts), "--hands", 30)
    (found,) = figures(*plain, *QUICK)
    assert found.pop("report")["stand_in"] == "bot.py"
    assert [found] == figures(*plain, "--seed", 1)


@pytest.mark.slow
def test_the_worst_decisions_are_printed_and_written_as_a_page(bot, tmp_path):
    options = ("--hands", 4, "--rules", "standard, hands=2", "--seed", 1, "--worst", 1)
    shortest = "min(view.legal, key=lambda move: str(view.hand).count(move.suit))"
    worst = f'if view.phase == "trump": return {shortest}'
    said = run("match", bot(worst), "steady", *options, "--show", "--html", "w.html").stdout
    assert "(bot.py) names" in said
    assert "where expert names" in said
    assert "Trick 12" in said
    assert "where expert names" in (tmp_path / "w.html").read_text("utf-8")


@pytest.mark.slow
def test_two_cores_give_the_figures_and_the_file_that_one_does(bot, tmp_path):
    match = ("match", bot(ANY_TRUMP), "random", "steady", "--hands", 40, *QUICK)
    assert figures(*match, "--save", "two", "--jobs", 2) == figures(*match, "--save", "one")
    assert (tmp_path / "two").read_bytes() == (tmp_path / "one").read_bytes()


def test_several_versions_each_get_the_result_that_they_would_alone(bot):
    options = ("--hands", 24, "--seed", 1, "--rules", "standard, hands=2")
    versions = ("random", "steady", bot("pass"))
    found = figures("match", *versions, "steady", *options, "--save", "g")
    (alone,) = figures("match", "random", "steady", *options)
    assert alone.items() <= found[0].items()
    assert [each["behind_leader"] for each in found] == pytest.approx(
        [-alone["points_per_hand"], 0, 0]
    )
    assert not any(each["best"] for each in found)
    said = run("match", "random", "bot.py", "steady", *options).stdout
    assert said.endswith("bot.py does best against steady.\n")
    assert "among 'random', 'steady' and 'bot.py'" in run("report", "g").stderr


@pytest.mark.parametrize(
    ("crash", "jobs", "said"),
    [
        ("1 / 0", 1, 'bot.py", line 5, in choose'),
        pytest.param("1 / 0", 2, 'bot.py", line 5, in choose', marks=pytest.mark.slow),
        pytest.param("os._exit(3)", 2, "ended its process", marks=pytest.mark.slow),
    ],
)
def test_a_crash_keeps_the_figures_the_report_and_the_games_before_it(
    bot, tmp_path, crash, jobs, said
):
    name = bot(f'if view.game.startswith("g_3_"): {crash}')
    done = run("match", name, "random", *QUICK, "--save", "g", "--jobs", jobs, "--json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["games"], "report" in found) == (1, 4, True)
    assert said in done.stderr
    assert "add --seed 1" in done.stderr
    assert len(list(read_hands((tmp_path / "g").read_text().splitlines()))) == found["hands"]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_figures_the_report_and_the_games_before_it(bot, tmp_path, jobs):
    # A round is handed out only when the one eight before it has been counted.
    stalls = 'if view.game == "g_10_1": print("stuck", flush=True); __import__("signal").pause()'
    options = (*QUICK, "--rules", "standard, hands=1", "--save", "g", "--jobs", jobs, "--json")
    command = [*MELDHALL, "match", bot(stalls), "random", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, start_new_session=True) as process:
        try:
            assert process.stderr.readline() == "stuck\n"
            os.killpg(process.pid, signal.SIGINT)
            printed, errors = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
    found = json.loads(printed)
    assert (process.returncode, errors) == (130, f"Stopped after {found['hands']} hands.\n")
    assert len((tmp_path / "g").read_text().splitlines()) == found["games"] >= 4
    assert sum(found["report"]["points_lost"].values()) == pytest.approx(-found["points_per_hand"])


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--save", "bot.py"), "bot.py exists"),
        (("--save", "no/g"), "Cannot write no/g"),
        (("--html", "bot.py"), "must end in .html"),
        (("--html", "no/w.html"), "Cannot write in the folder no"),
        (("--stand-in", "http"), "cannot be the stand-in"),
        (("--jobs", "many"), "not a valid number or `all`"),
    ],
)
def test_a_bad_option_is_refused_before_any_play(bot, tmp_path, options, said):
    done = run("match", bot("1 / 0"), "steady", *options)
    assert (done.exit_code, said in done.stderr) == (2, True)
    assert (tmp_path / "bot.py").read_text() == STEADY.format("1 / 0")


def test_a_download_is_reported_from_the_side_of_its_bot_though_a_game_is_damaged(tmp_path):
    table = Table("standard, hands=2")
    table.until(lambda game: game.end)
    header = {"download": 1, "ladder": "l_1", "player": "player-E", "games": 2, "next": None}
    header["names"] = {"player-E": "my_bot 1a2b"}
    path = tmp_path / "games.jsonl"
    path.write_text("\n".join([json.dumps(header), *exported(table)[:9], *exported(table)]))
    (found,) = figures("report", path, "--worst", 0, status=2)
    margin = (table.game.scores["EW"] - table.game.scores["NS"]) / 2
    assert (found["a"], found["points_per_hand"]) == ("my_bot 1a2b", margin)
    parts = [*found["report"]["points_lost"].values(), found["report"]["lost_on_the_deal"]]
    assert sum(parts) == pytest.approx(-margin)
    assert figures("report", path, "--worst", 0, "--player", "my_bot", status=2) == [found]
    assert "Nobody here is called 'Zed'" in run("report", path, "--player", "Zed").stderr
