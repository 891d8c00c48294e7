"""The sheets of a file, whose kind is told from its bytes and never from its name."""

import re

from meldhall_service.spreadsheets.delimited import read_delimited
from meldhall_service.spreadsheets.headers import KnownHeadings
from meldhall_service.spreadsheets.rows import MOST_BYTES, Sheet, too_big, unreadable
from meldhall_service.spreadsheets.workbook import read_workbook

_OTHER_KINDS = {
    rb"\xd0\xcf\x11\xe0": "an old .xls file, or a workbook with a password",
    rb"%PDF": "a PDF",
    rb"\{\\rtf": "a word processor's document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or an XML file",
}


def read_sheets(data: bytes, spellings: KnownHeadings | None = None) -> list[Sheet]:
    """The sheets that hold anything. Given `spellings`, the header settles a CSV's separator."""
    if len(data) > MOST_BYTES:
        raise too_big("is larger than 10 MB")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, data):
            raise unreadable(kind)
    sheet = read_delimited(data, spellings)
    return [sheet] if sheet.rows else []
