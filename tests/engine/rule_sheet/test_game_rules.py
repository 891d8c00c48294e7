from contextlib import suppress
from typing import get_args, get_type_hints

import pytest

from meldhall_engine.meld import count_meld
from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.refusals import Invalid
from meldhall_engine.rule_sheet.game_rules import chapters, meld_lines
from meldhall_engine.rules import Rules
from meldhall_engine.rules.house_rules import HOUSE_RULES
from meldhall_engine.text.notation import parse_rules

# A rule is tried on the standard rules, with each of its answers or with one of these numbers.
NUMBERS = (0, 2, 5, 20, 150, 900)
# For the rules that need another rule set or other values: the set, and the changes to it.
CHANGES = {
    "players": ("auction", [4]),
    "deck": ("double-deck", ["single"]),
    "misdeal_nines": ("standard", [5, 6]),
    "big_bids_above": ("standard", [100, 300, 400]),
    "big_bid_step": ("double-deck", [10]),
    "meld": ("standard", ["doubled"]),
    "save_minimum": ("double-deck", [15]),
}


def sheet(text):
    rules = parse_rules(text)
    return f"{chapters(rules)} {meld_lines(rules)}"


def other_values(rule):
    for value in rule.answers or NUMBERS:
        with suppress(Invalid):
            if choose_rules(**{rule.name: value}) != Rules():
                yield value


@pytest.mark.parametrize("option", HOUSE_RULES)
def test_a_rule_has_limits_or_a_label_for_each_of_its_values(option):
    rule, kind = HOUSE_RULES[option], get_type_hints(Rules)[option]
    values = () if rule.limits else (True, False) if kind is bool else get_args(kind)
    assert set(rule.answers or ()) == set(values)
    assert (rule.limits is not None) == (int in (kind, *get_args(kind)))


@pytest.mark.parametrize("option", [name for name in Rules.__struct_fields__ if name != "preset"])
def test_every_option_changes_the_sheet(option):
    preset, values = CHANGES.get(option) or ("standard", list(other_values(HOUSE_RULES[option])))
    assert values
    sheets = {sheet(preset), *(sheet(f"{preset}, {option}={value}") for value in values)}
    assert len(sheets) == len(values) + 1


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("auction", ["widow", "15 cards"], ["artner", " side", "passed"]),
        ("double-deck", ["80 cards", "making 50", "above that a multiple of 5"], ["nine", "Dix"]),
        ("standard, hands=4", ["A game is 4 hands."], ["1,500", "deals,"]),
        ("standard, scale=tens, target=1005", ["from 25 to 200", "reach 101"], ["250"]),
        ("standard, counters=fives", ["10 for each ace or ten; 5 for each king or queen."], []),
        ("standard, dix=0", ["Run"], ["Dix"]),
        ("hayward", ["bunch", "scores nothing"], ["must take the bid", "loses the amount"]),
    ],
)
def test_it_says_what_is_in_force_and_nothing_else(rules, said, unsaid):
    assert [each for each in said + unsaid if each in sheet(rules)] == said


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_each_example_melds_for_the_value_beside_it(rules):
    for line in meld_lines(rules):
        for times, value in enumerate(line.values, 1):
            assert count_meld(rules, "H", line.example * times).total == value
