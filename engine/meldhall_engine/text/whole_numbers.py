"""The one reader of whole numbers that people type: in a form, a command or a spreadsheet."""

import re

# What phones, word processors and other countries' keyboards put for a sign or a separator.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | {"\u2019": "'", "\uff0b": "+", "\uff0c": ","}
)
_WHOLE = re.compile(r"(?P<sign>- ?|\+?)(?P<digits>\d{1,9}|(?P<top>\d{1,3})(?:[, ']\d{3}){1,2})")


def normalise_punctuation(text: str) -> str:
    """Replace each kind of dash, space and apostrophe with the one on the keyboard."""
    return text.translate(_PLAIN)


def whole_number(text: str) -> int | None:
    """Read a number of up to nine digits, such as `1520`, `1,520` or `-140`, or return None.

    Anything that could be a fraction or a slip is None: `1.520`, `15,20` and `0,500`.
    """
    found = _WHOLE.fullmatch(normalise_punctuation(text))
    if found is None or (found["top"] and not int(found["top"][0])):
        return None
    number = int(re.sub(r"\D", "", found["digits"]))
    return -number if "-" in found["sign"] else number
