"""A rule set is data: one frozen struct of named options, called house rules."""

from meldhall_engine.rules.house_rules import (
    MeldTable,
    MeldValues,
    Points,
    Rules,
    deck_of,
    hand_size,
    widow_size,
)

__all__ = ["MeldTable", "MeldValues", "Points", "Rules", "deck_of", "hand_size", "widow_size"]
