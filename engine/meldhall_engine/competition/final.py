"""A final's games and its table. Every finalist plays every other the same number of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.chain import join_with_lengths
from meldhall_engine.game import Setup
from meldhall_engine.game.events import Ending
from meldhall_engine.ladder.ranking import shared_places
from meldhall_engine.ladder.terms import Terms, setups_for_bout

# Two finalists, in the order of their ids.
Pair = tuple[str, str]

_FORFEITS = ("forfeit", "abandoned", "no_show")


class Final(Struct, frozen=True):
    """A final's plan: each two `finalists` play `games` games. A bout is a game, or twins."""

    ladder: str
    terms: Terms
    finalists: tuple[str, ...]
    games: int

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(sorted(self.finalists), 2))

    @property
    def bouts_a_pair(self) -> int:
        return self.games // self.terms.games_a_table

    def setups(self, pair: Pair, bout: int, walkover: bool = False) -> list[Setup]:
        """Set up a pair's bout, counted from 0. One that is cancelled is made up by the next.

        The ids follow from the whole field, so no other game can stand in for one of these, and
        no finalist can be dropped from a result.
        """
        field = (self.ladder, ",".join(sorted(self.finalists)), str(self.games))
        ids = [
            _game_id(*field, *pair, str(bout), str(twin))
            for twin in range(self.terms.games_a_table)
        ]
        north_south, east_west = pair[::-1] if bout % 2 else pair
        lineup = (north_south, north_south), (east_west, east_west)
        setups = setups_for_bout(self.ladder, self.terms, lineup, ids)
        return [replace(setup, rated=not walkover) for setup in setups]


class PairResultCount(NamedTuple):
    """How many of a pair's games ended in this way, with this bot as the winner."""

    pair: Pair
    ending: Ending
    winner: str | None
    times: int = 1


class FinalPlace(Struct, frozen=True, forbid_unknown_fields=True):
    """A finalist's line. Its `forfeits` are among its `losses`. These are stored."""

    rank: int
    player: str
    wins: int
    draws: int
    losses: int
    forfeits: int

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


def final_table(finalists: Iterable[str], results: Iterable[PairResultCount]) -> list[FinalPlace]:
    """Rank by wins, with a half for a draw. Nothing breaks a tie.

    A forfeit scores as a loss does, even if the other side stayed away too, so it never gains.
    """
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for pair, ending, winner, times in results:
        for player in pair:
            if player == winner:
                counts[player]["wins"] += times
            elif ending in _FORFEITS:
                counts[player].update(losses=times, forfeits=times)
            else:
                counts[player]["losses" if winner else "draws"] += times
    half_points = {id_: 2 * counts[id_]["wins"] + counts[id_]["draws"] for id_ in finalists}
    return [
        FinalPlace(rank, id_, *(counts[id_][n] for n in ("wins", "draws", "losses", "forfeits")))
        for id_, rank in shared_places(half_points).items()
    ]


def _game_id(*parts: str) -> str:
    return (
        "g_"
        + sha256(join_with_lengths(b"meldhall final 1", *map(str.encode, parts))).hexdigest()[:20]
    )
