"""Calling waiting matches to the hall's tables."""

from itertools import chain, count

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.formats.seating import anchored_table
from meldhall_engine.tournament.matches.outcome import settle_match
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.state import Match, Tournament


def call_waiting_matches(pending: PendingEvents) -> None:
    """Call each match that is not held, and whose table and entrants are free."""
    tournament = pending.tournament
    if (tournament.paused and not tournament.clock_held) or not tournament.queue:
        return
    # Starting a held clock adds the whole wait to every deadline, so they all count from its start.
    start = pending.at if tournament.paused_at is None else tournament.paused_at
    limit, held = tournament.setup.tables, tournament.held_matches()
    kept = set(tournament.anchors.values())
    numbers = range(1, limit + 1) if limit else count(1)
    spare = chain((number for number in numbers if number not in kept), sorted(kept))
    free = (number for number in spare if number not in pending.tournament.tables)
    waiting = map(tournament.match, tournament.queue)
    for match in sorted(waiting, key=lambda m: _table_priority(tournament, m)) if kept else waiting:
        now = pending.tournament
        if len(now.tables) == limit:
            return
        if match.id in held or any(entrant in now.seated for entrant in match.entrants):
            continue
        table = anchored_table(now.anchors, match.entrants)
        if table is None:
            table = match.table if match.table and match.table not in now.tables else next(free)
        if table not in now.tables:
            seconds = now.stage.terms.round_seconds
            pending.add(ev.MatchCalled(match.id, table, seconds and start + seconds * 1000))
            settle_match(pending, match.id)


def _table_priority(tournament: Tournament, match: Match) -> tuple[bool, bool]:
    """Sort first the matches that need one table, and then those that were promised one."""
    return anchored_table(tournament.anchors, match.entrants) is None, match.table is None
