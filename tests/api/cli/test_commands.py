import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_api.cli.shared.output import print_table
from meldhall_api.cli.shared.saving import save


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_meld_prints_a_table_or_json():
    hand = ["AS", "10s", "K♠", "qs", "JS,", "JD"]
    assert "190" in run("meld", "--trump", "spades", *hand).stdout
    assert " 19 " in run("meld", "--rules", "scale=tens", "--trump", "S", *hand).stdout
    counted = json.loads(run("meld", "--trump", "S", "--json", *hand).stdout)
    assert (counted["total"], [m["name"] for m in counted["melds"]]) == (190, ["run", "pinochle"])


def test_legal_says_why_not():
    question = ["legal", "--rules", "hayward", "--trump", "S", "--trick", "KH 9S", "9H", "AH"]
    assert "You must beat KH" in run(*question).stdout
    answer = json.loads(run(*question, "--json").stdout)
    assert (answer["legal"], answer["illegal"][0]["reason"]) == (["AH"], "must_beat")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("meld --trump S 2S", "'2S' is not a card"),
        ("meld --trump X AS", "'X' is not a suit"),
        ("meld --trump S AS AS AS", "3 of AS"),
        ("meld --trump S --rules double-deck 9S", "the deck has 0"),
        ("meld --trump S --rules bridge AS", "no preset 'bridge'"),
        ("legal --trump S --trick AS,AS AS", "3 of AS"),
        ("legal --trump S --trick AS,AS,KS,KS QS", "this one is over"),
    ],
)
def test_input_that_cannot_be_used_exits_2_with_its_cause(arguments, cause):
    done = run(*arguments.split())
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True)


def test_a_database_that_cannot_be_reached_is_reported_without_its_password(monkeypatch, tmp_path):
    monkeypatch.setenv("MELDHALL_DATABASE_URL", f"postgresql://me:hunter2@/db?host={tmp_path}")
    done = run("migrate")
    assert (done.exit_code, "Cannot connect" in done.stderr) == (2, True)
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("command", main.commands)
def test_every_command_has_help_with_an_example(command):
    assert f"meldhall {command}" in run(command, "--help").stdout


def test_a_checkout_says_that_it_runs_as_plain_python():
    assert run("--version").stdout.endswith(" (plain Python)\n")


def test_the_command_starts_without_the_slow_libraries():
    code = "import sys, meldhall_api.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "click" in loaded
    assert not {"asyncpg", "httpx", "litestar", "numpy", "rich"} & set(loaded)


def test_a_record_cannot_steer_the_terminal():
    record = "Event: game g_1\x1b[8m\nTrump: H\nTrick 1: N AS KS QS JS\n"
    said = CliRunner().invoke(main, ["audit", "-"], input=record, color=True).stdout
    assert said.startswith("-, line 1 (game g_1[8m): part of the hand")


def test_a_name_in_a_table_cannot_steer_the_terminal(capsys):
    print_table(None, ["Bot"], [["Ann\x1b[8m\u202e"]])
    assert capsys.readouterr().out.split()[-1] == "Ann[8m"


def test_a_download_saved_through_a_link_reaches_the_linked_file(tmp_path):
    file, link = tmp_path / "games.jsonl", tmp_path / "latest.jsonl"
    file.write_text("old")
    link.symlink_to(file)
    save([b"ne", b"w"], link)
    assert (file.read_text(), link.is_symlink()) == ("new", True)


def test_audit_gives_the_luck_of_a_whole_deal_and_says_what_a_part_lacks():
    deal = """Deal N: AS AS TS TS KS KS QS QS JS JS AH AH
Deal S: AD AD AC AC TH TH TD TD TC TC 9S 9S
Deal E: KH KH KD KD KC KC JH JH 9H 9H 9D 9D
Deal W: QH QH QD QD QC QC JD JD JC JC 9C 9C"""

    def audit(text, *flags):
        return CliRunner().invoke(main, ["audit", *flags, "-"], input=text).stdout

    luck = json.loads(audit(deal, "--luck", "--json"))["luck"]
    assert luck["NS"] > 500 > 100 > luck["EW"]
    assert f"these cards score: NS {luck['NS']}, EW {luck['EW']}." in audit(deal, "--luck")
    assert "luck" not in json.loads(audit(deal, "--json"))
    assert "takes a whole Deal line" in audit(deal.splitlines()[0], "--luck")
