"""The newsletter as files to save: a self-contained HTML page, and a workbook."""

import re
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from anyio import to_thread

from meldhall_engine.text.money import Currency, write_money
from meldhall_service.prizes import newsletter
from meldhall_service.prizes.newsletter import Newsletter
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.workbook_writing import OutputTable, Value, to_workbook

HTML = "text/html"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
body { max-width: 48rem; margin: 0 auto; padding: 1rem; color: #1f231f; background: #fffdf8;
  font: 1.05rem/1.45 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, serif; line-height: 1.15; color: #14432f; break-after: avoid; }
.warning { padding: 0.7rem 1rem; font-weight: bold; background: #fbefc9; }
.scrolls { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.35rem 0.5rem; text-align: left; border-bottom: 1px solid #d9d2bf; }
tr { break-inside: avoid; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
@media (max-width: 30rem) { th, td { padding: 0.3rem 0.2rem; font-size: 0.85rem; } }
"""


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


async def results_page(ctx: AppContext, caller: Caller, tournament_id: str) -> Download:
    letter = await newsletter.compose(ctx, caller, tournament_id)
    return Download(_file_name(letter, "html"), HTML, await to_thread.run_sync(_to_html, letter))


async def workbook(ctx: AppContext, caller: Caller, tournament_id: str) -> Download:
    letter = await newsletter.compose(ctx, caller, tournament_id)
    tables = letter.tables or [OutputTable("Results", "There are no results.", (), ())]
    notes = list(filter(None, (letter.heading, letter.warning)))
    content = await to_thread.run_sync(to_workbook, tables, notes, letter.currency)
    return Download(_file_name(letter, "xlsx"), XLSX, content)


def _file_name(letter: Newsletter, ending: str) -> str:
    """Name a file with only what any header and any disk can hold."""
    words = "-".join(re.findall("[a-z0-9]+", letter.name.lower()))[:60]
    return f"{letter.date}-{words or 'results'}.{ending}"


def _to_html(letter: Newsletter) -> bytes:
    """Build the page as a tree, so that no name can become markup."""
    page = Element("html", lang="en")
    head = SubElement(page, "head")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY})
    SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    # Or a browser would ask for an icon.
    SubElement(head, "link", rel="icon", href="data:,")
    SubElement(head, "title").text = letter.heading
    SubElement(head, "style").text = _STYLE
    main = SubElement(SubElement(page, "body"), "main")
    SubElement(main, "h1").text = letter.heading
    if letter.warning:
        SubElement(main, "p", {"class": "warning"}).text = letter.warning
    for table in letter.tables:
        SubElement(main, "h2").text = table.title
        main.append(_table(table, letter.currency))
    if not letter.tables:
        SubElement(main, "p").text = "There are no results."
    return b"<!doctype html>\n" + tostring(page, "unicode", method="html").encode()


def _table(table: OutputTable, currency: Currency) -> Element:
    scrolls = {"class": "scrolls", "role": "region", "aria-label": table.title, "tabindex": "0"}
    frame = Element("div", scrolls)
    grid = SubElement(frame, "table")
    looks = [
        {} if any(isinstance(value, str) for value in column) else {"class": "figure"}
        for column in zip(*table.rows, strict=True)
    ]
    heads = SubElement(SubElement(grid, "thead"), "tr")
    for heading, look in zip(table.header, looks, strict=True):
        SubElement(heads, "th", look, scope="col").text = heading
    body = SubElement(grid, "tbody")
    for row in table.rows:
        line = SubElement(body, "tr")
        for value, look in zip(row, looks, strict=True):
            SubElement(line, "td", look).text = _shown(value, currency)
    return frame


def _shown(value: Value, currency: Currency) -> str:
    if isinstance(value, Decimal):
        return write_money(int(value * 100), currency)
    return f"{value:,}" if isinstance(value, int | float) else value or ""
