"""Hands played by test code alone, with reneges planted where the oracle says that they are."""

from random import Random
from typing import NamedTuple

from meldhall_engine.audit.hand import audit
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record
from tests.support import oracle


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
            whys = {c: oracle.why_illegal(rules, trump, trick, hands[seat], c) for c in hands[seat]}
            illegal = [card for card in hands[seat] if whys[card]]
            # The chance to undertrump is rare, so it is taken far more often.
            under = [card for card in illegal if whys[card] == "must_overtrump"]
            illegal = under or illegal
            slip = illegal and rng.random() < (8 if under else 2) * slips / len(deck)
            card = rng.choice(illegal if slip else [c for c in hands[seat] if not whys[c]])
            if slip:
                planted.append((seat, number, card, whys[card]))
            hands[seat].remove(card)
            trick.append(card)
        tricks.append((leader, list(zip(order, trick, strict=True))))
        leader = order[oracle.winner(trick, trump)]
    return Hand(header, dealt, tricks, planted)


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
