"""Making and checking ids, which are a letter for the kind of thing and then 80 random bits."""

import re
import secrets

_ID = re.compile(r"[a-z0-9_:-]{1,64}")


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(10)}"


def could_be_id(text: str) -> bool:
    """Whether text has an id's form. Other text may hold characters that PostgreSQL refuses."""
    return _ID.fullmatch(text) is not None
