"""Turning any record of play into the views and moves that were made. See docs/bots.md."""

from meldhall_engine.decisions.files import read_hands
from meldhall_engine.decisions.from_log import hands_of_log
from meldhall_engine.decisions.from_record import hand_of_record
from meldhall_engine.decisions.played_hand import PlayedHand
from meldhall_engine.decisions.replay import Decision, decisions

__all__ = ["Decision", "PlayedHand", "decisions", "hand_of_record", "hands_of_log", "read_hands"]
