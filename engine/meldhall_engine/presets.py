"""Named rule sets, and a host's overrides of them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec.structs import replace

from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import MeldTable, Rules
from meldhall_engine.rules.house_rules import HOUSE_RULES, conflicts
from meldhall_engine.sentences import joined

MELD_TABLES = {
    "plain": MeldTable(),
    "doubled": MeldTable(
        run=(150, 1500),
        aces_around=(100, 1000),
        kings_around=(80, 800),
        queens_around=(60, 600),
        jacks_around=(40, 400),
    ),
    "double_deck": MeldTable(
        run=(15, 150, 225, 300),
        royal_marriage=(4, 8, 12, 16),
        marriage=(2, 4, 6, 8),
        dix=(0, 0, 0, 0),
        aces_around=(10, 100, 150, 200),
        kings_around=(8, 80, 120, 160),
        queens_around=(6, 60, 90, 120),
        jacks_around=(4, 40, 60, 80),
        pinochle=(4, 30, 60, 90),
    ),
}

PRESETS = {
    rules.preset: rules
    for rules in (
        Rules(),
        Rules(
            preset="hayward",
            first_dealer="host",
            packet=3,
            misdeal_nines=6,
            all_pass="redeal",
            bid_or_bunch=True,
            bigamous_marriages=True,
            run_extras=True,
            go_set=True,
            head_after_trump=True,
            round_to=10,
            set_penalty="bid_to_opponents",
            save_meld="always",
        ),
        Rules(
            preset="classic",
            max_bid=4000,
            meld=MELD_TABLES["doubled"],
            run_extras=True,
            go_set=True,
            renege_penalty="set",
            save_meld="counter",
        ),
        Rules(
            preset="auction",
            players=3,
            packet=3,
            pass_cards=0,
            go_set=True,
            renege_penalty="set",
            save_meld="counter",
            target=1000,
        ),
        Rules(
            preset="double-deck",
            deck="double",
            min_bid=50,
            max_bid=600,
            bid_step=1,
            min_raise=1,
            big_bids_above=60,
            trump_needs_marriage=True,
            pass_cards=0,
            meld=MELD_TABLES["double_deck"],
            go_set=True,
            renege_penalty="set",
            counters="ones",
            save_meld="minimum",
            target=500,
        ),
    )
}

PRESET_DESCRIPTIONS = {
    "standard": "Single-deck partnership pinochle to 1500, with a pass of four cards.",
    "hayward": "The Oregon house game: bid or bunch, bigamous marriages, sets paid to opponents.",
    "classic": "The standard game with the traditional bonuses for double melds.",
    "auction": "Three players, each alone; the bidder takes a widow and buries three cards.",
    "double-deck": "Eighty cards, no nines and no pass, to 500: the national tournaments' game.",
}
_UNSET_BY_DEFAULT = [
    rule for name, rule in HOUSE_RULES.items() if getattr(Rules(), name) is msgspec.UNSET
]


def option_sentences() -> dict[str, str]:
    """Give each house rule's help, by its name."""
    return {name: rule.help for name, rule in HOUSE_RULES.items()}


def choose_rules(preset: str = "standard", **options: Any) -> Rules:
    """Make a rule set from a preset with some options changed.

    `meld` is a table's name, or maps melds to a value or to values for once, twice and so on.
    """
    if preset not in PRESETS:
        raise Invalid(
            "unknown_preset", f"There is no preset {preset!r}. Choose from {', '.join(PRESETS)}."
        )
    return change_rules(PRESETS[preset], **options)


def change_rules(base: Rules, /, **options: Any) -> Rules:
    """Make a rule set from another with some options changed, as `choose_rules` does."""
    if not options:
        return base
    chosen = msgspec.to_builtins(base)
    _check_names(options, chosen | HOUSE_RULES, "option")
    if "meld" in options:
        options["meld"] = _meld_table(chosen["meld"], options["meld"])
    try:
        rules = msgspec.convert(chosen | options, Rules)
    except msgspec.ValidationError as error:
        raise Invalid("invalid_option", f"An option has a value it cannot take: {error}.") from None
    # A default has one spelling, so that equal rules compare equal.
    at_default = (
        rule.name for rule in _UNSET_BY_DEFAULT if rule.value_in(rules) == rule.when_unset
    )
    rules = replace(rules, **dict.fromkeys(at_default, msgspec.UNSET))
    if found := list(conflicts(rules)):
        raise Invalid("conflicting_options", joined(" ", found))
    return rules


def _check_names(given: Mapping[str, Any], known: Mapping[str, Any], noun: str) -> None:
    for name in given.keys() - known.keys():
        guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, 1))
        raise Invalid("unknown_option", f"There is no {noun} {name!r}.{guess}")


def _meld_table(table: dict[str, tuple[int, ...]], change: Any) -> Any:
    if isinstance(change, str):
        _check_names({change: None}, MELD_TABLES, "meld table")
        return MELD_TABLES[change]
    if not isinstance(change, Mapping):
        return change
    _check_names(change, table, "meld")
    return table | {name: _meld_values(table[name], given) for name, given in change.items()}


def _meld_values(old: tuple[int, ...], given: Any) -> Any:
    """Fill in the multiples not given: a bonus stays, and a plain multiple follows suit."""
    new = [given] if isinstance(given, int) else given
    if not (isinstance(new, list | tuple) and new and isinstance(new[0], int)):
        return given
    rest = [
        new[0] * times if value == old[0] * times else value for times, value in enumerate(old, 1)
    ]
    return [*new, *rest[len(new) :]]
