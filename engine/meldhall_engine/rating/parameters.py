"""The two models that a pool can choose, each as its parameters."""

from typing import Annotated

from msgspec import Meta, Struct

Points = Annotated[float, Meta(ge=0, le=100_000)]
Offset = Annotated[float, Meta(ge=-100_000, le=100_000)]
Positive = Annotated[float, Meta(ge=1, le=100_000)]
Factor = Annotated[float, Meta(ge=0.01, le=100)]


class Parameters(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The default model. What is left out has the value that was fitted to pinochle."""

    sd: Points = 50
    pair_sd: Points = 20
    day: Points = 1
    a: Points = 50
    b: Points = 454
    noise: Positive = 280
    unscored: Points = 355
    unscored_noise: Positive = 347
    seed: Annotated[float, Meta(ge=0, le=1)] = 0
    gap: Offset = 0
    new_pair: Offset = 0
    growth: Points = 0
    growth_games: Positive = 5
    floor: bool = True
    # For online games. They are factors, so that they follow a pool's own `a`, `b` and `noise`.
    luck_scale: Factor = 0.94
    luck_noise: Factor = 0.8


class Elo(Struct, frozen=True):
    """Plain Elo: a side is the mean of its players, and only who won counts."""

    k: float = 32


Model = Parameters | Elo
