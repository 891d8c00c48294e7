"""What conduct reports add to the server: their tallies, and running totals of those."""

from meldhall_service.conduct import totals
from meldhall_service.runtime.feature import Feature
from meldhall_service.store.read_models import ReadModel

FEATURE = Feature(
    loops=[totals.keep_totals_up_to_date],
    read_models=[
        ReadModel("conduct", "source, player, fault"),
        ReadModel(
            "conduct_totals",
            "player, fault",
            # While changes wait, the totals are behind and not wrong.
            where="NOT EXISTS (TABLE conduct_changes) AND (faults, chances) <> (0, 0)",
            derived_by=totals.ADD_UP_AFRESH,
            after_repair="DELETE FROM conduct_changes",
        ),
    ],
    other_tables={"conduct_changes": "Work still to do."},
)
