"""Keeping erased whatever was erased or revoked after a backup, when that backup is restored."""

from meldhall_service.accounts import players
from meldhall_service.store.database import Connection, run_writes
from meldhall_service.upkeep.backup_file import Reader

_STILL_NAMED = "SELECT id FROM players WHERE id = ANY($1) AND NOT erased"
_REVOKE_TOKEN = "UPDATE tokens SET revoked_at = $2 WHERE id = $1 AND revoked_at IS NULL"
_REVOKE_PASS = """
    WITH gone AS (DELETE FROM passes WHERE hash = $1)
    INSERT INTO revoked_passes VALUES ($1, $2) ON CONFLICT DO NOTHING
"""


async def reapply_erasures_and_revocations(connection: Connection, later: Reader) -> None:
    """Remove what another backup shows as removed. Removals are final, so any backup will do."""
    erased, tokens, passes = [], [], []
    for table, row in later.rows("players", "tokens", "revoked_passes"):
        if table == "players" and row["erased"] == "t":
            erased.append(row["id"])
        elif table == "tokens" and row["revoked_at"] != r"\N":
            tokens.append((row["id"], int(row["revoked_at"])))
        elif table == "revoked_passes":
            passes.append((bytes.fromhex(row["hash"].removeprefix(r"\\x")), int(row["expires_at"])))
    async with connection.transaction():
        named = await connection.fetch(_STILL_NAMED, erased)
        await run_writes(
            connection, (write for (id_,) in named for write in players.erasure_writes(id_))
        )
        await connection.executemany(_REVOKE_TOKEN, tokens)
        await connection.executemany(_REVOKE_PASS, passes)
