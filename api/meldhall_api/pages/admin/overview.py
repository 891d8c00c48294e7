"""The administrator's page: backups, and work that keeps failing."""

from litestar import Response, get, post

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.addresses import is_from_this_machine
from meldhall_api.web.parameters import After, paging_window
from meldhall_api.web.responses import backup_file
from meldhall_service.games import restores
from meldhall_service.local import backup_admin
from meldhall_service.upkeep import monitoring

_SHOWN = 50


@get("/admin")
async def admin_page(request: PageRequest, after: After = None) -> Html:
    jobs = await monitoring.failing_jobs(request.ctx, request.caller, paging_window(after, _SHOWN))
    restored = await restores.list_all(request.ctx, paging_window(None, _SHOWN))
    is_own = request.ctx.settings.data_folder is not None
    kept = await backup_admin.backup_status(request.ctx, request.caller) if is_own else None
    return request.render(
        "admin",
        jobs=jobs,
        restores=restored.items,
        kept=kept,
        at_host=is_from_this_machine(request),
    )


@post("/admin/backup", status_code=200)
async def take_backup(request: PageRequest) -> Response[bytes]:
    return await backup_file(request)
