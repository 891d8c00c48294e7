import pytest

from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.refusals import Refusal
from meldhall_engine.text.notation import parse_rules, write_rules


@pytest.mark.parametrize("name", PRESETS)
def test_no_preset_conflicts_with_itself(name):
    assert choose_rules(name, table_talk=False) == PRESETS[name]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("standard, scale=tens, counters=old", ["scale=tens", "counters=old"]),
        ("standard, pass_cards=13", ["pass_cards=13", "12 cards"]),
        ("standard, min_bid=255", ["min_bid=255", "bid_step=10"]),
        ("standard, min_bid=3000", ["min_bid=3000", "max_bid=2000"]),
        ("standard, misdeal_nines=4", ["at least 5"]),
        ("standard, players=3", ["pass_cards=4", "renege_penalty=remaining_tricks"]),
        ("standard, deck=double", ["deck=double", "meld"]),
        ("standard, hands=61", ["hands=61", "hand_limit=60"]),
        ("standard, run=200/100", ["run"]),
        ("standard, jacks_around=40,400", ["jacks_around=40,400", "slash"]),
        ("standard, jacks_around=40/400,600", ["jacks_around=40/400,600", "slash"]),
        ("standard, pinochle=40,300", ["pinochle=40,300", "slash"]),
        ("hayward, must_beat=trump_only", ["head_after_trump", "must_beat"]),
        ("standard, countrs=old", ["countrs", "Did you mean counters?"]),
        ("standard, counters=odd", ["odd", "counters"]),
        ("standard, go_set", ["option=value"]),
        ("standard, target=1, target=2", ["twice"]),
        ("bridge", ["bridge", "hayward"]),
        ("Grange Hall", ["no preset", "hayward"]),
    ],
)
def test_rules_that_cannot_work_are_refused_by_name(text, named):
    with pytest.raises(Refusal) as refused:
        parse_rules(text)
    assert all(word in str(refused.value) for word in named)


@pytest.mark.parametrize(
    "text", ["hayward", "Double Deck; hands = 4", "classic, go_set=no, run=250", "meld=doubled"]
)
def test_written_rules_read_back(text):
    assert parse_rules(write_rules(parse_rules(text))) == parse_rules(text)


def test_a_figure_in_the_rules_may_have_a_comma_for_its_thousands():
    rules = parse_rules("standard,target=2,500,run=150/1,500,hands=4,min_bid=300")
    assert (rules.target, rules.meld.run, rules.hands, rules.min_bid) == (2500, (150, 1500), 4, 300)


def test_a_negative_figure_is_refused_as_too_low():
    with pytest.raises(Refusal, match=r">= 1.*min_bid"):
        parse_rules("standard, min-bid=-5")
