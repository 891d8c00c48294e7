"""Checking what a record has before the play: the auction, a misdeal, trump and the pass."""

from collections.abc import Iterator
from typing import NamedTuple

from meldhall_engine.audit.findings import Evidence, Finding
from meldhall_engine.cards import SUIT_NAMES, Card
from meldhall_engine.core.holding import Holding, pack
from meldhall_engine.core.seats import PARTNER, SEAT_NAMES, Seat
from meldhall_engine.hand import auction
from meldhall_engine.hand.auction import Call, Calls, Contract
from meldhall_engine.hand.turn_rules import step_at, stuck_bid_amount
from meldhall_engine.meld import has_marriage
from meldhall_engine.records.record import HandRecord, RecalledCards
from meldhall_engine.rules import Rules, hand_size, widow_size
from meldhall_engine.text.notation import counted, points_as_written


class AuditedAuction(NamedTuple):
    """A record's auction once it is checked: the contract that it gives, and its faults."""

    contract: Contract | None
    thrown_in: bool
    findings: list[Finding]
    calls: Calls = ()


def audit_auction(record: HandRecord) -> AuditedAuction:
    """Follow a record's calls, and find the contract and any bid that broke the rules."""
    rules, dealer, written = record.rules, record.dealer, record.contract
    if not record.bids or dealer is None:
        # With no dealer written down, the bidder may have been the dealer.
        wrong = written and _bad_bid(
            rules, (), written.seat, written.amount, may_be_stuck=dealer in (None, written.seat)
        )
        return AuditedAuction(written, False, [wrong] if wrong else [])

    calls: Calls = ()
    said, findings = [], []
    for place, call in enumerate(record.bids):
        seat = auction.next_to_call(rules, dealer, calls)
        # A stuck dealer is not asked, but people write down a call all the same.
        is_stuck = seat is None and place == rules.players - 1 and not auction.high_bid(calls)
        if is_stuck:
            seat = dealer
        if seat is None:
            raise record.bad(
                "bids", f"The auction is over after {place} calls. Skip a player who has passed."
            )
        if isinstance(call, int):
            findings.append(_bad_bid(rules, calls, seat, call, may_be_stuck=is_stuck))
        elif call == "bunch" and not auction.may_bunch(rules, calls):
            when = "after a bid" if rules.bid_or_bunch else "under rules that have no bunch"
            text = f"{SEAT_NAMES[seat]} said bunch {when}."
            findings.append(_bid_finding("cannot_bunch", seat, text, Evidence(), "bid_or_bunch"))
        said.append(Call(seat, "bid", call) if isinstance(call, int) else Call(seat, call))
        calls = (*_passes_and_last_bid(calls), said[-1]) if place > rules.players else tuple(said)

    found = [finding for finding in findings if finding]
    if auction.next_to_call(rules, dealer, calls):
        return AuditedAuction(written, False, found, tuple(said))
    contract = auction.final_contract(rules, dealer, calls)
    if written and written != contract:
        gives = (
            f"{contract.seat} {points_as_written(rules, contract.amount)}"
            if contract
            else "no contract"
        )
        raise record.bad("contract", f"The bids give {gives}. Check Dealer:, Bids: and this line.")
    if contract is None and record.trump:
        raise record.bad("bids", "Nobody bid, so under these rules the hand was thrown in.")
    return AuditedAuction(contract, contract is None, found, tuple(said))


def _passes_and_last_bid(calls: Calls) -> Calls:
    """Keep only the passes and the last bid, so that a long auction takes linear time."""
    bids = [call for call in calls if call.amount is not None]
    return (*(call for call in calls if call.type == "pass"), *bids[-1:])


def audit_misdeal(record: HandRecord) -> Iterator[Finding]:
    """Yield a finding if the record claims a misdeal that the rules do not allow."""
    seat, needed = record.misdeal, record.rules.misdeal_nines
    if seat is None:
        return
    dealt = record.deal.get(seat) or record.holds.get(seat) or ()
    nines = tuple(card for card in dealt if card and card[0] == "9")
    claim = f"{SEAT_NAMES[seat]} claimed a misdeal"
    if not needed:
        text = f"{claim} under rules that have none."
        yield _bid_finding("no_misdeal", seat, text, Evidence(), "misdeal_nines")
    elif len(nines) < needed and len(_known_cards(dealt)) == hand_size(record.rules):
        text = f"{claim} with {counted(len(nines), 'nine')}; it takes {needed}."
        yield _bid_finding(
            "no_misdeal", seat, text, Evidence(len(nines), needed, nines), "misdeal_nines"
        )


def audit_trump(record: HandRecord, bidder: Seat, at_most: Holding) -> Iterator[Finding]:
    """Yield a finding if trump was named without the marriage that the rules ask for.

    `at_most` is all that the bidder may have held after the pass.
    """
    rules, trump = record.rules, record.trump
    if trump is None or not rules.trump_needs_marriage:
        return
    if rules.pass_cards or widow_size(rules):
        before = _known_cards((*record.deal.get(bidder, ()), *(record.widow or ())))
        if len(before) < hand_size(rules) + widow_size(rules):
            return
        at_most = pack(before)
    if not has_marriage(at_most, trump):
        text = f"{SEAT_NAMES[bidder]} named {SUIT_NAMES[trump]}s without a marriage in them."
        yield _bid_finding("no_marriage", bidder, text, Evidence(), "trump_needs_marriage")


def audit_packets(record: HandRecord, bidder: Seat | None) -> Iterator[Finding]:
    """Yield a finding for each pass, return or burial of the wrong number of cards."""
    rules = record.rules
    partner = PARTNER[bidder] if bidder and rules.players == 4 else None
    for verb, seat, packet, right in (
        ("passed", partner, record.passed, rules.pass_cards),
        ("returned", bidder, record.returned, rules.pass_cards),
        ("buried", bidder, record.buried, widow_size(rules)),
    ):
        if packet is not None and len(packet) != right:
            who = SEAT_NAMES[seat] if seat else "The bidding side"
            yield Finding(
                kind="bad_pass",
                reason="wrong_count",
                seat=seat,
                evidence=Evidence(len(packet), right, _known_cards(packet)),
                text=f"{who} {verb} {counted(len(packet), 'card')}; the rules call for {right}.",
            )


def _known_cards(cards: RecalledCards) -> tuple[Card, ...]:
    return tuple(filter(None, cards))


def _bad_bid(
    rules: Rules, calls: Calls, seat: Seat, amount: int, *, may_be_stuck: bool
) -> Finding | None:
    """Return a finding if this bid could not follow these calls."""
    wrong = auction.bid_fault(rules, calls, amount)
    if wrong is None or (may_be_stuck and auction.is_stuck_bid(rules, amount)):
        return None
    lowest = auction.lowest_bid(rules, calls) or 0
    if may_be_stuck and amount < stuck_bid_amount(rules):
        lowest = stuck_bid_amount(rules)
    why, right = {
        "bid_too_high": ("the highest allowed is", rules.max_bid),
        "bid_too_low": ("the lowest allowed was", lowest),
        "bid_off_step": ("a bid is a multiple of", step_at(rules, amount)),
    }[wrong[0]]
    written, limit = points_as_written(rules, amount), points_as_written(rules, right)
    text = f"{SEAT_NAMES[seat]} bid {written}; {why} {limit}."
    return _bid_finding(wrong[0], seat, text, Evidence(amount, right))


def _bid_finding(
    reason: str, seat: Seat, text: str, evidence: Evidence, option: str | None = None
) -> Finding:
    return Finding(
        kind="bad_bid", reason=reason, seat=seat, evidence=evidence, option=option, text=text
    )
