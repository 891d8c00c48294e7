from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from meldhall_engine.rules.description import HouseRule, house_rules_of

WORDS = {"help": "", "label": "", "section": None}
CUT = HouseRule(**WORDS, sheet="Cut first.")
LEAD = HouseRule(
    **WORDS,
    answers={"bidder": "The bidder", "eldest": "The eldest hand"},
    sheet={"bidder": "The bidder leads.", "eldest": "The eldest hand leads."},
    when_unset="bidder",
)


class LaterRules(Struct):
    cut: Annotated[bool, CUT.meta] | UnsetType = UNSET
    lead: Annotated[Literal["bidder", "eldest"], LEAD.meta] | UnsetType = UNSET


def described(rules):
    found = house_rules_of(LaterRules).values()
    return [(rule.answers[rule.value_in(rules)], rule.sentences(rules)) for rule in found]


def test_a_rule_that_is_unset_is_described_by_the_value_that_this_stands_for():
    assert described(LaterRules()) == [("No", []), ("The bidder", ["The bidder leads."])]
    assert described(LaterRules(True, "eldest")) == [
        ("Yes", ["Cut first."]),
        ("The eldest hand", ["The eldest hand leads."]),
    ]
