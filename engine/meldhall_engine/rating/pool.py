"""A pool's log: its parameters, and every result and correction in the order that they came.

These are stored for good. Tags and field names never change, and a new field needs a default.
"""

import msgspec
from msgspec import Struct

from meldhall_engine.rating.model import Parameters
from meldhall_engine.results import Result


class ParametersSet(Struct, frozen=True, tag="parameters_set"):
    """Values are decimal strings, since events hold no floats."""

    values: dict[str, str]


class ResultLogged(Struct, frozen=True, tag="result_logged"):
    result: Result


Event = ParametersSet | ResultLogged


def log_parameters(parameters: Parameters) -> ParametersSet:
    values = msgspec.structs.asdict(parameters)
    return ParametersSet({name: str(value).lower() for name, value in values.items()})


def read_parameters(event: ParametersSet) -> Parameters:
    return msgspec.convert(event.values, Parameters, strict=False)
