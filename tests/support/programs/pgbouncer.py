"""A real PgBouncer in front of a test's database. Without one the tests fail; they never skip."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from filelock import FileLock

from meldhall_service.local.os_user import os_user_for
from tests.support.servers import eventually, is_listening

_INSTALL = "apt-get update && apt-get install -y --no-install-recommends pgbouncer"


def _find():
    path = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
    # The lock is the browser's too, since apt-get cannot run twice at once.
    with FileLock(Path(tempfile.gettempdir()) / f"meldhall-chromium-{os.getuid()}.lock"):
        if not shutil.which("pgbouncer", path=path) and shutil.which("apt-get"):
            env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            as_root = ["sudo", "-n"] if os.getuid() else []
            subprocess.run([*as_root, "sh", "-c", _INSTALL], check=False, env=env)
    found = shutil.which("pgbouncer", path=path)
    assert found, "Install PgBouncer."
    return found


@contextmanager
def pgbouncer(database, **settings):
    """Gives the URL to connect through it."""
    parts = urlsplit(database)
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        # Like PostgreSQL, it will not run as root.
        account = os_user_for(folder)
        account.take(folder)
        settings |= {"unix_socket_dir": folder, "listen_port": 5432, "auth_type": "any"}
        lines = [
            "[databases]",
            f"club = host={parse_qs(parts.query)['host'][0]} dbname={parts.path[1:]} user=meldhall",
            "[pgbouncer]",
            *(f"{name} = {value}" for name, value in settings.items()),
        ]
        (folder / "ini").write_text("\n".join(lines) + "\n")
        with subprocess.Popen([_find(), "-q", folder / "ini"], **account.popen_options()) as pooler:
            try:
                eventually(lambda: is_listening(folder / ".s.PGSQL.5432"))
                yield f"postgresql://meldhall@/club?host={folder}&port=5432"
            finally:
                pooler.kill()
