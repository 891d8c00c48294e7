"""Rule sets and figures as people type and read them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec

from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.refusals import Malformed
from meldhall_engine.rules import MeldTable, Rules
from meldhall_engine.rules.description import YES_OR_NO
from meldhall_engine.rules.house_rules import HOUSE_RULES
from meldhall_engine.sentences import Points, Sentence
from meldhall_engine.text.whole_numbers import normalise_punctuation, whole_number

_BOOLEAN_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
# Twice what it takes to change every option.
LONGEST_RULES = 2000


def parse_rules(text: str) -> Rules:
    """A preset, then any overrides: `standard, counters=old, go_set=yes, run=250/1500`."""
    if len(text := " ".join(text.split())) > LONGEST_RULES:
        raise Malformed("bad_override", f"Rules take at most {LONGEST_RULES:,} characters.")
    return _parse_rules(text.lower())


@lru_cache(maxsize=64)
def _parse_rules(text: str) -> Rules:
    text = re.sub(r" ?([=/]) ?", r"\1", re.sub(r"double[ _-]*deck", "double-deck", text))
    # The comma in 1,500 ends no word.
    words = re.findall(r"(?:[^\s,;]|(?<=\d),(?=\d{3}\b))+", text.rstrip(". "))
    preset = words.pop(0) if words and "=" not in words[0] else "standard"
    # First, so that a name of several words is not taken for a preset and bad overrides.
    choose_rules(preset)
    options: dict[str, Any] = {}
    melds: dict[str, Any] = {}
    for word in words:
        name, _, value = word.removeprefix("meld.").partition("=")
        name = name.replace("-", "_")
        if not value or name == "preset":
            raise Malformed("bad_override", f"Write {word!r} as option=value, as in counters=old.")
        if name in options or name in melds:
            raise Malformed("bad_override", f"The option {name} is given twice.")
        if name in MeldTable.__struct_fields__:
            if lacks_a_slash(value):
                raise Malformed(
                    "bad_override",
                    f"In {word!r}, put a slash between a meld's values, as in 40/400. "
                    "If it is one number, write only its digits.",
                )
            melds[name] = [_value(name, part) for part in value.split("/")]
        else:
            options[name] = _value(name, value)
    if melds and "meld" in options:
        raise Malformed("bad_override", "Name a meld table, or change single melds, but not both.")
    return choose_rules(preset, **options, **({"meld": melds} if melds else {}))


def lacks_a_slash(meld_values: str) -> bool:
    """Whether these may be two values that read as one number: `40,400`, but not `1,500`."""
    return bool(re.search(r"\d\d[, ']\d", normalise_punctuation(meld_values)))


@lru_cache(maxsize=64)
def write_rules(rules: Rules) -> str:
    preset = PRESETS[rules.preset]
    ours, theirs = _options_of(rules), _options_of(preset)
    changed = (
        f"{name}={_spelling(value)}" for name, value in ours.items() if value != theirs[name]
    )
    return ", ".join((rules.preset, *changed))


def _options_of(rules: Rules) -> dict[str, Any]:
    options = {name: rule.value_in(rules) for name, rule in HOUSE_RULES.items() if name != "meld"}
    return options | msgspec.structs.asdict(rules.meld)


def figure_unit(rules: Rules) -> int:
    """The points that a written 1 stands for: 10 where the table leaves off the last zero."""
    return 10 if rules.scale == "tens" else 1


def points_as_written(rules: Rules, points: int) -> int:
    """Points as the table writes them."""
    return points // figure_unit(rules)


def with_points_as_written(rules: Rules, sentence: Sentence) -> Sentence:
    """Word a sentence's points as the table writes them. A figure at fault is never rounded."""

    def written(points: Points) -> str:
        whole, rest = divmod(points.value, figure_unit(rules))
        return str(points.value / figure_unit(rules) if rest else whole)

    return sentence.fill(Points, written)


def scores_in_words(scores: Iterable[int]) -> str:
    return " to ".join(map(str, scores))


def code_in_words(code: str | None) -> str:
    """Write a code such as `too_few_entrants` with spaces, and None as nothing."""
    return (code or "").replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def list_in_words(words: Iterable[str], conjunction: str = "and") -> str:
    """Join one or more things as a sentence does: `Ann, Bob and Cy`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _value(name: str, text: str) -> Any:
    if (number := whole_number(text)) is not None:
        return number
    text = text.replace("-", "_")
    if name in HOUSE_RULES and HOUSE_RULES[name].answers == YES_OR_NO:
        return _BOOLEAN_WORDS.get(text, text)
    return 0 if text in ("off", "no") else text


def _spelling(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)
