import datetime as dt
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldhall_engine.refusals import Malformed
from meldhall_service.ratings.sheet import read_games
from meldhall_service.spreadsheets.file_types import read_sheets
from meldhall_service.spreadsheets.headers import KnownHeadings, find_header
from meldhall_service.spreadsheets.roster import read_roster
from meldhall_service.spreadsheets.tally import read_tally
from tests.support.spreadsheets import upload, workbook

SHEET = "xl/worksheets/sheet1.xml"
TEXT = "Name,Seed\nZoë,1\n"


def zipped(parts):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed.getvalue()


def edited(data, old, new, part=SHEET):
    with ZipFile(BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


BOOK = workbook([["Name", "R1"], ["Ann", 5]])


def with_rows(xml):
    return edited(BOOK, b"</sheetData>", xml + b"</sheetData>")


def read_rows(data):
    return next((sheet.rows for sheet in read_sheets(data) if not sheet.hidden), [])


def cells(data):
    return {row.number: row.cells for row in read_rows(data)}


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(TEXT.replace(",", each).encode() for each in (";", "\t", "|", " ,\xa0")),
        *(TEXT.replace("\n", each).encode() for each in ("\r\n", "\r", ",,\n")),
        ("sep=:\n" + TEXT.replace(",", ":")).encode(),
        'Name,Seed\n"Zoe\u0308",="1"\n\x1a'.encode(),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(data):
    assert cells(data) == {1: ("Name", "Seed"), 2: ("Zoë", "1")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('\n,"a\r\nb"\n,,\n,c', {2: ("", "a\nb"), 4: ("", "c")}),
        ("King, Ann\nBob", {1: ("King, Ann",), 2: ("Bob",)}),
        ("King,Ann;1,5\nBob;2,5", {1: ("King,Ann", "1,5"), 2: ("Bob", "2,5")}),
        ("```csv\nAnn\n```", {2: ("Ann",)}),
        ("", {}),
    ],
)
def test_rows_keep_the_numbers_and_cells_that_a_spreadsheet_shows(text, expected):
    assert cells(text.encode()) == expected


def test_a_workbook_gives_its_cells_as_typed():
    day = dt.date(2025, 3, 1)
    row = [3.0, 0.1 + 0.2, day, dt.datetime.combine(day, dt.time(19, 30)), True, " a "]
    data = workbook([["secret"]], [[" "]], [[], row], [["later"]], hidden=[0])
    assert cells(data) == {2: ("3", "0.3", "2025-03-01", "2025-03-01 19:30", "TRUE", "a")}


def test_a_formula_gives_its_stored_value_and_never_passes_for_a_blank():
    row = b'<row><c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v/></c><c><f>1+2</f><v/></c></row>'
    assert cells(with_rows(row))[3] == ("2", "", "#UNCALCULATED!")


@pytest.mark.parametrize(
    "data",
    [
        edited(BOOK, b"A1:B2", b"A1:XFD1048576"),
        edited(BOOK, b"A1:B2", b"A1:A1"),
        with_rows(b'<row r="1048576"/>'),
    ],
    ids=["too large", "too small", "formatted to the end"],
)
def test_a_small_sheet_is_read_whatever_size_it_claims(data):
    assert cells(data) == {1: ("Name", "R1"), 2: ("Ann", "5")}


def test_a_sheet_that_is_too_big_does_not_matter_unless_it_is_read():
    data = workbook([["Name"], ["Ann"]], [[*[None] * 300, "far away"]])
    assert [row.players for row in read_roster(upload(data, sheet="S0"), 1)[1]] == [("Ann",)]
    with pytest.raises(Malformed, match="256 columns"):
        read_roster(upload(data, sheet="S1"), 1)


REFUSED = {
    r"old \.xls.* as \.xlsx or CSV": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "PDF": b"%PDF-1.7",
    "web page": b"<html><table>",
    r"\.ods": zipped({"content.xml": ""}),
    "Numbers": zipped({"Index/Document.iwa": ""}),
    "zip file": zipped({"roster.csv": ""}),
    "damaged workbook": BOOK[:-30],
    "damaged file": b"Name\nAnn\0\1",
    "Row 2 .* never ends": b'Name\n"Ann\nBob\n',
    "larger than 10 MB": b"a\n" * 6_000_000,
    "unpacks": with_rows(b" " * 21_000_000),
    "too many cells": with_rows(b"<row/>" * 500_000),
    "row 100,001": with_rows(b'<row r="100001"><c><v>1</v></c></row>'),
    "256 columns": with_rows(b'<row><c r="XFD3"><v>1</v></c></row>'),
    "spreads": with_rows(b'<row r="2000000000"/>'),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_reason(reason):
    with pytest.raises(Malformed, match=reason):
        read_roster(upload(REFUSED[reason]), 1)


def test_the_header_is_found_below_titles_in_any_spelling():
    spellings = KnownHeadings({"won": ["winner"], "score": ["final score"]})
    header = find_header(read_rows(b"Winner\n\nx,FINAL_score (pts),Winner:\n"), spellings)
    assert (header.row.number, header.roles) == (3, {1: "score", 2: "won"})


def read_every_way(data):
    sent = upload(data)
    readers = [partial(read_roster, sent, 1), partial(read_roster, sent, 2)]
    for read in (*readers, partial(read_tally, sent), partial(read_games, sent, 1500)):
        try:
            read()[0].reading()
        except Malformed as refusal:
            detail = refusal.detail
        else:
            continue
        assert detail.encode()


WORDS = ["Name", "Partner", "Team", "Last", "First", "Seed", "R1", "2", "Total", "Ann", "sep="]
WORDS += ["Winners", "Losers", "Date", "Score", "1/2/24", "RSVP", "No", "Waiting list", "A & B"]
PIECES = st.sampled_from([*WORDS, *",,,\n\n\n\r;\t\"'&-(#= ²"])
TYPED = st.lists(PIECES, max_size=40).map("".join)
TABLES = st.lists(st.lists(PIECES, max_size=5).map(",".join), max_size=5).map("\n".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given((TYPED | TABLES).map(str.encode) | st.binary())
def test_any_text_is_read_or_refused_in_our_own_words(data):
    read_every_way(data)


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.sampled_from([b"<v>5", b'r="2"', b't="n"', b"Ann", b"</row>"]), st.binary(max_size=6))
@pytest.mark.slow
def test_any_damage_to_a_workbook_is_read_or_refused_in_our_own_words(old, new):
    read_every_way(edited(with_rows(b"<row><c t='str'><v>Ann</v></c></row>"), old, new))
