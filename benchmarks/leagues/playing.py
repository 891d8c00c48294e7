"""Leagues of 40 bots, played card by card through the game decider. A seed fixes every game."""

from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from meldhall_engine.bots import noisy
from meldhall_engine.core.seats import SEATS
from meldhall_engine.game import Create, MakeMove, Setup, decide, fold, legal_moves, view
from meldhall_engine.game.ending import result_of
from meldhall_engine.presets import PRESETS
from meldhall_engine.scores.results import Result

BOTS = 40
TABLES = BOTS // 4
ROUNDS = 100
# Chosen so that the best pair beats the median pair in about 62% of games.
WORST_RATE = 0.9
RATES = {f"bot{number:02}": WORST_RATE * number / (BOTS - 1) for number in range(BOTS)}

_WEEK = 7 * 86_400_000
_ROUNDS_A_WEEK = 4


def play_game(id_: str, clockwise: list[str], rng: Random) -> Result:
    seats = dict(zip(SEATS[4], clockwise, strict=True))
    setup = Setup(id=id_, rules=PRESETS["standard"], seats=seats)
    game = fold(None, decide(None, Create(setup, f"{id_} first", f"{id_} second")))
    while seat := game.to_act:
        # A third of all cards are forced, and building a view for one would be wasted time.
        if game.phase == "play" and len(legal := legal_moves(game)) == 1:
            move = legal[0]
        else:
            move = noisy.choose(RATES[seats[seat]], view(game, seat), rng)
        game = fold(game, decide(game, MakeMove(seat, game.turn, move, f"{id_} {game.turn}")))
    return result_of(game)


def play_league(name: str, lopsided: bool) -> list[Result]:
    """Everybody plays in every round, at tables drawn by lot.

    In a `lopsided` league each table's two best are partners, so a game says twice as much.
    """
    rng, results = Random(name), []
    for round_ in range(ROUNDS):
        drawn = rng.sample(list(RATES), BOTS)
        for table in range(TABLES):
            seated = drawn[4 * table : 4 * table + 4]
            if lopsided:
                best, second, third, worst = sorted(seated)
                seated = [best, third, second, worst]
            result = play_game(f"{name} {round_} {table}", seated, rng)
            results.append(replace(result, at=round_ // _ROUNDS_A_WEEK * _WEEK))
    return results


def kept_league(folder: Path, name: str, lopsided: bool) -> list[Result]:
    """Played only if an earlier run has not left it in the folder."""
    path = folder / f"{name}.json"
    if not path.exists():
        path.write_bytes(msgspec.json.encode(play_league(name, lopsided)))
    return msgspec.json.decode(path.read_bytes(), type=list[Result])
