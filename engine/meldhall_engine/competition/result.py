"""A competition's frozen table as the host signs it: the first line of its exported result."""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from meldhall_engine.chain import encode_body
from meldhall_engine.competition.final import FinalPlace
from meldhall_engine.ladder.terms import Terms
from meldhall_engine.signing import PublicKey, SignedHead, public_key_of, sign

RESULT_FORMAT = 1


class FrozenTable(Struct, frozen=True):
    """A finished final's table, in the form that the host signs.

    `games` is for each two finalists. `authors` is by bot, and `names` by bot or author.
    """

    ladder: str
    name: str
    terms: Terms
    games: int
    frozen_at: int
    places: list[FinalPlace]
    authors: dict[str, str]
    names: dict[str, str]

    def finalist_in_words(self, bot: str) -> str:
        """Say which bot this is. A name alone does not: two authors may choose the same."""
        author = self.authors.get(bot, bot)
        by = f" by {self.names.get(author, author)!r}" if author != bot else ""
        return f"{self.names.get(bot, bot)!r} ({bot}){by}"


class ResultHeader(Struct, frozen=True, forbid_unknown_fields=True):
    """The first line of an exported result: the table, with the host's signature.

    `table` is a `FrozenTable`, kept as it was signed, whatever fields a later version adds.
    """

    final: int
    table: dict[str, Any]
    key: PublicKey
    signed: SignedHead


def signed_header(private: bytes, table: FrozenTable) -> ResultHeader:
    written = msgspec.to_builtins(table)
    signed = sign(private, "table", table.ladder, RESULT_FORMAT, table_hash(written))
    return ResultHeader(RESULT_FORMAT, written, public_key_of(private), signed)


def table_hash(written: dict[str, Any]) -> bytes:
    return sha256(encode_body(written)).digest()
