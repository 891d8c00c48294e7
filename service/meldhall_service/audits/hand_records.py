"""Hand records: those of hands played here, and those typed for a real-card match."""

import asyncio
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.audit.findings import Audit
from meldhall_engine.audit.hand import audit
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.visibility import check_may_watch
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import HandRecord, read_record, write_record
from meldhall_engine.records.from_log import records_of
from meldhall_engine.refusals import Conflict, Forbidden, NotFound
from meldhall_engine.rules import Rules
from meldhall_engine.rules.house_rules import HOUSE_RULES
from meldhall_engine.tournament import AttachRecord, Match
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log, texts
from meldhall_service.store.paging import Page, Window
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.tournaments.directing import is_director

# Four times the fullest record. One that is kept is audited whenever its dispute is shown.
_LONGEST_KEPT = 6000


class AuditedRecord(Struct):
    """A hand played here has its number as `id`."""

    id: str
    text: str
    audit: Audit


def with_audit(id_: str, record: HandRecord) -> AuditedRecord:
    return AuditedRecord(id_, write_record(record), audit(record))


async def read_and_audit_typed(
    typed: str | bytes, rules: Rules = PRESETS["standard"]
) -> tuple[HandRecord, Audit]:
    """Read and audit a typed record, in a thread, since a long one would hold up every table."""

    def read_and_audit() -> tuple[HandRecord, Audit]:
        record = read_record(typed, rules)
        return record, audit(record)

    return await asyncio.to_thread(read_and_audit)


async def of_game(ctx: AppContext, game_id: str) -> dict[str, HandRecord]:
    """The records of an online game's finished hands, by number."""
    events = (decode_event(record.body) for record in await log.read(ctx.db, game_id))
    records = await asyncio.to_thread(lambda: list(records_of(events)))
    return {str(number): record for number, record in enumerate(records, 1)}


async def of_hand(ctx: AppContext, game_id: str, hand: int) -> HandRecord:
    game = (await ctx.games.load(game_id)).state
    check_may_watch(game)
    if hand > game.hand.number:
        raise NotFound("unknown_hand", f"This game has had {game.hand.number} hands so far.")
    if hand > game.last_open_hand:
        raise Conflict("hand_not_over", "This hand is still being played.")
    return (await of_game(ctx, game_id))[str(hand)]


async def of_real_cards(ctx: AppContext, tournament_id: str, game_id: str) -> dict[str, HandRecord]:
    """The records that have been typed for one real-card game, by id."""
    refs = (await ctx.tournaments.load(tournament_id)).state.records.get(game_id, ())
    typed = await texts.fetch(ctx.db, refs)
    return {ref.id: read_record(typed[ref.id]) for ref in refs}


async def list_attached(
    ctx: AppContext, caller: Caller, tournament_id: str, match_id: str, window: Window
) -> Page[AuditedRecord]:
    records: dict[str, HandRecord] = {}
    for leg in (await _match_for_participant(ctx, caller, tournament_id, match_id)).legs:
        records |= await of_real_cards(ctx, tournament_id, leg.id)
    page = window.of(list(records.items()))
    return Page([with_audit(*each) for each in page.items], page.next)


async def attach(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    match_id: str,
    typed: str | bytes,
    game: int | None = None,
) -> AuditedRecord:
    """Attach a typed record to a real-card match, and return it with its audit."""
    await _match_for_participant(ctx, caller, tournament_id, match_id)
    checked = await prepare_for_match(ctx, tournament_id, typed)
    ref, keep_text = texts.reference_and_write(checked.text, [])
    command = AttachRecord(match_id, ref, game, actor=caller.id, at=ctx.now())
    act = partial(ctx.tournaments.execute, tournament_id, command, keep_text)
    return replace(checked, id=await run_once(ctx.db, key, ref.id, act))


async def prepare_for_match(
    ctx: AppContext, tournament_id: str, typed: str | bytes
) -> AuditedRecord:
    """Read a typed record under a tournament's rules, and return it as it would be attached."""
    rules = (await ctx.tournaments.load_cached(tournament_id)).state.setup.rules
    record, checked = await read_and_audit_typed(typed, rules)
    record.settled(checked.questions)
    for option, rule in HOUSE_RULES.items():
        if rule.about_a_hand and getattr(record.rules, option) != getattr(rules, option):
            raise record.bad("rules", f"The match's rules differ in {option}. Leave the line out.")
    # The match says who played and when. With no names in it, a record outlasts any erasure.
    record = replace(record, rules=rules, players="", event="", date="", titles=())
    if len(text := write_record(record)) > _LONGEST_KEPT:
        raise record.bad("", "This record is too long for one hand.")
    return with_audit("", read_record(text))


async def _match_for_participant(
    ctx: AppContext, caller: Caller, tournament_id: str, match_id: str
) -> Match:
    """Return a match to its players and director only, since a slip can look like a renege."""
    tournament = (await ctx.tournaments.load(tournament_id)).state
    match = tournament.match(match_id)
    played = any(leg.side_of(caller.id) is not None for leg in match.legs)
    if not (played or is_director(caller, tournament)):
        raise Forbidden("not_your_game", "A match's records are for its players and its director.")
    return match
