"""What disputes add to the server: their stream, job and table."""

from meldhall_service.disputes import apply_rulings
from meldhall_service.projections import jobs
from meldhall_service.projections.dispute_stream import DISPUTES
from meldhall_service.runtime.feature import Feature, StreamKind
from meldhall_service.store.read_models import ReadModel

FEATURE = Feature(
    streams=[StreamKind.of(DISPUTES, apply_rulings.on_due)],
    jobs={jobs.SyncDispute: apply_rulings.sync_dispute},
    read_models=[ReadModel("disputes", "id", carried=("number",))],
)
