"""Checking an exported game, with no server."""

import json
import os
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click
import msgspec

from meldhall_api.cli.files import FILE, lines_of
from meldhall_api.cli.output import FINDING, json_option, print_json
from meldhall_engine.refusals import Malformed

if TYPE_CHECKING:
    from meldhall_engine.audit.verify import Verdict
    from meldhall_engine.signing import PublicKey, SignedHead

_KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")


@click.command()
@click.option("--key", help="The host's public key in hex, or a file saved from /v1/keys.")
@click.option(
    "--receipt", "receipts", multiple=True, type=FILE, help="A file of receipts that you kept."
)
@json_option
@click.argument("file", type=FILE)
def verify(key: str | None, receipts: tuple[str, ...], as_json: bool, file: str) -> None:
    """Check an exported game: its chain, signatures, deals, moves and scores.

    Exits 1, naming the first event that fails, if it does not verify.

    \b
    Examples:
      meldhall verify game.jsonl
      meldhall verify game.jsonl --key keys.json --receipt receipts.jsonl
    """
    from meldhall_engine.audit.verify import verify as check

    kept = [receipt for name in receipts for receipt in _read_receipts(name)]
    with click.open_file(file, "rb") as export:
        verdict = check(lines_of(export), _read_key(key) if key else None, kept)
    if as_json:
        print_json(verdict)
    else:
        click.echo("\n".join(_verdict_in_words(verdict)))
    sys.exit(0 if verdict.ok else FINDING)


def _verdict_in_words(verdict: "Verdict") -> Iterator[str]:
    if verdict.failure:
        yield f"FAILED at event {verdict.failure.event} of {verdict.game}. {verdict.failure.text}"
    else:
        score = ", ".join(f"{side} {points}" for side, points in (verdict.scores or {}).items())
        won = f"; {verdict.winner} won" if verdict.winner else ""
        extent = f"{verdict.events} events, {verdict.hands} hands"
        yield f"Verified {verdict.game}: {extent}; {score}{won}."
        if live := verdict.events - verdict.replayed:
            yield f"The last {live} events are of a live hand, and were checked by hash only."
        if verdict.receipts:
            yield f"It agrees with your receipts ({verdict.receipts})."
    if verdict.key_from_export:
        yield f"The key {verdict.key} is the export's own. Give --key to check it is the host's."


def _json_values(name: str) -> list[Any]:
    """The objects in a file, in any layout: one, a list, a page, or several in a row."""
    with click.open_file(name, "rb") as file:
        text = "\n".join(lines_of(file)).strip()
    values: list[Any] = []
    while text:
        value, end = json.JSONDecoder().raw_decode(text)
        value = value.get("items", [value]) if isinstance(value, dict) else value
        values += value
        text = text[end:].lstrip()
    return values


def _read_receipts(name: str) -> "list[SignedHead]":
    from meldhall_engine.signing import SignedHead

    try:
        receipts = msgspec.convert(_json_values(name), list[SignedHead])
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise Malformed("not_a_receipt", f"{name} does not hold receipts: {error}.") from None
    if not receipts:
        raise Malformed("not_a_receipt", f"{name} is empty.")
    return receipts


def _read_key(given: str) -> "PublicKey":
    from meldhall_engine.signing import named_key

    text = given
    if not _KEY.fullmatch(given) and os.path.isfile(given):  # noqa: PTH113 (Path raises on odd names)
        with click.open_file(given, "rb") as file:
            text = " ".join(lines_of(file))
    if found := _KEY.search(text):
        return named_key(bytes.fromhex(found[0]))
    raise Malformed("not_a_key", "--key takes 64 hex digits, or a file that holds them.")
