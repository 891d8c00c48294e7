"""A tournament's stream, and what its events bring about elsewhere."""

import msgspec

from meldhall_engine import tournament as engine
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament import events as ev
from meldhall_service import jobs
from meldhall_service.conduct import tallies
from meldhall_service.store.database import Write
from meldhall_service.store.streams import Decider, Effects

_LIST = """
    INSERT INTO tournaments (id, name, status) VALUES ($1, $2, $3)
    ON CONFLICT (id) DO UPDATE SET status = excluded.status
"""


def _effects(before: Tournament | None, events: list[ev.Event], after: Tournament) -> Effects:
    effects, setup = Effects(), after.setup
    if before is None or before.status != after.status:
        effects.writes.append(Write(_LIST, (setup.id, setup.name.id, after.status)))
    if setup.play == "online":
        effects.jobs += _games_to_sync(before or after, events, after)
        return effects
    for event in events:
        if isinstance(event, ev.ResultEntered):
            effects.writes += tallies.for_real_card_game(setup.id, event.result)
        if isinstance(event, ev.ResultEntered | ev.ResultRecorded | ev.MatchUnseated):
            effects.jobs += [jobs.RateResult(event.result)] if setup.rated and event.result else []
    return effects


def _games_to_sync(
    before: Tournament, events: list[ev.Event], after: Tournament
) -> list[jobs.SyncGame]:
    games = {(e.match, e.game) for e in events if isinstance(e, ev.MatchCalled | ev.MatchUnseated)}
    # A held match's game needs pausing also when a ruling of its own sets it going again.
    for id_ in before.held_matches() | after.held_matches():
        if game := after.matches[id_].game:
            games.add((id_, game))
    return [jobs.SyncGame(after.setup.id, *each) for each in sorted(games)]


TOURNAMENTS = Decider[Tournament, engine.Command, engine.Event](
    noun="tournament",
    id_prefix="t_",
    decide=engine.decide,
    evolve=engine.evolve,
    decode=msgspec.json.Decoder(engine.Event).decode,
    effects=_effects,
)
