"""The box in which a hand record is typed or pasted."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from meldhall_api.pages.typed import BadField
from meldhall_api.pages.visit import Visit
from meldhall_engine.lines import decode_lines
from meldhall_engine.records import BadRecord
from meldhall_engine.refusals import Malformed

_LONGEST = 20_000


class BadLine(BadField):
    """The box has no line numbers, so the refusal quotes the line."""

    def __init__(self, typed: bytes, error: BadRecord) -> None:
        line = next(islice(decode_lines([typed]), error.line - 1, None), "").strip()
        quoted = f"\nThat line reads: {line[:100]}" if line else ""
        super().__init__("record", error.detail + quoted)
        self.line = error.line


def typed_record(request: Visit) -> bytes:
    """Empty if the box is. Blank lines at the top stay, or the line numbers would be out."""
    if len(text := request.typed.raw("record")) > _LONGEST:
        raise BadField("record", "This is too long for one hand. Give one hand at a time.")
    return text.encode(errors="replace") if text.strip() else b""


def needed_record(request: Visit) -> bytes:
    if typed := typed_record(request):
        return typed
    raise BadField("record", "Type or paste the hand first.")


@contextmanager
def blaming_the_box(typed: bytes) -> Iterator[None]:
    try:
        yield
    except BadRecord as error:
        raise BadLine(typed, error) from None
    except Malformed as error:
        raise BadField("record", error.detail) from None
