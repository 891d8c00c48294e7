"""A browser can hold a full sign-in, tournament cards and a guest's name at once.

This says which of them counts on a page. Lists of passes are newest first.
"""

from collections.abc import Collection, Sequence

from meldhall_engine.refusals import NotFound
from meldhall_service.hall import Hall
from meldhall_service.ids import could_be_id
from meldhall_service.sign_in import Pass

MOST_HELD = 16


def main(passes: Sequence[Pass]) -> Pass | None:
    """Whose browser it is: the full sign-in, or else the newest card, or else the guest."""
    return min(passes, key=lambda each: (each.guest, not each.is_full), default=None)


def displaced(passes: Sequence[Pass], new: Pass) -> list[Pass]:
    """What a new pass takes the place of: one of its own kind, and the oldest card of many."""
    same = [each for each in passes if (each.scope, each.guest) == (new.scope, new.guest)]
    cards = [each for each in passes if each.scope and each not in same]
    return same + cards[MOST_HELD - 3 :]


async def choose(
    hall: Hall, passes: Sequence[Pass], subject: str | None, *, to_play: bool
) -> Pass | None:
    """The pass to use for a tournament, game or dispute, or with no subject for any other page.

    Whoever takes part in the subject comes first. But unless the page is one `to_play` on, whoever
    is in charge stays in charge.
    """
    good = [each for each in passes if await _covers(hall, each, subject)]
    first = main(good)
    if first is None or subject is None or len(good) == 1:
        return first
    try:
        players, director = await _people_in(hall, subject)
    except NotFound:
        return first
    if first.is_full and not to_play and (first.caller.is_admin or first.caller.id == director):
        return first
    player = next((each.caller.id for each in good if each.caller.id in players), None)
    return main([each for each in good if each.caller.id == player]) or first


async def _covers(hall: Hall, held: Pass, subject: str | None) -> bool:
    if held.guest and (subject or "").startswith("t_"):
        return False
    if held.scope in (None, subject):
        return True
    try:
        if subject and subject.startswith("g_"):
            return (await hall.games.recall(subject)).state.setup.tournament == held.scope
        if subject and subject.startswith("d_"):
            case = (await hall.disputes.recall(subject)).state.case
            return held.scope in (case.tournament, case.game)
    except NotFound:
        pass
    return False


async def _people_in(hall: Hall, subject: str) -> tuple[Collection[str], str | None]:
    """Those who take part, and a tournament's director."""
    if subject.startswith("t_"):
        tournament = (await hall.tournaments.load(subject)).state
        return tournament.entered, tournament.setup.director
    if subject.startswith("d_"):
        return (await hall.disputes.recall(subject)).state.case.parties, None
    try:
        return (await hall.games.recall(subject)).state.setup.seats.values(), None
    except NotFound:
        sql = """
            SELECT value FROM invitations, jsonb_each_text(setup::jsonb -> 'seats') WHERE game = $1
        """
        waiting = await hall.pool.fetch(sql, subject) if could_be_id(subject) else []
        return [row["value"] for row in waiting], None
