import shutil
import sys

import pytest

from meldhall_service.local.kept import socket_folder
from meldhall_service.store.migrate import migrate
from tests.faults.postgres import Postgres


@pytest.mark.anyio
@pytest.mark.skipif(sys.platform != "linux", reason="The rig uses prctl and /proc.")
async def test_a_migration_finds_the_primary_when_the_standby_is_named_first():
    folder = socket_folder()
    folder.chmod(0o711)
    postgres = Postgres(folder, standby=True)
    postgres.nodes.reverse()
    try:
        await postgres.start()
        await migrate(postgres.url)
        assert await postgres.primary.ask("SELECT count(*) FROM events") == 0
    finally:
        await postgres.stop()
        shutil.rmtree(folder)
