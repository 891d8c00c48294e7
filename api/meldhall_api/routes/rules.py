"""The routes for presets and saved house rules, and the `rules` field of other routes' bodies."""

from typing import TYPE_CHECKING, Any, Literal, get_type_hints

import msgspec
from litestar import delete, get, post
from litestar.params import JSONBody
from msgspec import UNSET, Struct, UnsetType

from meldhall_api.routes.shared import Body, Name
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine import presets
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import MeldTable, MeldValues, Points, Rules
from meldhall_service.runtime.context import AppContext
from meldhall_service.tournaments import saved_rules
from meldhall_service.tournaments.saved_rules import SavedRules


def _all_optional(name: str, doc: str, hints: dict[str, Any]) -> type[Struct]:
    fields = [(field, hint | UnsetType, UNSET) for field, hint in hints.items()]
    namespace = {"__doc__": doc}
    return msgspec.defstruct(name, fields, bases=(Body,), namespace=namespace, module=__name__)


# Built from the engine's own struct, so that a new option is offered and documented at once.
if TYPE_CHECKING:
    RulesChoice = str | Body
    HouseRulesChoice = str | Body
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
    HouseRules = msgspec.defstruct(
        "HouseRules",
        [("saved", Name | UnsetType, UNSET)],
        bases=(RuleOverrides,),
        namespace={
            "__doc__": "A preset, or rules `saved` under a name, with some options changed."
        },
        module=__name__,
    )
    HouseRulesChoice = PresetName | HouseRules


def chosen_rules(choice: RulesChoice) -> Rules:
    """Turn a body's `rules`, a preset's name or its overrides, into a rule set."""
    if isinstance(choice, str):
        return presets.choose_rules(choice)
    return presets.choose_rules(**msgspec.to_builtins(choice))


async def chosen_or_saved_rules(ctx: AppContext, choice: HouseRulesChoice) -> Rules:
    """Turn a tournament's `rules`, which may also name saved ones, into a rule set."""
    options = {} if isinstance(choice, str) else msgspec.to_builtins(choice)
    if "saved" not in options:
        return chosen_rules(choice)
    if "preset" in options:
        raise Invalid("conflicting_options", "Name a preset or saved rules, but not both.")
    return presets.change_rules(await saved_rules.named(ctx, options.pop("saved")), **options)


class NewSavedRules(Body, kw_only=True):
    """With `replace`, other rules that are saved under this name give way."""

    name: Name
    rules: HouseRulesChoice = "standard"
    replace: bool = False


class SavedRulesList(Struct):
    items: list[SavedRules]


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


@get("/v1/rules/saved", problems=[403])
async def list_saved_rules(request: ApiRequest) -> SavedRulesList:
    """The house rules that this server's directors have saved, by name."""
    return SavedRulesList(await saved_rules.list_all(request.ctx, request.caller))


@post("/v1/rules/saved", status_code=200, problems=[403, 404, 409, 422])
async def save_rules(request: ApiRequest, data: JSONBody[NewSavedRules]) -> SavedRules:
    """Save house rules under a name. A tournament chooses them with `"rules": {"saved": name}`."""
    ctx, rules = request.ctx, await chosen_or_saved_rules(request.ctx, data.rules)
    return await saved_rules.save(ctx, request.caller, data.name, rules, replace=data.replace)


@delete("/v1/rules/saved/{saved:str}", problems=[403])
async def delete_saved_rules(request: ApiRequest, saved: PathId) -> None:
    """Delete saved rules, by id. Tournaments that chose them keep their own copy."""
    await saved_rules.delete(request.ctx, request.caller, saved)
