"""An author's tokens for one server, in a file that only they can read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import filelock
import msgspec
import platformdirs
from msgspec import Struct

from meldhall_client import Credential
from meldhall_client.connection import parse_server_url
from meldhall_engine.refusals import Conflict, Malformed
from meldhall_service.local import private_files


class Keyring(Struct):
    """The tokens that are kept for one server."""

    # One address can serve different databases over time, so no author is ever overwritten.
    authors: list[Credential] = []
    # By the author's id, and then by the bot's name.
    bots: dict[str, dict[str, Credential]] = {}


def keyring_path(server: str) -> Path:
    """The file in which a server's tokens are kept."""
    url = parse_server_url(server)
    whole = str(url.copy_with(userinfo=b"")).rstrip("/")
    host = re.sub(r"[^\w.]+", "-", url.netloc.decode())[:100]
    name = f"{host}-{sha256(whole.encode()).hexdigest()[:8]}.json"
    return platformdirs.user_config_path("meldhall", appauthor=False) / "servers" / name


@contextmanager
def open_keyring(server: str) -> Iterator[Keyring]:
    """Lock and read a server's keyring, and save it afterwards, even on an error.

    The lock gives one author to two bots that start together.
    """
    path = keyring_path(server)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with filelock.FileLock(path.with_suffix(".lock")):
            keyring = _read_keyring(path)
            before = msgspec.json.encode(keyring)
            try:
                yield keyring
            finally:
                if (after := msgspec.json.encode(keyring)) != before:
                    private_files.write_text(path, msgspec.json.format(after.decode()) + "\n")
    except OSError as error:
        raise Conflict("bad_keyring", f"Cannot keep tokens in {path}: {error.strerror}.") from None


def _read_keyring(path: Path) -> Keyring:
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Keyring)
    except FileNotFoundError:
        return Keyring()
    except (msgspec.DecodeError, UnicodeError) as error:
        advice = "Mend it, or move it away to start afresh."
        raise Malformed("bad_keyring", f"{path} is damaged ({error}). {advice}") from None
