"""Routes for backups, restores and background jobs that keep failing."""

from litestar import Response, get, post

from meldhall_api.routes.shared import Limit
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, paging_window
from meldhall_api.web.responses import BINARY, backup_file
from meldhall_service.games import restores
from meldhall_service.games.restores import RestoreRecord
from meldhall_service.store.paging import Page
from meldhall_service.upkeep import monitoring
from meldhall_service.upkeep.monitoring import FailingJob


@post("/v1/admin/backup", status_code=200, problems=[403, 409], replies=[BINARY])
async def download_backup(request: ApiRequest) -> Response[bytes]:
    """The whole database, as a file for `meldhall restore`. For the administrator.

    It holds the signing key and the cards of live hands. So every live game is told, and it is
    refused while the administrator's own player is in one.
    """
    return await backup_file(request)


@get("/v1/admin/failing-jobs", problems=[403])
async def list_failing_jobs(
    request: ApiRequest, after: After = None, limit: Limit = PAGE
) -> Page[FailingJob]:
    """Background jobs that are still undone after three tries, oldest first. For the administrator.

    Each is tried again, at least every five minutes.
    """
    return await monitoring.failing_jobs(request.ctx, request.caller, paging_window(after, limit))


@get("/v1/restores", token="optional")
async def list_restores(
    request: ApiRequest, after: After = None, limit: Limit = PAGE
) -> Page[RestoreRecord]:
    """The times that the server went back to a backup, newest first."""
    return await restores.list_all(request.ctx, paging_window(after, limit))
