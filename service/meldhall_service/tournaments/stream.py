"""A tournament's stream, and what its events bring about elsewhere."""

import msgspec

from meldhall_engine import tournament as engine
from meldhall_engine.tournament import Tournament
from meldhall_engine.tournament import events as ev
from meldhall_service import jobs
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
    for event in events:
        if isinstance(event, ev.MatchCalled):
            effects.jobs.append(jobs.StartGame(setup.id, event.match, event.game))
        elif isinstance(event, ev.MatchUnseated):
            effects.jobs.append(jobs.CancelGame(event.game))
    return effects


TOURNAMENTS = Decider[Tournament, engine.Command, engine.Event](
    noun="tournament",
    id_prefix="t_",
    decide=engine.decide,
    evolve=engine.evolve,
    decode=msgspec.json.Decoder(engine.Event).decode,
    effects=_effects,
)
