"""The audit of one hand record: what is certainly wrong, and the right score."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from meldhall_engine.audit import before_play
from meldhall_engine.audit.deduce import DeducedCards, deduce_cards
from meldhall_engine.audit.findings import Audit, Evidence, Finding
from meldhall_engine.audit.readback import read_back
from meldhall_engine.audit.trick_order import ask_if_trick_is_missing, records_with_other_leaders
from meldhall_engine.cards import SUITS, in_order
from meldhall_engine.core.holding import Holding, size, unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SIDE_OF, SIDES, Seat, Side
from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.reneges import Renege, describe_renege, find_reneges, reneges_after_call
from meldhall_engine.hand.scoring import (
    HandScore,
    Offence,
    score_hand,
    score_unplayed,
)
from meldhall_engine.hand.settlement import meld_is_short
from meldhall_engine.meld import count_meld, has_marriage
from meldhall_engine.records.record import BadRecord, ConditionalQuestion, HandRecord, Question
from meldhall_engine.rules import Rules, hand_size
from meldhall_engine.sentences import Sentence, SideName
from meldhall_engine.text.notation import points_as_written, write_rules
from meldhall_engine.tricks import Trick, winner_index


def audit(record: HandRecord, offence: Offence | None = None) -> Audit:
    """Find what is certainly wrong in a hand record, and its right score.

    Raises `BadRecord` if it is impossible. An `offence` is penalised in place of any found.
    """
    try:
        checked, layout = _audit_as_read(record, offence)
    except BadRecord:
        # What the reader asked about is the likelier cause.
        record.settled()
        raise
    questions = [*record.questions, *layout.seating.questions] or list(
        _questions_from_findings(record, checked, layout)
    )
    if not record.questions:
        # One question about the layout is enough.
        in_doubt = any(each.about == "line" for each in questions)
        questions[:0] = [
            each.question
            for each in record.conditional_questions
            if not (in_doubt and each.on == "layout")
            and _findings_depend_on(record, each, checked.findings)
        ]
    checked = replace(checked, questions=questions)
    if checked.is_withheld:
        return replace(checked, findings=[], score=None, outcome=None, arithmetic=None)
    return checked


def _findings_depend_on(
    record: HandRecord, conditional: ConditionalQuestion, findings: list[Finding]
) -> bool:
    """Whether any of these findings might change with the answer to this question."""
    reneges = [each for each in findings if each.kind == "renege"]
    if conditional.on == "layout":
        return bool(findings)
    if conditional.on == "lead":
        return bool(findings) and _findings_depend_on_lead(record, conditional.trick, findings)
    if conditional.on == "holds":
        return any(each.proof and each.proof.trick is None for each in reneges)
    # Every table follows suit and leads in turn, and a renege upsets any score.
    return any(
        not (each.reason == "must_follow" or each.kind == "out_of_turn")
        and not (reneges and each.kind == "wrong_score")
        for each in findings
    )


def _findings_depend_on_lead(record: HandRecord, number: int, findings: list[Finding]) -> bool:
    """Whether any finding would go if another seat had led this trick."""

    def charges(found: list[Finding]) -> set[object]:
        return {(each.kind, each.seat, each.trick) if each.trick else each.text for each in found}

    for other in records_with_other_leaders(record, number):
        with suppress(BadRecord):
            if not charges(findings) <= charges(_audit_as_read(other, None)[0].findings):
                return True
    return False


def _questions_from_findings(
    record: HandRecord, checked: Audit, layout: DeducedCards
) -> Iterator[Question]:
    """Yield a question if the findings suggest that the record was meant to be read otherwise."""
    claims = [each.evidence for each in checked.findings if each.kind == "missed_meld"]
    in_tens = [each for each in claims if each and each.right == 10 * (each.written or 0)]
    if in_tens and len(in_tens) == sum(map(bool, record.meld.values())) > 1:
        text = "Is the meld in tens? Write every figure in full, or all in tens with scale=tens."
        yield Question(about="line", line=record.line_of("meld"), text=text)
    elif _score_is_in_tens(record, checked):
        text = "Is the score in tens? Write every figure in full, or all in tens with scale=tens."
        yield Question(about="line", line=record.line_of("score"), text=text)
    elif _may_be_columns(record, checked):
        text = (
            "Are the cards as they fell, or in a column for each seat? Put each leader first, as in"
            " E: QH, or add a heading such as Trick North East South West."
        )
        yield Question(about="line", line=record.line_of("trick 1"), text=text)
    elif layout.seating.placed < len(layout.rounds):
        numbered = tuple(replace(trick, numbered=True) for trick in record.tricks)
        unbroken, _ = _audit_as_read(replace(record, tricks=numbered), None)
        if (len(unbroken.findings), unbroken.score) != (len(checked.findings), checked.score):
            yield ask_if_trick_is_missing(
                record, layout.seating.placed + 1, "More could be judged, but it"
            )


def _score_is_in_tens(record: HandRecord, checked: Audit) -> bool:
    in_full = {side: 10 * written for side, written in record.score.items()}
    return any(in_full.values()) and in_full == checked.score


def _may_be_columns(record: HandRecord, checked: Audit) -> bool:
    """Whether tricks with no leaders are full of faults as they fell, and have none as columns."""
    players = record.rules.players
    accused = {each.seat for each in checked.findings if each.kind == "renege"}
    if len(accused) < (1 if any(len(title.split()) == players for title in record.titles) else 2):
        return False
    if any(t.leader or t.by_seat or len(t.cards) < players for t in record.tricks):
        return False
    for north in range(players):
        tricks = tuple(
            replace(t, cards=t.cards[north:] + t.cards[:north], suits=(), by_seat=True)
            for t in record.tricks
        )
        with suppress(BadRecord):
            findings = _audit_as_read(replace(record, tricks=tricks), None)[0].findings
            if all(each.kind != "renege" for each in findings):
                return True
    return False


def _audit_as_read(record: HandRecord, offence: Offence | None) -> tuple[Audit, DeducedCards]:
    """Audit the record just as it was read, asking no questions about it."""
    rules = record.rules
    contract, thrown_in, findings, _ = before_play.audit_auction(record)
    bidder = contract.seat if contract else None
    layout = deduce_cards(record, bidder)

    findings += before_play.audit_misdeal(record)
    if bidder:
        findings += before_play.audit_trump(
            record, bidder, _possible_holding(record, layout, bidder)
        )
    findings += before_play.audit_packets(record, bidder)
    meld, meld_findings = _check_meld(record, layout)
    tricks = _known_tricks(record, layout)
    reneges = _reneges_and_false_call(record, layout)
    play = [
        *layout.seating.out_of_turn,
        *(_renege_finding(record, layout, each) for each in reneges),
    ]
    findings += meld_findings + sorted(play, key=lambda finding: finding.trick or 0)

    if offence is None and reneges and _nothing_forgotten_before(layout, reneges[0]):
        offence = Offence(reneges[0].seat, reneges[0].trick)
    scored = None
    unplaced_offence = offence and layout.seating.placed < min(offence.trick, len(layout.rounds))
    if contract and not (layout.ownerless or record.misdeal or unplaced_offence):
        scored = _score_record(record, contract, layout, meld, tricks, offence)
    if scored:
        findings += _check_written_score(record, scored, penalised=offence is not None)

    void = "misdeal" if record.misdeal else "no_bid" if thrown_in else None
    ended_early = void or (scored and (record.call or not record.tricks))
    checked = Audit(
        rules=write_rules(rules),
        complete=len(tricks) == hand_size(rules) or bool(ended_early),
        reading=read_back(record, layout.seating),
        questions=[],
        findings=findings,
        score={side: got.score for side, got in scored.sides.items()} if scored else None,
        outcome=scored.outcome if scored else void,  # type: ignore[arg-type]
        arithmetic=scored.sides if scored else None,
        hands={seat: unpack(holding) for seat, holding in layout.hands.items()},
    )
    return checked, layout


def _check_meld(record: HandRecord, layout: DeducedCards) -> tuple[dict[Side, int], list[Finding]]:
    """Return the meld that counts, and any wrong claims. It is right only if all is known."""
    rules, trump = record.rules, record.trump
    least = {s: count_meld(rules, trump, unpack(held)) for s, held in layout.hands.items()}
    meld = dict.fromkeys(SIDES[rules.players], 0)
    for seat, counted in least.items():
        meld[SIDE_OF[rules.players][seat]] += counted.total
    findings = []
    for who, claim in record.meld.items() if trump else ():
        seats = [seat for seat in least if seat in who]
        held = sum(least[seat].total for seat in seats)
        if claim == held:
            continue
        most = sum(_most_meld(record, layout, seat) for seat in seats)
        if claim < held:
            meld[SIDE_OF[rules.players][seats[0]]] -= held - claim
            at_least = "" if most == held else "at least "
            said = f"{at_least}{points_as_written(rules, held)}. The claim stands."
        elif claim > most:
            said = f"{'only' if most == held else 'at most'} {points_as_written(rules, most)}."
        else:
            continue
        name = " and ".join(SEAT_NAMES[seat] for seat in seats)
        shown = in_order(card for seat in seats for card in least[seat].cards)
        findings.append(
            Finding(
                kind="missed_meld" if claim < held else "false_meld",
                seat=seats[0] if len(seats) == 1 else None,
                side=SIDE_OF[rules.players][seats[0]],
                evidence=Evidence(claim, held if claim < held else most, shown),
                text=f"{name} claimed {points_as_written(rules, claim)} in meld, and held {said}",
            )
        )
    return meld, findings


def _possible_holding(record: HandRecord, layout: DeducedCards, seat: Seat) -> Holding:
    """Return every card that a seat may have held."""
    holding = layout.hands[seat]
    return holding + layout.ownerless if size(holding) < hand_size(record.rules) else holding


def _most_meld(record: HandRecord, layout: DeducedCards, seat: Seat) -> int:
    return count_meld(
        record.rules, record.trump, unpack(_possible_holding(record, layout, seat))
    ).total


def _known_tricks(record: HandRecord, layout: DeducedCards) -> list[Trick]:
    """Return the tricks from the first, for as long as every card is known."""
    order, tricks = CLOCKWISE_FROM[record.rules.players], []
    for leader, written in layout.rounds[: layout.seating.placed]:
        cards = tuple(filter(None, written))
        if record.trump is None or len(cards) < record.rules.players:
            break
        tricks.append(Trick(leader, cards, order[leader][winner_index(record.trump, cards)]))
    return tricks


def _find_reneges_under(rules: Rules, record: HandRecord, layout: DeducedCards) -> list[Renege]:
    if record.trump is None:
        return []
    return find_reneges(rules, record.trump, layout.rounds, layout.held, layout.knowledge)


def _reneges_and_false_call(record: HandRecord, layout: DeducedCards) -> list[Renege]:
    found = _find_reneges_under(record.rules, record, layout)
    # A call is false only if nothing at all is unknown: one forgotten card might support it.
    placed = layout.seating.placed == len(layout.rounds) == len(layout.seating.seated)
    if (
        record.call
        and placed
        and not layout.ownerless
        and all(None not in r.cards for r in layout.rounds)
    ):
        finished = sum(len(cards) == record.rules.players for _, cards in layout.rounds)
        trick = min(finished + 1, hand_size(record.rules))
        return reneges_after_call(record.rules, found, record.call, trick)
    return found


def _nothing_forgotten_before(layout: DeducedCards, renege: Renege) -> bool:
    """Whether every card played before this renege is known.

    Otherwise a forgotten card might be an earlier renege, which is the one to be penalised.
    """
    earlier = [card for _, cards in layout.rounds[: renege.trick - 1] for card in cards]
    for leader, cards in layout.rounds[renege.trick - 1 : renege.trick]:
        earlier += cards[: CLOCKWISE_FROM[len(layout.hands)][leader].index(renege.seat)]
    return None not in earlier


def _renege_finding(record: HandRecord, layout: DeducedCards, renege: Renege) -> Finding:
    """Describe a renege, and name any option of the rules without which it is legal."""
    played = None if renege.card else layout.knowledge.played.get((renege.trick, renege.seat))
    sentence = describe_renege(renege, played)
    option, text = None, str(sentence)
    if renege.reason == "must_beat":
        for name, lenient, note in (
            ("head_after_trump", False, "head_after_trump; legal without it"),
            ("must_beat", "trump_only", "must_beat=always; legal under trump_only"),
        ):
            still = _find_reneges_under(replace(record.rules, **{name: lenient}), record, layout)
            if not any((r.seat, r.trick) == (renege.seat, renege.trick) for r in still):
                option, text = name, f"{text} This is a renege under {note}."
                break
    return Finding(
        kind="renege",
        reason=renege.reason,
        seat=renege.seat,
        trick=renege.trick,
        card=renege.card,
        proof=renege.proof,
        option=option,
        text=text,
    ).with_sentence(sentence)


def _score_record(
    record: HandRecord,
    contract: Contract,
    layout: DeducedCards,
    meld: dict[Side, int],
    tricks: list[Trick],
    offence: Offence | None,
) -> HandScore | None:
    """Score the hand, or return None if the record has too little of it."""
    rules, bidders = record.rules, SIDE_OF[record.rules.players][contract.seat]
    if record.trump is None:
        # Nothing was buried yet, so what is left over is the widow.
        holding = layout.hands[contract.seat] + layout.buried
        if not rules.trump_needs_marriage or any(has_marriage(holding, suit) for suit in SUITS):
            return None
        if layout.buried:
            meld = meld | {bidders: count_meld(rules, None, unpack(holding)).total}
        return score_unplayed(rules, contract, meld, "no_marriage")
    if meld_is_short(rules, meld[bidders]):
        return score_unplayed(rules, contract, meld, "short_meld")
    if record.go_set and not offence:
        return score_unplayed(rules, contract, meld, "went_set")
    if len(tricks) < (offence.trick - 1 if offence else hand_size(rules)):
        return None
    return score_hand(rules, contract, meld, tricks, unpack(layout.buried), offence)


def _check_written_score(
    record: HandRecord, scored: HandScore, penalised: bool
) -> Iterator[Finding]:
    for side, written in record.score.items():
        if written != (right := scored.sides[side].score):
            written, right = (
                points_as_written(record.rules, written),
                points_as_written(record.rules, right),
            )
            why = "with the penalty " if penalised else ""
            rest = f" {written}; {why}they score {right}."
            sentence = Sentence("The sheet gives ", SideName(side), rest)
            yield Finding(kind="wrong_score", text=str(sentence)).with_sentence(sentence)
