"""Who a dispute is between, and who directs it. Both can change after the filing."""

from meldhall_engine.core.seats import Seat
from meldhall_engine.dispute import CorrectSeats, Dispute
from meldhall_engine.dispute.commands import ChangeCoDirectors
from meldhall_engine.tournament.matches.game_setup import seats_of
from meldhall_service.accounts import players
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.streams import Head


async def parties_in(ctx: AppContext, seats: dict[Seat, str]) -> tuple[str, ...]:
    """The seated players, and the owners of any bots among them."""
    seated = (await players.find(ctx, seats.values())).values()
    return tuple(sorted({id_ for player in seated for id_ in (player.id, player.owner) if id_}))


async def load_and_update_parties(ctx: AppContext, dispute_id: str) -> Head[Dispute]:
    """Load a dispute, first bringing its co-directors and its seats up to date."""
    head = await ctx.disputes.load(dispute_id)
    case = head.state.case
    if not (case.tournament and case.match):
        return head
    tournament = (await ctx.tournaments.load(case.tournament)).state
    if (co_directors := tournament.setup.co_directors) != case.co_directors:
        head = await ctx.disputes.execute(dispute_id, ChangeCoDirectors(co_directors, at=ctx.now()))
    # A substitution that is dated back changes who played a real-card game.
    leg = None if case.online else tournament.leg(case.match, case.game)
    if leg is None or (seats := seats_of(leg)) == case.seats:
        return head
    command = CorrectSeats(seats, await parties_in(ctx, seats), at=ctx.now())
    return await ctx.disputes.execute(dispute_id, command)
