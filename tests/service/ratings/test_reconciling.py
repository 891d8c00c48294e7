from datetime import datetime

from meldhall_service.ratings.reconciling import reconcile
from meldhall_service.ratings.sheet import PastGame

NIGHT = datetime.fromisoformat("2024-01-05")


def games(*losing_scores):
    sides = (("a", "b"), ("c", "d"))
    return [PastGame(n, NIGHT, sides, (1500, lost), 0) for n, lost in enumerate(losing_scores, 2)]


def test_a_correction_is_never_guessed_among_one_tables_games():
    earlier = reconcile(games(100, 200, 300), [], "add", 1500).added
    unclear = reconcile(games(250), earlier, "correct", 1500)
    assert (unclear.corrected, [error.row for error in unclear.errors]) == ([], [2])

    whole = reconcile(games(100, 250, 300, 400), earlier, "correct", 1500)
    (corrected,), (added,) = whole.corrected, whole.added
    assert (corrected.id, corrected.at, corrected.scores) == (
        earlier[1].id,
        earlier[1].at,
        (1500, 250),
    )
    assert (added.at, whole.unchanged) == (earlier[2].at + 1, 2)


def test_a_voided_game_can_be_imported_again():
    earlier = reconcile(games(100), [], "add", 1500).added
    voided = reconcile(games(100), earlier, "void", 1500).voided
    assert [(each.void, each.revision) for each in voided] == [(True, 2)]
    assert len(reconcile(games(100), voided, "add", 1500).added) == 1
