"""The box in which a hand record is typed or pasted."""

from collections.abc import Iterator
from contextlib import contextmanager

from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.page_request import PageRequest
from meldhall_engine.records import BadRecord
from meldhall_engine.text.lines import split_lines

_LONGEST = 20_000


class BadLine(BadField):
    """A refusal of one line of the record, which it quotes since the box has no line numbers."""

    def __init__(self, typed: str, error: BadRecord) -> None:
        line = "".join(split_lines(typed)[error.line - 1 : error.line]).strip()
        quoted = f"\nThat line reads: {line[:100]}" if line else ""
        super().__init__("record", error.detail + quoted)
        self.line = error.line


def optional_record(request: PageRequest) -> str:
    """Return the text in the box, or the empty string.

    Blank lines at the top stay, or the line numbers would be out.
    """
    if len(text := request.form_data.raw("record")) > _LONGEST:
        raise BadField("record", "This is too long for one hand. Give one hand at a time.")
    return text if text.strip() else ""


def required_record(request: PageRequest) -> str:
    """Return the text in the box, and refuse an empty one."""
    if typed := optional_record(request):
        return typed
    raise BadField("record", "Type or paste the hand first.")


@contextmanager
def refusals_at_record_box(typed: str) -> Iterator[None]:
    """Show a refusal of the record at its box."""
    try:
        yield
    except BadRecord as error:
        raise BadLine(typed, error) from None
