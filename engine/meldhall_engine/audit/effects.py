"""What a renege did to the tricks and to the contract, before any penalty."""

from typing import NamedTuple

from meldhall_engine.audit.findings import RenegeEffect, ReviewedPlay
from meldhall_engine.core.seats import SEAT_NAMES, SIDE_OF, Side
from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.scoring import TricksTaken, last_trick_bonus, score_taken
from meldhall_engine.rules import Rules
from meldhall_engine.text.notation import figure

# By whether the bid is made after the best legal card, and after the renege.
_VERDICTS = {
    (True, True): "the bid is made either way",
    (False, False): "the bid fails either way",
    (False, True): "the bid is made only because of it",
    (True, False): "the bid fails only because of it",
}


class BidAtStake(NamedTuple):
    contract: Contract
    meld: dict[Side, int]
    buried: int


def renege_effect(
    rules: Rules,
    play: ReviewedPlay,
    bidders: Side,
    legal: int,
    after: int,
    stake: BidAtStake | None,
) -> RenegeEffect:
    """`legal` and `after` are the bidders' trick points with the best legal card, and with this."""
    gained = after - legal if play.seat in bidders else legal - after
    who = "the defenders"
    if play.seat in bidders:
        who = "the bidders" if rules.players == 4 else "the bidder"
    did = f"neither gained nor cost {who} any trick points"
    if gained:
        points = figure(rules, abs(gained))
        did = f"{'gained' if gained > 0 else 'cost'} {who} {points} in trick points"
    text = f"{SEAT_NAMES[play.seat]}'s {play.card} at trick {play.trick}"
    if play.exact:
        text += f" {did} against the best legal card"
    else:
        text, stake = f"{text} was not weighed, since that would take too long", None
    made_if_legal, made = (_is_made(rules, stake, n) if stake else None for n in (legal, after))
    turned = None
    if made_if_legal is not None and made is not None:
        turned = made_if_legal != made
        text += f", and with best play {_VERDICTS[made_if_legal, made]}"
    return RenegeEffect(
        trick=play.trick,
        seat=play.seat,
        card=play.card,
        gained=gained,
        made_if_legal=made_if_legal,
        made_after=made,
        turned_contract=turned,
        exact=play.exact,
        text=f"{text} (exact)." if play.exact else f"{text}.",
    )


def _is_made(rules: Rules, stake: BidAtStake, points: int) -> bool | None:
    """None if that hangs on a trick or a counter to save the meld, which points do not show."""
    bidders = SIDE_OF[rules.players][stake.contract.seat]
    bonus = points if points == last_trick_bonus(rules) and not stake.buried else 0
    readings = (
        TricksTaken(points, 1, 0),
        TricksTaken(points - bonus, int(points > stake.buried), bonus),
    )
    others = dict.fromkeys(stake.meld, TricksTaken(0, 0, 0))
    kindest, harshest = (
        score_taken(rules, stake.contract, stake.meld, others | {bidders: taken}).outcome == "made"
        for taken in readings
    )
    return kindest if kindest == harshest else None
