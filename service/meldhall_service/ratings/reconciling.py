"""Setting a file's games beside those that were imported before.

A game is known by its date and its two sides, so a file can be sent again, longer or reordered.
"""

from collections import Counter, defaultdict
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.rating.model import DAY
from meldhall_engine.rating.pairings import subject_of
from meldhall_engine.scores.results import Result
from meldhall_service.ratings.rows import IMPORTED
from meldhall_service.ratings.sheet import PastGame
from meldhall_service.spreadsheets.rows import RowError
from meldhall_service.store.ids import new_id

ImportAction = Literal["add", "correct", "void"]

_NOTHING_TO_VOID = "The pool has no such imported game to void."
_DIFFERS = (
    "These sides' game on this date was imported with another result. To replace it, import with"
    " the action `correct`. If both were played, put both in one file."
)
_WHICH = "These sides played several games on this date. To correct one, put them all in the file."


class ReconciledGames(Struct):
    added: list[Result] = []
    corrected: list[Result] = []
    voided: list[Result] = []
    unchanged: int = 0
    errors: list[RowError] = []


def reconcile(
    games: list[PastGame], earlier: list[Result], action: ImportAction, target: int
) -> ReconciledGames:
    """Sort a file's games into added, corrected, voided and unchanged. Both lists are by date."""
    stored, changes, unmatched = defaultdict(list), ReconciledGames(), []
    for result in earlier:
        if not result.void:
            stored[day_and_sides(result)].append((outcome_of(result), result))
    for game in games:
        new = game.as_result(new_id(IMPORTED), target)
        if not (old := _pop_same_outcome(stored.get(day_and_sides(new), []), new)):
            unmatched.append((game.row, new))
        elif action == "void":
            changes.voided.append(_revised(old, replace(old, void=True)))
        elif action == "correct" and old.span != target:
            changes.corrected.append(_revised(old, new))
        else:
            changes.unchanged += 1

    in_day = Counter(old.at // DAY for old in earlier)
    at_table = Counter(day_and_sides(new) for _, new in unmatched)
    for row, new in unmatched:
        day, _ = table = day_and_sides(new)
        if action == "void":
            changes.errors.append(RowError(row, _NOTHING_TO_VOID))
        elif not (others := stored.get(table)):
            changes.added.append(replace(new, at=new.at + in_day[day]))
            in_day[day] += 1
        elif action == "add" or len(others) > at_table[table]:
            changes.errors.append(RowError(row, _DIFFERS if action == "add" else _WHICH))
        else:
            changes.corrected.append(_revised(others.pop(0)[1], new))
    return changes


def day_and_sides(result: Result) -> tuple[int, frozenset[str]]:
    return result.at // DAY, frozenset(map(subject_of, result.sides))


def outcome_of(result: Result) -> object:
    """A game's winners and scores, in a form that ignores which side is written first."""
    sides = list(map(subject_of, result.sides))
    winners = None if result.winner is None else sides[result.winner]
    return winners, frozenset(zip(sides, result.scores, strict=False))


def _pop_same_outcome(stored: list[tuple[object, Result]], new: Result) -> Result | None:
    outcome = outcome_of(new)
    place = next((n for n, (known, _) in enumerate(stored) if known == outcome), None)
    return None if place is None else stored.pop(place)[1]


def _revised(old: Result, new: Result) -> Result:
    return replace(new, id=old.id, revision=old.revision + 1, at=old.at)
