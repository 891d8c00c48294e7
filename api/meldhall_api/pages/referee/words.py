"""The audit's shorthand, put as people say it."""

import json
from collections.abc import Iterable

from meldhall_api.pages.shared.templating import side_name
from meldhall_engine.audit.findings import Finding
from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.rules import Rules, deck_of, hand_size
from meldhall_engine.sentences import CardName, Sentence, SideName
from meldhall_engine.text.notation import write_rules

_HOUSE_RULES = {
    "head_after_trump": "These rules ask for a higher card even when the trick has been trumped.",
    "must_beat": "These rules ask for a higher card in every suit, and not only in trump.",
}


def card_picker_rules_json(rule_sets: Iterable[Rules]) -> str:
    """What the card picker must know of each rule set, as JSON."""
    return json.dumps(
        {
            write_rules(rules): {
                "seats": SEATS[rules.players],
                "sides": SIDES[rules.players],
                "tricks": hand_size(rules),
                "copies": deck_of(rules).count("AS"),
                "nines": "9S" in deck_of(rules),
            }
            for rules in rule_sets
        }
    )


def finding_as_text_and_cards(finding: Finding) -> list[tuple[str, bool]]:
    """A finding's sentence in pieces, each with whether it is a card for the page to draw."""
    sentence = finding.sentence.fill(SideName, lambda side: side_name(side.value))
    if finding.kind == "renege" and finding.option:
        sentence = Sentence(sentence, " ", _HOUSE_RULES[finding.option])
    return [(str(part), isinstance(part, CardName)) for part in sentence.parts]
