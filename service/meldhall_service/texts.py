"""Names and free text. Events refer to them by id and salted hash, and never hold them."""

import os
import re
from collections.abc import Iterable

from meldhall_engine.chain import digest
from meldhall_engine.refusals import Invalid
from meldhall_engine.texts import TextRef
from meldhall_service.ids import new_id
from meldhall_service.store.database import Pool, Write

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def clean_name(name: str) -> str:
    name = name.strip(" \t\r\n")
    if not name:
        raise Invalid("blank_name", "A name cannot be blank.")
    if control := _CONTROL.search(name):
        raise Invalid("bad_name", f"A name cannot hold the control character {control[0]!r}.")
    return name


def keep(text: str, people: Iterable[str]) -> tuple[TextRef, Write]:
    id_, salt = new_id("x"), os.urandom(16)
    sql = "INSERT INTO texts (id, salt, text, people) VALUES ($1, $2, $3, $4)"
    write = Write(sql, (id_, salt, text, list(people)))
    return TextRef(id_, digest(salt, text.encode()).hex()), write


async def fetch(pool: Pool, refs: Iterable[TextRef | None]) -> dict[str, str]:
    """Texts by id."""
    ids = [ref.id for ref in refs if ref]
    rows = await pool.fetch("SELECT id, text FROM texts WHERE id = ANY($1)", ids)
    return {row["id"]: row["text"] for row in rows}
