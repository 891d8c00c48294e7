import shlex

import pytest

from meldhall_api.cli.shared import import_options
from tests.support.api.card_nights import Night
from tests.support.spreadsheets import workbook
from tests.support.terminal import Terminal


@pytest.fixture
def sh(api, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Terminal(api.url, tmp_path)


def options_for(label, refusal):
    """What the refusal says to add to the command for this answer."""
    line = next(each for each in refusal.splitlines() if each.startswith(f"  {label}"))
    return line[line.index(" --") :]


def test_a_refusal_gives_the_options_that_answer_it(api, sh, tmp_path):
    night = Night(api)
    api.player("Margaret O'Hara")
    tonight = [["Name", "Paid"], ["Peg O'Hara", "y"], ["Hal Brandt", "n"], ["Cy Dunn", "y"]]
    (tmp_path / "r.xlsx").write_bytes(workbook(**{"Jan 5": [["Name"], ["Di"]], "Jan 12": tonight}))
    command = "tournament import r.xlsx"
    command += options_for("Jan 12", sh.refusal(command)) + " --only Paid=y"
    command += options_for("Margaret", sh.refusal(command))
    assert shlex.split(command)[-1] == "Peg O'Hara=Margaret O'Hara"
    printed = sh(command)
    assert "Not read: 'Jan 5'" in printed
    assert "Skipped row 3 ('Hal Brandt, n')" in printed
    assert [each["name"] for each in night.items("entrants")] == ["Margaret O'Hara", "Cy Dunn"]


def test_at_a_terminal_the_questions_are_asked(sh, tmp_path, monkeypatch):
    monkeypatch.setattr(import_options, "_is_interactive", lambda: True)
    (tmp_path / "past.csv").write_text(
        "Date,Winners,Losers,Place\n1.5.24,Bill Ray & Al Ek,Cy Ng & Di Yu,Elks\n"
        "1.6.24,William Ray & Al Ek,Cy Ng & Di Yu,Elks\n"
    )
    printed = sh("ratings import past.csv", "2\n1\n")
    assert "From 2024-01-05 to 2024-01-06: 2 games added." in printed
    assert "Column D ('Place'): not read" in printed
    assert [each["games"] for each in sh.json("ratings players")] == [2] * 4


def test_a_tally_asks_about_a_slip_and_keeps_a_newer_score(api, sh, tmp_path):
    night = Night(api, 2, format="round_robin")
    (tmp_path / "t.csv").write_text("Player,Hand 1\nPlayer 1,4100\nPlayer 3,640\n")
    command = "tournament tally t.csv --column 'Hand 1=round 1'"
    assert "4100" in sh.refusal(command)
    version = sh.json(f"{command} --preview")["version"]
    night.enter(night.ready()[0], 910, 640)
    assert "changed" in sh.refusal(f"{command} --sure --version {version}")
    sh(f"{command} --sure")
    assert sorted(night.items("matches")[0]["scores"]) == [640, 4100]
