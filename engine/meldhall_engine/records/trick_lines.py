"""Reading the lines that hold the play, in any regular layout, and making tricks of them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

from meldhall_engine.cards import SUIT_SPELLINGS, Card, Suit
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEAT_NAMES, SEATS, Seat
from meldhall_engine.records import tokens
from meldhall_engine.records.record import BadRecord, WrittenTrick
from meldhall_engine.records.tokens import Token, WrittenCard
from meldhall_engine.records.words import SEAT_WORDS, split
from meldhall_engine.refusals import Malformed
from meldhall_engine.tricks import winner_index

MOST_TRICKS = 20

_COUNTS = "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE"
_ORDINALS = "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH NINTH TENTH ELEVENTH TWELFTH"
_SPELLED = {word: n for words in (_COUNTS, _ORDINALS) for n, word in enumerate(words.split(), 1)}
_NUMBER = re.compile(
    rf"(?:TRICK ({'|'.join(_SPELLED)})\b|({'|'.join(_SPELLED)}) TRICK\b"
    r"|([0-9]{1,2})(?:ST|ND|RD|TH) TRICK\b|T([0-9]{1,2})(?=[.:) ])"
    r"|(?:TRICK ?(?:NO\.? ?)?|\()?([0-9]{1,3})) ?([.):-]+ ?)?"
)
_SEAT = "|".join(SEAT_WORDS)
_WINNER = re.compile(
    rf"\b(?:(?:WON BY|TAKEN BY|WINNER:?) ({_SEAT})|({_SEAT}) (?:WINS|WON|TAKES|TOOK)(?: IT)?)"
    r"[ .)]*+$"
)
_COLUMN_WORDS = {
    **dict.fromkeys(tokens.LED, "leader"),
    **dict.fromkeys(("WINNER", "WON", "WINS", "TAKEN"), "winner"),
    **dict.fromkeys(("TRICK", "TRICKS", "NO", "NUMBER", "#", "CARD", "CARDS", "WHO"), ""),
}


class TrickLine(NamedTuple):
    """A line of play as it was typed. `seats` has a seat for each card, if the line gives one."""

    line: int
    number: int | None
    leader: Seat | None
    cards: tuple[WrittenCard, ...]
    seats: tuple[Seat, ...] = ()
    winner: Seat | None = None


class Columns(NamedTuple):
    """A heading of seats, with any `leader` or `winner` column before and after them."""

    before: list[str]
    seats: tuple[Seat, ...]
    after: list[str]


def read_seat_columns(text: str) -> Columns | None:
    """Read a heading that has a column for each seat, if this line is one."""
    if text.startswith("TRICK"):
        text = re.sub(r"\([^()]*\)", " ", text)
    found = tokens.scan(text)
    seats = _seats_named(found)
    if len(set(seats)) != len(seats) or len(seats) < 3:
        return None
    if any(kind != "seat" and value not in _COLUMN_WORDS for kind, value in found):
        return None
    roles = [_COLUMN_WORDS.get(value, "seat") for _, value in found]
    first = roles.index("seat")
    after = [role for role in roles[first:] if role not in ("", "seat")]
    return Columns(list(filter(None, roles[:first])), seats, after)


def is_ignorable_heading(text: str) -> bool:
    """Whether this is a heading such as `Trick, Leader, Card 1, Card 2`, which changes nothing."""
    found = [value for _, value in tokens.scan(text)]
    known = (*_COLUMN_WORDS, *_SPELLED, *"1234", "1ST", "2ND", "3RD", "4TH", "PLAYED")
    return len(found) > 1 and found[0] in _COLUMN_WORDS and all(word in known for word in found)


def _seats_named(found: list[Token]) -> tuple[Seat, ...]:
    return tuple(SEAT_WORDS[value] for value in tokens.values(found, "seat"))


class ScannedLine(NamedTuple):
    """A line that may be a trick. `strange` are the words that have no place in one."""

    number: int | None
    found: list[Token]
    winner: Seat | None
    strange: list[str]


def scan_trick_line(text: str) -> ScannedLine:
    """Split a line that may be a trick into its number, its tokens and its winner."""
    number, text = _split_number(text.lstrip("|•*- "))
    winner = None
    if won := _WINNER.search(text):
        winner, text = SEAT_WORDS[won[1] or won[2]], text[: won.start()]
    found = tokens.scan(text)
    words = tokens.values(found, "word")
    strange = [word for word in words if word not in tokens.PLAYED and word not in tokens.LED]
    return ScannedLine(number, found, winner, strange)


def _split_number(text: str) -> tuple[int | None, str]:
    match = _NUMBER.match(text)
    if match is None:
        return None, text
    typed, rest = next(filter(None, match.groups())), text[match.end() :]
    if match[0].strip() in ("9", "10"):
        # It may instead be the rank of the first card.
        first, second = [*split(rest), "", ""][:2]
        apart = match[0].endswith(" ") or rest.startswith((",", ";", "|"))
        is_south = first == "S" and second in (*tokens.CARD_WORDS, "-", "|", ":")
        if not apart or first == "OF" or (first in SUIT_SPELLINGS and not is_south):
            return None, text
    return _SPELLED.get(typed) or int(typed), rest


def read_trick_line(line: int, scanned: ScannedLine, columns: Columns | None) -> TrickLine:
    """Work out who played which card on a scanned line, or refuse it as unclear."""
    number, found, winner, strange = scanned
    if "*" in strange:
        raise _unclear_line(
            "A * could mark the lead or the winner. Write (led) after the first card."
        )
    if strange:
        raise tokens.not_a_card(strange[0])
    cards, seats = tuple(tokens.values(found, "card")), _seats_named(found)
    shape = "".join(kind[0] for kind, _ in found if kind != "word")
    verbs = tokens.values(found, "word")
    if not cards:
        if number is None or (seats and tokens.LED.isdisjoint(verbs)):
            raise _unclear_line("This trick has no cards. Write ?? for each that nobody remembers.")
        return TrickLine(line, number, seats[0] if seats else None, ())
    if shape in ("sc" * len(cards), "cs" * len(cards)):
        return TrickLine(line, number, _marked_lead(found, seats), cards, seats, winner)
    if shape == "s" + "sc" * len(cards):
        return TrickLine(line, number, seats[0], cards, seats[1:], winner)
    before, _, after = shape.partition("c" * len(cards))
    if columns and "c" not in before + after:
        if len(before) > len(columns.before) or len(after) > len(columns.after):
            raise _unclear_line(
                "The heading has no column for this seat. Add Leader or Winner to it."
            )
        roles = dict(zip([*columns.before[: len(before)], *columns.after], seats, strict=False))
        if len(cards) != len(columns.seats):
            raise _unclear_line(
                "Give a card for each seat of the heading, or ?? if it is not known."
            )
        leader = roles.get("leader") or _marked_lead(found, columns.seats)
        return TrickLine(line, number, leader, cards, columns.seats, roles.get("winner") or winner)
    leads = not tokens.LED.isdisjoint(verbs)
    # "East played JH QH" is no trick, and a lead marked further on is not the first card.
    in_order = _marked_place(found) in (None, 0) or (after == "s" and found[-2].kind == "word")
    if (
        in_order
        and (leads or not verbs)
        and (before, after) in (("", ""), ("s", ""), ("", "s" * leads))
    ):
        return TrickLine(line, number, seats[0] if seats else None, cards, (), winner)
    raise _unclear_line(
        "It is not clear who played these cards. Write the leader and then the cards as they"
        " fell, as in N: AH 9C KH 9H, or a seat before every card."
    )


def _marked_place(found: list[Token]) -> int | None:
    """Find the card marked as led: after the word in "East led JH", before in "JH (led)"."""
    for place, (_, value) in enumerate(found):
        if value in tokens.LED:
            cards = len(tokens.values(found[:place], "card"))
            seat_first = found[0].kind == "seat" and found[place - 1].kind == "seat"
            return cards if seat_first or not cards else cards - 1
    return None


def _marked_lead(found: list[Token], seats: tuple[Seat, ...]) -> Seat | None:
    place = _marked_place(found)
    return seats[place] if place is not None and place < len(seats) else None


def _unclear_line(cause: str) -> Malformed:
    return Malformed("bad_record", cause)


def tricks_of(
    whole: list[TrickLine], players: int, trump: Suit | None, bidder: Seat | None, in_columns: bool
) -> Iterator[tuple[int, WrittenTrick]]:
    """Yield each trick, and the line that it starts on. `whole` is from `join_trick_lines`."""
    by_seat = in_columns or _in_a_fixed_order(whole, players, trump, bidder)
    last = 0
    for each in whole:
        number = last + 1 if each.number is None else each.number
        if number <= last:
            where = f"after trick {last}" if last else "first"
            raise BadRecord(
                each.line, f"Trick {number} cannot come {where}. Count from 1, in order."
            )
        if number > MOST_TRICKS:
            raise BadRecord(
                each.line, "No hand has this many tricks. Put a line of --- between two hands."
            )
        last, leader, cards = number, each.leader, each.cards
        if by_seat:
            if not each.seats:
                raise BadRecord(each.line, "Put the heading of seats above the first trick.")
            # A heading with no West is left for the check of form, which suggests other rules.
            cards = _clockwise(each, "N", players, False)
        elif each.seats:
            leader = leader or _first_to_play(each)
            cards = _clockwise(each, leader, players, each is not whole[-1] and len(cards) > 1)
        recalled, numbered = tokens.known_cards(cards), each.number is not None
        suits = tuple(tokens.suits_of_forgotten_cards(cards, trump)) if None in recalled else ()
        suits = suits if any(suits) else ()
        yield (
            each.line,
            WrittenTrick(number, leader, recalled, numbered, suits, by_seat, each.winner),
        )


def join_trick_lines(lines: list[TrickLine], players: int) -> Iterator[TrickLine]:
    """Yield one line for each trick, where a card a line or a line like `Trick 3` made several."""
    if len(lines) > 1 and all((len(e.cards), e.number) == (1, n) for n, e in enumerate(lines, 1)):
        # It is the cards that are numbered.
        lines = [each._replace(number=None) for each in lines]
    begun: TrickLine | None = None
    for each in lines:
        if begun and each.number in (None, begun.number) and not begun.cards:
            each = each._replace(number=begun.number, leader=each.leader or begun.leader)
        elif begun and each.number in (None, begun.number) and len(each.cards) == 1:
            each = _with_card(begun, each, players)
            begun = each if len(each.cards) < players else None
            if not begun:
                yield each
            continue
        elif begun and begun.cards:
            yield begun
        begun = each if len(each.cards) < 2 else None
        if not begun:
            yield each
    if begun and begun.cards:
        yield begun


def _with_card(trick: TrickLine, card: TrickLine, players: int) -> TrickLine:
    seats: tuple[Seat, ...] = ()
    if trick.seats:
        due = CLOCKWISE_FROM[players].get(trick.seats[-1], SEATS[4])[1]
        if card.seats not in ((), (due,)):
            raise BadRecord(
                card.line,
                f"{SEAT_NAMES[due]} plays next. Write {due}: ?? if nobody remembers the card.",
            )
        seats = (*trick.seats, due)
    elif card.seats:
        raise BadRecord(trick.line, "Put the leader before this card, as in N: AH")
    if trick.leader and card.leader:
        raise BadRecord(card.line, "This trick has been led already. Write ?? for a missing card.")
    leader = trick.leader or card.leader
    return TrickLine(trick.line, trick.number, leader, trick.cards + card.cards, seats, card.winner)


def _in_a_fixed_order(
    tricks: list[TrickLine], players: int, trump: Suit | None, bidder: Seat | None
) -> bool:
    """Whether every trick lists the seats in one order, whoever led, as columns would."""
    if not tricks or any(len(each.seats) < players for each in tricks):
        return False
    first = tricks[0].seats[0]
    if any(each.seats != tricks[0].seats for each in tricks):
        return False
    doubted: TrickLine | None
    if not tricks[0].leader and tricks[0].number == 1 and bidder not in (None, first):
        doubted = tricks[0]
    else:
        unproved = (
            b for a, b in pairwise(tricks) if not (b.leader or _wins_and_leads_next(a, b, trump))
        )
        if not (doubted := next(unproved, None)):
            return False
    if len(tricks) > 2:
        return True
    raise BadRecord(
        doubted.line,
        f"Did {SEAT_NAMES[first]} lead this trick? Write (led) after the card that was led.",
    )


def _wins_and_leads_next(trick: TrickLine, following: TrickLine, trump: Suit | None) -> bool:
    """Whether the seat named first led this trick, won it, and so led the following one."""
    cards = tokens.known_cards(trick.cards)
    if trump is None or None in cards or trick.leader not in (None, trick.seats[0]):
        return False
    adjacent = following.number in (None, (trick.number or 0) + 1)
    return adjacent and winner_index(trump, cast("tuple[Card, ...]", cards)) == 0


def _first_to_play(trick: TrickLine) -> Seat:
    places = list(map(CLOCKWISE_FROM[4][trick.seats[0]].index, trick.seats))
    if places != sorted(places):
        raise BadRecord(
            trick.line,
            "These seats are not in the order of play. Write (led) after the first card.",
        )
    return trick.seats[0]


def _clockwise(trick: TrickLine, start: Seat, players: int, whole: bool) -> tuple[WrittenCard, ...]:
    """Return the cards from `start` on, with `??` for a seat that the line passes over."""
    if not set(trick.seats) | {start} <= set(SEATS[players]):
        raise BadRecord(
            trick.line, "There is no West in a game of three. The seats are N, E and S."
        )
    order, played = CLOCKWISE_FROM[players][start], dict(zip(trick.seats, trick.cards, strict=True))
    if len(played) < len(trick.cards):
        raise BadRecord(trick.line, "A seat has two cards here. Write one trick to a line.")
    return tuple(
        played.get(seat, "??")
        for seat in order[: None if whole else max(map(order.index, played)) + 1]
    )
