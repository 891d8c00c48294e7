"""What honest bots score, where the line is drawn above them, and the rules that this holds for.

`make screen` measures the bots. Run it after any change to the playouts or to the weighing.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import asdict

from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import Rules

KINDS = ("calls", "packets", "cards", "tricks")


class Baseline(NamedTuple):
    """What honest partnerships' fit is in a hand, for one kind of decision.

    A hand's fit counts for no more than `limit` either way.

    `honest` is the best honest pair's average, and `spread` its standard deviation. Only an average
    above `allowed` is evidence.
    """

    honest: float
    spread: float
    allowed: float
    limit: float


BASELINES = {
    # No fit of a call reaches this limit, so its average is exactly zero under any rules.
    "calls": Baseline(honest=0.0, spread=0.55, allowed=0.06, limit=1.8),
    "packets": Baseline(honest=0.02, spread=0.37, allowed=0.07, limit=1.0),
    "cards": Baseline(honest=0.12, spread=1.1, allowed=0.22, limit=1.9),
    "tricks": Baseline(honest=0.08, spread=0.77, allowed=0.17, limit=1.3),
    "together": Baseline(honest=0.21, spread=1.6, allowed=0.4, limit=2.8),
}

# The true deal tends to count against the obvious card, most of all when the opponents cheat. So a
# player who shuns that card fits without peeking, and a seat's fit in `cards` is docked at this
# rate for the share of the points at stake that it wasted, beyond an ordinary share.
DOCKED_FOR_WASTE = 0.45
ORDINARY_WASTE = 0.33

# Of the share of the points at stake that a player wastes in a hand, less the share in another.
WASTE_ALLOWED = 0.08
WASTE_LIMIT = 0.4

MEASURED_PRESETS = ("standard", "hayward", "classic")
# These change what points are worth, or nothing in a hand, and not what a player can learn in it.
_ONLY_FIGURES = frozenset(
    {
        *("preset", "first_dealer", "packet", "min_bid", "max_bid", "stuck_bid", "meld"),
        *("run_adds_marriage", "counters", "round_to", "scale", "target", "hands", "hand_limit"),
    }
)


@lru_cache(maxsize=64)
def is_calibrated_for(rules: Rules) -> bool:
    """Whether each option that bears on what players can infer is as in some measured preset."""
    return all(
        any(getattr(PRESETS[preset], option) == value for preset in MEASURED_PRESETS)
        for option, value in asdict(rules).items()
        if option not in _ONLY_FIGURES
    )
