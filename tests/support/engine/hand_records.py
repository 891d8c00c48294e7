"""Hand records for tests."""

from functools import cache

from meldhall_engine.records.from_log import records_of
from tests.support.engine.games import Table
from tests.support.engine.playouts import wild_move

# South fails to follow at trick 6, and the sheet has no penalty for it.
RENEGE = """\
Rules: standard
Dealer: E
Contract: S 250
Trump: C
Meld: NS 200, EW 60
Tricks:
S: AH JH AH JH
S: 9C AC JC AC
W: TS AS 9S KS
N: TH TH KH KH
N: KD 9D JD AD
W: AD TD JD 9H
W: KC TC 9S KC
N: 9C QD QC JC
S: QS JS KS AS
E: 9D QD TD TC
N: JS KD 9H QS
W: QC TS QH QH
Score: NS 340, EW 170
"""

# The same deal and sheet, with South's two cards the right way round.
CLEAN = RENEGE.replace("AD TD JD 9H", "AD TD JD QD").replace("9D QD TD TC", "9D 9H TD TC")


def edited(text, *changes):
    """`text` with each (old, new) made once."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


@cache
def played_records(rules, hands=20):
    """The full records of a wild game, with reneges, calls and concessions."""
    table = Table(f"{rules}, hand_limit={hands}, target=100000", enforcement="table")
    while table.game.to_act:
        table.move(wild_move(table, renege_rate=0.02))
    return list(records_of(table.events))
