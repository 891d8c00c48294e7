"""Who may issue a player's cards, links and tokens while an online tournament is on.

Whoever issues one can use it, and see that player's hand. So somebody who plays in the tournament
leaves that to somebody who does not, if the server has such a person. For the same reason the
cards that they made before they entered are stopped.

A director chooses the co-directors, and could be one under another name. So once the director
plays, the co-directors count as playing too.
"""

from collections.abc import Collection
from typing import NamedTuple

from meldhall_engine.refusals import Forbidden
from meldhall_engine.tournament import Tournament
from meldhall_service.runtime.callers import ADMIN, Caller
from meldhall_service.runtime.context import AppContext

_MOST_NAMED = 5

_THE_ADMINISTRATORS = """
    SELECT id FROM players WHERE administrator
    UNION SELECT player FROM passes WHERE player IS NOT NULL AND expires_at > $1
        AND device IN (SELECT device FROM passes WHERE player IS NULL AND expires_at > $1)
"""
_ISSUERS_OWN = """
    WITH self AS (SELECT id FROM players WHERE id = $1 OR $2 AND administrator)
    SELECT id FROM self UNION SELECT id FROM players WHERE owner = ANY(ARRAY(TABLE self) || $1)
"""
_DIRECTORS = """
    SELECT id, name FROM players WHERE director AND kind = 'human' AND NOT erased ORDER BY number
"""


class IssuerIsPlaying(Forbidden):
    """Refuses a card, link or token to an issuer who plays in the tournament.

    `ask` has the names of those who may do it instead.
    """

    def __init__(self, tournament: str, ask: list[str]) -> None:
        super().__init__(
            "plays_here",
            "You play in an online tournament, or help a director who does, and could see another"
            " player's hand with their card, link or token."
            f" Ask {' or '.join(ask)} to make the cards, at"
            f" /tournaments/{tournament}/print/cards.",
        )
        self.ask = ask


class CardsStopped(NamedTuple):
    """Says that an issuer's cards no longer work, but for their `own`. `ask` can make new ones."""

    own: set[str]
    ask: list[str]


async def find_stop_on_cards(
    ctx: AppContext, tournament: Tournament, issuer: str
) -> CardsStopped | None:
    """Return the stop on an issuer's cards, if they have since entered, or lost the right."""
    own = await own_entered_players(ctx, tournament, issuer)
    if not own and issuer in (tournament.setup.director, ADMIN.id):
        return None
    impartial = await _impartial_issuers(ctx, tournament)
    if not impartial or issuer in impartial:
        return None
    return CardsStopped(own, list(impartial.values())[:_MOST_NAMED])


async def issuer_to_record(ctx: AppContext, caller: Caller, tournament: Tournament) -> str | None:
    """Return whose entering would stop a pass made now. Nobody's, if the caller plays already."""
    return None if await own_entered_players(ctx, tournament, caller.id) else caller.id


async def own_entered_players(ctx: AppContext, tournament: Tournament, issuer: str) -> set[str]:
    """The issuer's own players in an online tournament.

    A card in the administrator's browser does not count, or trying one would stop all the others.
    """
    if tournament.setup.play != "online":
        return set()
    own = await ctx.db.fetch(_ISSUERS_OWN, issuer, issuer == ADMIN.id)
    return {row["id"] for row in own if row["id"] in tournament.entered}


async def own_players(ctx: AppContext, caller: Caller) -> set[str]:
    """The players whose results are the caller's own, their bots among them.

    The administrator's are the player whom they say they are, and any card or guest's name that
    one of their browsers holds.
    """
    people = {caller.id}
    if caller.is_admin:
        people |= {row[0] for row in await ctx.db.fetch(_THE_ADMINISTRATORS, ctx.now())}
    bots = await ctx.db.fetch("SELECT id FROM players WHERE owner = ANY($1)", list(people))
    return people | {row["id"] for row in bots}


async def check_may_issue_cards(
    ctx: AppContext, caller: Caller, tournament: Tournament, only: str | None
) -> None:
    """Refuse unless the caller may issue cards for all of a tournament's people, or `only` one."""
    impartial = await _impartial_issuers(ctx, tournament)
    if caller.id in impartial:
        return
    if not caller.is_in_charge(*tournament.setup.directors):
        raise Forbidden("not_director", "Only this tournament's director may do that.")
    if impartial and only not in await own_players(ctx, caller):
        raise _refuse_as_player(tournament, impartial.values())


async def check_may_issue_link_or_token(ctx: AppContext, caller: Caller, player: str) -> None:
    """Refuse a link or a token that would show the administrator an opponent's hand."""
    if not caller.is_admin or player in (own := await own_players(ctx, caller)) or len(own) == 1:
        return
    for row in await ctx.db.fetch("SELECT id FROM tournaments WHERE status <> 'finished'"):
        tournament = (await ctx.tournaments.load(row["id"])).state
        if player in tournament.entered:
            impartial = await _impartial_issuers(ctx, tournament)
            if impartial and caller.id not in impartial:
                raise _refuse_as_player(tournament, impartial.values())


async def _impartial_issuers(ctx: AppContext, tournament: Tournament) -> dict[str, str]:
    """The names, by id, of those who issue its cards. Empty if that need not be restricted.

    They are its directors and the administrator or, if all of them play, the server's directors.
    """
    if tournament.setup.play != "online" or tournament.status == "finished":
        return {}
    entered = list(tournament.entered)
    owners = await ctx.db.fetch("SELECT owner FROM players WHERE id = ANY($1)", entered)
    playing = {*entered, *(row["owner"] for row in owners)}
    if playing & (administrators := await own_players(ctx, ADMIN)):
        playing |= administrators
    setup = tournament.setup
    sql = "SELECT id, name FROM players WHERE id = ANY($1) AND NOT erased ORDER BY number"
    directors = await ctx.db.fetch(sql, [] if setup.director in playing else setup.directors)
    in_charge = {row["id"]: row["name"] for row in directors} | {ADMIN.id: "the administrator"}
    if playing >= in_charge.keys():
        in_charge = {row["id"]: row["name"] for row in await ctx.db.fetch(_DIRECTORS)}
    return {id_: name for id_, name in in_charge.items() if id_ not in playing}


def _refuse_as_player(tournament: Tournament, names: Collection[str]) -> IssuerIsPlaying:
    return IssuerIsPlaying(tournament.setup.id, list(names)[:_MOST_NAMED])
