"""Which tables can be remade from the log, and why each of the others cannot."""

from typing import NamedTuple


class ReadModel(NamedTuple):
    table: str
    key: str
    # Columns that the log does not settle. A row that is still there keeps them.
    carried: tuple[str, ...] = ()
    # The rows that mean anything.
    where: str = "true"


READ_MODELS = (
    ReadModel("streams", "id", carried=("due_at",)),
    ReadModel("games", "id", carried=("number",)),
    ReadModel("notices", "game, slot", carried=("position",)),
    ReadModel("tournaments", "id", carried=("number",)),
    ReadModel("disputes", "id", carried=("number",)),
    ReadModel("conduct", "source, player, fault"),
    ReadModel("ladder_games", "id"),
    ReadModel("ladder_seats", "ladder, player, began_at, bout"),
    ReadModel("ladder_tallies", "ladder, sides, wins, draws, losses", where="times <> 0"),
    ReadModel("pools", "id"),
    ReadModel("results", "pool, id"),
    # While a pool waits to be rated, these two are behind its log and not wrong.
    ReadModel("priors", "pool, at, result", where="pool NOT IN (SELECT pool FROM unrated)"),
    ReadModel("ratings", "pool, subject", where="pool NOT IN (SELECT pool FROM unrated)"),
)

NOT_READ_MODELS = {
    "events": "The log itself.",
    "alembic_version": "The schema's version.",
    "players": "Names are kept out of the log, so that they can be erased.",
    "texts": "So is free text.",
    "import_choices": "How each director's spreadsheets are read. The log has what they held.",
    "import_spellings": "Other names for players, which can be erased too.",
    "tokens": "Secrets.",
    "passes": "Secrets.",
    "revoked_passes": "Secrets that a restore must not bring back.",
    "signing_keys": "Secrets.",
    "request_keys": "What was asked, and not what happened.",
    "refused_cards": "What was refused, and so never logged.",
    "remarks": "Said at once, and logged only when the hand is over.",
    "seat_devices": "The log has only how many there were.",
    "started_games": "Games that may not have begun, and whose quota they count against.",
    "invitations": "Games that have not begun.",
    "ladders": "A ladder has no stream.",
    "ladder_entries": "A ladder has no stream.",
    "inboxes": "The counters behind the cursors that bots hold. They must never go back.",
    "outbox": "Work still to do. To remake it would repeat side effects.",
    "unrated": "Work still to do.",
    "heartbeat": "When the server was last up.",
    "outages": "When it was down.",
    "downloads": "When a backup was downloaded.",
    "restores": "When it went back to a backup.",
}
