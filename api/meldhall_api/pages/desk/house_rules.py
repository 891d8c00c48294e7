"""The house rules as a form. A field that is left blank stays as its preset has it.

Saved rules are offered beside the presets. The value of such a choice is the rules written out, so
a form that is open gets what it showed, even if they are changed or deleted meanwhile.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_engine.presets import PRESET_DESCRIPTIONS, PRESETS, change_rules
from meldhall_engine.refusals import Invalid, Refusal
from meldhall_engine.rules import MeldTable, Rules
from meldhall_engine.rules.description import HouseRule, Section
from meldhall_engine.rules.house_rules import HOUSE_RULES
from meldhall_engine.sentences import OptionName
from meldhall_engine.text.notation import code_in_words, lacks_a_slash, parse_rules, write_rules
from meldhall_engine.text.whole_numbers import whole_number
from meldhall_service.tournaments.saved_rules import SavedRules

_MOST_SUMMARISED = 4

PRESET_NAMES = {name: name.replace("-", " ").capitalize() for name in PRESETS}

# Each meld has a field of its own, as if it were a rule.
_MELDS = {
    name: replace(HOUSE_RULES["meld"], name=name, label=code_in_words(name).capitalize())
    for name in MeldTable.__struct_fields__
}


def _field_groups() -> Iterator[tuple[str, list[HouseRule]]]:
    for section in get_args(Section):
        yield section, [rule for rule in HOUSE_RULES.values() if rule.section == section]
        if section == "Meld":
            yield f"{HOUSE_RULES['meld'].label}: once / twice", list(_MELDS.values())


GROUPS = dict(_field_groups())
OPTIONS = {rule.name: rule for group in GROUPS.values() for rule in group}


def form_values(saved: list[SavedRules]) -> dict[str, Any]:
    """Gather what `desk/house_rules.html` needs."""
    own = {write_rules(each.rules): each.rules for each in saved}
    tiles = [(name, label, PRESET_DESCRIPTIONS[name]) for name, label in PRESET_NAMES.items()]
    return {
        "presets": tiles
        + [(write_rules(each.rules), each.name, summarise_changes(each.rules)) for each in saved],
        "groups": GROUPS,
        "value_in_each_preset": partial(value_in_each_preset, offered=PRESETS | own),
        "hands": HOUSE_RULES["hands"],
        "saved_hands": {key: rules.hands or "" for key, rules in own.items() if key not in PRESETS},
    }


def summarise_changes(rules: Rules) -> str:
    """Say in a line how saved rules differ from their preset."""
    usual = PRESETS[rules.preset]
    fields = [HOUSE_RULES["hands"], *OPTIONS.values()]
    values = (
        (rule.label, value_in_each_preset(rule, {"": rules, "usual": usual})) for rule in fields
    )
    changes = [f"{label}: {each['']}." for label, each in values if each[""] != each["usual"]]
    more = [f"And {len(changes) - _MOST_SUMMARISED} more."] * (len(changes) > _MOST_SUMMARISED)
    return " ".join([f"From {PRESET_NAMES[rules.preset]}.", *changes[:_MOST_SUMMARISED], *more])


def value_in_each_preset(rule: HouseRule, offered: dict[str, Rules]) -> dict[str, str]:
    """Give a field's value in each set of rules, as the form shows it."""

    def shown(rules: Rules) -> str:
        if rule.name in _MELDS:
            return " / ".join(map(str, getattr(rules.meld, rule.name)))
        value = rule.value_in(rules)
        return rule.answers[value] if rule.answers else str(value)

    return {preset: shown(rules) for preset, rules in offered.items()}


def read_rules(form: FormData) -> Rules:
    """Read the preset and the changes to it. A conflict is shown beside a field that was typed."""
    fields = [*OPTIONS.values(), HOUSE_RULES["hands"]]
    given = {rule.name: _read_rule(form, rule) for rule in fields if form.raw(rule.name).strip()}
    melds = {name: given.pop(name) for name in _MELDS if name in given}
    try:
        base = parse_rules(form.text("preset", "House rules", 2000))
    except Refusal:
        raise BadField("preset", "House rules: choose one.") from None
    try:
        # With its box blank, a game is played to the winning score, whatever was saved.
        return change_rules(base, meld=melds, **{"hands": 0} | given)
    except Invalid as conflict:
        named = (each.value for each in conflict.sentence.fields(OptionName))
        field = next((name for name in named if name in given or name in melds), "preset")
        raise BadField(field, str(conflict.sentence.fill(OptionName, _quoted_label))) from None


def _quoted_label(option: OptionName) -> str:
    return f"“{(HOUSE_RULES | _MELDS)[option.value].label}”"


def _read_rule(form: FormData, rule: HouseRule) -> Any:
    if rule.answers:
        values = {str(value): value for value in rule.answers}
        return values[form.choice(rule.name, rule.label, values)]
    if rule.limits:
        return form.number(rule.name, rule.label, *rule.limits)
    if lacks_a_slash(form.raw(rule.name)):
        raise BadField(rule.name, f"{rule.label}: put a slash between its values, as in 40 / 400.")
    worth = [whole_number(part.strip()) for part in form.raw(rule.name).split("/")]
    if len(worth) > 4 or any(points is None or not 0 <= points < 100_000 for points in worth):
        raise BadField(rule.name, f"{rule.label}: give its worth, as in 150 or 150 / 1500.")
    return worth
