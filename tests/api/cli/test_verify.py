import json
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from tests.support.engine.exports import HOST_KEY, exported, receipt
from tests.support.engine.games import Table

LAYOUTS = {
    "windows": lambda lines: "\r\n".join(lines).encode("utf-8-sig"),
    "powershell": lambda lines: "\r\n".join(lines).encode("utf-16"),
    "run together": lambda lines: "".join(lines).encode(),
    "jq": lambda lines: "\n".join(json.dumps(json.loads(n), indent=2) for n in lines).encode(),
    "jq -sS": lambda lines: json.dumps(
        [*map(json.loads, lines)], indent=1, sort_keys=True
    ).encode(),
}


def save(name, lines):
    Path(name).write_text("\n".join(lines))


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table, other = Table("hands=1"), Table("hands=1", seed=1)
    save("live", exported(table))
    for each in (table, other):
        each.until(lambda game: game.end)
    lines = exported(table)
    save("game", lines)
    save("gap", lines[:12] + lines[13:])
    save("torn", [*lines[:12], lines[12][:40], *lines[13:]])
    save("rewritten", exported(other))
    save("kept", [msgspec.json.encode(receipt(table, n)).decode() for n in (9, 30)])
    save("trailer", lines[-1:])
    save("empty", [])


def verify(arguments):
    return CliRunner().invoke(main, f"verify {arguments}")


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        ("game", 0, "80 events, 1 hand; NS 140, EW 270; EW won."),
        ("live", 0, "checked by hash only"),
        ("game --receipt kept --receipt trailer", 0, "agrees with your receipts (3)"),
        ("gap", 1, "FAILED at event 12"),
        ("torn", 1, "FAILED at event 12"),
        ("rewritten --receipt kept", 1, "FAILED at event 9"),
        (f"game --key {'ab' * 32}", 1, "not signed with the key"),
        ("kept", 2, "export's header"),
        ("empty", 2, "it is empty"),
        ("missing", 2, "does not exist"),
        ("game --key abc", 2, "64 hex digits"),
        ("game --key ''", 2, "64 hex digits"),
        ("game --receipt gap", 2, "Entry 1 of gap is not a receipt"),
        ("game --receipt empty", 2, "empty is empty"),
    ],
)
def test_verify_exits_0_if_sound_1_if_not_and_2_if_it_cannot_tell(arguments, status, says):
    done = verify(arguments)
    assert done.exit_code == status
    assert says in (done.stderr if status == 2 else done.stdout)


def test_verify_says_when_it_has_only_the_exports_word_for_the_key():
    assert "the export's own" in verify("game").stdout
    assert "the export's own" not in verify(f"game --key {HOST_KEY.public_key}").stdout


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_an_export_and_its_receipts_verify_however_they_were_saved(layout):
    clean = verify("game --receipt kept")
    for path in (Path("game"), Path("kept")):
        path.write_bytes(layout(path.read_text().splitlines()))
    done = verify("game --receipt kept")
    assert (done.exit_code, done.stdout) == (0, clean.stdout)
