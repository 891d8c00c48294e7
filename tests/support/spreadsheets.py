"""Spreadsheets to send, and answering the questions about them."""

from io import BytesIO

from msgspec.structs import replace
from openpyxl import Workbook

from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.spreadsheets.table import Upload


def workbook(*sheets, hidden=(), touch=None, **named):
    """Sheets with no name are S0, S1 and so on. `touch` may change the book before it is saved."""
    book, packed = Workbook(), BytesIO()
    book.remove(book.active)
    named = {f"S{index}": rows for index, rows in enumerate(sheets)} | named
    for index, (name, rows) in enumerate(named.items()):
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if index in hidden else "visible"
        for row in rows:
            sheet.append(row)
    if touch:
        touch(book)
    book.save(packed)
    return packed.getvalue()


def upload(file, after=None, **choices):
    """`after` is the table of an earlier file, whose choices were kept."""
    data = file if isinstance(file, bytes) else file.encode()
    return Upload(data, Choices(**choices), {after.key: after.kept} if after else {})


def answered(sent, question, label):
    """The same upload, with the answer whose label starts so."""
    answer = next(each for each in question.answers if each.label.startswith(label))
    choices = sent.choices
    for name, values in answer.parameters.items():
        before = getattr(choices, name)
        single = int(values[0]) if name == "header" else values[0]
        choices = replace(
            choices, **{name: (*before, *values) if isinstance(before, tuple) else single}
        )
    return sent._replace(choices=choices)


def is_settled(table):
    assert (table.errors, table.questions) == ([], [])
    return True
