"""The administrator's choice of a second backup folder, and going back to a backup."""

from typing import IO, cast

from litestar import get
from litestar.datastructures import UploadFile
from litestar.handlers import BaseRouteHandler

from meldhall_api.addresses import is_at_host
from meldhall_api.admission import Connection
from meldhall_api.pages.actions import action
from meldhall_api.pages.admin import admin_page
from meldhall_api.pages.typed import BadField
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import window
from meldhall_service.local import administration, restoring
from meldhall_service.upkeep import restores

_LARGEST_UPLOAD = 2_000_000_000


@action("/admin/second-folder", admin_page)
async def choose_second_folder(request: Visit) -> Html:
    typed = request.typed.maybe_text("folder", "Second folder", 1000) or ""
    hall, caller = request.hall, request.caller
    await administration.choose_second_folder(hall, caller, typed, at_host=is_at_host(request))
    said = "Backups will be copied there too." if typed else "There is now no second folder."
    return request.go("/admin", said)


@get("/admin/restore")
async def restore_page(request: Visit) -> Html:
    kept = await administration.overview(request.hall, request.caller)
    return request.show("admin/restore", kept=kept, at_host=is_at_host(request))


async def _check_before_reading(connection: Connection, _: BaseRouteHandler) -> None:
    """Nobody else may send so large a request."""
    visit = Visit(connection.scope)
    await administration.check_may_restore(visit.hall, visit.caller, at_host=is_at_host(visit))


@action(
    "/admin/restore",
    restore_page,
    guards=[_check_before_reading],
    request_max_body_size=_LARGEST_UPLOAD,
)
async def request_restore(request: Visit) -> Html:
    backup: IO[bytes] | str = request.typed.raw("backup")
    if not backup:
        upload = (await request.form()).get("file")
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise BadField("file", "Choose a backup file.")
        backup = cast(IO[bytes], upload.file)
    hall, caller = request.hall, request.caller
    await administration.request_restore(hall, caller, backup, at_host=is_at_host(request))
    # Not a redirect, which the server might stop before answering.
    return request.show("admin/restoring", is_waiting=True, failure=None, last=[])


@get("/admin/restoring")
async def restoring_page(request: Visit) -> Html:
    data = administration.data_folder_for(request.hall, request.caller)
    is_waiting, failure = restoring.is_requested(data), restoring.failure(data)
    last = (await restores.list_all(request.hall, window(None, 1))).items
    return request.show("admin/restoring", is_waiting=is_waiting, failure=failure, last=last)
