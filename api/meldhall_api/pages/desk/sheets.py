"""A roster or tally cards, pasted or from a file: first as a preview, and then for good."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256

from litestar import get

from meldhall_api.pages.actions import action
from meldhall_api.pages.desk.frame import DESK, desk_of, open_desk, show_desk
from meldhall_api.pages.typed import BadField
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId
from meldhall_engine.notation import counted
from meldhall_engine.refusals import Conflict, Malformed
from meldhall_service.spreadsheets.rows import MOST_BYTES
from meldhall_service.tournaments.roster_import import import_roster
from meldhall_service.tournaments.tally_import import import_tally, replaced

# A browser will not send a file twice, so a preview's form carries it back as base64.
_LARGEST = MOST_BYTES * 3 // 2


async def _sheet(request: Visit) -> tuple[bytes, dict[str, str]]:
    """The sheet, and the fields with which a form can send it again."""
    try:
        data = await request.upload("file") or urlsafe_b64decode(request.typed.raw("kept"))
    except ValueError:
        raise Malformed("bad_form", "The file was damaged on its way. Choose it again.") from None
    if data:
        return data, {"kept": urlsafe_b64encode(data).decode()}
    if not (text := request.typed.raw("text")).strip():
        raise BadField("text", "Paste something here, or choose a file that is not empty.")
    return text.encode(errors="replace"), {"text": text}


@get(f"{DESK}/roster")
async def roster_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    return await show_desk(request, words, "roster", preview=None, carried={})


@action(f"{DESK}/roster", roster_page, request_max_body_size=_LARGEST)
async def send_roster(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    data, carried = await _sheet(request)
    preview = not request.typed.flag("import")
    sheet = await import_roster(request.hall, request.caller, tournament, data, preview=preview)
    if preview:
        return await show_desk(request, words, "roster", preview=sheet, carried=carried)
    noun = "player" if words.state.setup.entrant_size == 1 else "partnership"
    return request.go(desk_of(tournament), f"Entered {counted(len(sheet.rows), noun)}.")


@get(f"{DESK}/tally")
async def tally_page(request: Visit, tournament: PathId) -> Html:
    words = await open_desk(request, tournament)
    return await show_desk(request, words, "tally", preview=None, carried={})


@action(f"{DESK}/tally", tally_page, request_max_body_size=_LARGEST)
async def send_tally(request: Visit, tournament: PathId) -> Html:
    hall, caller, typed = request.hall, request.caller, request.typed
    words = await open_desk(request, tournament)
    data, carried = await _sheet(request)
    head = await hall.tournaments.load(tournament)
    sheet = await import_tally(
        hall, caller, tournament, data, preview=True, confirm=True, unit=words.unit
    )
    lost = replaced(head.state, sheet.rows)
    shown = sha256(repr(lost).encode()).hexdigest()[:12]
    if typed.flag("import") and not sheet.errors:
        if not lost or typed.raw("seen") == shown:
            await import_tally(
                *(hall, caller, tournament, data),
                preview=False,
                confirm=typed.flag("confirm"),
                unit=words.unit,
                only_at=head.tip,
            )
            return request.go(desk_of(tournament), f"Saved {counted(len(sheet.rows), 'card')}.")
        detail = "Nothing was saved: a score came in meanwhile that these cards would replace."
        request.refusal = Conflict("overtaken", f"{detail} Look them over again.")
    carried["seen"] = shown
    return await show_desk(request, words, "tally", preview=sheet, carried=carried, lost=lost)
