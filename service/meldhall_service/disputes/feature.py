"""What disputes add to the server: their stream, job and tables."""

from meldhall_service.disputes import apply_rulings
from meldhall_service.projections import jobs
from meldhall_service.projections.dispute_stream import DISPUTES
from meldhall_service.runtime.feature import Feature, StreamKind
from meldhall_service.store.read_models import ReadModel

_BY_READER = """
    INSERT INTO {schema}.dispute_readers
    SELECT DISTINCT id, unnest(readers), status, number FROM {schema}.disputes
"""

FEATURE = Feature(
    streams=[StreamKind.of(DISPUTES, apply_rulings.on_due)],
    jobs={jobs.SyncDispute: apply_rulings.apply_ruling_and_hold},
    read_models=[
        ReadModel("disputes", "id", carried=("number",)),
        ReadModel("dispute_readers", "dispute, reader", carried=("number",), derived_by=_BY_READER),
    ],
)
