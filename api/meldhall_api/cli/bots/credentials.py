"""Getting the tokens of an author and of their bots, from the keyring or the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from meldhall_api.cli.bots.bot_files import version_of
from meldhall_api.cli.bots.keyring import Keyring, keyring_path, open_keyring
from meldhall_api.cli.shared.remote import Json
from meldhall_client import Client, Credential, Refused, Unreachable
from meldhall_engine.refusals import Conflict, Forbidden, NotFound

_PATIENCE = 5


@contextmanager
def short_timeout_client(server: str, token: str | None = None) -> Iterator[Client]:
    """Open a client that gives up after a few seconds, for requests that somebody is waiting on."""
    try:
        with Client(server, token, patience=_PATIENCE) as client:
            yield client
    except Unreachable as error:
        advice = "Start one with `meldhall serve --open-signup`, or name another with --server."
        raise Conflict(error.code, f"{error} {advice}") from None


def sign_up(server: str, name: str) -> Credential:
    """Sign up on a server, and keep the token in the keyring."""
    with open_keyring(server) as keyring:
        if known := _saved_author(server, keyring):
            kept = f"Your token is in {keyring_path(server)}"
            raise Conflict("signed_up", f"You have signed up here already, as {known.id}. {kept}")
        return _new_author(server, keyring, name)


def find_or_add_bot(server: str, token: str | None, name: str, version: str) -> Credential:
    """Find or add the bot for this version of a file. With a bot's own token, return that bot."""
    given = _token_owner(server, token) if token else None
    if token and given and given["kind"] == "bot":
        return Credential(given["id"], token)
    with open_keyring(server) as keyring:
        author = Credential(given["id"], token) if token and given else None
        if not (author := author or _saved_author(server, keyring)):
            author = _new_author(server, keyring, f"Author of {name}")
            click.echo(f"Signed up. Your tokens are kept in {keyring_path(server)}", err=True)
        bots, name = keyring.bots.setdefault(author.id, {}), f"{name} {version}"
        with short_timeout_client(server, author.token) as client:
            if name not in bots:
                bots[name] = client.add_bot(name)
            elif not _token_owner_or_none(server, bots[name].token):
                issued = client.request("POST", f"/v1/players/{bots[name].id}/tokens")
                bots[name] = Credential(bots[name].id, issued["token"])
        return bots[name]


def find_bot(server: str, token: str | None, which: str) -> Credential:
    """Find a bot by its file, name or id, and return its id with a token that answers for it."""
    with open_keyring(server) as keyring:
        author = None if token else _saved_author(server, keyring)
    if token and which.startswith("p_") and not Path(which).exists():
        return Credential(which, token)
    if token:
        author = Credential(_token_owner(server, token)["id"], token)
    if author is None:
        raise Forbidden("no_token", f"No token is kept for {server}. Give one with --token.")
    bots = keyring.bots.get(author.id, {})
    version = version_of(Path(which)) if which.lower().endswith(".py") else None
    found = [
        bot
        for name, bot in bots.items()
        if which in (name, bot.id) or name.rpartition(" ")[2] == version
    ]
    if len(found) == 1:
        return Credential(found[0].id, author.token)
    if not found and which.startswith("p_") and not version:
        return Credential(which, author.token)
    cause = "has played under several names" if found else "is not a bot that has played from here"
    listed = "".join(f"\n  {name} ({bot.id})" for name, bot in bots.items())
    raise NotFound("unknown_bot", f"{which}, as it is now, {cause}. Give a name or an id.{listed}")


def _new_author(server: str, keyring: Keyring, name: str) -> Credential:
    with short_timeout_client(server) as client:
        keyring.authors.append(client.sign_up(name))
    return keyring.authors[-1]


def _saved_author(server: str, keyring: Keyring) -> Credential | None:
    """Return the keyring's newest author whom the server knows.

    There is none if its database is new.
    """
    for author in reversed(keyring.authors):
        if _token_owner_or_none(server, author.token):
            return author
        if _player_exists(server, author.id):
            cause = f"{server} has revoked the token in {keyring_path(server)}."
            raise Forbidden(
                "revoked", f"{cause} Ask its host for another, and give it with --token."
            )
    return None


def _token_owner(server: str, token: str) -> Json:
    if holder := _token_owner_or_none(server, token):
        return holder
    raise Forbidden("bad_token", f"{server} does not know the token in --token or MELDHALL_TOKEN.")


def _token_owner_or_none(server: str, token: str) -> Json | None:
    return _get_unless(401, server, token, "/v1/me")


def _player_exists(server: str, player: str) -> bool:
    return _get_unless(404, server, None, f"/v1/players/{player}") is not None


def _get_unless(status: int, server: str, token: str | None, path: str) -> Json | None:
    """Fetch a path, or return None if the server refuses with `status`."""
    with short_timeout_client(server, token) as client:
        try:
            found: Json = client.request("GET", path)
        except Refused as refusal:
            if refusal.problem.get("status") == status:
                return None
            raise
    return found
