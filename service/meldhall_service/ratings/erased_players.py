"""Knowing an erased player in a file of results that is sent again.

Nothing is kept of the name. But the games are, so a row that matches one of them in all but that
player shows whom the name means.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from meldhall_engine.rating.model import DAY
from meldhall_engine.scores.results import Result
from meldhall_service.accounts.name_matching import name_key
from meldhall_service.ratings.sheet import PastGame

_UNKNOWN = "?"

_Sides = tuple[tuple[str, ...], ...]


def erased_ids_by_name(
    games: list[PastGame],
    stored: Iterable[Result],
    erased: Collection[str],
    known_id: Callable[[str], str | None],
) -> dict[str, str]:
    """The ids of the erased, by the `name_key` of names in the file that no player has."""
    theirs = [each for each in stored if any(p in erased for side in each.sides for p in side)]
    days = {result.at // DAY for result in theirs}
    games = [game for game in games if game.day in days]
    found: dict[str, str] = {}
    # First the games that came out the same way, and then any that the file may be correcting.
    for outcome in (True, False):
        waiting: dict[object, list[Result]] = defaultdict(list)
        for result in reversed(theirs):
            ids = [[_UNKNOWN if p in erased else p for p in side] for side in result.sides]
            waiting[_match_key(result.at // DAY, ids, result, outcome)].append(result)
        unmatched = []
        for game in games:
            ids = [[known_id(name) or _UNKNOWN for name in side] for side in game.sides]
            alike = waiting.get(_match_key(game.day, ids, game, outcome))
            # Four unknown names on the same date show nothing, unless the scores agree too.
            if alike and ((outcome and game.scores) or set(ids[0] + ids[1]) != {_UNKNOWN}):
                _assign_erased_ids(game, ids, alike.pop(), erased, found)
            else:
                unmatched.append(game)
        games, theirs = unmatched, [result for alike in waiting.values() for result in alike]
    return found


def put_back_erased_ids(
    games: list[PastGame], stored: list[Result], erased: Collection[str]
) -> list[PastGame]:
    """Put the stored ids back into games of anybody who was erased and has joined again since."""
    there, waiting = set(), defaultdict(list)
    for result in reversed(stored):
        there |= {(result.at // DAY, player) for side in result.sides for player in side}
        ids = [[_UNKNOWN if p in erased else p for p in side] for side in result.sides]
        if _UNKNOWN in ids[0] + ids[1] and (result.scores or ids != [[_UNKNOWN] * 2] * 2):
            waiting[_match_key(result.at // DAY, ids, result, True)].append(result)

    def match(game: PastGame) -> Result | None:
        ids = [
            [p if (game.day, p) in there and p not in erased else _UNKNOWN for p in side]
            for side in game.sides
        ]
        alike = waiting.get(_match_key(game.day, ids, game, True))
        return alike.pop() if alike else None

    # A row that has its erased player already is the better match, so those go first.
    order = sorted(games, key=lambda game: not any(p in erased for s in game.sides for p in s))
    matched = {game.row: found for game in order if (found := match(game))} if waiting else {}
    return [
        replace(game, sides=old.sides, scores=old.scores, winner=old.winner)
        if (old := matched.get(game.row))
        else game
        for game in games
    ]


def _match_key(day: int, ids: list[list[str]], game: PastGame | Result, outcome: bool) -> object:
    """A key for a game that is the same whichever side or partner is written first."""
    sides = [
        (sorted(side), game.winner == index, game.scores[index : index + 1])[: 3 if outcome else 1]
        for index, side in enumerate(ids)
    ]
    return day, repr(sorted(sides))


def _assign_erased_ids(
    game: PastGame,
    ids: list[list[str]],
    result: Result,
    erased: Collection[str],
    found: dict[str, str],
) -> None:
    """Add to `found` which erased player each unknown name in a matched game stands for."""
    living = [{p for p in side if p not in erased} for side in result.sides]
    turned = living[0] != set(ids[0]) - {_UNKNOWN} or (
        living[0] == living[1] and game.winner != result.winner
    )
    sides: _Sides = result.sides[::-1] if turned else result.sides
    for names, known, side in zip(game.sides, ids, sides, strict=True):
        keys = [name_key(name) for name, id_ in zip(names, known, strict=True) if id_ == _UNKNOWN]
        spare = [p for p in side if p in erased and p not in map(found.get, keys)]
        found |= zip([key for key in keys if key not in found], spare, strict=False)
