"""Checking an exported game with no server: chain, signatures, deals, moves and scores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from meldhall_engine.audit.replay import BadLog, ReplayEntry, replay_until_sealed_hand
from meldhall_engine.chain import GENESIS, digest, encode_body, link
from meldhall_engine.core.seats import SIDES, Seat, Side
from meldhall_engine.downloads import UNREADABLE
from meldhall_engine.game import events as ev
from meldhall_engine.game.log import LoggedEvent, decode_event
from meldhall_engine.refusals import Malformed
from meldhall_engine.signing import (
    EXPORT_FORMAT,
    ExportHeader,
    PublicKey,
    SignedHead,
    is_signed_by,
    named_key,
)

_SEALABLE = ("secret_committed", "cards_dealt", "cards_given")
_decode_line = msgspec.json.Decoder(LoggedEvent).decode


class Failure(Struct, frozen=True):
    event: int
    text: str


class Verdict(Struct, kw_only=True):
    """What `verify` found out about an export.

    The `events` that are not `replayed` are those of a live hand, checked by hash only.
    """

    ok: bool = False
    game: str
    key: str
    key_from_export: bool
    events: int = 0
    replayed: int = 0
    hands: int = 0
    receipts: int = 0
    restores: int = 0
    shared_seats: list[Seat] = []
    backups: int = 0
    scores: dict[Side, int] | None = None
    winner: Side | None = None
    failure: Failure | None = None


def verify(
    lines: Iterable[str], key: PublicKey | None = None, receipts: Sequence[SignedHead] = ()
) -> Verdict:
    """Check an export's chain, signature, receipts, deals, moves and scores.

    Raises `Malformed` if this is not an export that can be judged at all.
    """
    first, *rest = [line for line in lines if line.strip()] or [""]
    if not first:
        raise Malformed("not_an_export", "This is not an export: it is empty.")
    header = _read_header(first)
    trusted = key or header.key
    verdict = Verdict(game=header.game, key=trusted.id, key_from_export=key is None)
    kept = sorted((r for r in receipts if r.game == header.game), key=lambda r: r.version)
    if receipts and not kept:
        raise Malformed("other_game", f"None of these receipts is for the game {header.game}.")

    log, hashes, failures = list[ReplayEntry](), list[str](), list[BadLog]()
    try:
        trailer = _read_chain(header.game, rest, log, hashes)
        _check_trailer(header, trusted, trailer, hashes)
    except BadLog as bad:
        failures.append(bad)
    sound = not failures
    failures += _check_receipts(trusted, kept, hashes)[:1]
    try:
        _replay(verdict, log, sound)
    except BadLog as bad:
        if not failures:
            _check_revision(log[: bad.version])
        # Last, since a log that an earlier failure cut short also stops short of the rules.
        failures.append(bad)

    verdict.events, verdict.receipts, verdict.ok = len(log), len(kept), not failures
    verdict.restores = sum(isinstance(entry.event, ev.GameRestored) for entry in log)
    verdict.shared_seats = sorted({e.seat for e, _, _ in log if isinstance(e, ev.SeatShared)})
    verdict.backups = sum(isinstance(entry.event, ev.BackupDownloaded) for entry in log)
    if failures:
        worst = min(failures, key=lambda bad: bad.version)
        verdict.failure = Failure(worst.version, worst.detail)
    return verdict


def verify_each(
    exports: Iterable[list[str]], key: PublicKey | None = None, receipts: Sequence[SignedHead] = ()
) -> Iterator[tuple[list[str], Verdict]]:
    """Check many exports, each against the receipts for its own game."""
    by_game, any_used = defaultdict(list), False
    for receipt in receipts:
        by_game[receipt.game].append(receipt)
    for lines in exports:
        own = by_game.get(_read_header(lines[0]).game, [])
        any_used |= bool(own)
        yield lines, verify(lines, key, own)
    if receipts and not any_used:
        raise Malformed("other_game", "None of these receipts is for any of these games.")


def replayed_events(lines: Sequence[str], verdict: Verdict) -> list[ev.Event]:
    """Return the open events of an export that has verified, up to any live hand."""
    logged = map(_decode_line, lines[1 : verdict.replayed + 1])
    return [decode_event(each.body) for each in logged if not each.sealed]


def _read_header(line: str) -> ExportHeader:
    try:
        found: Any = msgspec.json.decode(line, type=dict[str, Any])
        if isinstance(found.get("format"), int) and found["format"] > EXPORT_FORMAT:
            raise Malformed("newer_export", "This export is from a newer Meldhall. Upgrade.")
        header = msgspec.convert(found, ExportHeader)
        if named_key(bytes.fromhex(header.key.public_key)) == header.key and header.format > 0:
            return header
        why = "its format or key has been changed"
    except UNREADABLE as error:
        why = str(error)
    raise Malformed("not_an_export", f"This does not start with an export's header: {why}.")


def _check_trailer(
    header: ExportHeader, key: PublicKey, trailer: SignedHead, hashes: list[str]
) -> None:
    count = len(hashes)
    if trailer.version != count:
        problem = f"The trailer signs {trailer.version} events, and the export has {count}."
        raise BadLog(min(count, max(trailer.version, 0)) + 1, problem)
    if (trailer.purpose, trailer.game, [trailer.hash]) != ("export", header.game, hashes[-1:]):
        raise BadLog(count, "The trailer does not sign this chain.")
    if header.key != key or not is_signed_by(key, trailer):
        raise BadLog(count, f"The export is not signed with the key {key.id}.")


def _replay(verdict: Verdict, log: list[ReplayEntry], whole: bool) -> None:
    """Replay up to the start of any live hand, whose cards are sealed."""
    opened = max([e.hand for e, _, _ in log if type(e) is ev.HandOpened], default=0)
    game, verdict.replayed = replay_until_sealed_hand(log, opened)
    if whole:
        if game.setup.id != verdict.game:
            raise BadLog(1, f"It creates the game {game.setup.id}, not {verdict.game}.")
        # Or a host could keep a hand from being checked by never opening it.
        for version, (event, _, _) in enumerate(log[verdict.replayed :], verdict.replayed + 1):
            if isinstance(event, ev.HandScored | ev.HandVoided | ev.GameEnded):
                raise BadLog(version, "It ends a hand or the game, and the hand is never opened.")
        verdict.hands = opened
        verdict.scores = {side: game.scores[side] for side in SIDES[game.rules.players]}
        verdict.winner = game.end.winner if game.end else None


def _check_revision(log: list[ReplayEntry]) -> None:
    """Refuse to judge a log that other rules code decided, rather than call it tampering."""
    dated = [e for e, _, _ in log if isinstance(e, ev.GameCreated | ev.HandStarted)]
    if dated and dated[-1].revision != ev.RULES_REVISION:
        raise Malformed(
            "other_revision",
            f"Event {len(log)} was decided by revision {dated[-1].revision} of the rules code, and"
            f" revision {ev.RULES_REVISION} here differs. Check it with a Meldhall of its time.",
        )


def _check_receipts(key: PublicKey, receipts: list[SignedHead], hashes: list[str]) -> list[BadLog]:
    failures, agreed = [], 0
    for receipt in receipts:
        version = receipt.version
        if not is_signed_by(key, receipt):
            problem = f"Your receipt for it is not signed with the key {key.id}."
        elif not 0 < version <= len(hashes):
            problem = "You hold a receipt for it, and the export stops sooner. Is the export older?"
        elif hashes[version - 1] != receipt.hash:
            problem = (
                "The host signed another hash for it in your receipt, so the game has been"
                f" rewritten between events {agreed + 1} and {version}."
            )
        else:
            agreed = version
            continue
        failures.append(BadLog(version, problem))
    return failures


def _read_chain(
    game: str, lines: list[str], log: list[ReplayEntry], hashes: list[str]
) -> SignedHead:
    """Fill `log` and `hashes` for as long as the chain holds, and give the trailer."""
    head = GENESIS
    for version, line in enumerate(lines, 1):
        try:
            if version == len(lines) and "signature" in msgspec.json.decode(line, type=dict):
                return msgspec.json.decode(line, type=SignedHead)
            logged = _decode_line(line)
            event, body_digest = _decode_logged(logged, version)
        except UNREADABLE as error:
            raise BadLog(version, f"It cannot be read as an event: {error}.") from None
        head = link(head, game, version, logged.type, logged.at, logged.actor, body_digest)
        if head.hex() != logged.hash or body_digest.hex() != logged.digest:
            raise BadLog(version, "Its hash does not follow from its contents and the one before.")
        log.append(ReplayEntry(event, logged.at, logged.actor))
        hashes.append(logged.hash)
    raise BadLog(len(lines) + 1, "The export stops here, without its signed trailer.")


def _decode_logged(logged: LoggedEvent, version: int) -> tuple[ev.Event | None, bytes]:
    """Return the event on one line of an export, or None if it is sealed, and its digest."""
    if logged.version != version:
        raise BadLog(version, f"It is missing or out of place: here is event {logged.version}.")
    if logged.sealed:
        body = msgspec.json.decode(logged.body)
        if logged.type not in _SEALABLE or body is not None or logged.salt is not None:
            raise BadLog(version, f"A {logged.type} cannot be sealed in this way.")
        return None, bytes.fromhex(logged.digest)
    salt = bytes.fromhex(logged.salt or "")
    if len(salt) != 16 or salt.hex() != logged.salt:
        raise BadLog(version, "Its salt is not 16 bytes in hex.")
    written = bytes(logged.body)
    event, kind, hashed = (_read_short_body if len(written) < 64 else _read_body)(written)
    if kind != logged.type:
        raise BadLog(version, "Its type is not its body's.")
    return event, digest(salt, hashed)


def _read_body(written: bytes) -> tuple[ev.Event, object, bytes]:
    """Return the event, its type, and the body as it was hashed, whatever its spacing now."""
    hashed, event = encode_body(msgspec.json.decode(written)), decode_event(written)
    return event, event.__struct_config__.tag, hashed


# Most of a log is the same hundred cards played and tricks won.
_read_short_body = lru_cache(maxsize=1 << 10)(_read_body)
