"""The route that lists the presets, and the `rules` field of other routes' bodies."""

from typing import TYPE_CHECKING, Any, Literal, get_type_hints

import msgspec
from litestar import get
from msgspec import UNSET, Struct, UnsetType

from meldhall_api.routes.shared import Body
from meldhall_engine import presets
from meldhall_engine.rules import MeldTable, MeldValues, Points, Rules


def _all_optional(name: str, doc: str, hints: dict[str, Any]) -> type[Struct]:
    fields = [(field, hint | UnsetType, UNSET) for field, hint in hints.items()]
    namespace = {"__doc__": doc}
    return msgspec.defstruct(name, fields, bases=(Body,), namespace=namespace, module=__name__)


# Built from the engine's own struct, so that a new option is offered and documented at once.
if TYPE_CHECKING:
    RulesChoice = str | Body
else:
    PresetName = Literal[tuple(presets.PRESETS)]
    MeldOverrides = _all_optional(
        "MeldOverrides",
        "A meld's value, or its values for once, twice and so on.",
        dict.fromkeys(MeldTable.__struct_fields__, Points | MeldValues),
    )
    RuleOverrides = _all_optional(
        "RuleOverrides",
        "A preset (standard, if none is named) with some options changed.",
        get_type_hints(Rules, include_extras=True)
        | {"preset": PresetName, "meld": Literal[tuple(presets.MELD_TABLES)] | MeldOverrides},
    )
    RulesChoice = PresetName | RuleOverrides


def chosen_rules(choice: RulesChoice) -> Rules:
    """Turn a body's `rules`, a preset's name or its overrides, into a rule set."""
    if isinstance(choice, str):
        return presets.choose_rules(choice)
    return presets.choose_rules(**msgspec.to_builtins(choice))


class Preset(Struct):
    name: str
    description: str
    rules: Rules


class Option(Struct):
    name: str
    description: str


class RuleBook(Struct):
    presets: list[Preset]
    options: list[Option]


@get("/v1/rules", token="unused")
async def list_rules() -> RuleBook:
    """The presets, and the options that a host may change."""
    return RuleBook(
        [Preset(n, presets.PRESET_DESCRIPTIONS[n], rules) for n, rules in presets.PRESETS.items()],
        [Option(*option) for option in presets.option_sentences().items()],
    )
