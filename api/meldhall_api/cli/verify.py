"""Checking an exported game, with no server."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

import click
import msgspec
from msgspec.structs import replace

from meldhall_api.cli.shared.files import FILE, json_objects_in, lines_of
from meldhall_api.cli.shared.options import json_option
from meldhall_api.cli.shared.output import FINDING
from meldhall_api.cli.shared.replies import show
from meldhall_engine.refusals import Malformed
from meldhall_engine.text.notation import counted

if TYPE_CHECKING:
    from meldhall_engine.audit.verify import Verdict
    from meldhall_engine.signing import PublicKey, SignedHead

_KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")
_OWN_KEY = "The key {} is the export's own. Give --key to check it is the host's."


@click.command()
@click.option("--key", help="The host's public key in hex, or a file saved from /v1/keys.")
@click.option(
    "--receipt", "receipts", multiple=True, type=FILE, help="A file of receipts that you kept."
)
@json_option
@click.argument("file", type=FILE)
def verify(key: str | None, receipts: tuple[str, ...], as_json: bool, file: str) -> None:
    """Check exported games: their chains, signatures, deals, moves and scores.

    FILE is one game's export, a ladder's download, or a competition's result, whose table is then
    checked against its games. Exits 1, naming what fails, if it does not verify.

    \b
    Examples:
      meldhall verify game.jsonl
      meldhall verify game.jsonl --key keys.json --receipt receipts.jsonl
    """
    from meldhall_engine.audit.verify import verify as check
    from meldhall_engine.downloads import header_kind, split_exports

    kept = [receipt for name in receipts for receipt in _read_receipts(name)]
    trusted, objects = None if key is None else _read_key(key), json_objects_in(file)
    first = next(objects, "")
    lines, kind = chain([first], objects), header_kind(first)
    exports = (export.lines for export in split_exports(lines)) if kind else iter([list(lines)])
    opening = list(islice(exports, 2))
    if kind == "final":
        ok = _verify_result(first, chain(opening, exports), trusted, kept, as_json)
    elif kind == "download" or len(opening) > 1:
        ok = _verify_many(chain(opening, exports), trusted, kept, as_json)
    else:
        verdict = check(opening[0], trusted, kept)
        show(as_json, verdict, *_verdict_in_words(verdict))
        ok = verdict.ok
    sys.exit(0 if ok else FINDING)


def _verify_many(
    exports: Iterable[list[str]], key: "PublicKey | None", kept: "list[SignedHead]", as_json: bool
) -> bool:
    """Check each game. People are told only of those with something to report, and the count."""
    from meldhall_engine.audit.verify import verify_each

    games, failed, hands, agreed, keys = 0, 0, 0, 0, set()
    for _, verdict in verify_each(exports, key, kept):
        games, failed, hands = games + 1, failed + (not verdict.ok), hands + verdict.hands
        agreed += verdict.receipts
        keys.add(verdict.key)
        noted = verdict.restores or verdict.shared_seats or verdict.backups
        if as_json or noted or not verdict.ok:
            show(as_json, verdict, *_verdict_in_words(replace(verdict, key_from_export=False)))
    if not as_json:
        total = counted(games, "game")
        whole = f"Verified {total}, with {counted(hands, 'hand')}."
        click.echo(f"FAILED: {failed:,} of {total}." if failed else whole)
        if agreed and not failed:
            click.echo(f"They agree with your receipts ({agreed}).")
        for own in sorted(keys) if key is None else ():
            click.echo(_OWN_KEY.format(own))
    return not failed


def _verify_result(
    first_line: str,
    exports: Iterable[list[str]],
    key: "PublicKey | None",
    kept: "list[SignedHead]",
    as_json: bool,
) -> bool:
    from meldhall_engine.competition.check import check_result

    verdict = check_result(first_line, exports, key, kept)
    table, lines = verdict.table, [f"FAILED. {failure}" for failure in verdict.failures]
    if verdict.ok:
        counted_games = counted(verdict.games - verdict.cancelled, "game")
        lines.append(f"Verified {table.name}: its table follows from its {counted_games}.")
        lines += [
            f"{place.rank:4}  {table.finalist_in_words(place.player)}: {place.points:g}"
            for place in table.places
        ]
        if verdict.cancelled:
            lines.append(f"Games that were cancelled and played again: {verdict.cancelled}.")
        if verdict.rulings:
            lines.append(f"Referees' rulings in these games: {verdict.rulings}.")
    show(as_json, verdict, *lines, *[_OWN_KEY.format(verdict.key)] * verdict.key_from_export)
    return verdict.ok


def _verdict_in_words(verdict: "Verdict") -> Iterator[str]:
    if verdict.failure:
        yield f"FAILED at event {verdict.failure.event} of {verdict.game}. {verdict.failure.text}"
    else:
        score = ", ".join(f"{side} {points}" for side, points in (verdict.scores or {}).items())
        won = f"; {verdict.winner} won" if verdict.winner else ""
        extent = f"{verdict.events} events, {counted(verdict.hands, 'hand')}"
        yield f"Verified {verdict.game}: {extent}; {score}{won}."
        if live := verdict.events - verdict.replayed:
            yield f"The last {live} events are of a live hand, and were checked by hash only."
        if verdict.receipts:
            yield f"It agrees with your receipts ({verdict.receipts})."
    if verdict.restores:
        yield (
            f"The host says that it restored this game from a backup ({verdict.restores}). Moves"
            " made since that backup are gone, and the hand in play was dealt afresh."
        )
    for seat in verdict.shared_seats:
        yield f"Seat {seat} was taken up by more than one browser or token."
    if verdict.backups:
        yield f"The administrator downloaded a backup during play ({verdict.backups})."
    if verdict.key_from_export:
        yield _OWN_KEY.format(verdict.key)


def _read_receipts(name: str) -> "list[SignedHead]":
    from meldhall_engine.signing import SignedHead

    receipts = []
    for number, text in enumerate(json_objects_in(name), 1):
        try:
            receipts.append(msgspec.json.decode(text, type=SignedHead))
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            problem = f"Entry {number} of {name} is not a receipt as the host gave it: {error}."
            raise Malformed("not_a_receipt", problem) from None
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
