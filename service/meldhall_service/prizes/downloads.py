"""The newsletter's two files."""

import re
from typing import NamedTuple

from anyio import to_thread

from meldhall_service.prizes import newsletter
from meldhall_service.prizes.newsletter import Newsletter
from meldhall_service.prizes.results_page import to_html
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.workbook_writing import Table, to_workbook

HTML = "text/html"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


async def results_page(ctx: AppContext, caller: Caller, tournament_id: str) -> Download:
    letter = await newsletter.write(ctx, caller, tournament_id)
    return Download(_file_name(letter, "html"), HTML, await to_thread.run_sync(to_html, letter))


async def workbook(ctx: AppContext, caller: Caller, tournament_id: str) -> Download:
    letter = await newsletter.write(ctx, caller, tournament_id)
    tables = letter.tables or [Table("Results", "There are no results.", (), ())]
    notes = list(filter(None, (letter.heading, letter.warning)))
    content = await to_thread.run_sync(to_workbook, tables, notes, letter.currency)
    return Download(_file_name(letter, "xlsx"), XLSX, content)


def _file_name(letter: Newsletter, ending: str) -> str:
    """Name a file with only what any header and any disk can hold."""
    words = "-".join(re.findall("[a-z0-9]+", letter.name.lower()))[:60]
    return f"{letter.date}-{words or 'results'}.{ending}"
