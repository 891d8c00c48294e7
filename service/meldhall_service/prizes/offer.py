"""Reading and changing the list of prizes, which is one of a tournament's terms."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from meldhall_engine.refusals import Forbidden, Invalid
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.text.notation import code_in_words, ordinal
from meldhall_engine.tournament import ChangeTerms, Setup
from meldhall_engine.tournament.prize_list import (
    MAX_PRIZES,
    PotRule,
    Prize,
    PrizeList,
    PrizeRule,
    checked_prizes,
)
from meldhall_engine.tournament.setup import flight_name
from meldhall_service.accounts import tags
from meldhall_service.prizes import tagged_entrants
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.tournaments.directing import execute, load_as_director

LONGEST_TITLE = 80


class PrizeTerms(PrizeRule, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A prize is a fixed sum in `cents`, a `percent` of the pot, or with neither a trophy.

    With a `tag`, only members who have it are in the running. The newsletter gives the `title`, and
    never the tag.
    """

    percent: Annotated[float, Meta(gt=0, le=100, description="To two decimals.")] | None = None
    tag: Annotated[str, Meta(min_length=1, max_length=tags.LONGEST)] | None = None
    title: Annotated[str, Meta(min_length=1, max_length=LONGEST_TITLE)] | None = None


class PrizeOffer(PotRule, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The pot is `pot` and a `fee` from each player. Percentages divide what fixed sums leave."""

    prizes: Annotated[tuple[PrizeTerms, ...], Meta(max_length=MAX_PRIZES)] = ()


def _fields_of(base: type[Struct], value: Struct) -> dict[str, Any]:
    return {name: getattr(value, name) for name in base.__struct_fields__}


async def fetch_tags_and_titles(ctx: AppContext, listed: PrizeList) -> dict[str, str]:
    """Fetch the prizes' tags and titles, by id."""
    return await texts.fetch(ctx.db, (*listed.tags, *(prize.title for prize in listed.prizes)))


def as_terms(prize: Prize, words: Mapping[str, str]) -> PrizeTerms:
    return PrizeTerms(
        **_fields_of(PrizeRule, prize),
        percent=prize.share / 100 if prize.share else None,
        tag=words[prize.tag.id] if prize.tag else None,
        title=words[prize.title.id] if prize.title else None,
    )


def as_offer(listed: PrizeList, words: Mapping[str, str]) -> PrizeOffer:
    prizes = tuple(as_terms(prize, words) for prize in listed.prizes)
    return PrizeOffer(**_fields_of(PotRule, listed), prizes=prizes)


def title_of(prize: PrizeTerms) -> str:
    """Return what a prize is called in public: its own title, or one that gives no tag away."""
    if prize.title:
        return prize.title
    if prize.kind == "place" and not prize.tag:
        name = f"{ordinal(prize.place)} place"
    else:
        noun = "prize" if prize.kind == "place" else code_in_words(prize.kind)
        words = (ordinal(prize.place) * (prize.place > 1), "special" * bool(prize.tag), noun)
        name = " ".join(filter(None, words)) + (f" in round {prize.round}" if prize.round else "")
    return f"{flight_name(prize.flight)}, {name}" if prize.flight else name.capitalize()


async def get(ctx: AppContext, caller: Caller, tournament_id: str) -> PrizeOffer:
    listed = (await load_as_director(ctx, caller, tournament_id)).setup.prizes
    return as_offer(listed, await fetch_tags_and_titles(ctx, listed))


async def change(ctx: AppContext, caller: Caller, tournament_id: str, offer: PrizeOffer) -> None:
    """Replace the whole list of prizes, at any time."""
    tournament = await load_as_director(ctx, caller, tournament_id)
    before = tournament.setup.prizes
    refs = _References(before, await fetch_tags_and_titles(ctx, before))
    prizes = checked_prizes(_as_stored(each, refs) for each in offer.prizes)
    _check_flights(tournament.setup, set(prizes) - set(before.prizes))
    if _tag_places(prizes) - _tag_places(before.prizes):
        check_may_use_tags(caller)
    listed = PrizeList(**_fields_of(PotRule, offer), prizes=prizes)
    await execute(ctx, caller, tournament_id, ChangeTerms({"prizes": listed}), *refs.writes)
    await tagged_entrants.note(ctx, tournament_id, afresh=False)


async def use_todays_tags(ctx: AppContext, caller: Caller, tournament_id: str) -> None:
    """Have a finished tournament's prizes go by the tags that members have now."""
    await load_as_director(ctx, caller, tournament_id)
    await tagged_entrants.note(ctx, tournament_id, afresh=True)


def check_may_use_tags(caller: Caller) -> None:
    """Refuse a co-director who is not one of the club's: such prizes would list who has a tag."""
    if not caller.director:
        raise Forbidden("not_director", "Only one of the club's directors adds a prize for a tag.")


def _tag_places(prizes: Iterable[Prize]) -> set[object]:
    return {(prize.contest, prize.place) for prize in prizes if prize.tag}


class _References:
    """Gives each text one reference, and keeps those that the list already has."""

    def __init__(self, listed: PrizeList, words: Mapping[str, str]) -> None:
        used = (ref for prize in listed.prizes for ref in (prize.tag, prize.title) if ref)
        self._known = {words[ref.id]: ref for ref in used}
        self.writes: list[Write] = []

    def to(self, text: str) -> TextRef:
        if text not in self._known:
            self._known[text], write = texts.reference_and_write(text, [])
            self.writes.append(write)
        return self._known[text]


def _as_stored(terms: PrizeTerms, refs: _References) -> Prize:
    if terms.percent and round(terms.percent, 2) != terms.percent:
        raise Invalid("bad_prize", "Give a percentage with at most two decimals.")
    return Prize(
        **_fields_of(PrizeRule, terms),
        share=round(terms.percent * 100) if terms.percent else None,
        tag=refs.to(tags.normalise_tag(terms.tag)) if terms.tag else None,
        title=refs.to(texts.clean_name(terms.title)) if terms.title else None,
    )


def _check_flights(setup: Setup, new: Iterable[Prize]) -> None:
    for prize in new:
        if (prize.flight or 0) > len(setup.stages[-1].flights):
            raise Invalid("bad_prize", f"This tournament has no flight {prize.flight}.")
