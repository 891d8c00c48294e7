"""Which tables can be remade from the log, and why each of the others cannot.

The store's own are named here. Each feature names its tables in its `feature.py`.
"""

from meldhall_service.features import FEATURES
from meldhall_service.store.read_models import ReadModel

READ_MODELS = (
    ReadModel("streams", "id", carried=("due_at",), side_tables=("outbox",)),
    *(model for feature in FEATURES for model in feature.read_models),
)

NOT_READ_MODELS = {
    "events": "The log itself.",
    "alembic_version": "The schema's version.",
    "texts": "Free text is kept out of the log, so that it can be erased.",
    "request_keys": "What was asked, and not what happened.",
    "inboxes": "The counters behind the cursors that bots hold. They must never go back.",
    "outbox": "Work still to do. To remake it would repeat side effects.",
    "heartbeat": "When the server was last up.",
    "outages": "When it was down.",
} | {table: why for feature in FEATURES for table, why in feature.other_tables.items()}
