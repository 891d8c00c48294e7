"""The game that a dispute is about, whether it was played here or with real cards."""

from msgspec import Struct

from meldhall_engine.core.seats import SIDE_OF, SIDES, Seat, Side
from meldhall_engine.dispute import Case
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.rules import Rules
from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.matches.game_setup import seats_of
from meldhall_engine.tournament.scores.reporting import is_score_in_dispute
from meldhall_engine.tournament.state import Leg
from meldhall_service.accounts import players
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts


class DisputedGame(Struct, kw_only=True):
    """The game that a dispute is about, with its players' names.

    `scores` are as they now stand. With real cards there are none until they are entered.

    `leg` is the game as its match has it, and `pinned` the figure that a dispute was about.
    """

    game: str
    online: bool
    rules: Rules
    seats: dict[Seat, str]
    names: dict[Seat, str]
    scores: dict[Side, int] | None
    winner: Side | None
    over: bool
    hands_over: int = 0
    tournament: str | None = None
    tournament_name: str | None = None
    directors: tuple[str, ...] = ()
    match: Match | None = None
    leg: Leg | None = None
    pinned: tuple[int, ...] | None = None
    takes_offers: bool = False

    @property
    def sides(self) -> tuple[Side, ...]:
        return SIDES[self.rules.players]

    def side_of(self, seat: Seat) -> Side:
        return SIDE_OF[self.rules.players][seat]

    def plays_for(self, player: str, side: Side) -> bool:
        return any(self.side_of(seat) == side for seat, id_ in self.seats.items() if id_ == player)

    def sides_for(self, caller: Caller) -> list[Side]:
        """A player's own side; or any, for a director."""
        own = [self.side_of(seat) for seat, player in self.seats.items() if player == caller.id]
        return list(self.sides) if caller.is_in_charge(*self.directors) else own[:1]

    @property
    def played(self) -> tuple[int, ...] | None:
        return scores_to_rule_on(self.leg) if self.leg else None

    @property
    def number(self) -> int | None:
        """Which game of its match this is, unless a correction has since taken it out."""
        legs = self.match.legs if self.match else ()
        return next((n for n, leg in enumerate(legs, 1) if leg.id == self.game), None)


def scores_to_rule_on(leg: Leg) -> tuple[int, ...] | None:
    """The scores as played: the report that a ruling would confirm, or what has been entered."""
    return leg.final_report.scores if leg.final_report else leg.played


async def of_case(ctx: AppContext, case: Case) -> DisputedGame:
    if case.online:
        return await of_game(ctx, case.game)
    return await _of_real_cards(
        ctx, case.tournament or "", case.match or "", case.game, case.seats, case.id
    )


async def of_match(
    ctx: AppContext, tournament_id: str, match_id: str, number: int | None
) -> DisputedGame:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    leg = tournament.match(match_id).game(number)
    if tournament.setup.play == "online":
        return await of_game(ctx, leg.id)
    return await _of_real_cards(ctx, tournament_id, match_id, leg.id, seats_of(leg))


async def of_game(ctx: AppContext, game_id: str) -> DisputedGame:
    game = (await ctx.games.load(game_id)).state
    check_may_watch(game)
    setup = game.setup
    host = (await ctx.tournaments.load(setup.tournament)).state if setup.tournament else None
    return DisputedGame(
        game=game_id,
        online=True,
        rules=game.rules,
        seats=setup.seats,
        names=await _names(ctx, setup.seats),
        scores=game.scores,
        winner=game.end.winner if game.end else None,
        over=game.end is not None,
        hands_over=game.last_open_hand,
        tournament=setup.tournament,
        tournament_name=await _name_of(ctx, host) if host else None,
        directors=host.setup.directors if host else (),
        match=host.matches.get(setup.match or "") if host else None,
    )


async def _of_real_cards(
    ctx: AppContext,
    tournament_id: str,
    match_id: str,
    game_id: str,
    seats: dict[Seat, str],
    dispute: str = "",
) -> DisputedGame:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    leg, sides = tournament.leg(match_id, game_id), SIDES[len(seats)]
    outcome = leg.outcome if leg else None
    totals = outcome or (leg.report if leg else None)
    return DisputedGame(
        game=game_id,
        online=False,
        rules=tournament.setup.rules,
        seats=seats,
        names=await _names(ctx, seats),
        scores=dict(zip(sides, totals.scores, strict=True)) if totals else None,
        winner=sides[outcome.winner] if outcome and outcome.winner is not None else None,
        over=outcome is not None,
        tournament=tournament_id,
        tournament_name=await _name_of(ctx, tournament),
        directors=tournament.setup.directors,
        match=tournament.matches.get(match_id),
        leg=leg,
        takes_offers=leg is not None and is_score_in_dispute(tournament, leg),
        pinned=hold.pinned if (hold := tournament.holds.get(dispute)) else None,
    )


async def _name_of(ctx: AppContext, tournament: Tournament) -> str:
    name = tournament.setup.name
    return (await texts.fetch(ctx.db, [name])).get(name.id, texts.ERASED)


async def _names(ctx: AppContext, seats: dict[Seat, str]) -> dict[Seat, str]:
    people = await players.find(ctx, seats.values())
    return {seat: people[player].name for seat, player in seats.items()}
