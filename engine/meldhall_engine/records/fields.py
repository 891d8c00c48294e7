"""Gathering what the header lines of one hand say into the fields of its record."""

import re
from collections.abc import Callable
from typing import Any

from meldhall_engine.cards import in_order
from meldhall_engine.core.seats import Seat
from meldhall_engine.hand.auction import Contract
from meldhall_engine.records import tokens, words
from meldhall_engine.records.headers import BY_SEAT, HEADERS
from meldhall_engine.records.record import BadRecord, Question
from meldhall_engine.refusals import Refusal
from meldhall_engine.rules import Rules

_MELDER = re.compile(rf"(?<![\w/-])({'|'.join(words.SEAT_WORDS)})(?![\w/-]):?")
_NAMED_MELD = re.compile(r"MARRIAGE|RUN|PINOCHLE|AROUND|ACES|KINGS|QUEENS|JACKS|DIX")


class LineTracker:
    """The `line` being read, and the `lines` on which each part was given, as in a record."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.lines: dict[str, int] = {}

    def begin(self) -> None:
        """Note that the titles end at this line, if they have not already."""
        self.lines.setdefault("", self.line)

    def bad(self, cause: str) -> BadRecord:
        """Build an error about the line being read."""
        self.begin()
        return BadRecord(self.line, cause)


class HeaderFields:
    """The values of one hand's header lines, as they are read.

    `to_seats` puts seats in place of players' names.
    """

    def __init__(self, place: LineTracker, to_seats: Callable[[str], str]) -> None:
        self._place = place
        self._to_seats = to_seats
        self._values: dict[str, Any] = {"deal": {}, "holds": {}, "shown": {}, "meld": {}}
        self._half_a_contract = ""

    def for_a_record(self, rules: Rules) -> dict[str, Any]:
        """Return the arguments for a `HandRecord`. `rules` apply unless a line gave others."""
        fields: dict[str, Any] = {"rules": rules} | self._values
        if fields["rules"].scale == "tens":
            fields |= _to_full_scale(fields)
        fields["held_suits"] = {
            seat: suits
            for seat, cards in fields["holds"].items()
            if (
                suits := tuple(
                    filter(None, tokens.suits_of_forgotten_cards(cards, fields.get("trump")))
                )
            )
        }
        for field in ("deal", "holds"):
            fields[field] = {
                seat: tokens.known_cards(cards) for seat, cards in fields[field].items()
            }
        return fields

    def questions(self) -> list[Question]:
        half, given = self._half_a_contract, self._values.get("contract")
        agreed = (given.seat, str(given.amount)) if given else ()
        if not half or words.SEAT_WORDS.get(half, half) in agreed:
            return []
        text = "Give the bidder and the bid once, as in Contract: E 280"
        return [Question(about="line", line=self._place.lines["half a contract"], text=text)]

    def keep_text(self, field: str, text: str) -> None:
        self._set(field, text)

    def read(self, head: str, value: str) -> None:
        if not value.strip("-. "):
            # A form that was left blank here, or struck through.
            self._place.begin()
        elif head in BY_SEAT:
            field, seat = BY_SEAT[head]
            if field == "shown":
                self._read_seat_meld(seat, value)
            else:
                self._note_given(f"{field} {seat}")
                self._values[field][seat] = tokens.cards(value)
        else:
            field, read = HEADERS[head]
            try:
                found = read(value)
            except Refusal:
                if field not in ("contract", "meld"):
                    found = read(self._to_seats(value))
                else:
                    loose = (
                        self._read_split_contract if field == "contract" else self._read_meld_cards
                    )
                    loose(self._to_seats(value))
                    return
            self._set(field, found)

    def _set(self, field: str, value: Any) -> None:
        if field == "contract":
            value, trump = value
            if trump:
                self._set("trump", trump)
        # Trump may be in the contract too, and each player's meld may have a line.
        if field == "meld" and set("".join(value)).isdisjoint("".join(self._values["meld"])):
            self._place.begin()
            self._place.lines.setdefault("meld", self._place.line)
            self._values["meld"] |= value
        elif field == "trump" and (given := self._values.get("trump")):
            if given != value:
                raise self._place.bad(
                    f"Another trump was already given on line {self._place.lines['trump']}."
                    " Put a line of --- between two hands."
                )
        else:
            self._note_given(field)
            self._values[field] = value

    def _read_split_contract(self, value: str) -> None:
        """Read a contract whose bidder and bid may be on two lines."""
        value = f"{self._half_a_contract} {value}".strip()
        self._half_a_contract = ""
        if len(value.split()) == 1 and (value in words.SEAT_WORDS or value.isdigit()):
            self._half_a_contract = value
            self._place.lines["half a contract"] = self._place.line
        else:
            self._set("contract", words.read_contract(value))

    def _read_meld_cards(self, value: str) -> None:
        """Read a meld line that has cards after each seat, as in `E KH QH, W 9S`."""
        before, *parts = _MELDER.split(value)
        if not (tokens.values(tokens.scan(value), "card") or _NAMED_MELD.search(value)):
            before, parts = value, []
        elif tokens.values(tokens.scan(before), "card") or _NAMED_MELD.search(before):
            raise self._place.bad("Say which player showed these cards, as in Meld E: KH QH")
        if before.strip(" ,;"):
            self._set("meld", words.read_figures(before))
        for seat, cards in zip(parts[::2], parts[1::2], strict=True):
            self._read_seat_meld(words.SEAT_WORDS[seat], cards)

    def _read_seat_meld(self, seat: Seat, value: str) -> None:
        """Read one seat's meld: its cards, its figure, or both."""
        found = tokens.scan(value)
        others = [
            value for kind, value in found if kind != "card" and value not in ("FOR", "POINTS")
        ]
        if len(others) > 1 or not found or not all(map(str.isdigit, others)) or {*others} & {"9"}:
            raise self._place.bad(f"Write the cards that were shown, as in Meld {seat}: KH QH")
        if others:
            self._set("meld", {seat: words.read_amount(others[0])})
        if cards := list(filter(None, tokens.known_cards(tuple(tokens.values(found, "card"))))):
            self._place.begin()
            self._place.lines.setdefault(f"shown {seat}", self._place.line)
            # One card may be listed in two melds, so a second mention proves no second copy.
            self._values["shown"][seat] = in_order({*self._values["shown"].get(seat, ()), *cards})

    def _note_given(self, part: str) -> None:
        """Note the line on which a part is given, and refuse one that is given twice."""
        if earlier := self._place.lines.get(part):
            raise self._place.bad(
                f"This was already given on line {earlier}. Put a line of --- between two hands."
            )
        self._place.begin()
        self._place.lines[part] = self._place.line


def _to_full_scale(fields: dict[str, Any]) -> dict[str, Any]:
    scaled: dict[str, Any] = {
        name: {who: points * 10 for who, points in fields.get(name, {}).items()}
        for name in ("meld", "score")
    }
    if contract := fields.get("contract"):
        scaled["contract"] = Contract(contract.seat, contract.amount * 10)
    if bids := fields.get("bids"):
        scaled["bids"] = tuple(call * 10 if isinstance(call, int) else call for call in bids)
    return scaled
