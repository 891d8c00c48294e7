"""Signing the head of a game's chain, for a receipt or an export's trailer, and checking it."""

from hashlib import sha256
from typing import Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct

from meldhall_engine.chain import join_with_lengths

Purpose = Literal["receipt", "export", "table"]


class PublicKey(Struct, frozen=True, forbid_unknown_fields=True):
    """An Ed25519 key, in hex. Its id is the start of its SHA-256."""

    id: str
    public_key: str


class SignedHead(Struct, frozen=True, forbid_unknown_fields=True):
    """The host's word that this game's event `version` has this `hash`.

    For a competition's `table`, they are its ladder, the format, and the table's hash.
    """

    purpose: Purpose
    game: str
    version: int
    hash: str
    key: str
    signature: str


class ExportHeader(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    game: str
    key: PublicKey


EXPORT_FORMAT = 1


def named_key(public: bytes) -> PublicKey:
    """Wrap a public key's bytes together with its id."""
    return PublicKey(sha256(public).hexdigest()[:16], public.hex())


def public_key_of(private: bytes) -> PublicKey:
    return named_key(Ed25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw())


def sign(private: bytes, purpose: Purpose, game: str, version: int, head: bytes) -> SignedHead:
    message = _message(purpose, game, version, head)
    signature = Ed25519PrivateKey.from_private_bytes(private).sign(message)
    return SignedHead(
        purpose, game, version, head.hex(), public_key_of(private).id, signature.hex()
    )


def is_signed_by(key: PublicKey, signed: SignedHead) -> bool:
    try:
        message = _message(signed.purpose, signed.game, signed.version, bytes.fromhex(signed.hash))
        public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key.public_key))
        public.verify(bytes.fromhex(signed.signature), message)
    except (InvalidSignature, ValueError):
        return False
    return signed.key == key.id


def _message(purpose: Purpose, game: str, version: int, head: bytes) -> bytes:
    # The purpose is signed, or an early receipt could pass as the trailer of a shortened export.
    return join_with_lengths(f"meldhall {purpose} 1".encode(), game.encode(), b"%d" % version, head)
