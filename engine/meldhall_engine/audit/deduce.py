"""Working out from a record who played what, and who held what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from meldhall_engine.audit.trick_order import TrickOrder, order_tricks
from meldhall_engine.cards import SUIT_NAMES, SUIT_OF, Card
from meldhall_engine.core.holding import IN_SUIT, Holding, cards_not_in, pack, size, unpack
from meldhall_engine.core.seats import CLOCKWISE_FROM, PARTNER, SEAT_NAMES, SEATS, Seat
from meldhall_engine.hand.reneges import PartialKnowledge, RecalledTrick, plays_by_seat
from meldhall_engine.presets import PRESETS
from meldhall_engine.records.record import BadRecord, HandRecord, RecalledCards
from meldhall_engine.rules import deck_of, hand_size, widow_size
from meldhall_engine.text.notation import counted

_WHOLE_DECK = {rules.deck: pack(deck_of(rules)) for rules in PRESETS.values()}


class DeducedCards(NamedTuple):
    """The cards as far as they are certain. `hands` are as they were after the pass."""

    rounds: list[RecalledTrick]
    hands: dict[Seat, Holding]
    held: dict[Seat, Holding]
    knowledge: PartialKnowledge
    buried: Holding
    # Cards whose owner is unknown.
    ownerless: Holding
    seating: TrickOrder


def deduce_cards(record: HandRecord, bidder: Seat | None) -> DeducedCards:
    """Work out every card whose player or holder is certain. Raises `BadRecord` if none can fit."""
    rules, seats = record.rules, SEATS[record.rules.players]
    deck, full = _WHOLE_DECK[rules.deck], hand_size(rules)
    in_play = [(f"trick {trick.number}", trick.cards) for trick in record.tricks]
    in_play += [(f"holds {seat}", cards) for seat, cards in record.holds.items()]
    in_play += [("buried", record.buried or ())] if widow_size(rules) else []
    unnamed = deck - _pack_checked(record, in_play)
    unseen = tuple(dict.fromkeys(unpack(unnamed)))
    _check_suits(record, unnamed)
    seating = order_tricks(record, bidder, unseen)
    rounds = seating.rounds

    played = plays_by_seat(rules, rounds)
    held = {seat: _pack_known(record.holds.get(seat)) for seat in seats}
    seen = {seat: _pack_known(played[seat]) + held[seat] for seat in seats}
    for seat, cards in record.holds.items():
        if len(cards) > (left := full - len(played[seat])):
            raise record.bad(
                f"holds {seat}",
                f"{SEAT_NAMES[seat]} has {counted(left, 'card')} left, and this is {len(cards)}."
                " Leave out any that were played.",
            )

    hands = dict(seen)
    shown = [(seat, (f"shown {seat}", pack(cards))) for seat, cards in record.shown.items()]
    for seat, (part, told) in (*_known_from_deal_and_pass(record, bidder).items(), *shown):
        hands[seat] += cards_not_in(told, hands[seat])
        if size(hands[seat]) > full:
            card = unpack(cards_not_in(seen[seat], told) or told)[0]
            raise record.bad(
                part,
                f"{SEAT_NAMES[seat]} shows up with {card}, which does not fit with this line."
                " Check it, the pass and the leader of each trick.",
            )
    buried = _pack_known(record.buried) if widow_size(rules) else 0
    ownerless = deck
    for holding in (buried, *hands.values()):
        if twice := cards_not_in(holding, ownerless):
            part = next(
                (p for p in record.lines if p.startswith(("deal", "passed", "returned", "shown"))),
                "",
            )
            raise record.bad(
                part,
                f"The deal, the pass, the meld and the play put {unpack(twice)[0]} in too many"
                " hands. Check each line that has it.",
            )
        ownerless -= holding

    # If only one place has room for the other cards, they are there.
    short = [seat for seat in seats if size(hands[seat]) < full]
    if size(buried) == widow_size(rules) and len(short) == 1:
        hands[short[0]], ownerless = hands[short[0]] + ownerless, 0
    elif not short:
        buried, ownerless = buried + ownerless, 0

    unplaced = {seat: hands[seat] - seen[seat] for seat in seats}
    if any(unplaced.values()):
        rounds = _with_forced_cards(record, seating, hands, unplaced)
    knowledge = PartialKnowledge(unplaced, unseen, seating.suits, record.held_suits, seating.placed)
    return DeducedCards(rounds, hands, held, knowledge, buried, ownerless, seating)


def _check_suits(record: HandRecord, unnamed: Holding) -> None:
    """Refuse a record that has more cards known only by suit than the deck can supply."""
    parts = [(f"trick {trick.number}", trick.suits) for trick in record.tricks if trick.suits]
    parts += [(f"holds {seat}", suits) for seat, suits in record.held_suits.items()]
    used: list[str] = []
    for part, suits in parts:
        for suit in filter(None, suits):
            used.append(suit)
            if used.count(suit) > size(unnamed & IN_SUIT[suit]):
                raise record.bad(part, f"This is one {SUIT_NAMES[suit]} more than the deck has.")


def _pack_known(cards: Sequence[Card | None] | None) -> Holding:
    return pack(filter(None, cards)) if cards else 0


def _pack_checked(record: HandRecord, parts: list[tuple[str, RecalledCards]]) -> Holding:
    """Pack these cards together, and refuse them if one deck cannot supply them."""
    cards: list[Card] = []
    for _, written in parts:
        cards += filter(None, written)
    holding = pack(cards)
    # Eight of a kind would carry into the next kind, and then the size is wrong.
    if size(holding) != len(cards) or cards_not_in(holding, _WHOLE_DECK[record.rules.deck]):
        raise _one_too_many(record, parts, cards)
    return holding


def _one_too_many(
    record: HandRecord, parts: list[tuple[str, RecalledCards]], cards: list[Card]
) -> BadRecord:
    """Build the error for a card that is typed more often than the deck has it."""
    deck, typed = Counter(deck_of(record.rules)), Counter(cards)
    card = next(iter(typed - deck))
    places = [part for part, written in parts for each in written if each == card]
    if not (most := deck[card]):
        return record.bad(places[0], f"This deck has no {card}. Is Rules: right?")
    others = " and ".join(str(record.lines.get(part, "?")) for part in places[:most])
    missing = " or ".join(list(deck - typed)[:4])
    nearly_whole = deck.total() - len(cards) < 4 and missing
    guess = f"Should one be {missing}?" if nearly_whole else "Check each of them."
    if record.rules.deck == "single" and not any(each[0] == "9" for each in cards):
        guess += " For a double deck, write Rules: double-deck"
    return record.bad(
        places[most],
        f"This is one {card} too many: the deck has {most}, on lines {others}. {guess}",
    )


def _known_from_deal_and_pass(
    record: HandRecord, bidder: Seat | None
) -> dict[Seat, tuple[str, Holding]]:
    """Return cards that seats must have held after the pass, and the part that says so."""
    rules, full = record.rules, hand_size(record.rules)
    dealt = [(f"deal {seat}", cards) for seat, cards in record.deal.items()]
    _pack_checked(record, [*dealt, ("widow", record.widow or ())])
    for part, cards in (*dealt, ("widow", record.widow or ())):
        if len(cards) > (most := widow_size(rules) if part == "widow" else full):
            raise record.bad(
                part, f"This is {len(cards)} cards, and these rules deal {most}. Is Rules: right?"
            )
    told = {seat: (f"deal {seat}", _pack_known(cards)) for seat, cards in record.deal.items()}
    exchanged = rules.pass_cards or widow_size(rules) or record.passed or record.returned
    if record.trump is None or not exchanged:
        return told
    if bidder is None:
        return {}
    traders = (bidder,) if widow_size(rules) else (bidder, PARTNER[bidder])
    untouched = {seat: cards for seat, cards in told.items() if seat not in traders}
    return untouched | dict(_after_the_exchange(record, bidder))


def _after_the_exchange(
    record: HandRecord, bidder: Seat
) -> Iterator[tuple[Seat, tuple[str, Holding]]]:
    """Yield what the bidder and any partner must hold after the pass or the burial."""

    def less(
        seat: Seat, had: RecalledCards, room: int, part: str, packet: RecalledCards
    ) -> Holding | None:
        """Return `had` without a packet, or None if some of the packet is forgotten."""
        given = _pack_checked(record, [(part, packet)])
        holding = _pack_checked(record, [(part, had)])
        if (missing := cards_not_in(given, holding)) and size(holding) == room:
            name = SEAT_NAMES[seat]
            raise record.bad(
                part, f"{name} had no {unpack(missing)[0]} to give. Check Deal {seat}:"
            )
        return None if None in packet else holding + missing - given

    full, own = hand_size(record.rules), record.deal.get(bidder, ())
    if widow := widow_size(record.rules):
        if record.buried and len(record.buried) == widow:
            kept = less(
                bidder, (*own, *(record.widow or ())), full + widow, "buried", record.buried
            )
            yield bidder, ("buried", kept or 0)
        return
    partner, passed, returned = PARTNER[bidder], record.passed, record.returned
    # After packets of different sizes, the hands are not the size that the rest assumes.
    if returned and len(returned) == len(passed or returned) <= full:
        theirs = (
            less(partner, record.deal.get(partner, ()), full, "passed", passed) if passed else 0
        )
        yield partner, ("returned", (theirs or 0) + _pack_checked(record, [("returned", returned)]))
        kept = less(bidder, (*own, *(passed or ())), full + len(returned), "returned", returned)
        yield bidder, ("returned", kept or 0)


def _with_forced_cards(
    record: HandRecord,
    seating: TrickOrder,
    hands: dict[Seat, Holding],
    unplaced: dict[Seat, Holding],
) -> list[RecalledTrick]:
    """Fill in each `??` that can be only one card, and take that card out of `unplaced`."""
    order, written = CLOCKWISE_FROM[record.rules.players], seating.seated
    filled = []
    for number, (leader, cards) in enumerate(seating.rounds, 1):
        now = list(cards)
        for place, seat in enumerate(order[leader][: len(cards)] if number in written else ()):
            suit = seating.suits.get((number, seat))
            choices = {card for card in unpack(unplaced[seat]) if suit in (None, SUIT_OF[card])}
            whole = size(hands[seat]) == hand_size(record.rules)
            if now[place] is None and whole and len(choices) == 1:
                now[place] = choices.pop()
                unplaced[seat] -= _pack_known([now[place]])
        filled.append(RecalledTrick(leader, tuple(now)))
    return filled
