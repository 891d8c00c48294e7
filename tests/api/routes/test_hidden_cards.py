"""One hand is played twice, with the same public moves and different hidden cards.

Every byte that an onlooker can get from every route, errors included, must be the same in both.
"""

import itertools
import re
from collections import Counter
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from meldhall_api.server.app import create_app
from meldhall_api.web.openapi import operations
from meldhall_engine.cards import CARDS, in_order
from meldhall_engine.core.holding import unpack
from meldhall_engine.deal import Deal
from meldhall_engine.game import events as ev
from meldhall_engine.game import hand_flow, log, may_see
from meldhall_engine.moves import Bid, Give, NameTrump, Pass, Play
from meldhall_engine.refusals import Refusal
from meldhall_service.store import ids
from tests.support.engine.games import Table
from tests.support.servers import ok, served, sql

RULES = {"preset": "hayward"}
TRICKS = 4
# North deals, East bids, and West passes to East.
OPENING = [Bid(250), Pass(), Pass(), Pass(), NameTrump("S")]
# Cancelling ends the hand, erasing a player takes them out of it, and a backup holds every card.
ROUTES = [
    (method, path)
    for path, method, _ in operations(create_app(None))
    if not path.endswith(("/cancel", "/erase", "/backup"))
]
ITS_OWN = (b"date", b"x-request-id")
SALTED = re.compile(rb'"(salt|digest|hash|signature)":"[0-9a-f]+"')


def run_in_engine(hands, moves, enforcement):
    table = Table(
        "hayward", hands={s: " ".join(h) for s, h in hands.items()}, enforcement=enforcement
    )
    for move in moves:
        table.move(move)
    return table


def first_world(rng, enforcement):
    table = Table("hayward", seed=rng.random(), hands={}, enforcement=enforcement)
    hands = {seat: unpack(held) for seat, held in table.game.holdings.items()}
    moves = []
    while len(table.game.tricks) < TRICKS:
        seen = table.view
        if seen.phase == "play":
            legal = [move.card for move in seen.legal if isinstance(move, Play)]
            moves.append(Play(rng.choice(seen.hand if enforcement == "table" else legal)))
        else:
            giving = seen.give_count and Give(in_order(rng.sample(seen.hand, 4)))
            moves.append(giving or OPENING[len(moves)])
        table.move(moves[-1])
    return hands, moves


def second_world(rng, hands, moves, seat, enforcement):
    """Other hands and packets, for which the same moves show `seat` the same events."""

    def seen(table):
        return [
            event for event in table.events if may_see(table.game, (seat,) if seat else (), event)
        ]

    first = run_in_engine(hands, moves, enforcement)
    others = [other for other in "NESW" if other != seat]
    left = {s: list(unpack(held)) for s, held in first.game.holdings.items()}
    passed, returned = (Counter(move.cards) for move in moves[5:7])
    melded = {s: Counter(cards) for s, cards in hands.items()}
    melded["E"], melded["W"] = melded["E"] + passed - returned, melded["W"] - passed + returned
    for _ in range(3000):
        after = {s: cards.copy() for s, cards in melded.items()}
        cycle = rng.sample(others, len(others))
        for giver, taker in zip(cycle, cycle[1:] + cycle[:1], strict=True):
            card = rng.choice(left[giver])
            after[giver][card] -= 1
            after[taker][card] += 1
        if seat not in ("E", "W"):
            returned = Counter(rng.sample(list(after["W"].elements()), 4))
            passed = Counter(rng.sample(list(after["E"].elements()), 4))
        after["E"], after["W"] = after["E"] + returned - passed, after["W"] + passed - returned
        other_hands = {s: in_order(cards.elements()) for s, cards in after.items()}
        packets = [Give(in_order(packet.elements())) for packet in (passed, returned)]
        other_moves = [*moves[:5], *packets, *moves[7:]]
        if any(len(other_hands[s]) != 12 or other_hands[s] == hands[s] for s in others):
            continue
        try:
            if seen(run_in_engine(other_hands, other_moves, enforcement)) == seen(first):
                return other_hands, other_moves
        except Refusal:
            continue
    return None


def two_worlds(seat, enforcement):
    for seed in range(50):
        first = first_world(rng := Random(seed), enforcement)
        if second := second_world(rng, *first, seat, enforcement):
            return first, second
    raise AssertionError("No two deals look alike to this seat.")


class Onlooker:
    def __init__(self, table, by, guesses):
        self.table, self.by, self.guesses, self.bytes = table, by, guesses, []

    def ask(self, method, path, **options):
        reply = self.table.api.send(method, path, self.by, **options)
        headers = [header for header in reply.headers.raw if header[0] not in ITS_OWN]
        body = re.sub(rb"mh_[\w-]+", b"", SALTED.sub(b"", reply.content))
        self.bytes.append((method, path, reply.status_code, headers, body))

    def try_everything(self, routes):
        table, view = self.table, self.table.view()
        names = {"game": table.id, "player": table.players["N"].id, "hand": 1}
        for method, path in routes:
            self.ask(method, re.sub(r"{(\w+)}", lambda name: str(names.get(name[1], "none")), path))
        for seat in "NESW":
            self.ask("GET", table.path, params={"seat": seat})
            self.ask("GET", f"{table.path}/events", params={"seat": seat})
        self.ask("GET", "/v1/turns", params={"after": 0})
        self.listen(len(table.events()))

        # Whatever would be accepted is left out, since it would change the game.
        own = table.api.get(table.path, table.api.admin if self.by == "admin" else self.by)
        accepted = own["hand"] if own["legal"] and own["phase"] == "play" else ()
        if view["enforcement"] == "strict":
            accepted = [move.get("card") for move in own["legal"]]
        tries = [(view["turn"], Play(card)) for card in CARDS if card not in accepted]
        tries += [(turn, guess) for turn in (5, 6) for guess in self.guesses if turn < view["turn"]]
        for turn, move in tries:
            body = {"turn": turn, "move": msgspec.to_builtins(move)}
            self.ask("POST", f"{table.path}/moves", json=body)

    def listen(self, events):
        by = self.table.api.admin if self.by == "admin" else self.by
        headers = {"Accept": "text/event-stream"} | (
            {"Authorization": f"Bearer {by.token}"} if by else {}
        )
        with self.table.api.http.stream(
            "GET", f"{self.table.path}/events", headers=headers
        ) as reply:
            for line in itertools.islice(reply.iter_lines(), 2 + 3 * events):
                self.bytes.append(SALTED.sub(b"", line.encode()))


def everything_seen(monkeypatch, database, world, who, enforcement, guesses):
    hands, moves = world
    serial = itertools.count()
    monkeypatch.setattr(ids, "secrets", SimpleNamespace(token_hex=lambda _: f"{next(serial):020}"))
    monkeypatch.setattr(hand_flow, "deal", lambda *_: Deal(hands, ()))
    sql(database, "INSERT INTO signing_keys VALUES ('same', $1, true)", bytes(32))
    with served(database, now=lambda: 10**12) as api:
        table = api.table(rules=RULES, dealer="N", enforcement=enforcement, clock={})
        onlooker = Onlooker(table, table.players.get(who, who), guesses)
        for number, move in enumerate(moves):
            if number in (0, 5, 6, 7, 9, 16):
                onlooker.try_everything(route for route in ROUTES if "{game}" in route[1])
            view = table.acting()
            reply = table.send(view, msgspec.to_builtins(move))
            ok(reply)
            if view["seat"] == who:
                onlooker.bytes.append(SALTED.sub(b"", reply.content))
        onlooker.try_everything(ROUTES)
    return onlooker.bytes


def both_sights(monkeypatch, new_database, who, enforcement):
    worlds = two_worlds(None if who == "admin" else who, enforcement)
    guesses = worlds[0][1][5:7]
    return [
        everything_seen(monkeypatch, new_database(), world, who, enforcement, guesses)
        for world in worlds
    ]


@pytest.mark.parametrize(
    ("who", "enforcement"),
    [(None, "table"), ("admin", "strict"), ("S", "strict"), ("E", "table"), ("W", "strict")],
)
def test_nothing_that_an_onlooker_can_get_depends_on_the_hidden_cards(
    monkeypatch, new_database, who, enforcement
):
    first, second = both_sights(monkeypatch, new_database, who, enforcement)
    assert len(first) > 400
    for one, other in zip(first, second, strict=True):
        assert one == other


def test_a_leak_of_only_the_passed_cards_would_be_caught(monkeypatch, new_database):
    def leaky(game, seats, event):
        return isinstance(event, ev.CardsGiven) or may_see(game, seats, event)

    monkeypatch.setattr(log, "may_see", leaky)
    first, second = both_sights(monkeypatch, new_database, "N", "table")
    assert first != second
