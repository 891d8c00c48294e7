import os
import subprocess
import sys
from pathlib import Path

import yaml

from meldhall_service import reviews
from tests.support.cups import Cup
from tests.support.ladders import Ladder
from tests.support.servers import ADMIN_TOKEN

ROOT = Path(__file__).parents[2]
EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "4")


def test_the_committed_document_is_the_one_that_the_code_gives(api):
    committed = yaml.safe_load((ROOT / "openapi.yaml").read_text())
    assert committed == api.get("/openapi.json"), "Run `make openapi`."


def test_schemathesis_passes_with_all_its_checks(api, tmp_path, monkeypatch):
    monkeypatch.setattr(reviews, "BUDGET", 1000)
    # Real ids take it past the 404s, to a live game, a finished one and tournaments.
    live, finished = api.table(), api.table(rules={"hands": 1})
    finished.play_until(lambda view: view["phase"] == "over")
    opened, running = (
        api.tournament([["house:steady"] * 2] * 3, rules={"hands": 1})[0] for _ in "12"
    )
    api.post(f"{running}/start")
    cup = Cup(api, 3, play="cards")
    known = {
        "game": [live.id, finished.id],
        "tournament": [path.rpartition("/")[2] for path in (opened, running, cup.path)],
        "match": ["s1r1m2", "s1r2m1"],
        "dispute": [cup.dispute("s1r1m2").rpartition("/")[2]],
        "entrant": cup.entrants,
        "hand": [1],
        "ladder": [Ladder(api).id],
        "pool": ["people"],
        "player": [live.players["N"].id],
    }
    config = (ROOT / "schemathesis.toml").read_text()
    for name, values in known.items():
        config += f"\n[dictionaries.{name}]\nvalues = {values}\n"
        config += f'[parameters."path.{name}"]\ndictionary = "{name}"\nprobability = 0.8\n'
    (tmp_path / "schemathesis.toml").write_text(config)

    command = [Path(sys.executable).with_name("schemathesis"), "run", ROOT / "openapi.yaml"]
    command += ["--url", api.url, "--checks", "all", "--seed", "1", "--max-examples", EXAMPLES]
    command += ["--request-timeout", "60"]
    command += ["--header", f"Authorization: Bearer {ADMIN_TOKEN}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
