"""Gathering weighed hands by partnership and by player, and reporting on each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

from meldhall_engine.core.seats import CLOCKWISE_FROM, SIDE_OF, Seat, Side
from meldhall_engine.game.setup import is_house
from meldhall_engine.screen.decision_weights import WeighedHand, Weight
from meldhall_engine.screen.peeking import PeekingTest
from meldhall_engine.screen.report_lines import ScreenLine, TellingDecision, Throwing
from meldhall_engine.screen.thrown_games import evidence_of_throwing

DECISIONS_SHOWN = 5


class SeatedHand(NamedTuple):
    """A weighed hand, where it came from, and who had each seat, with "" for a missing name."""

    source: str
    line: int | None
    seats: Mapping[Seat, str]
    weighed: WeighedHand


class _Part(NamedTuple):
    """The seats that a partnership or a player had in a hand."""

    hand: SeatedHand
    seats: tuple[Seat, ...]

    @property
    def side(self) -> Side:
        return SIDE_OF[len(self.hand.seats)][self.seats[0]]

    def players(self, *, opposing: bool) -> set[str]:
        side_of, seats = SIDE_OF[len(self.hand.seats)], self.hand.seats
        return {_key(seats[seat]) for seat in seats if (side_of[seat] != self.side) == opposing}

    def share_wasted(self) -> float | None:
        weights = [self.hand.weighed.seats[seat] for seat in self.seats]
        stake = sum(each.stake for each in weights)
        return sum(each.waste for each in weights) / stake if stake else None


class Screening:
    """Collects weighed hands, and reports on each partnership and player in them.

    Takes hands in the order of play, or its reverse. Only thrown games depend on the order.
    """

    def __init__(self) -> None:
        # Each one's parts are keyed by their cards, so that a hand given twice counts once.
        self._partnerships: dict[tuple[str, ...], dict[object, _Part]] = defaultdict(dict)
        self._players: dict[str, dict[object, _Part]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}

    def add(self, hand: SeatedHand) -> None:
        weighed, players = hand.weighed, {seat: _key(who) for seat, who in hand.seats.items()}
        side_of, order = SIDE_OF[len(players)], CLOCKWISE_FROM[len(players)][weighed.dealer]
        for side in dict.fromkeys(side_of[seat] for seat in weighed.seats):
            seats = sorted((s for s in players if side_of[s] == side), key=players.__getitem__)
            who, cards = [players[s] for s in seats], (weighed.deal, min(map(order.index, seats)))
            key = tuple(who) if all(who) else (*who, side)
            self._partnerships[key].setdefault(cards, _Part(hand, tuple(seats)))
            for player in filter(None, who):
                own = tuple(seat for seat in seats if players[seat] == player)
                self._players[player].setdefault(cards, _Part(hand, own))
        for who_typed in hand.seats.values():
            self._spellings.setdefault(_key(who_typed), who_typed)

    def lines(self, names: Mapping[str, str] = {}) -> list[ScreenLine]:
        """Report on every partnership, each player with several partners, and any thrown games."""
        lines = [
            self._peeking(list(parts.values()), names, alone=False)
            for parts in self._partnerships.values()
        ]
        for player, by_cards in self._players.items():
            parts = list(by_cards.values())
            alone = [part for part in parts if len(part.seats) == 1]
            partners = {other for part in alone for other in part.players(opposing=False)}
            if len(partners - {player}) > 1:
                lines.append(self._peeking(alone, names, alone=True))
            lines += self._throwing(self._spellings[player], parts, names)
        return lines

    def _peeking(self, parts: list[_Part], names: Mapping[str, str], *, alone: bool) -> ScreenLine:
        test = PeekingTest(0.5 if alone else 1.0)
        totals = dict[str, float]()
        for hand, seats in parts:
            weights = [hand.weighed.seats[seat] for seat in seats]
            by_seat = (each.fits_that_count() for each in weights)
            fits = [sum(kind) for kind in zip(*by_seat, strict=True)]
            test.add(fits, hand.weighed.measured)
            for seat, each in zip(seats, weights, strict=True):
                who = self._spellings[_key(hand.seats[seat])] or seat
                totals[who] = totals.get(who, 0.0) + sum(each.fits_that_count())
        flagged, first = test.strength >= 1, parts[0]
        if not any(first.hand.seats[seat] for seat in first.seats):
            totals = {}
        return ScreenLine(
            about="player" if alone else "partnership",
            side=_usual_side(parts),
            players=list(totals),
            names=[names.get(player, player) for player in totals],
            flagged=flagged,
            strength=_rounded_down(test.strength),
            hands=len(parts),
            unmeasured=sum(not part.hand.weighed.measured for part in parts),
            fits=[round(total / len(parts), 2) for total in totals.values()],
            evidence=test.fits(),
            decisions=_most_telling(parts, wasteful=False) if flagged else [],
        )

    def _throwing(
        self, player: str, parts: list[_Part], names: Mapping[str, str]
    ) -> Iterator[ScreenLine]:
        played = [(part, share) for part in parts if (share := part.share_wasted()) is not None]
        shares, places = [share for _, share in played], defaultdict[str, list[int]](list)
        for place, (part, _) in enumerate(played):
            for opponent in sorted(filter(None, part.players(opposing=True))):
                places[self._spellings[opponent]].append(place)
        for opponent, against in places.items():
            # A house bot has nothing to gain, and people play idly against one.
            if is_house(opponent) or (strength := evidence_of_throwing(shares, against)) < 1:
                continue
            thrown, wasted = [played[n][0] for n in against], fmean(shares[n] for n in against)
            otherwise = (sum(shares) - wasted * len(against)) / (len(shares) - len(against))
            name = names.get(opponent, opponent)
            yield ScreenLine(
                about="throwing",
                side=_usual_side(thrown),
                players=[player],
                names=[names.get(player, player)],
                flagged=True,
                strength=_rounded_down(strength),
                hands=len(against),
                throwing=Throwing(opponent, name, round(wasted, 3), round(otherwise, 3)),
                decisions=_most_telling(thrown, wasteful=True),
            )


def _key(player: str) -> str:
    return player.casefold()


def _rounded_down(strength: float) -> float:
    """Only a flag shows a strength of 1."""
    return int(strength * 100) / 100


def _usual_side(parts: Sequence[_Part]) -> Side:
    return Counter(part.side for part in parts).most_common(1)[0][0]


def _most_telling(parts: Sequence[_Part], *, wasteful: bool) -> list[TellingDecision]:
    found: list[tuple[SeatedHand, Seat, Weight]] = []
    for hand, seats in parts:
        for seat in seats:
            weights = hand.weighed.seats[seat]
            if weight := weights.most_wasteful if wasteful else weights.best_fit:
                found.append((hand, seat, weight))
    most = nlargest(DECISIONS_SHOWN, found, lambda each: each[2].waste if wasteful else each[2].fit)
    return [
        TellingDecision(
            source=hand.source,
            line=hand.line,
            hand=hand.weighed.number,
            place=weight.place,
            trick=weight.trick,
            seat=seat,
            move=weight.move,
            here=weight.here,
            elsewhere=weight.elsewhere,
            waste=weight.waste,
        )
        for hand, seat, weight in most
    ]
