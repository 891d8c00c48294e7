"""The administrator's choice of a second backup folder, and going back to a backup."""

from typing import IO, cast

from litestar import get
from litestar.datastructures import UploadFile
from litestar.handlers import BaseRouteHandler

from meldhall_api.pages.admin.overview import admin_page
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.addresses import is_from_this_machine
from meldhall_api.web.admission import Connection
from meldhall_api.web.parameters import paging_window
from meldhall_service.games import restores
from meldhall_service.local import backup_admin, restoring

_LARGEST_UPLOAD = 2_000_000_000


@action("/admin/second-folder", admin_page)
async def choose_second_folder(request: PageRequest) -> Html:
    typed = request.form_data.maybe_text("folder", "Second folder", 1000) or ""
    ctx, caller = request.ctx, request.caller
    await backup_admin.choose_second_folder(
        ctx, caller, typed, at_host=is_from_this_machine(request)
    )
    said = "Backups will be copied there too." if typed else "There is now no second folder."
    return request.redirect("/admin", said)


@get("/admin/restore")
async def restore_page(request: PageRequest) -> Html:
    kept = await backup_admin.backup_status(request.ctx, request.caller)
    return request.render("admin/restore", kept=kept, at_host=is_from_this_machine(request))


async def _check_before_reading(connection: Connection, _: BaseRouteHandler) -> None:
    """Refuse anybody who may not restore, before so large an upload is read."""
    request = PageRequest(connection.scope)
    await backup_admin.check_may_restore(
        request.ctx, request.caller, at_host=is_from_this_machine(request)
    )


@action(
    "/admin/restore",
    restore_page,
    guards=[_check_before_reading],
    request_max_body_size=_LARGEST_UPLOAD,
)
async def request_restore(request: PageRequest) -> Html:
    backup: IO[bytes] | str = request.form_data.raw("backup")
    if not backup:
        upload = (await request.form()).get("file")
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise BadField("file", "Choose a backup file.")
        backup = cast(IO[bytes], upload.file)
    ctx, caller = request.ctx, request.caller
    await backup_admin.request_restore(ctx, caller, backup, at_host=is_from_this_machine(request))
    # Not a redirect, which the server might stop before answering.
    return request.render("admin/restoring", is_waiting=True, failure=None, last=[])


@get("/admin/restoring")
async def restoring_page(request: PageRequest) -> Html:
    data = backup_admin.data_folder_for_admin(request.ctx, request.caller)
    is_waiting, failure = restoring.is_requested(data), restoring.last_failure(data)
    last = (await restores.list_all(request.ctx, paging_window(None, 1))).items
    return request.render("admin/restoring", is_waiting=is_waiting, failure=failure, last=last)
