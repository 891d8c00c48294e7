"""What prizes add to the server: a job and a table."""

from meldhall_service.prizes import tagged_entrants
from meldhall_service.projections import jobs
from meldhall_service.runtime.feature import Feature

FEATURE = Feature(
    jobs={jobs.NoteTaggedEntrants: tagged_entrants.on_finished},
    other_tables={"tagged_entrants": "It comes from members' tags, which are in no log."},
)
