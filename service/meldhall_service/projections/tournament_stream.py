"""A tournament's stream, and what its events bring about elsewhere."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from meldhall_engine import tournament as engine
from meldhall_engine.core.seats import Seat
from meldhall_engine.scores.results import Result
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament import events as ev
from meldhall_service.projections import conduct_tallies, jobs, season_nights
from meldhall_service.projections.tournament_dates import date_of, result_for_rating
from meldhall_service.store import outbox
from meldhall_service.store.database import Write
from meldhall_service.store.streams import Decider, Effects

_LIST = """
    INSERT INTO tournaments (id, name, director, status, date, archived)
    VALUES ($1, $2, $3, $4, $5, $6)
    ON CONFLICT (id) DO UPDATE SET (name, status, date, archived)
        = (excluded.name, excluded.status, excluded.date, excluded.archived)
"""
_QUICK_FIELD = 12
_Rated = (
    ev.ResultEntered | ev.ResultRecorded | ev.GameStruck | ev.GameRestored | ev.PlayersCorrected
)


class WantedGameState(NamedTuple):
    """What a match asks of one of its online games."""

    finished: bool
    paused: bool
    time_called: bool
    # A seat whose player has left the tournament.
    walked_out: Seat | None


def wanted_game_states(
    tournament: Tournament, match_id: str, held: set[str]
) -> dict[str, WantedGameState]:
    """The state that a match wants each of its games in, by id. A struck game is left out."""
    if (match := tournament.matches.get(match_id)) is None:
        return {}
    paused = match_id in held or match.status == "waiting" or tournament.paused
    gone = match.given_up_by if match.status == "ready" else ()
    seat = match.seats_of(gone[0])[0] if gone else None
    return {
        leg.id: WantedGameState(bool(leg.outcome), paused, match.time_called, seat)
        for leg in match.legs
    }


def _effects(before: Tournament | None, events: list[ev.Event], after: Tournament) -> Effects:
    effects, setup = Effects(), after.setup
    if before is None or _listing(before) != _listing(after):
        effects.writes.append(_listing(after))
    effects.writes += season_nights.writes_for(before, after)
    if before and after.ending and not before.ending and setup.prizes.tags:
        effects.jobs.append(jobs.NoteTaggedEntrants(setup.id))
    if before and before.setup.co_directors != setup.co_directors:
        effects.jobs += [jobs.SyncDispute(dispute) for dispute in after.holds]
    if setup.play == "online":
        effects.jobs += _games_to_sync(before or after, events, after)
        return effects
    revealed = f"{setup.id} standings"
    if before and before.hides_standings and not after.hides_standings:
        effects.writes.append(outbox.release(revealed))
        effects.wakes.append(outbox.TOPIC)
    results: list[Result] = []
    for event in events:
        if isinstance(event, ev.ResultEntered):
            effects.writes += conduct_tallies.for_real_card_game(setup.id, event.result)
        if isinstance(event, ev.PlayersCorrected) and event.result:
            effects.writes += conduct_tallies.for_corrected_players(setup.id, event.result)
        if isinstance(event, ev.PlayersCorrected | ev.GameRestored):
            holds = (hold for hold in after.holds.values() if hold.game == event.game)
            effects.jobs += [jobs.SyncDispute(hold.dispute) for hold in holds]
        if isinstance(event, _Rated) and event.result:
            results.append(result_for_rating(after, event.match, event.result))
    if before and before.setup.date != setup.date:
        results += _results_to_move(before, after)
    ratings = [jobs.RateResults(tuple(results), setup.pool)] if results and setup.rated else []
    # Ratings are public, and each change to one tells how a game came out.
    if after.hides_standings:
        effects.writes += [outbox.enqueue_parked(job, revealed) for job in ratings]
    else:
        effects.jobs += ratings
    return effects


def _listing(tournament: Tournament) -> Write:
    setup = tournament.setup
    row = (setup.id, setup.name.id, setup.director, tournament.status)
    return Write(_LIST, (*row, date_of(tournament), setup.archived))


def _results_to_move(before: Tournament, after: Tournament) -> Iterator[Result]:
    """The games that a new date puts at another time in the ratings."""
    for match in after.matches.values():
        for result in match.outcomes:
            moved = result_for_rating(after, match.id, result)
            if moved.at != result_for_rating(before, match.id, result).at:
                yield moved


def _games_to_sync(
    before: Tournament, events: list[ev.Event], after: Tournament
) -> Iterator[jobs.SyncGame]:
    held_before, held_after = before.held_matches(), after.held_matches()
    touched = {getattr(event, "match", "") for event in events} | (held_before ^ held_after)
    if before.paused != after.paused:
        touched.update(after.tables.values())
    for match in sorted(touched):
        was, now = (
            wanted_game_states(before, match, held_before),
            wanted_game_states(after, match, held_after),
        )
        for game in was | now:
            if game not in now or not (now[game].finished or now[game] == was.get(game)):
                yield jobs.SyncGame(after.setup.id, match, game)


TOURNAMENTS = Decider[Tournament, engine.Command, engine.Event](
    noun="tournament",
    id_prefix="t_",
    decide=engine.decide,
    evolve=engine.evolve,
    decode=msgspec.json.Decoder(engine.Event).decode,
    effects=_effects,
    due=engine.due,
    may_take_long=lambda tournament: len(tournament.entrants) > _QUICK_FIELD,
)
