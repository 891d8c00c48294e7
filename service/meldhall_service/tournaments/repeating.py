"""Running a tournament again: a new one with the same terms, and nobody entered yet."""

import datetime
import re

from msgspec.structs import replace

from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.ids import new_id
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments import self_entry
from meldhall_service.tournaments.directing import check_may_host, host, load_as_director
from meldhall_service.tournaments.names import name_of_tournament

# The last number that counts the nights, and not a year or a day of the month.
_SERIAL = re.compile(r"(?i)(.*\b(?:week|night|session) #?)([0-9]{1,3})((?:[,:] |\)| of ).*)?")


def next_name(name: str) -> str:
    """Count on from `Week 3` to `Week 4`. A name with no such number stays as it is."""
    if not (found := _SERIAL.fullmatch(name)):
        return name
    before, number, after = found.groups("")
    return before + str(int(number) + 1).zfill(len(number)) + after


async def run_again(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    name: str | None,
    date: datetime.date | None,
) -> str:
    """Create the copy, and give its id. It has the same director, and takes over the entry code."""
    last = await load_as_director(ctx, caller, tournament_id)
    check_may_host(caller)
    name = name or next_name(await name_of_tournament(ctx, last))
    name_ref, keep_name = texts.reference_and_write(texts.clean_name(name), [])
    setup = replace(
        last.setup, id=new_id("t"), name=name_ref, date=date, archived=False, repeats=tournament_id
    )
    writes = [keep_name]
    if last.status == "finished":
        writes += self_entry.move_code_writes(tournament_id, setup.id)
    return await host(ctx, caller, key, setup, *writes)
