"""Routes for rating pools, and for importing past results into one."""

from typing import Annotated

from litestar import get, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta
from msgspec.structs import replace

from meldhall_api.routes.import_parameters import IMPORT, SheetChoices
from meldhall_api.routes.shared import Body, Created, Limit, Preview
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_engine.presets import PRESETS
from meldhall_engine.rating.parameters import Elo, Model, Parameters
from meldhall_engine.refusals import Invalid
from meldhall_service.ratings import importing, pools
from meldhall_service.ratings.import_plan import ImportTerms, ResultsImport
from meldhall_service.ratings.pools import ModelName, Pool
from meldhall_service.ratings.reconciling import ImportAction
from meldhall_service.spreadsheets.choices import DateOrder
from meldhall_service.store.paging import Page

_POOL = "/v1/ratings/pools/{pool:str}"

Action = Annotated[
    ImportAction, QueryParameter(description="What to do with games that were imported before.")
]
Target = Annotated[int, QueryParameter(ge=1, le=100_000, description="What games were played to.")]
Dates = Annotated[DateOrder | None, QueryParameter(description="For dates such as 01/02/2024.")]
Date = Annotated[str | None, QueryParameter(description="The date of games that have none.")]


class NewPool(Body, kw_only=True):
    """The name is the pool's id. `k` is for plain Elo, and `parameters` for the default model."""

    # The service checks the pattern, where it can say what is wrong in words.
    name: Annotated[str, Meta(extra_json_schema={"pattern": f"^{pools.NAME}$"})]
    model: ModelName = "default"
    k: Annotated[float, Meta(gt=0, le=400)] | None = None
    parameters: Parameters | None = None
    three_handed: bool = False

    def chosen_model(self) -> Model:
        if (self.parameters if self.model == "elo" else self.k) is not None:
            detail = "`k` goes with the model elo, and `parameters` with the default model."
            raise Invalid("wrong_model", detail)
        if self.model == "elo":
            return Elo(self.k) if self.k else Elo()
        return self.parameters or Parameters()


@post("/v1/ratings/pools", keyed=True, problems=[403, 422])
async def create_pool(request: ApiRequest, data: JSONBody[NewPool]) -> Created:
    """Add a pool for a club or a season. Games and tournaments can then name it."""
    pool = await pools.add(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        data.name,
        data.chosen_model(),
        three_handed=data.three_handed,
    )
    return Created(pool)


@get("/v1/ratings/pools", token="optional")
async def list_pools(request: ApiRequest, after: After = None, limit: Limit = PAGE) -> Page[Pool]:
    """The built-in pools, and then the others by name."""
    return await pools.list_all(request.ctx, paging_window(after, limit))


@get(_POOL, token="optional")
async def get_pool(request: ApiRequest, pool: PathId) -> Pool:
    """One pool, and its model."""
    return await pools.get(request.ctx, pool)


@post(f"{_POOL}/results", status_code=200, problems=[403, 422], **IMPORT)
async def import_results(
    request: ApiRequest,
    pool: PathId,
    choices: SheetChoices,
    preview: Preview = False,
    action: Action = "add",
    target: Target = PRESETS["standard"].target,
    dates: Dates = None,
    date: Date = None,
) -> ResultsImport:
    """Rate every past game in a CSV or xlsx file, or none. New names become new players.

    A game that was imported before is left as it is, so a longer file can be sent again.
    """
    terms, choices = ImportTerms(pool, action, target), replace(choices, dates=dates, date=date)
    return await importing.import_results(
        request.ctx, request.caller, await request.body(), choices, terms, preview=preview
    )
