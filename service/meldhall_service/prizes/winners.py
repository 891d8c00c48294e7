"""Who has won each prize, by name, and what could still change that."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from meldhall_engine.core.seats import SIDES
from meldhall_engine.dispute.state import Dispute
from meldhall_engine.text import notation
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament.prizes.awards import Award, award_prizes, has_results
from meldhall_engine.tournament.prizes.contenders import Contender
from meldhall_service.accounts import merges
from meldhall_service.prizes import offer, tagged_entrants
from meldhall_service.prizes.offer import PrizeOffer, PrizeTerms
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import reports
from meldhall_service.tournaments.directing import load_as_director
from meldhall_service.tournaments.names import all_names, entrant_name_in_match

Doubt = Literal["unfinished", "unconfirmed", "dispute", "appeal"]

_DOUBTS: dict[Doubt, str] = {
    "unfinished": "play is not over",
    "unconfirmed": "a table's score has not been confirmed",
    "dispute": "a dispute is waiting for a ruling",
    "appeal": "there is still time to appeal in a dispute",
}


class PrizeWinner(Struct, kw_only=True):
    """`rank` is their place in the standings. A high game or round has a `score` and `match`."""

    entrant: str
    name: str
    cents: int
    rank: int | None
    score: int | None
    match: str | None


class PrizeAward(Struct, kw_only=True):
    """A prize, or several that a tie has pooled. With no `winners`, its `cents` are not paid."""

    title: str
    prizes: list[PrizeTerms]
    cents: int
    winners: list[PrizeWinner]


class PrizeReport(Struct, kw_only=True):
    """The prizes as things stand. They can still change for each reason in `provisional`.

    `total` is the whole pot, with the fees of `players`. `left` is what is not `paid` of it, and is
    below zero if fixed sums come to more. With `tags_changed`, members' tags are no longer those
    that a finished tournament's prizes go by.
    """

    offer: PrizeOffer
    provisional: list[Doubt]
    has_results: bool
    players: int
    total: int
    paid: int
    left: int
    tags_changed: bool
    awards: list[PrizeAward]


def provisional_warning(doubts: list[Doubt]) -> str:
    """Say why the results may still change, or nothing if they may not."""
    reasons = ", and ".join(_DOUBTS[doubt] for doubt in doubts)
    return reasons and f"These results may still change: {reasons}."


async def report(ctx: AppContext, caller: Caller, tournament_id: str) -> PrizeReport:
    return await report_on(ctx, caller, await load_as_director(ctx, caller, tournament_id))


async def report_on(ctx: AppContext, caller: Caller, tournament: Tournament) -> PrizeReport:
    listed = tournament.setup.prizes
    today = await tagged_entrants.by_current_tags(ctx, tournament)
    tagged = await tagged_entrants.noted_or_current(ctx, tournament, today)
    payout = award_prizes(tournament, tagged, (await merges.load(ctx.db)).person)
    words, names = (
        await offer.fetch_tags_and_titles(ctx, listed),
        await names_for_prizes(ctx, caller, tournament),
    )
    return PrizeReport(
        offer=offer.as_offer(listed, words),
        provisional=await provisional_reasons(ctx, tournament),
        has_results=has_results(tournament),
        players=payout.players,
        total=payout.pot,
        paid=payout.paid,
        left=payout.pot - payout.paid,
        tags_changed=tagged != today,
        awards=[_named(tournament, award, words, names) for award in payout.awards],
    )


async def names_for_prizes(
    ctx: AppContext, caller: Caller, tournament: Tournament
) -> dict[str, str]:
    """Name entrants as the standings do, by all who earned the place; and name their players."""
    names = await all_names(ctx, tournament)
    if tournament.substitutions:
        rows = await reports.standings(ctx, tournament.setup.id, None, EVERYTHING, viewer=caller)
        names |= {row.entrant: name_with_substitutes(row) for row in rows.items}
    return names


def name_with_substitutes(row: reports.StandingView) -> str:
    return f"{row.name} (with {' and '.join(row.shared_with)})" if row.shared_with else row.name


def name_of(tournament: Tournament, contender: Contender, names: Mapping[str, str]) -> str:
    """Name a winner. A high score goes by those who sat down to it."""
    if contender.match is None:
        return names[contender.entrant]
    return entrant_name_in_match(
        tournament, tournament.match(contender.match), contender.entrant, names
    )


def _named(
    tournament: Tournament, award: Award, words: Mapping[str, str], names: Mapping[str, str]
) -> PrizeAward:
    prizes = [offer.as_terms(prize, words) for prize in award.prizes]
    return PrizeAward(
        title=notation.list_in_words(dict.fromkeys(map(offer.title_of, prizes))),
        prizes=prizes,
        cents=award.cents,
        winners=[
            PrizeWinner(**each._asdict(), name=name_of(tournament, each, names), cents=cents)
            for each, cents in award.winners
        ],
    )


async def provisional_reasons(ctx: AppContext, tournament: Tournament) -> list[Doubt]:
    """List what is under way that could change a tournament's results."""
    holds = (hold for hold in tournament.holds.values() if not hold.held)
    closed = [(await ctx.disputes.load(hold.dispute)).state for hold in holds]
    legs = (leg for match in tournament.matches.values() for leg in match.unfinished)
    applies: dict[Doubt, bool] = {
        "unfinished": not tournament.ending,
        "unconfirmed": bool(tournament.ending) and any(leg.final_report for leg in legs),
        "dispute": bool(tournament.disputed()),
        "appeal": any(_may_be_appealed(dispute, ctx.now()) for dispute in closed),
    }
    return [doubt for doubt, holds_now in applies.items() if holds_now]


def _may_be_appealed(dispute: Dispute, now: int) -> bool:
    """Whether there is time left, and a side that has not used its one appeal."""
    return now <= dispute.deadline and len(dispute.appeals) < len(SIDES[len(dispute.case.seats)])
