"""What stands in for luck when the cards were real: the meld on the table's score sheet."""

from collections.abc import Iterable

from meldhall_engine.presets import PRESETS
from meldhall_engine.rules import Rules

# What bots meld on average under the standard rules. The bidders name trump and get the pass, so
# their larger meld comes of winning the bid, and only what they hold beyond it is luck.
USUAL_FOR_BIDDERS, USUAL_FOR_DEFENDERS = 190, 60
_SHAPES_THE_MELD = (
    *("players", "deck", "pass_cards", "trump_needs_marriage", "meld"),
    *("bigamous_marriages", "run_extras", "run_adds_marriage"),
)


def has_standard_meld_rules(rules: Rules) -> bool:
    """Whether hands meld under these rules as they do where the usual figures were measured."""
    standard = PRESETS["standard"]
    return all(getattr(rules, name) == getattr(standard, name) for name in _SHAPES_THE_MELD)


def meld_beyond_usual(hands: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    """Sum each side's meld, less the usual. A hand is the bidders' index, then each side's meld."""
    totals = [0, 0]
    for bidders, *melds in hands:
        for side, meld in enumerate(melds):
            totals[side] += meld - (USUAL_FOR_BIDDERS if side == bidders else USUAL_FOR_DEFENDERS)
    return tuple(totals)
