"""A tournament's terms, from the form that creates it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from meldhall_api.pages.desk.house_rules import read_rules
from meldhall_api.pages.shared.forms import BadField, FormData, validated_struct
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.sentences import OptionName
from meldhall_engine.text.whole_numbers import whole_number
from meldhall_engine.tournament import Stage
from meldhall_engine.tournament.formats import FORMATS, formats_with_option
from meldhall_engine.tournament.setup import MAX_FLIGHTS, MAX_GROUPS, MAX_KNOCKOUT_ENTRANTS, Flight
from meldhall_engine.tournament.terms import qualifier_count_faults
from meldhall_engine.tournament.tie_breaks import TIE_BREAKS

# As the form lists them: those for a casual night first, and knockouts last.
OFFERED = dict(
    sorted(FORMATS.items(), key=lambda each: (not each[1].individual, each[1].drawn == "bracket"))
)
# For each field that only some formats have a use for, the names of those formats.
SHOWN_FOR = {
    "rounds": [name for name, each in OFFERED.items() if each.usual_rounds],
    "best_of": [name for name, each in OFFERED.items() if not each.individual],
    "knockout": [name for name, each in OFFERED.items() if each.drawn == "bracket"],
    "ranking": [name for name, each in OFFERED.items() if each.drawn != "bracket"],
} | {option: names for option in Stage.__struct_fields__ if (names := formats_with_option(option))}
# For each list to choose from: its label, and its answers, of which the first is the usual one.
CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "play": ("Played", {"cards": "With real cards", "online": "Online"}),
    "seeding": (
        "Seeding",
        {"draw": "Drawn by lot", "rating": "By rating", "manual": "In order of entry"},
    ),
    "best_of": ("A match is", {1: "One game"} | {n: f"Best of {n}" for n in (3, 5, 7, 9)}),
    "cycles": ("Everybody meets", {1: "Once", 2: "Twice"}),
    "rank_by": (
        "Rank by",
        {None: "What is usual for the format", "points": "Total points", "wins": "Wins"},
    ),
    "bye": (
        "Sitting out scores",
        {
            None: "What is usual for the format",
            "own_average": "Their own average",
            "round_average": "The round's average",
            "win": "A win",
            0: "Nothing",
        },
    ),
    "tie_break": (
        "Break a tie by",
        {
            None: "What is usual for the format",
            **{name: words.label for name, words in TIE_BREAKS.items()},
        },
    ),
    "enforcement": (
        "A card that breaks the rules",
        {
            "strict": "Is refused",
            "table": "Is played, and penalised as a renege even if nobody calls it",
        },
    ),
    "final": ("Then a final stage", {None: "None"} | {k: v.label for k, v in OFFERED.items()}),
}
CHOICES["final_best_of"] = ("A match in the final stage is", CHOICES["best_of"][1])
CHOICES["consolation_format"] = (
    "A consolation is played as",
    {None: "The same as the final"} | {name: OFFERED[name].label for name in SHOWN_FOR["knockout"]},
)
# In the box for a consolation's size, this stands for everybody who is left.
THE_REST = "rest"


def read_terms(form: FormData) -> dict[str, Any]:
    """Read the fields of a `Setup`, passing over those of the form that are not for its format."""
    rules, stages = read_rules(form), _read_stages(form)
    for field, stage in zip(("format", "final"), stages, strict=False):
        if rules.players == 3 and not stage.is_individual:
            fitting = " or ".join(f.label.lower() for f in OFFERED.values() if f.individual)
            advice = f"Choose {fitting}, or other house rules."
            raise BadField(field, f"Three-handed rules have no partnerships. {advice}")
    for fault in (
        qualifier_count_faults(stages[0], stages[1], rules.players) if len(stages) == 2 else ()
    ):
        cause = fault.fill(OptionName, lambda _: "their number")
        raise BadField("advance", f"How many go on: {cause}")
    terms = {
        "date": form.maybe_date("date", "Date"),
        "rules": rules,
        "stages": stages,
        "play": _read_choice(form, "play"),
        "seeding": _read_choice(form, "seeding"),
        "tables": form.maybe_number("tables", "Tables in the hall", 1, MAX_KNOCKOUT_ENTRANTS),
        "check_in": form.flag("check_in"),
        "pause_between_rounds": form.flag("pause_between_rounds"),
        "hide_standings": form.flag("hide_standings") and _read_choice(form, "play") == "cards",
        "season": form.maybe_text("season", "Season", 64),
        "rated": not form.flag("unrated"),
        "pool": None if form.flag("unrated") else form.maybe_text("pool", "Ratings", 40),
    }
    # People need time to find their tables before the clock starts.
    terms["hold_clock"] = terms["play"] == "cards" and stages[0].round_seconds is not None
    if terms["play"] == "online":
        terms["enforcement"] = _read_choice(form, "enforcement")
        if seconds := form.maybe_number("move_seconds", "Seconds for a move", 1, 604_800):
            terms["clock"] = TimeControl(seconds, 4 * seconds)
    return terms


def _read_choice(form: FormData, name: str) -> Any:
    label, answers = CHOICES[name]
    values: Mapping[str, Any] = {str(value): value for value in answers}
    return values[form.choice(name, label, values)] if form.raw(name) else next(iter(answers))


def _read_stages(form: FormData) -> tuple[Stage, ...]:
    first = _read_stage(form, form.choice("format", "Format", FORMATS), "")
    if "groups" in first.definition.options:
        first = replace(first, groups=form.maybe_number("groups", "Groups", 1, MAX_GROUPS) or 1)
    if "cycles" in first.definition.options:
        first = replace(first, cycles=_read_choice(form, "cycles"))
    if not first.is_knockout:
        tie_break = _read_choice(form, "tie_break")
        first = replace(
            first,
            rank_by=_read_choice(form, "rank_by"),
            bye=_read_choice(form, "bye"),
            tie_breaks=(tie_break,) if tie_break else None,
        )
    if not (final := _read_choice(form, "final")):
        return (first,)
    advance = form.number("advance", "How many go on", 2, MAX_KNOCKOUT_ENTRANTS)
    last = _read_stage(form, final, "final_")
    if not (sizes := _read_consolations(form)):
        return replace(first, advance=advance), last
    format_ = _read_choice(form, "consolation_format") if last.is_knockout else None
    flights = (Flight(size=advance), *(Flight(size=size, format=format_) for size in sizes))
    return first, replace(last, flights=flights)


def _read_consolations(form: FormData) -> list[int | None]:
    """Read the sizes of the flights below the championship. None is for all the rest."""
    typed = (form.maybe_text("consolation", "Consolation") or "").lower().replace(",", " ").split()
    rest = typed[-1:] == [THE_REST]
    sizes = [whole_number(word) for word in typed[: len(typed) - rest]]
    if not all(size and 2 <= size <= MAX_KNOCKOUT_ENTRANTS for size in sizes):
        advice = f"give a number from 2 to {MAX_KNOCKOUT_ENTRANTS:,}, or end with “{THE_REST}”."
        raise BadField("consolation", f"Consolation: {advice}")
    if len(typed) >= MAX_FLIGHTS:
        raise BadField("consolation", f"Consolation: there can be {MAX_FLIGHTS - 1} at most.")
    return [*sizes, *[None] * rest]


def _read_stage(form: FormData, format_: str, prefix: str) -> Stage:
    counted = format_ in SHOWN_FOR["rounds"]
    minutes = form.maybe_number("minutes", "Minutes for a round", 1, 525_600)
    return validated_struct(
        Stage,
        format=format_,
        rounds=form.maybe_number(f"{prefix}rounds", "Rounds", 1, 200) if counted else None,
        best_of=_read_choice(form, f"{prefix}best_of"),
        third_place=format_ in SHOWN_FOR["third_place"] and form.flag(f"{prefix}third_place"),
        reset=format_ not in SHOWN_FOR["reset"] or not form.flag(f"{prefix}one_final"),
        round_seconds=minutes and minutes * 60,
    )
