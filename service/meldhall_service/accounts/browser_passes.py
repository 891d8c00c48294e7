"""Choosing which of a browser's passes counts on a page.

A browser can hold a full sign-in, tournament cards and a guest's name at once.
Lists of passes are newest first.
"""

from collections.abc import Collection, Sequence

from meldhall_engine.refusals import NotFound
from meldhall_service.accounts.sign_in import Pass
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.ids import could_be_id

MOST_HELD = 16


def main_pass(passes: Sequence[Pass]) -> Pass | None:
    """Whose browser it is: the full sign-in, or else the newest card, or else the guest."""
    return min(passes, key=lambda each: (each.guest, not each.is_full), default=None)


def passes_replaced_by(passes: Sequence[Pass], new: Pass) -> list[Pass]:
    """What a new pass takes the place of: one of its own kind, and the oldest card of many."""
    same = [each for each in passes if (each.scope, each.guest) == (new.scope, new.guest)]
    cards = [each for each in passes if each.scope and each not in same]
    return same + cards[MOST_HELD - 3 :]


async def choose_pass(
    ctx: AppContext, passes: Sequence[Pass], subject: str | None, *, to_play: bool
) -> Pass | None:
    """The pass to use for a tournament, game or dispute, or with no subject for any other page.

    Whoever takes part in the subject comes first. But unless the page is one `to_play` on, whoever
    is in charge stays in charge.
    """
    good = [each for each in passes if await _is_good_for(ctx, each, subject)]
    first = main_pass(good)
    if first is None or subject is None or len(good) == 1:
        return first
    try:
        players, desk = await _players_and_director(ctx, subject)
    except NotFound:
        return first
    if first.is_full and not to_play and first.caller.is_in_charge(*desk):
        return first
    involved = players if to_play else {*players, *desk}
    player = next((each.caller.id for each in good if each.caller.id in involved), None)
    return main_pass([each for each in good if each.caller.id == player]) or first


async def _is_good_for(ctx: AppContext, held: Pass, subject: str | None) -> bool:
    """Whether a pass may be used on the pages of this tournament, game or dispute."""
    if held.guest and (subject or "").startswith("t_"):
        return False
    if held.scope in (None, subject):
        return True
    try:
        if subject and subject.startswith("g_"):
            return (await ctx.games.load_cached(subject)).state.setup.tournament == held.scope
        if subject and subject.startswith("d_"):
            case = (await ctx.disputes.load_cached(subject)).state.case
            return held.scope in (case.tournament, case.game)
    except NotFound:
        pass
    return False


async def _players_and_director(
    ctx: AppContext, subject: str
) -> tuple[Collection[str], Collection[str]]:
    """Those who take part, and those at a tournament's desk."""
    if subject.startswith("t_"):
        tournament = (await ctx.tournaments.load(subject)).state
        return tournament.entered, tournament.setup.desk
    if subject.startswith("d_"):
        return (await ctx.disputes.load_cached(subject)).state.case.parties, ()
    try:
        return (await ctx.games.load_cached(subject)).state.setup.seats.values(), ()
    except NotFound:
        sql = """
            SELECT value FROM invitations, jsonb_each_text(setup::jsonb -> 'seats') WHERE game = $1
        """
        waiting = await ctx.db.fetch(sql, subject) if could_be_id(subject) else []
        return [row["value"] for row in waiting], ()
