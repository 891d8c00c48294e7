"""A view, in the words of somebody at the table. These are also what a screen reader says."""

from meldhall_api.pages.shared.templating import card_name, figure
from meldhall_engine.cards import SUIT_NAMES
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEATS, SIDE_OF, Seat, Side
from meldhall_engine.game import View
from meldhall_engine.game.clock import TIMEOUTS_TO_FORFEIT
from meldhall_engine.game.hands import SheetLine
from meldhall_engine.game.setup import is_house
from meldhall_engine.hand.auction import Call
from meldhall_engine.text import notation

_OUTCOMES = {
    "made": "{bidder} bid {bid} and made it.",
    "set": "{bidder} bid {bid} and went set.",
    "renege": "The penalty is a set.",
    "went_set": "{bidder} bid {bid} and went set without playing.",
    "no_marriage": "{bidder} bid {bid} and went set, with no marriage for trump.",
    "short_meld": "{bidder} bid {bid} and went set, with too little meld.",
    "misdeal": "A misdeal was called, and the cards were thrown in.",
    "no_bid": "Nobody bid, and the cards were thrown in.",
    "cancelled": "The game was called off.",
    "ruling": "A ruling struck the hand out.",
    "restored": "The server went back to a backup, so the hand was dealt afresh.",
    "abandoned": "{absent} ran out of time too often.",
    "no_show": "{absent} did not come.",
}
_ENDINGS = {
    "time": " Time was called.",
    "better_seed": " The scores were level, so the better seed goes on.",
    "forfeit": " The game was forfeited, by a ruling.",
    "abandoned": " The game was forfeited.",
    "no_show": " The game was forfeited, since not everybody came.",
}
_TASKS = {
    "auction": "bid or pass",
    "trump": "name trump",
    "pass": "pass {cards}",
    "return": "pass {cards} back",
    "bury": "bury {cards}",
}


class Narrator:
    """Says what has just happened at a table, and what is to happen next."""

    def __init__(self, view: View, names: dict[Seat, str]) -> None:
        self._view, self.names = view, names
        self._players = view.rules.players
        self.own_side = SIDE_OF[self._players][view.seat] if view.seat else None

    def who(self, seat: Seat) -> str:
        return "You" if seat == self._view.seat else self.names[seat]

    def goes_by_seat(self, seat: Seat) -> bool:
        """Whether `who` already says where they sit, as it does for a house bot: `North bot`."""
        return seat != self._view.seat and is_house(self._view.seats[seat])

    def points(self, points: int) -> str:
        return figure(notation.points_as_written(self._view.rules, points))

    @property
    def sides(self) -> list[Side]:
        """The sides, with the reader's own first."""
        return sorted(self._view.scores, key=lambda side: side != self.own_side)

    def side(self, side: Side) -> str:
        if self._players == 3:
            return self._members(side)
        if self.own_side is None:
            return "North-South" if side == "NS" else "East-West"
        return "We" if side == self.own_side else "They"

    def _members(self, side: Side) -> str:
        seats = [seat for seat in SEATS[self._players] if seat in side]
        return " and ".join(map(self.who, sorted(seats, key=lambda seat: seat != self._view.seat)))

    def call(self, call: Call) -> str:
        return call.type.capitalize() if call.amount is None else self.points(call.amount)

    def news(self) -> str:
        """The latest thing to have happened."""
        view = self._view
        if view.phase == "over":
            return self.outcome(view.last_hand) if view.last_hand else ""
        if view.contract is None:
            return self._auction_news()
        bidder = self.who(view.contract.seat)
        if view.trump is None:
            return f"{bidder} took the bid at {self.points(view.contract.amount)}."
        if view.phase == "return":
            return "The cards have been passed."
        if view.leader is None:
            return f"{bidder} named {SUIT_NAMES[view.trump]}s."
        if view.trick:
            seat = CLOCKWISE_FROM[self._players][view.leader][len(view.trick) - 1]
            verb = "led" if len(view.trick) == 1 else "played"
            return f"{self.who(seat)} {verb} the {card_name(view.trick[-1])}."
        if view.tricks:
            return f"{self.who(view.tricks[-1].winner)} took the trick."
        return f"Meld shown; {SUIT_NAMES[view.trump]}s are trump."

    def _auction_news(self) -> str:
        view = self._view
        if view.bids:
            call = view.bids[-1]
            said = {"pass": "passed", "bunch": "said bunch"}.get(call.type)
            return f"{self.who(call.seat)} {said or f'bid {self.call(call)}'}."
        if view.last_hand:
            return self.outcome(view.last_hand)
        return f"{self.who(view.dealer)} dealt the first hand."

    def outcome(self, line: SheetLine) -> str:
        seat, clock = line.forfeited_by, self._view.clock
        timed_out = seat and clock and clock.timeouts[seat] >= TIMEOUTS_TO_FORFEIT
        if line.outcome == "abandoned" and seat and not timed_out:
            # The seat only stands for its side: the partner or the director may have done it.
            side = self._members(SIDE_OF[self._players][seat])
            return f"{side} lost the game through a withdrawal from the tournament."
        said = _OUTCOMES[line.outcome].format(
            bidder=line.contract and self.who(line.contract.seat),
            bid=line.contract and self.points(line.contract.amount),
            absent=self.who(line.forfeited_by) if line.forfeited_by else "The players",
        )
        if line.reneges and line.sides:
            renege = line.reneges[0]
            did = "called a renege wrongly" if renege.reason == "false_call" else "reneged"
            return f"{self.who(renege.seat)} {did} at trick {renege.trick}. {said}"
        return said

    def prompt(self, acting: bool) -> str:
        """What is to happen next."""
        view = self._view
        if view.ending == "cancelled":
            return "This game has no result."
        if view.ending:
            won = f"{self._members(view.winner)} won." if view.winner else "Nobody won."
            return f"Game over. {won}{_ENDINGS.get(view.ending, '')}"
        if view.to_act is None:
            return "The game is paused."
        if not acting:
            return "" if view.to_act == view.seat else f"Waiting for {self.names[view.to_act]}."
        task = _TASKS.get(view.phase, "play a card" if view.trick else "lead a card")
        return f"Your turn: {task.format(cards=notation.counted(view.give_count, 'card'))}."
