import json
from random import Random

import pytest
from click.testing import CliRunner

from benchmarks.screening.searchers import OneTrickCheat, RuleOfThumb
from benchmarks.screening.table import play_hand
from meldhall_api.cli import main
from meldhall_engine.presets import PRESETS
from meldhall_engine.screen import decision_weights
from tests.support.engine.hand_records import CLEAN
from tests.support.engine.screen import record_of

RULES = PRESETS["standard"]


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(decision_weights, "OTHER_DEALS", 3)


def records(count, players=""):
    rng, pairs = Random(1), (RuleOfThumb(RULES), OneTrickCheat(RULES, "all"))
    return "---\n".join(record_of(play_hand(RULES, *pairs, rng), players) for _ in range(count))


def screen(text, *options):
    return CliRunner().invoke(main, ["screen", *options, "-"], input=text)


@pytest.mark.slow
def test_a_pair_who_see_every_card_are_flagged_with_their_decisions():
    done = screen(records(40, "N Ann, E Bob, S Cy, W Di"), "--decisions")
    assert done.exit_code == 1
    assert "Ann and Cy: no flag, over 40 hands" in done.output
    assert "Bob and Di: FLAGGED, over 40 hands" in done.output
    assert done.output.count("What it could not see") == 5
    assert "standard errors beyond them" in done.output


def test_a_repeated_hand_counts_once_and_one_without_its_deal_is_named():
    done = screen("---\n".join([records(1), CLEAN, records(1)]), "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["side"], each["flagged"], each["hands"]) for each in lines] == [
        ("NS", False, 1),
        ("EW", False, 1),
    ]
    assert done.exit_code == 2
    assert "Add a line Deal N:" in done.stderr


def test_a_report_with_no_flag_says_that_it_clears_nobody():
    done = screen(records(1))
    assert done.exit_code == 0
    assert done.output.splitlines()[-1].startswith("The lack of a flag clears nobody.")


def test_files_and_a_server_are_not_mixed():
    assert "Give files, or one of" in screen("", "--ladder", "default").stderr
