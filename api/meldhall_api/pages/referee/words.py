"""The audit's shorthand, put as people say it."""

import json
import re
from collections.abc import Iterable, Mapping

from meldhall_engine.audit.findings import Finding
from meldhall_engine.cards import CARDS
from meldhall_engine.notation import write_rules
from meldhall_engine.rules import Rules, deck_of, hand_size
from meldhall_engine.seats import SEAT_NAMES, SEATS, SIDES, Seat

_CARD = re.compile(rf"\b({'|'.join(CARDS)})\b")
_SIDE = re.compile(r"\b(NS|EW|[NES])\b")
_OPTION_NOTE = " This is a renege under "
_HOUSE_RULES = {
    "head_after_trump": "These rules ask for a higher card even when the trick has been trumped.",
    "must_beat": "These rules ask for a higher card in every suit, and not only in trump.",
}


def side_name(side: str, names: Mapping[Seat, str] = {}) -> str:
    """By its players, where they are known."""
    seats = [seat for seat in SEATS[4] if seat in side]
    if names:
        return " & ".join(names[seat] for seat in seats)
    return "\u2013".join(SEAT_NAMES[seat] for seat in seats)


def games_for_picker(rule_sets: Iterable[Rules]) -> str:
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


def pieces(finding: Finding) -> list[str]:
    """A finding's sentence as words and cards by turns, so that the cards can be drawn."""
    sentence, hangs_on_option, _ = finding.text.partition(_OPTION_NOTE)
    if hangs_on_option:
        sentence += f" {_HOUSE_RULES[finding.option or '']}"
    return _CARD.split(_SIDE.sub(lambda side: side_name(side[0]), sentence))
