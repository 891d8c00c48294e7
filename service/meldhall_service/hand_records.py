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
from meldhall_service import texts
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.paging import Page, Window
from meldhall_service.store import log
from meldhall_service.store.request_keys import RequestKey, once
from meldhall_service.tournaments.directing import directs

# Four times the fullest record. One that is kept is audited whenever its dispute is shown.
_LONGEST_KEPT = 6000


class AuditedRecord(Struct):
    """A hand played here has its number as `id`."""

    id: str
    text: str
    audit: Audit


def audited(id_: str, record: HandRecord) -> AuditedRecord:
    return AuditedRecord(id_, write_record(record), audit(record))


async def read(typed: str | bytes, rules: Rules = PRESETS["standard"]) -> tuple[HandRecord, Audit]:
    """In a thread, since anybody may send a record and a long one would hold up every table."""

    def read_and_audit() -> tuple[HandRecord, Audit]:
        record = read_record(typed, rules)
        return record, audit(record)

    return await asyncio.to_thread(read_and_audit)


async def of_game(hall: Hall, game_id: str) -> dict[str, HandRecord]:
    """The open hands, by number."""
    events = (decode_event(record.body) for record in await log.read(hall.pool, game_id))
    records = await asyncio.to_thread(lambda: list(records_of(events)))
    return {str(number): record for number, record in enumerate(records, 1)}


async def of_hand(hall: Hall, game_id: str, hand: int) -> HandRecord:
    game = (await hall.games.load(game_id)).state
    check_may_watch(game)
    if hand > game.hand.number:
        raise NotFound("unknown_hand", f"This game has had {game.hand.number} hands so far.")
    if hand > game.last_open_hand:
        raise Conflict("hand_not_over", "This hand is still being played.")
    return (await of_game(hall, game_id))[str(hand)]


async def of_real_cards(hall: Hall, tournament_id: str, game_id: str) -> dict[str, HandRecord]:
    refs = (await hall.tournaments.load(tournament_id)).state.records.get(game_id, ())
    typed = await texts.fetch(hall.pool, refs)
    return {ref.id: read_record(typed[ref.id]) for ref in refs}


async def list_attached(
    hall: Hall, caller: Caller, tournament_id: str, match_id: str, window: Window
) -> Page[AuditedRecord]:
    records: dict[str, HandRecord] = {}
    for leg in (await _own_match(hall, caller, tournament_id, match_id)).legs:
        records |= await of_real_cards(hall, tournament_id, leg.id)
    page = window.of(list(records.items()))
    return Page([audited(*each) for each in page.items], page.next)


async def attach(
    hall: Hall,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    match_id: str,
    typed: str | bytes,
    game: int | None = None,
) -> AuditedRecord:
    await _own_match(hall, caller, tournament_id, match_id)
    checked = await check_for_match(hall, tournament_id, typed)
    ref, keep_text = texts.keep(checked.text, [])
    command = AttachRecord(match_id, ref, game, actor=caller.id, at=hall.now())
    act = partial(hall.tournaments.execute, tournament_id, command, keep_text)
    return replace(checked, id=await once(hall.pool, key, ref.id, act))


async def check_for_match(hall: Hall, tournament_id: str, typed: str | bytes) -> AuditedRecord:
    """A typed record as it would be attached."""
    rules = (await hall.tournaments.recall(tournament_id)).state.setup.rules
    record, checked = await read(typed, rules)
    record.settled(checked.questions)
    for option, rule in HOUSE_RULES.items():
        if rule.about_a_hand and getattr(record.rules, option) != getattr(rules, option):
            raise record.bad("rules", f"The match's rules differ in {option}. Leave the line out.")
    # The match says who played and when. With no names in it, a record outlasts any erasure.
    record = replace(record, rules=rules, players="", event="", date="", titles=())
    if len(text := write_record(record)) > _LONGEST_KEPT:
        raise record.bad("", "This record is too long for one hand.")
    return audited("", read_record(text))


async def _own_match(hall: Hall, caller: Caller, tournament_id: str, match_id: str) -> Match:
    """A typing slip can look like a renege, so a typed record is not for the public."""
    tournament = (await hall.tournaments.load(tournament_id)).state
    match = tournament.match(match_id)
    played = any(leg.side_of(caller.id) is not None for leg in match.legs)
    if not (played or directs(caller, tournament)):
        raise Forbidden("not_your_game", "A match's records are for its players and its director.")
    return match
