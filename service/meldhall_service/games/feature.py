"""What games add to the server: their stream, jobs and tables."""

from meldhall_engine.chain import Record
from meldhall_engine.game.setup import is_house
from meldhall_service.games import backup_alerts, house_bots, proofs, remarks, timers, twins
from meldhall_service.projections import jobs, notices
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.runtime.feature import Feature, StreamKind
from meldhall_service.store.database import Connection
from meldhall_service.store.read_models import ReadModel, replay_stream

_ADD_NOTICE = "INSERT INTO notices (game, slot, player, position) VALUES ($1, $2, $3, 0)"


async def _replay(connection: Connection, stream: str, records: list[Record]) -> None:
    """Replay a game, and add the notices that still stand."""
    game = await replay_stream(GAMES, connection, stream, records)
    seats = game.setup.seats
    slots: dict[str, str] = {notices.TURN: seats[game.to_act]} if game.to_act else {}
    # The notices of an ending stay, even when a ruling has the game played on.
    if game.revision:
        slots |= {str(seat): player for seat, player in seats.items()}
    rows = [(stream, slot, player) for slot, player in slots.items() if not is_house(player)]
    await connection.executemany(_ADD_NOTICE, rows)


FEATURE = Feature(
    streams=[StreamKind(GAMES.id_prefix, timers.on_due, _replay)],
    jobs={
        jobs.PutRemarkOnRecord: remarks.log_held_remark,
        jobs.UnveilTwins: twins.unveil,
        jobs.AnnounceDownload: backup_alerts.alert_reopened_game,
    },
    on_start=proofs.ensure_signing_key,
    on_stop=house_bots.cancel_background_moves,
    read_models=[
        ReadModel("games", "id", carried=("number",)),
        ReadModel("notices", "game, slot", carried=("position",)),
    ],
    other_tables={
        "signing_keys": "Secrets.",
        "refused_cards": "What was refused, and so never logged.",
        "remarks": "Said at once, and logged only when the hand is over.",
        "seat_devices": "The log has only how many there were.",
        "started_games": "Games that may not have begun, and whose quota they count against.",
        "invitations": "Games that have not begun.",
        "downloads": "When a backup was downloaded.",
        "restores": "When the server went back to a backup.",
    },
)
