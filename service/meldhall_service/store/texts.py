"""Names and free text. Events refer to them by id and salted hash, and never hold them."""

import os
import unicodedata
from collections.abc import Iterable

from meldhall_engine.chain import digest
from meldhall_engine.refusals import Invalid
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.text.characters import CONTROL
from meldhall_service.store.database import DbPool, Write
from meldhall_service.store.ids import new_id

ERASED = "(erased)"


def clean_text(text: str, noun: str = "text") -> str:
    """Trim text, and refuse it if it is blank or holds control characters."""
    text = text.replace("\r\n", "\n").strip()
    if control := CONTROL.search(text):
        raise Invalid(f"bad_{noun}", f"A {noun} cannot hold the control character {control[0]!r}.")
    if all(each.isspace() or unicodedata.category(each) == "Cf" for each in text):
        raise Invalid(f"blank_{noun}", f"A {noun} cannot be blank.")
    return text


def clean_name(name: str) -> str:
    return " ".join(clean_text(name, "name").split())


def reference_and_write(text: str, people: Iterable[str]) -> tuple[TextRef, Write]:
    """Return a reference for an event, and the write that stores the text.

    Erasing any of `people` erases it.
    """
    id_, salt = new_id("x"), os.urandom(16)
    sql = "INSERT INTO texts (id, salt, text, people) VALUES ($1, $2, $3, $4)"
    write = Write(sql, (id_, salt, text, list(people)))
    return TextRef(id_, digest(salt, text.encode()).hex()), write


async def fetch(db: DbPool, refs: Iterable[TextRef | None]) -> dict[str, str]:
    """Texts by id. One that has been erased is left out."""
    ids = [ref.id for ref in refs if ref]
    rows = await db.fetch("SELECT id, text FROM texts WHERE id = ANY($1)", ids) if ids else []
    return {row["id"]: row["text"] for row in rows}
