"""A pool's log: its model, and every result and correction in the order that they came.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

import msgspec
from msgspec import Struct

from meldhall_engine.rating.parameters import Elo, Model, Parameters
from meldhall_engine.scores.results import Result


class ParametersSet(Struct, frozen=True, tag="parameters_set"):
    """The pool's model has been chosen. Values are decimal strings, since events hold no floats."""

    values: dict[str, str]
    model: str = "default"
    three_handed: bool = False


class ResultLogged(Struct, frozen=True, tag="result_logged"):
    result: Result


class ResultsImported(Struct, frozen=True, tag="results_imported"):
    results: list[Result]


Event = ParametersSet | ResultLogged | ResultsImported


def event_of_model(model: Model, *, three_handed: bool) -> ParametersSet:
    """Turn a model into the event that records it."""
    values = {name: str(value).lower() for name, value in msgspec.structs.asdict(model).items()}
    return ParametersSet(values, "elo" if isinstance(model, Elo) else "default", three_handed)


def model_of_event(event: ParametersSet) -> Model:
    """Return the model that an event records."""
    if event.model == "elo":
        return msgspec.convert(event.values, Elo, strict=False)
    return msgspec.convert(event.values, Parameters, strict=False)
