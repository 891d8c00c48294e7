"""Escaping and shortening people's text for SVG, which neither wraps nor clips it."""

import unicodedata
from html import escape

from meldhall_engine.text.characters import NOT_IN_XML


def escape_xml(text: str) -> str:
    """Make text safe in an XML element or a quoted attribute."""
    return escape(NOT_IN_XML.sub("", text))


def shortened(text: str, ems: float) -> str:
    """Cut text to a width in ems, with an ellipsis for the rest."""
    if sum(map(_width, text)) <= ems:
        return text
    room, kept = ems - _width("…"), 0
    while (room := room - _width(text[kept])) >= 0:
        kept += 1
    return f"{text[:kept].rstrip()}…"


def _width(character: str) -> float:
    """Estimate a character's width in ems.

    The reader's font is unknown, so these are a bold sans serif's, rounded up.
    """
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if character in "MWmw@%…" or unicodedata.east_asian_width(character) in ("W", "F"):
        return 1.05
    if character in " .,:;'!|()-Ifijlrt":
        return 0.38
    return 0.65 if character.isascii() and not character.isupper() else 0.8
