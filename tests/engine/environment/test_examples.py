"""The two programs of docs/simulation.md, briefly."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "docs" / "bots"

pytestmark = pytest.mark.slow


def run(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def match(bot, opponent):
    options = ("--rules", "standard hands=1", "--hands", 2, "--seed", 1, "--json")
    return json.loads(run("-m", "meldhall_api", "match", bot, opponent, *options))


def test_the_search_bot_plays_a_match():
    assert match(EXAMPLES / "search_bot.py", "steady")["hands"] >= 2


def test_training_learns_not_to_overbid_and_its_weights_play_a_match(tmp_path):
    script = shutil.copy(EXAMPLES / "train.py", tmp_path)
    printed = run(script, "--deals", 48, "--test-hands", 40)
    assert int(re.search(r"([+-]\d+) ± \d+ points a hand", printed)[1]) > -150
    assert match(script, "random")["hands"] >= 2
