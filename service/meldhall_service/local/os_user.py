"""Choosing the user that PostgreSQL runs as, since it refuses to run as root."""

import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

from meldhall_engine.refusals import Conflict


class OsUser(NamedTuple):
    """The user that PostgreSQL runs as. With no ids, it is the current one."""

    uid: int | None = None
    gid: int | None = None

    @property
    def is_borrowed(self) -> bool:
        return self.uid is not None

    def popen_options(self) -> dict[str, Any]:
        if not self.is_borrowed:
            return {}
        return {"user": self.uid, "group": self.gid, "extra_groups": [], "cwd": "/"}

    def take(self, path: Path) -> None:
        """Make this user the owner of a path."""
        if sys.platform != "win32" and self.uid is not None and self.gid is not None:
            os.chown(path, self.uid, self.gid)


def os_user_for(cluster: Path) -> OsUser:
    if sys.platform == "win32" or os.geteuid() != 0:
        return OsUser()
    import pwd

    if cluster.exists() and (owner := cluster.stat()).st_uid != 0:
        return OsUser(owner.st_uid, owner.st_gid)
    users = {user.pw_name: user for user in pwd.getpwall()}
    for name in ("meldhall", "postgres", "nobody"):
        if name in users:
            return OsUser(users[name].pw_uid, users[name].pw_gid)
    raise Conflict("no_account", "PostgreSQL will not run as root. Add a user named meldhall.")
