"""Leagues of 40 bots, played card by card through the game decider. A seed fixes every game."""

from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.leagues.styles import Player
from meldhall_engine.cards import Card
from meldhall_engine.core.seats import SEATS, SIDE_OF, SIDES, Seat
from meldhall_engine.game import Create, Event, MakeMove, Setup, decide, fold, legal_moves, view
from meldhall_engine.game.ending import result_of
from meldhall_engine.game.events import CardsDealt
from meldhall_engine.luck.deals import Points, luck_of
from meldhall_engine.luck.games import cards_dealt_by_seat, game_luck
from meldhall_engine.presets import PRESETS
from meldhall_engine.scores.results import Result

BOTS = 40
TABLES = BOTS // 4
NAMES = [f"bot{number:02}" for number in range(BOTS)]

_WEEK = 7 * 86_400_000
_ROUNDS_A_WEEK = 4

Field = dict[str, Player]


def _drawn_field(name: str, **wild_cards: tuple[float, float]) -> Field:
    """Bots of these styles, each with its range of errors in play. The most careful come first."""
    rng = Random(name)
    players = [
        Player(style, rng.uniform(0, 0.3), rng.uniform(*wild_cards[style]))
        for style in islice(cycle(wild_cards), BOTS)
    ]
    players.sort(key=lambda player: player.wild_calls + player.wild_cards)
    return dict(zip(NAMES, players, strict=True))


FIELDS = {
    # Chosen so that the best pair beats the median pair in about 62% of games.
    "kin": {name: Player("steady", 0, 0.9 * n / (BOTS - 1)) for n, name in enumerate(NAMES)},
    "three styles": _drawn_field(
        "three styles", steady=(0, 0.7), grabber=(0, 0.7), trumper=(0, 0.7)
    ),
    # `steady` is the best style, and errs more so that this field is spread about as `kin` is.
    "four styles": _drawn_field(
        "four styles", steady=(0.2, 0.9), grabber=(0, 0.4), trumper=(0, 0.5), melder=(0, 0.4)
    ),
}


class League(NamedTuple):
    """In a `lopsided` league each table's two most careful are partners, so a game says more.

    Leagues with the same `deals` get the same cards, so that their luck is worked out only once.
    With none, a league has cards of its own, and no luck.
    """

    name: str
    field: str
    rounds: int
    lopsided: bool = False
    deals: str | None = None


class Played(Struct):
    """A result, and what a score sheet would say of each hand: who bid, and each side's meld."""

    result: Result
    melds: list[tuple[int, int, int]]


@cache
def _luck_of(*hands: tuple[Seat, tuple[Card, ...]]) -> Points:
    return luck_of(PRESETS["standard"], dict(hands))


def play_game(id_: str, seats: dict[Seat, str], field: Field, rng: Random, deals: str) -> Played:
    setup = Setup(id=id_, rules=PRESETS["standard"], seats=seats)
    log: list[Event] = []
    log += decide(None, Create(setup, f"{deals or id_} first", f"{deals or id_} second"))
    game = fold(None, log)
    while seat := game.to_act:
        # A third of all cards are forced, and building a view for one would be wasted time.
        if game.phase == "play" and len(legal := legal_moves(game)) == 1:
            move = legal[0]
        else:
            move = field[seats[seat]](view(game, seat), rng)
        secret = f"{deals} hand {game.hand.number}" if deals else f"{id_} {game.turn}"
        events = decide(game, MakeMove(seat, game.turn, move, secret))
        game = fold(game, events)
        log += events
    result = result_of(game)
    if deals:
        dealt = [event for event in log if isinstance(event, CardsDealt)]
        luck = {
            line.hand: _luck_of(*cards_dealt_by_seat(dealt, line.hand).items())
            for line in game.sheet
        }
        result = replace(result, luck=tuple(game_luck(game, luck).luck.values()))
    melds = [
        (SIDES[4].index(SIDE_OF[4][line.contract.seat]), sides["NS"].meld, sides["EW"].meld)
        for line in game.sheet
        if line.contract and (sides := line.sides)
    ]
    return Played(result, melds)


def play_league(league: League) -> list[Played]:
    """Everybody plays in every round, at tables drawn by lot."""
    rng, games, field = Random(league.name), [], FIELDS[league.field]
    for round_ in range(league.rounds):
        drawn = rng.sample(NAMES, BOTS)
        for table in range(TABLES):
            seated = drawn[4 * table : 4 * table + 4]
            if league.lopsided:
                best, second, third, worst = sorted(seated)
                seated = [best, third, second, worst]
                if league.deals and rng.random() < 0.5:
                    seated.reverse()
            seats = dict(zip(SEATS[4], seated, strict=True))
            deals = f"{league.deals} {round_} {table}" if league.deals else ""
            game = play_game(f"{league.name} {round_} {table}", seats, field, rng, deals)
            game.result = replace(game.result, at=round_ // _ROUNDS_A_WEEK * _WEEK)
            games.append(game)
    return games


def kept_league(folder: Path, league: League) -> list[Played]:
    """Played only if an earlier run has not left it in the folder."""
    path = folder / f"{league.name} of {league.rounds}.json"
    if not path.exists():
        path.write_bytes(msgspec.json.encode(play_league(league)))
    return msgspec.json.decode(path.read_bytes(), type=list[Played])
