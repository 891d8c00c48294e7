"""Hands played by test code alone, with reneges planted where the oracle says that they are."""

import re
from collections import Counter
from functools import partial
from random import Random
from typing import NamedTuple

from meldhall_engine.audit.hand import audit
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, read_record
from tests.support.engine import rules_oracle, typed_hands


class Hand(NamedTuple):
    header: list[str]
    hands: dict[str, list[str]]
    tricks: list[tuple[str, list[tuple[str, str]]]]
    planted: list[tuple[str, int, str, str]]


def play(preset, rng, slips):
    """About `slips` cards are illegal."""
    rules = PRESETS[preset]
    seats = "NESW"[: rules.players]
    ranks, copies = ("ATKQJ", 4) if preset == "double-deck" else ("ATKQJ9", 2)
    deck = [rank + suit for rank in ranks for suit in "SHDC"] * copies
    rng.shuffle(deck)
    size = 15 if len(seats) == 3 else len(deck) // 4
    dealt = {seat: deck[n * size : (n + 1) * size] for n, seat in enumerate(seats)}
    hands = {seat: cards.copy() for seat, cards in dealt.items()}
    leader = rng.choice(seats)
    married = [s for s in "SHDC" if {f"K{s}", f"Q{s}"} <= set(hands[leader])]
    if rules.trump_needs_marriage and not married:
        return play(preset, rng, slips)
    trump = rng.choice(married if rules.trump_needs_marriage else "SHDC")
    header = [f"Rules: {preset}", f"Contract: {leader} {rules.min_bid}", f"Trump: {trump}"]

    tricks, planted = [], []
    for number in range(1, size + 1):
        order = (seats * 2)[seats.index(leader) :][: len(seats)]
        trick = []
        for seat in order:
            why = partial(rules_oracle.why_illegal, rules, trump, trick, hands[seat])
            card = slips and _slip(hands[seat], why, rng, slips / len(deck))
            if card:
                planted.append((seat, number, card, why(card)))
            else:
                while why(card := rng.choice(hands[seat])):
                    pass
            hands[seat].remove(card)
            trick.append(card)
        tricks.append((leader, list(zip(order, trick, strict=True))))
        leader = order[rules_oracle.winner(trick, trump)]
    return Hand(header, dealt, tricks, planted)


def _slip(held, why, rng, rate):
    """An illegal card, or None. The chance to undertrump is rare, so it is taken far more often."""
    if (roll := rng.random()) >= 8 * rate:
        return None
    illegal = [card for card in held if why(card)]
    under = [card for card in illegal if why(card) == "must_overtrump"]
    return rng.choice(under or illegal) if under or (illegal and roll < 2 * rate) else None


def written(hand, cards=None, holds="", forget=0.0, rng=None, deal=False):
    """The record of the first `cards` played, with some cards and tricks forgotten."""
    lines, left = hand.header.copy(), {seat: held.copy() for seat, held in hand.hands.items()}
    if deal:
        lines[0] += ", pass_cards=0"
        lines += [f"Deal {seat}: {' '.join(held)}" for seat, held in hand.hands.items()]
    for number, (leader, plays) in enumerate(hand.tricks, 1):
        plays = plays if cards is None else plays[: max(0, cards - (number - 1) * len(left))]
        for seat, card in plays:
            left[seat].remove(card)
        if plays and not (forget and number > 1 and rng.random() < forget / 2):
            typed = ["??" if forget and rng.random() < forget else card for _, card in plays]
            lines.append(f"{number}. {leader}: {' '.join(typed)}")
    return "\n".join(
        lines + [f"Holds {seat}: {' '.join(left[seat])}" for seat in holds if seat in left]
    )


def accused(text):
    findings = audit(read_record(text)).findings
    assert {finding.kind for finding in findings} <= {"renege"}, text
    return findings


def check_hand(preset, seed):
    """Every other hand is clean. Gives the reasons of the reneges that were planted and found."""
    rng = Random(f"{preset} {seed}")
    hand = play(preset, rng, slips=seed % 2 * 2)
    found = accused(written(hand))
    assert [(f.seat, f.trick, f.card, f.reason) for f in found] == hand.planted, (preset, seed)
    for finding in found:
        assert finding.proof.trick > finding.trick
        assert (finding.seat, finding.proof.card) in hand.tricks[finding.proof.trick - 1][1]

    plays = [
        (seat, number) for number, (_, trick) in enumerate(hand.tricks, 1) for seat, _ in trick
    ]
    stop = rng.randrange(1, len(plays))
    so_far = [slip for slip in hand.planted if slip[:2] in plays[:stop]]
    found = accused(written(hand, stop, holds="NESW"))
    assert [(f.seat, f.trick, f.card, f.reason) for f in found] == so_far, (preset, seed)

    for text in (
        written(hand, stop, holds=rng.sample("NESW", rng.randrange(4))),
        written(hand, rng.choice((stop, None)), "NE", 0.15, rng, deal=rng.random() < 0.5),
    ):
        assert {(f.seat, f.trick) for f in accused(text)} <= {slip[:2] for slip in hand.planted}, (
            text
        )
    return [reason for *_, reason in hand.planted]


def check_typed(preset, seed):
    """A legal hand, typed carelessly, and at times another with reneges, typed whole.

    Nobody may be accused of anything in the first, and just the planted reneges in the second.
    """
    rng, seen = Random(f"typed {preset} {seed}"), Counter()
    layout = list(typed_hands.LAYOUTS)[seed % len(typed_hands.LAYOUTS)]
    text = typed_hands.careless(play(preset, rng, slips=0), layout, rng)
    try:
        checked = audit(read_record(text))
    except BadRecord as bad:
        if not re.search(r"who led this trick|lead this trick\?", bad.detail):
            raise AssertionError(text) from bad
        seen["refused for want of a leader"] += 1
    else:
        assert checked.findings == [], text
        seen["asked a question" if checked.questions else "passed"] += 1

    if seed % 4:
        return seen
    hand = play(preset, rng, slips=2)
    text = typed_hands.whole(hand, layout, rng)
    assert [(f.seat, f.trick, f.card, f.reason) for f in accused(text)] == hand.planted, text
    seen["planted reneges found"] += len(hand.planted)
    return seen
