"""References to names and free text, which are kept outside the log.

Events hold only these, so that a person can be erased and the log still verify.
"""

from msgspec import Struct


class TextRef(Struct, frozen=True):
    """A text that is kept outside the log: its id, and its salted hash in hex."""

    id: str
    hash: str
