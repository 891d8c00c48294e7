"""Who a dispute is between. A substitution that is dated back can change that after the filing."""

from meldhall_engine.core.seats import Seat
from meldhall_engine.dispute import CorrectSeats, Dispute
from meldhall_engine.tournament.matches.game_setup import seats_of
from meldhall_service import players
from meldhall_service.hall import Hall
from meldhall_service.store.streams import Head


async def parties_in(hall: Hall, seats: dict[Seat, str]) -> tuple[str, ...]:
    seated = (await players.find(hall, seats.values())).values()
    return tuple(sorted({id_ for player in seated for id_ in (player.id, player.owner) if id_}))


async def load_current(hall: Hall, dispute_id: str) -> Head[Dispute]:
    """The dispute, between those whom its match now has in the game."""
    head = await hall.disputes.load(dispute_id)
    case = head.state.case
    if case.online or not (case.tournament and case.match):
        return head
    leg = (await hall.tournaments.load(case.tournament)).state.leg(case.match, case.game)
    if leg is None or (seats := seats_of(leg)) == case.seats:
        return head
    command = CorrectSeats(seats, await parties_in(hall, seats), at=hall.now())
    return await hall.disputes.execute(dispute_id, command)
