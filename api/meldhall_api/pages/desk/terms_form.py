"""A tournament's terms as the form that would create it, and what was changed in that form."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from meldhall_api.pages.desk.terms import CHOICES, THE_REST, read_terms
from meldhall_api.pages.shared.forms import FormData
from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import write_rules
from meldhall_engine.tournament import Setup, Stage


def as_form(setup: Setup, name: str) -> FormData:
    """Fill the form in. A term that it has no way to show gets its usual answer."""
    fields = [("name", name), *_fields(setup)]
    return FormData(
        (field, "yes" if value is True else str(value))
        for field, value in fields
        if value is not False and (value in CHOICES[field][1] if field in CHOICES else True)
        if value is not None
    )


def is_preset(rules: Rules) -> bool:
    """Whether these are a preset's rules, but for the number of hands, which has its own box."""
    usual = PRESETS[rules.preset]
    return replace(rules, hands=usual.hands) == usual


def _fields(setup: Setup) -> Iterator[tuple[str, object]]:
    first, usual = setup.stages[0], setup.stages[0].definition
    for name in ("date", "play", "seeding", "tables", "check_in", "pause_between_rounds", "pool"):
        yield name, getattr(setup, name)
    yield "preset", setup.rules.preset if is_preset(setup.rules) else write_rules(setup.rules)
    yield "hands", setup.rules.hands or ""
    yield "hide_standings", setup.hide_standings
    yield "season", setup.season
    yield "unrated", not setup.rated
    yield "enforcement", setup.enforcement
    yield "move_seconds", setup.clock.move_seconds
    yield "format", first.format
    yield from _stage_fields(first, "")
    for name in ("cycles", "groups", "advance"):
        yield name, getattr(first, name)
    yield "minutes", first.round_seconds and max(1, first.round_seconds // 60)
    yield "rank_by", first.rank_by != usual.rank_by and first.rank_by
    yield "bye", first.bye != usual.bye and first.bye
    if first.tie_breaks and first.tie_breaks != usual.tie_breaks:
        yield "tie_break", first.tie_breaks[0]
    for final in setup.stages[1:2]:
        yield "final", final.format
        yield from _stage_fields(final, "final_")
        if final.flights:
            championship, *others = final.flights
            yield "advance", championship.size
            yield "consolation", ", ".join(str(each.size or THE_REST) for each in others)
            yield "consolation_format", others[0].format


def _stage_fields(stage: Stage, prefix: str) -> Iterator[tuple[str, object]]:
    yield f"{prefix}rounds", stage.rounds or ""
    yield f"{prefix}best_of", stage.best_of
    yield f"{prefix}third_place", stage.third_place
    yield f"{prefix}one_final", not stage.reset


def read_changes(setup: Setup, form: FormData) -> dict[str, Any]:
    """Read the terms that the director changed, so that those which the form cannot show stay."""
    shown, typed = read_terms(as_form(setup, "")), read_terms(form)
    changes = {name: value for name, value in typed.items() if value != shown.get(name)}
    if "stages" in changes and len(typed["stages"]) == len(shown["stages"]):
        on_form = map(_with_changes, setup.stages, shown["stages"], typed["stages"])
        changes["stages"] = (*on_form, *setup.stages[len(shown["stages"]) :])
    return changes


def _with_changes(stage: Stage, shown: Stage, typed: Stage) -> Stage:
    if typed.format != shown.format:
        return typed
    return replace(stage, **{k: v for k, v in asdict(typed).items() if v != getattr(shown, k)})
