"""Writing an .xlsx workbook, in which text is never a formula."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import BytesIO
from typing import NamedTuple

from meldhall_engine.text.characters import NOT_IN_XML

# A Decimal is money.
Value = str | int | float | Decimal | None

# Excel reads `_x0041_` as the letter A, unless its first underscore is itself written that way.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST = 60


class OutputTable(NamedTuple):
    """A table to write as one sheet of a workbook.

    `name` is the program's own word for the sheet's tab. The `title` may be anybody's text.
    """

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]


def to_workbook(tables: Iterable[OutputTable], notes: Sequence[str], currency: str) -> bytes:
    """Write a sheet for each table, with its title and the `notes` above it."""
    # It is slow to import, and few processes need it.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(), Font(bold=True)
    book.remove(book.worksheets[0])
    for table in tables:
        sheet = book.create_sheet(table.name)
        above = [[table.title], *([note] for note in notes), [], table.header]
        for row, values in enumerate([*above, *table.rows], 1):
            for column, value in enumerate(values, 1):
                cell = sheet.cell(row, column)
                if isinstance(value, str):
                    cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", NOT_IN_XML.sub("\ufffd", value))
                    # The prefix keeps it text even after somebody has edited the cell.
                    cell.data_type, cell.quotePrefix = "s", True
                else:
                    cell.value = value
                if isinstance(value, Decimal):
                    cell.number_format = f'"{currency}"#,##0.00'
                if row in (1, len(above)):
                    cell.font = bold
        sheet.freeze_panes = f"A{len(above) + 1}"
        for column, values in enumerate(zip(table.header, *table.rows, strict=True), 1):
            widest = max(len(str(value)) for value in values)
            sheet.column_dimensions[get_column_letter(column)].width = min(widest + 4, _WIDEST)
    file = BytesIO()
    book.save(file)
    return file.getvalue()
