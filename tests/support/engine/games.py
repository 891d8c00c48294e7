"""Games in the engine, from a seed or from stacked cards."""

from collections import Counter
from random import Random

from meldhall_engine import moves
from meldhall_engine.audit.replay import ReplayEntry
from meldhall_engine.cards import in_order, parse_cards
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, MakeMove, Setup, decide, evolve, legal_moves, view
from meldhall_engine.game import events as ev
from meldhall_engine.rules import deck_of, hand_size
from meldhall_engine.text.notation import parse_rules

cards = parse_cards


class Table:
    """A game with its log. With `hands`, North deals those cards, and the rest at random."""

    def __init__(self, rules="standard", seed=0, hands=None, **setup):
        self.rng = Random(seed)
        self.rules = parse_rules(rules)
        self.game, self.log = None, []
        seats = {seat: f"player-{seat}" for seat in SEATS[self.rules.players]}
        self.setup = Setup(**{"id": "g_test", "rules": self.rules, "seats": seats} | setup)
        if hands is None:
            self.do(Create(self.setup, self.secret(), self.secret()))
        else:
            self.given(*self._stacked(hands))

    def _stacked(self, hands):
        hands = {seat: cards(text) for seat, text in hands.items()}
        rest = list((Counter(deck_of(self.rules)) - Counter(sum(hands.values(), ()))).elements())
        self.rng.shuffle(rest)
        yield ev.GameCreated(self.setup, 1)
        yield ev.SecretCommitted(1, self.secret())
        yield ev.HandStarted(1, "N", 1)
        yield ev.SecretCommitted(2, self.secret())
        for seat in self.setup.seats:
            held = hands.get(seat, ())
            filler = [rest.pop() for _ in range(hand_size(self.rules) - len(held))]
            yield ev.CardsDealt(1, seat, in_order((*held, *filler)))
        if rest or "widow" in hands:
            yield ev.CardsDealt(1, None, in_order((*hands.get("widow", ()), *rest)))

    def secret(self):
        return self.rng.randbytes(32).hex()

    def given(self, *events, at=0, actor="system"):
        for event in events:
            self.game = evolve(self.game, event, at)
            self.log.append(ReplayEntry(event, at, actor))
        return list(events)

    def do(self, command):
        return self.given(*decide(self.game, command), at=command.at, actor=command.actor)

    def move(self, move, at=0, outages=()):
        seat = self.game.to_act
        actor = self.setup.seats[seat]
        return self.do(MakeMove(seat, self.game.turn, move, self.secret(), actor, at, outages))

    def call(self, text):
        """Make calls such as "250 pass bunch", and give the events of the last."""
        named = {"pass": moves.Pass(), "bunch": moves.Bunch()}
        return [self.move(named.get(word) or moves.Bid(int(word))) for word in text.split()][-1]

    def play(self, text):
        return [self.move(moves.Play(card)) for card in cards(text)][-1]

    def until(self, done):
        while not done(self.game):
            self.move(self.legal[0])

    @property
    def legal(self):
        return legal_moves(self.game)

    @property
    def view(self):
        return view(self.game, self.game.to_act)

    @property
    def events(self):
        return [entry.event for entry in self.log]


def types(events):
    return [event.__struct_config__.tag for event in events]
