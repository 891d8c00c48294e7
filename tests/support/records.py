"""A hand in which South fails to follow at trick 6, and the sheet has no penalty for it."""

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
