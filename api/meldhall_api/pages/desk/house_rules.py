"""A rule set's options as a form. A field that is left blank stays as its preset has it."""

import re
from typing import Any, NamedTuple

from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_engine.presets import PRESETS, choose_rules
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import MeldTable, Rules

PRESET_NAMES = {name: name.replace("-", " ").capitalize() for name in PRESETS}

_YES_OR_NO: dict[Any, str] = {True: "Yes", False: "No"}
_MELD_VALUES = re.compile(r"\d{1,5}( ?/ ?\d{1,5}){0,3}", re.ASCII)


class Option(NamedTuple):
    """One with no `answers` is a number within `limits`, or else a meld."""

    name: str
    label: str
    answers: dict[Any, str] | None = None
    limits: tuple[int, int] | None = None
    hint: str | None = None

    @property
    def usual(self) -> dict[str, str]:
        """How each preset has it."""
        return {preset: self.said(rules) for preset, rules in PRESETS.items()}

    def said(self, rules: Rules) -> str:
        if self.answers:
            return self.answers[getattr(rules, self.name)]
        if self.limits:
            return str(getattr(rules, self.name))
        return " / ".join(map(str, getattr(rules.meld, self.name)))


def _number(name: str, label: str, low: int, high: int, hint: str | None = None) -> Option:
    return Option(name, label, limits=(low, high), hint=hint)


def _choice(name: str, label: str, **answers: str) -> Option:
    return Option(name, label, answers or _YES_OR_NO)


GROUPS = {
    "The deal": (
        _choice("first_dealer", "First dealer", cut="Wins a cut", host="Is named by the host"),
        Option("packet", "Cards dealt at a time", {3: "Three", 4: "Four"}),
        _number("misdeal_nines", "Nines for a misdeal", 0, 8, "5 or more; 0 for no misdeals."),
    ),
    "Bidding": (
        _number("min_bid", "Lowest bid", 1, 100_000),
        _number("max_bid", "Highest bid", 1, 100_000),
        _number("bid_step", "Bids go in steps of", 1, 1000),
        _number("min_raise", "Smallest raise", 1, 1000),
        _number("big_bids_above", "Big bids start above", 0, 100_000, "0 if all bids are alike."),
        _number("big_bid_step", "Big bids go in steps of", 1, 1000),
        _choice(
            "all_pass", "If nobody bids", dealer_stuck="The dealer is stuck", redeal="Deal again"
        ),
        _choice("bid_or_bunch", "A player may say “bid or bunch”"),
        _choice("trump_needs_marriage", "Naming trump takes a marriage in it"),
        _number("pass_cards", "Cards that partners pass", 0, 20),
    ),
    "Meld": (
        _choice("bigamous_marriages", "King, king, queen is two marriages"),
        _choice("run_extras", "A spare king or queen with a run scores"),
        _choice("run_adds_marriage", "The marriage inside a run scores too"),
        _choice("go_set", "The bidder may give up after the meld"),
    ),
    "What a meld is worth: once / twice": tuple(
        Option(name, name.replace("_", " ").capitalize()) for name in MeldTable.__struct_fields__
    ),
    "Play": (
        _choice(
            "must_beat", "Beat the trick if able", always="In any suit", trump_only="Only in trump"
        ),
        _choice("head_after_trump", "Go higher even after a trump"),
        _choice(
            "renege_penalty",
            "A renege",
            remaining_tricks="Loses the tricks left",
            set="Sets the offenders",
        ),
        _choice("table_talk", "Table talk is allowed"),
    ),
    "Scoring": (
        _choice(
            "counters",
            "Cards won in tricks",
            simple="Ace, ten, king: 10 each",
            old="11, 10, 4, 3, 2",
            fives="Ace, ten 10; king, queen 5",
            ones="Ace, ten, king: 1 each",
        ),
        _number("round_to", "Round a hand's totals to", 1, 100),
        _choice(
            "set_penalty",
            "When the bidders are set",
            minus_bid="They lose the bid",
            bid_to_opponents="Opponents add the bid",
        ),
        _choice(
            "save_meld",
            "To keep its meld, a side needs",
            always="Nothing",
            counter_when_set="A counter, against a set bid",
            counter="A counter",
            trick="A trick",
            minimum="The minimum",
        ),
        _number("save_minimum", "The minimum to keep meld", 0, 1000),
        _number("target", "Score that ends a game", 1, 100_000, "If the hands are not counted."),
        _number("hand_limit", "Most deals in a game", 1, 200),
        _choice("scale", "Scores are written", full="In full", tens="Without the last zero"),
    ),
}
OPTIONS = {option.name: option for group in GROUPS.values() for option in group}

_LABELS = {name: option.label for name, option in OPTIONS.items()} | {
    "players": "Three players",
    "deck": "The deck",
    "hands": "Hands in a game",
}
# How the engine names an option: with its value, or by a name that is no English word.
_MENTION = re.compile(r"\b([a-z_]+)=\w+|\b([a-z]+(?:_[a-z]+)+)\b")


def read_rules(form: FormData) -> Rules:
    given = {name: _read(form, each) for name, each in OPTIONS.items() if form.raw(name).strip()}
    melds = {name: given.pop(name) for name in MeldTable.__struct_fields__ if name in given}
    hands = form.maybe_number("hands", "Hands in a game", 0, 200) or 0
    preset = form.choice("preset", "House rules", PRESETS)
    try:
        return choose_rules(preset, hands=hands, meld=melds, **given)
    except Invalid as clash:
        named = [found[1] or found[2] for found in _MENTION.finditer(clash.detail)]
        field = next((name for name in named if name in given or name in melds), "preset")
        raise BadField(field, _MENTION.sub(_label, clash.detail)) from None


def _label(mention: re.Match[str]) -> str:
    label = _LABELS.get(mention[1] or mention[2])
    return f"“{label}”" if label else mention[0]


def _read(form: FormData, option: Option) -> Any:
    if option.answers:
        values = {str(value): value for value in option.answers}
        return values[form.choice(option.name, option.label, values)]
    if option.limits:
        return form.number(option.name, option.label, *option.limits)
    text = " ".join(form.raw(option.name).replace(",", "").split())
    if not _MELD_VALUES.fullmatch(text):
        raise BadField(option.name, f"{option.label}: give its worth, as in 150 or 150 / 1500.")
    return [int(value) for value in text.split("/")]
