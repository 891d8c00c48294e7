"""What seasons add to the server: their tables."""

from meldhall_service.runtime.feature import Feature
from meldhall_service.store.read_models import ReadModel

FEATURE = Feature(
    read_models=[ReadModel("season_nights", "id")],
    other_tables=dict.fromkeys(("seasons", "imported_nights"), "A season has no stream."),
)
