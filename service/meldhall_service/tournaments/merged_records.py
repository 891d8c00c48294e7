"""Keeping one person from entering a tournament twice, under two records that were merged."""

from typing import TypeVar

from msgspec.structs import replace

from meldhall_engine.tournament import Command, Enter, Substitute, Tournament
from meldhall_service.accounts import merges
from meldhall_service.runtime.context import AppContext

Given = TypeVar("Given", bound=Command)


async def with_entered_ids(ctx: AppContext, tournament: Tournament, command: Given) -> Given:
    """Name each newcomer by the record of theirs that is entered already, if there is one.

    The decider then sees that they are here, or that they are coming back.
    """
    if not isinstance(command, Enter | Substitute):
        return command
    merged = await merges.load(ctx.db)
    here = {merged.person(id_): id_ for id_ in sorted(tournament.entered)}

    def record(id_: str) -> str:
        return id_ if id_ in tournament.entered else here.setdefault(merged.person(id_), id_)

    if isinstance(command, Substitute):
        return replace(command, joining=record(command.joining))
    entrants = (
        replace(each, players=tuple(map(record, each.players))) for each in command.entrants
    )
    return replace(command, entrants=tuple(entrants))
