"""A dispute's stream, and what its events bring about elsewhere."""

import msgspec

from meldhall_engine import dispute as engine
from meldhall_engine.dispute import Dispute
from meldhall_engine.dispute.events import RulingMade, SeatsCorrected, TimeCredited
from meldhall_service.projections import conduct_tallies, jobs
from meldhall_service.store.database import Write
from meldhall_service.store.streams import Decider, Effects

_LIST = """
    INSERT INTO disputes (id, tournament, status, appealed, readers) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (id) DO UPDATE SET status = $3, appealed = $4, readers = $5
"""


def readers(dispute: Dispute) -> list[str]:
    """Who may read a dispute, besides the administrator and, after an appeal, any director."""
    case = dispute.case
    return [*case.parties, *case.directors, *filter(None, [dispute.referee])]


def _effects(before: Dispute | None, events: list[engine.Event], dispute: Dispute) -> Effects:
    if all(isinstance(event, TimeCredited) for event in events):
        return Effects()
    case = dispute.case
    row = (case.id, case.tournament, dispute.status, bool(dispute.appeals), readers(dispute))
    effects = Effects([Write(_LIST, row)], [jobs.SyncDispute(case.id)])
    if dispute.rulings and isinstance(events[-1], RulingMade | SeatsCorrected):
        effects.writes += conduct_tallies.for_ruling(dispute)
    return effects


DISPUTES = Decider[Dispute, engine.Command, engine.Event](
    noun="dispute",
    id_prefix="d_",
    decide=engine.decide,
    evolve=engine.evolve,
    decode=msgspec.json.Decoder(engine.Event).decode,
    effects=_effects,
    # Even the time to appeal, which ends with no event, has to be credited after an outage.
    due=lambda dispute: dispute.deadline,
)
