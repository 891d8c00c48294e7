"""Hand records for tests."""

from functools import cache

from meldhall_engine.decisions import hand_of_record
from meldhall_engine.records import read_record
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


def dealt_hand(rules="standard"):
    """The clean hand with its deal. North and South pass the same cards there and back."""
    head = f"""Rules: {rules}
North: Ann
Dealer: E
Deal N: AS TS KS JS AH TH TD KD TC TC JC 9C
Deal E: AS 9S 9S TH QH JH KD QD JD 9D 9D AC
Deal S: KS QS AH KH QH 9H 9H QD JD KC QC 9C
Deal W: TS QS JS KH JH AD AD TD AC KC QC JC
Bids: {25 if "tens" in rules else 250} pass pass pass
Trump: C
Pass: AS TS KS JS
Return: AS TS KS JS
"""
    return hand_of_record(read_record(head + CLEAN[CLEAN.index("Tricks") : CLEAN.index("Score")]))
