"""Working out which trick each written one was, and who played its cards, as far as is certain.

A trick without a number is known to come after the one above it, but not how soon after.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.audit.findings import Finding
from meldhall_engine.cards import Card, Suit
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, Seat
from meldhall_engine.hand.reneges import Proof, RecalledTrick, Suits, possible_tricks
from meldhall_engine.records.conditional_questions import ask_if_lines_are_tricks
from meldhall_engine.records.record import HandRecord, Question, RecalledCards, WrittenTrick
from meldhall_engine.rules import hand_size, widow_size
from meldhall_engine.sentences import CardName, Sentence
from meldhall_engine.tricks import winner_index


class TrickOrder(NamedTuple):
    """A record's tricks in the order of play, with their leaders.

    A round for every trick up to the last one written. A gap is one of forgotten cards.
    """

    rounds: list[RecalledTrick]
    # The numbers of the rounds that are in the record, with a known leader.
    seated: set[int]
    # How many rounds from the first are certainly the tricks of those numbers.
    placed: int
    suits: dict[tuple[int, Seat], Suit]
    out_of_turn: list[Finding]
    questions: list[Question]


def order_tricks(record: HandRecord, bidder: Seat | None, unseen: tuple[Card, ...]) -> TrickOrder:
    """Put the written tricks in order, find their leaders, and note any lead out of turn."""
    players, certain = record.rules.players, _certain_numbers(record)
    rounds: list[RecalledTrick] = []
    seating = TrickOrder(rounds, set(), 0, {}, [], [])
    breaks, winners = list[WrittenTrick](), list[Seat | None]()
    # `due` leads if no trick is missing, and `sure` says that none is.
    due, by_card, sure = bidder, None, True
    for trick in record.tricks:
        number = trick.number
        while len(rounds) + 1 < number:
            rounds.append(RecalledTrick("N", (None,) * players))
            due = None
        leader, sure = trick.leader or due, sure and number in certain
        if leader is None:
            raise record.bad(
                f"trick {number}",
                "The record does not show who led this trick. "
                + (
                    "Write (led) after the card that was led, or a Contract line for trick 1."
                    if trick.by_seat
                    else "Put the leader first, as in E: QH"
                ),
            )
        order, cards, suits = CLOCKWISE_FROM[players][leader], trick.cards, trick.suits
        if trick.by_seat:
            first = SEATS[players].index(leader)
            cards, suits = cards[first:] + cards[:first], suits[first:] + suits[:first]
        if due and leader != due:
            breaks.append(trick)
            if sure:
                seating.out_of_turn.append(_out_of_turn(number, leader, cards[0], due, by_card))
        assert record.trump is not None
        place = _certain_winner(record.trump, cards, suits, unseen)
        due, by_card = (None, None) if place is None else (order[place], cards[place])
        winners.append(due)
        if trick.leader or sure:
            rounds.append(RecalledTrick(leader, cards))
            seating.seated.add(number)
            if suits:
                pairs = zip(order, suits, strict=False)
                seating.suits.update({(number, seat): suit for seat, suit in pairs if suit})
            if due and trick.winner not in (None, due):
                why = f"By these cards {SEAT_NAMES[due]} wins. Check them, the leader and trump."
                raise record.bad(f"trick {number}", why)
            sure = number in certain
        else:
            rounds.append(RecalledTrick("N", (None,) * players if len(cards) == players else ()))
            if not seating.questions:
                seating.questions.append(_ask_who_led(record, trick))
    if breaks:
        seating.questions.extend(_ask_about_wrong_leaders(record, bidder, breaks, winners, seating))
    unsure = (trick.number - 1 for trick in record.tricks if trick.number not in certain)
    return seating._replace(placed=next(unsure, len(rounds)))


def records_with_other_leaders(record: HandRecord, number: int) -> Iterator[HandRecord]:
    """Yield the record with each other seat leading this trick, written from North."""
    trick = next(each for each in record.tricks if each.number == number)
    for place, leader in enumerate(SEATS[record.rules.players][1:], 1):
        cards, suits = trick.cards, trick.suits
        cards, suits = cards[place:] + cards[:place], suits[place:] + suits[:place]
        other = replace(trick, leader=leader, cards=cards, suits=suits)
        if not _too_early_for_voids(record, other):
            yield replace(record, tricks=tuple(other if t is trick else t for t in record.tricks))


def _too_early_for_voids(record: HandRecord, trick: WrittenTrick) -> bool:
    """Whether it is too early in the hand for nobody to follow or trump this lead.

    If nobody follows or trumps, the leader has all that is left of two suits, and needs room.
    """
    (led, *rest), rules = trick.cards, record.rules
    if not (trick.numbered and led) or led[1] == record.trump:
        return False
    if any(card is None or card[1] in (led[1], record.trump) for card in rest):
        return False
    size, played = hand_size(rules), trick.number - 1
    left = (rules.players * size - widow_size(rules)) // 2 - rules.players * played
    return left > size - played


def _certain_numbers(record: HandRecord) -> set[int]:
    """Return the tricks that are numbered, or that have no room to come any later."""
    certain, latest = set(), _latest_last_trick(record)
    for trick in reversed(record.tricks):
        if trick.numbered or trick.number >= latest:
            certain.add(trick.number)
            latest = trick.number
        latest -= 1
    return certain


def _latest_last_trick(record: HandRecord) -> int:
    """Return the highest number that the last trick can have, given the cards still held."""
    full, players = hand_size(record.rules), record.rules.players
    if not (record.holds and record.tricks):
        return full
    last = record.tricks[-1]
    held = [len(record.holds.get(seat, ())) for seat in CLOCKWISE_FROM[players][last.leader or "N"]]
    if last.leader is None:
        held.sort()
    return full - max(*held[: len(last.cards)], max(held) - 1)


def _certain_winner(
    trump: Suit, cards: RecalledCards, suits: Suits, unseen: tuple[Card, ...]
) -> int | None:
    """Return the winning card's place in the trick, if no forgotten card can change it."""
    if None not in cards:
        return winner_index(trump, cards)  # type: ignore[arg-type]
    places = {winner_index(trump, trick) for trick in possible_tricks(trump, cards, suits, unseen)}
    return places.pop() if len(places) == 1 else None


def _out_of_turn(
    number: int, leader: Seat, led: Card | None, due: Seat, by_card: Card | None
) -> Finding:
    last = number - 1
    won = Sentence(f"won trick {last}", *((" with ", CardName(by_card)) if by_card else ()))
    led_to = f"{SEAT_NAMES[leader]} led to trick {number}, but {SEAT_NAMES[due]} "
    sentence = Sentence(led_to, won if last else "had the contract", ".")
    return Finding(
        kind="out_of_turn",
        seat=leader,
        trick=number,
        card=led,
        proof=Proof(by_card, last) if by_card else None,
        text=str(sentence),
    ).with_sentence(sentence)


def _ask_who_led(record: HandRecord, trick: WrittenTrick) -> Question:
    mend = "write (led) after each lead" if trick.by_seat else "put each leader first, as in E: QH"
    return Question(
        about="leader",
        line=record.line_of(f"trick {trick.number}"),
        text="Who led this trick? One may be missing before it, so its cards were not judged."
        f" Either {mend}, or number the tricks. If none is missing, start this line with"
        f' "{trick.number}."',
    )


def _ask_about_wrong_leaders(
    record: HandRecord,
    bidder: Seat | None,
    breaks: list[WrittenTrick],
    winners: list[Seat | None],
    seating: TrickOrder,
) -> Iterator[Question]:
    """Ask about lines without numbers where the winner of a trick does not lead the next."""
    if not (loose := [trick for trick in breaks if not trick.numbered]):
        return
    leaders, last = [trick.leader for trick in record.tricks], record.tricks[-1]
    line = record.line_of(f"trick {loose[0].number}")
    whole = len(leaders) == hand_size(record.rules)
    # In a whole hand each trick's winner leads another, so the lines may only be in a muddle.
    muddled = whole and list(Counter(leaders) - Counter(winners)) in ([], [bidder or leaders[0]])
    # A pile of tricks is turned over from the last.
    last_first = len(loose) > 1 and leaders[:-1] == winners[1:]
    one_each = sorted(leaders, key=str) == sorted(SEATS[record.rules.players])
    if muddled or (last_first and not one_each):
        text = "Are the tricks in the order of play? They fit together in another. Number them."
        yield Question(about="line", line=line, text=text)
    elif one_each and len(loose) > 1:
        yield ask_if_lines_are_tricks(record)
    elif last in loose and 1 < len(last.cards) < record.rules.players and len(leaders) > 1:
        write = f"Holds {last.leader}: {' '.join(card or '??' for card in last.cards)}"
        text = f"Is this line a trick? If so, number it. If these cards were in hand, write {write}"
        yield Question(
            about="line", line=record.line_of(f"trick {last.number}"), write=write, text=text
        )
    elif len(seating.out_of_turn) < len(breaks) and not seating.questions:
        yield ask_if_trick_is_missing(record, loose[0].number, "Who was due to lead")


def ask_if_trick_is_missing(record: HandRecord, number: int, what: str) -> Question:
    return Question(
        about="order",
        line=record.line_of(f"trick {number}"),
        text=f"{what} depends on whether a trick is missing before this one."
        f' Number the tricks. If none is missing, start this line with "{number}."',
    )
