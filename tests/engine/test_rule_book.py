import pytest

from meldhall_engine.meld import count_meld
from meldhall_engine.notation import parse_rules
from meldhall_engine.presets import PRESETS
from meldhall_engine.rule_book import chapters, meld_lines
from meldhall_engine.rules import Rules

# For each option, a rule set and the changes to it.
CHANGES = {
    "players": ("auction", [4]),
    "deck": ("double-deck", ["single"]),
    "first_dealer": ("standard", ["host"]),
    "packet": ("standard", [3]),
    "misdeal_nines": ("standard", [5, 6]),
    "min_bid": ("standard", [200]),
    "max_bid": ("standard", [900]),
    "bid_step": ("standard", [5]),
    "min_raise": ("standard", [20]),
    "big_bids_above": ("standard", [100, 300, 400]),
    "big_bid_step": ("double-deck", [10]),
    "all_pass": ("standard", ["redeal"]),
    "bid_or_bunch": ("standard", ["yes"]),
    "trump_needs_marriage": ("standard", ["yes"]),
    "pass_cards": ("standard", [0, 3]),
    "meld": ("standard", ["doubled"]),
    "bigamous_marriages": ("standard", ["yes"]),
    "run_extras": ("standard", ["yes"]),
    "run_adds_marriage": ("standard", ["yes"]),
    "go_set": ("standard", ["yes"]),
    "must_beat": ("standard", ["trump_only"]),
    "head_after_trump": ("standard", ["yes"]),
    "renege_penalty": ("standard", ["set"]),
    "table_talk": ("standard", ["yes"]),
    "counters": ("standard", ["old", "fives", "ones"]),
    "round_to": ("standard", [5, 10]),
    "set_penalty": ("standard", ["bid_to_opponents"]),
    "save_meld": ("standard", ["always", "counter", "trick", "minimum"]),
    "save_minimum": ("double-deck", [15]),
    "target": ("standard", [1000]),
    "hands": ("standard", [1, 4]),
    "hand_limit": ("standard", [20]),
    "scale": ("standard", ["tens"]),
}


def sheet(text):
    rules = parse_rules(text)
    return f"{chapters(rules)} {meld_lines(rules)}"


@pytest.mark.parametrize("option", [name for name in Rules.__struct_fields__ if name != "preset"])
def test_every_option_changes_the_sheet(option):
    preset, values = CHANGES[option]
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
