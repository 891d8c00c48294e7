"""Reading Excel's .xlsx, within limits. It is a zip, so its size says nothing of its cost."""

import datetime as dt
import re
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from msgspec.structs import replace

from meldhall_engine.refusals import Malformed
from meldhall_service.spreadsheets.rows import MOST_BYTES, Sheet, filled_rows, too_big, unreadable

if TYPE_CHECKING:
    from openpyxl import Workbook

MOST_UNPACKED = 20 * 1024 * 1024
MOST_TAGS = 500_000  # About 100,000 cells. Time and memory follow the tags, not the bytes.
MOST_PARTS = 2000
MOST_VISITS = 3_000_000  # Rows and cells, counting the empty ones between those that are stored.

UNCALCULATED = "#UNCALCULATED!"

_DAMAGED = "a damaged workbook"
_FORMULA_WITHOUT_VALUE = re.compile(rb"</f>\s*(<v\s*/>|<v></v>|</c>)")
_HIDDEN_ROW = re.compile(rb'<row r="(\d+)"[^<>]* hidden="(?:1|true)"')
_OTHER_ZIPS = {
    "content.xml": "an OpenDocument (.ods) file",
    "Index/Document.iwa": "a Numbers file",
    "Index.zip": "a Numbers file",
    "xl/workbook.bin": "a binary (.xlsb) workbook",
    "word/document.xml": "a word processor's document",
}


def read_workbook(data: bytes) -> list[Sheet]:
    """The sheets that have anything in them."""
    try:
        return list(_sheets(_unpack(data)))
    except Malformed:
        raise
    except Exception as error:  # zipfile and openpyxl meet damage with errors of every kind.
        raise unreadable(_DAMAGED) from error


def _unpack(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        names = set(archive.namelist())
        for name, kind in _OTHER_ZIPS.items():
            if name in names:
                raise unreadable(kind)
        if "[Content_Types].xml" not in names:
            raise unreadable("a zip file, not a workbook")
        wanted = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
        if len(wanted) > MOST_PARTS or sum(each.file_size for each in wanted) > MOST_UNPACKED:
            raise too_big("unpacks to more than 20 MB, or has too many sheets")
        # zipfile stops at the declared size only with these methods, and only when given it.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in wanted):
            raise unreadable(_DAMAGED)
        parts = {each.filename: archive.open(each).read(each.file_size) for each in wanted}
    if sum(part.count(b"<") for part in parts.values()) > MOST_TAGS:
        raise too_big("has too many cells for a workbook")
    return parts


def _sheets(parts: dict[str, bytes]) -> Iterator[Sheet]:
    values = _open(parts, data_only=True)
    # A program that writes formulas may not calculate them, and they must not pass for blanks.
    in_doubt = any(map(_FORMULA_WITHOUT_VALUE.search, parts.values()))
    formulas = _open(parts, data_only=False) if in_doubt else None
    may_be_struck = b"<strike" in parts.get("xl/styles.xml", b"")
    visits = characters = 0

    def text(cell: Any, as_written: Any) -> str:
        nonlocal characters
        # One long text is stored once, and can be shown in any number of cells.
        characters += len(shown := _text(cell, as_written))
        if characters > MOST_BYTES:
            raise too_big("holds more than 10 MB of text")
        return shown

    def records(index: int, marks: dict[int, str]) -> Iterator[tuple[int, list[str]]]:
        nonlocal visits
        written = _grid(formulas, index) if formulas else None
        for number, cells in enumerate(_grid(values, index), 1):
            visits += 1 + len(cells)
            if visits > MOST_VISITS:
                raise too_big("spreads over too many rows and columns")
            twins = next(written) if written else cells
            if may_be_struck and any(cell.value and cell.font.strike for cell in cells):
                marks[number] = "struck through"
            if cells:
                yield number, list(map(text, cells, twins))

    for index, sheet in enumerate(values.worksheets):
        hidden = sheet.sheet_state != "visible"
        # In its fast mode, openpyxl does not say which rows are hidden.
        xml = parts.get(getattr(sheet, "_worksheet_path", ""), b"")
        marks = dict.fromkeys(map(int, _HIDDEN_ROW.findall(xml)), "hidden")
        try:
            rows = filled_rows(records(index, marks), typed=False)
        except Malformed as fault:
            yield Sheet(sheet.title, [], hidden, fault=fault)
            continue
        if rows:
            rows = [replace(r, marked=marks[r.number]) if r.number in marks else r for r in rows]
            yield Sheet(sheet.title, rows, hidden)


def _open(parts: dict[str, bytes], *, data_only: bool) -> "Workbook":
    from openpyxl.reader.excel import ExcelReader  # Slow to import, and seldom needed.

    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    reader = ExcelReader(packed, read_only=True, data_only=data_only, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    # One part that is listed as many sheets would be parsed once for each.
    targets = [link.target for _, link in reader.parser.find_sheets()]
    if len(set(targets)) < len(targets):
        raise unreadable(_DAMAGED)
    reader.read()
    return reader.wb


def _grid(book: "Workbook", index: int) -> Iterator[tuple[Any, ...]]:
    sheet: Any = book.worksheets[index]
    sheet.reset_dimensions()  # The size that a sheet claims is often wrong, either way.
    yield from sheet.iter_rows()


def _text(cell: Any, as_written: Any) -> str:
    match cell.value:
        case None:
            return UNCALCULATED if as_written.data_type == "f" and cell.data_type == "n" else ""
        case bool(value):
            return str(value).upper()
        case float(value):
            return f"{value:.15g}"  # All the digits that Excel shows.
        case dt.datetime() as value:
            return value.isoformat(" ", "seconds").removesuffix(":00").removesuffix(" 00:00")
        case dt.time() as value:
            return value.isoformat("seconds").removesuffix(":00")
        case value:
            # A workbook spells a carriage return this way, and openpyxl leaves it so.
            return str(value).replace("_x000D_", "")
