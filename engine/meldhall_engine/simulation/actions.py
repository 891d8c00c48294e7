"""The numbers of a simulation's actions and stages.

Actions 0 to 23 are the cards in the order of `CARDS`, to be played or given as the stage requires.
"""

from typing import Final

from meldhall_engine.game.state import Phase

# Spades, and then hearts, diamonds and clubs.
TRUMP: Final = 24
PASS: Final = 28
BUNCH: Final = 29
MISDEAL: Final = 30
GO_SET: Final = 31
# The lowest legal bid. `BID + n` jumps `n` steps higher, which is legal and never listed.
BID: Final = 32
ACTIONS: Final = 33

AUCTION: Final = 0
NAMING: Final = 1
PASSING: Final = 2
RETURNING: Final = 3
BURYING: Final = 4
PLAYING: Final = 5
OVER: Final = 6
PHASES: Final[tuple[Phase, ...]] = ("auction", "trump", "pass", "return", "bury", "play", "over")
