"""What tournaments add to the server: their stream, jobs and table."""

from meldhall_service.projections import jobs
from meldhall_service.projections.tournament_stream import TOURNAMENTS
from meldhall_service.runtime.feature import Feature, StreamKind
from meldhall_service.store.read_models import ReadModel
from meldhall_service.tournaments import game_sync

FEATURE = Feature(
    streams=[StreamKind.of(TOURNAMENTS, game_sync.on_due)],
    jobs={jobs.SyncGame: game_sync.sync_game, jobs.AdvanceTournament: game_sync.record_result},
    read_models=[ReadModel("tournaments", "id", carried=("number",))],
    other_tables={
        "saved_rules": "Settings to choose from. The log has those that were chosen.",
        "entry_codes": "Secrets.",
        "entry_requests": "Names that were typed, and that wait for a director's answer.",
    },
)
