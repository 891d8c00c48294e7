"""Routes for a tournament's matches: results, forfeits, swaps and tally cards."""

from typing import Annotated

from litestar import Response, get, post, put
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from meldhall_api.routes.import_parameters import IMPORT, SheetChoices
from meldhall_api.routes.shared import (
    MATCH,
    TOURNAMENT,
    Body,
    Confirm,
    GameNumber,
    Id,
    Limit,
    Preview,
    Written,
)
from meldhall_api.routes.tournaments import run_director_command
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, WhichRound, WhichStage, paging_window
from meldhall_api.web.responses import CSV, csv_file
from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.tournament import EnterScores, EnterTally, Forfeit, Score, Swap
from meldhall_engine.tournament.setup import MAX_KNOCKOUT_ENTRANTS, Rounds
from meldhall_engine.tournament.state import MatchStatus
from meldhall_service.store.paging import Page
from meldhall_service.tournaments import directing, exports, matches, results, tally_import
from meldhall_service.tournaments.matches import MatchFilter, MatchView
from meldhall_service.tournaments.reports import TournamentView
from meldhall_service.tournaments.tally_import import TallyImport

Points = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Scores = Annotated[tuple[Points, ...], Meta(min_length=2, max_length=3)]
Version = Annotated[
    int, Meta(ge=0, description="The match's, as it was read. A change since then gives `stale`.")
]
IncludesRulings = Annotated[
    bool, Meta(description="Answers `ruled_total`: these are totals after rulings, or as played.")
]


class _Result(Body, kw_only=True):
    scores: Scores | None = None
    winner: Annotated[int, Meta(ge=0, le=2)] | None = None
    game: GameNumber | None = None
    hands: Annotated[tuple[WrittenHand, ...], Meta(max_length=250)] | None = None
    final: Annotated[bool, Meta(description="These hands are all, though they stop short.")] = False
    version: Version | None = None
    includes_rulings: IncludesRulings | None = None

    def of(self, match: str) -> Score:
        return Score(
            match,
            self.scores,
            self.winner,
            self.game,
            self.hands,
            self.final,
            self.version,
            self.includes_rulings,
        )


class NewResult(_Result, kw_only=True):
    """A game's totals as played in the order of the sides, or its `hands` so far, or both.

    `winner` is an index into the sides, for when the scores cannot tell. A best of N needs `game`.
    """

    confirm: Confirm = False


class MatchResult(_Result, kw_only=True):
    match: Id


class NewResults(Body, kw_only=True):
    results: Annotated[
        tuple[MatchResult, ...], Meta(min_length=1, max_length=MAX_KNOCKOUT_ENTRANTS)
    ]
    confirm: Confirm = False


class NewTally(Body, kw_only=True):
    """By entrant, the score in each round of the current stage. Null is a round left as it is.

    `version` is the highest of any match that was read.
    """

    cards: dict[Id, Annotated[tuple[Points | None, ...], Meta(max_length=200)]]
    version: Version | None = None
    includes_rulings: IncludesRulings | None = None
    confirm: Confirm = False


class Agreement(Body, kw_only=True):
    """With `scores`, a report that has changed since they were read is not confirmed."""

    scores: Scores | None = None
    version: Version | None = None


class NewForfeit(Body, kw_only=True):
    """The entrants who did not play. With none, a forfeit is taken back."""

    absent: Annotated[tuple[Id, ...], Meta(max_length=4)]
    version: Version | None = None
    confirm: Confirm = False


class NewSwap(Body, kw_only=True):
    entrants: tuple[Id, Id]
    round: Rounds | None = None
    confirm: Confirm = False


@get(f"{TOURNAMENT}/matches", token="optional")
async def list_matches(
    request: ApiRequest,
    tournament: PathId,
    stage: WhichStage = None,
    round_: WhichRound = None,
    status: Annotated[
        MatchStatus | None, QueryParameter(description="Only those that are.")
    ] = None,
    entrant: Annotated[str | None, QueryParameter(description="Only this one's.")] = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[MatchView]:
    """The matches drawn so far, round by round. Whoever sits a round out has a bye in it."""
    which = MatchFilter(stage, round_, status, entrant)
    return await matches.list_all(
        request.ctx, tournament, which, paging_window(after, limit), request.viewer
    )


@get(f"{TOURNAMENT}/matches.csv", token="optional", problems=[403], replies=[CSV])
async def export_matches(
    request: ApiRequest, tournament: PathId, written: Written = False
) -> Response[bytes]:
    """Every match, for a spreadsheet."""
    content = await exports.matches(request.ctx, tournament, written=written, viewer=request.viewer)
    return csv_file("matches", content)


@get(MATCH, token="optional")
async def get_match(request: ApiRequest, tournament: PathId, match: PathId) -> MatchView:
    """One match."""
    return await matches.get(request.ctx, tournament, match, request.viewer)


@put(f"{MATCH}/result", keyed=True, problems=[403, 409, 422])
async def enter_result(
    request: ApiRequest, tournament: PathId, match: PathId, data: JSONBody[NewResult]
) -> MatchView:
    """Give the score of a game played with real cards.

    The director's entry counts at once, and entering it again corrects it. A player's counts when
    another side confirms it, or reports the same. Rulings are added to it.
    """
    key, score = await request.idempotency_key(), data.of(match)
    return await results.enter_or_report(
        request.ctx, request.caller, key, tournament, score, confirm=data.confirm
    )


@post(f"{MATCH}/confirm", status_code=200, keyed=True, problems=[403, 409])
async def confirm_result(
    request: ApiRequest, tournament: PathId, match: PathId, data: JSONBody[Agreement | None] = None
) -> MatchView:
    """Agree with the score that another side reported. To disagree, dispute the match."""
    key, seen = await request.idempotency_key(), data or Agreement()
    return await results.confirm(
        request.ctx, request.caller, key, tournament, match, seen.scores, seen.version
    )


@put(f"{MATCH}/forfeit", keyed=True, problems=[403, 409])
async def forfeit_match(
    request: ApiRequest, tournament: PathId, match: PathId, data: JSONBody[NewForfeit]
) -> MatchView:
    """Record that one side, or every side, did not play."""
    command = Forfeit(match, data.absent, data.version, confirm=data.confirm)
    await directing.execute_from_desk(
        request.ctx, request.caller, await request.idempotency_key(), tournament, command
    )
    return await matches.get(request.ctx, tournament, match, request.viewer)


@post(f"{TOURNAMENT}/swap", status_code=200, keyed=True, problems=[403])
async def swap_entrants(
    request: ApiRequest, tournament: PathId, data: JSONBody[NewSwap]
) -> TournamentView:
    """Have two entrants change places in a round; with none named, the current one."""
    return await run_director_command(
        request, tournament, Swap(*data.entrants, data.round, confirm=data.confirm)
    )


@put(f"{TOURNAMENT}/results", keyed=True, problems=[403, 409, 422])
async def enter_results(
    request: ApiRequest, tournament: PathId, data: JSONBody[NewResults]
) -> TournamentView:
    """Enter many results in the order given, or none of them."""
    scores = tuple(result.of(result.match) for result in data.results)
    return await run_director_command(
        request, tournament, EnterScores(scores, confirm=data.confirm)
    )


@put(f"{TOURNAMENT}/tally", keyed=True, problems=[403, 409, 422])
async def enter_tally(
    request: ApiRequest, tournament: PathId, data: JSONBody[NewTally]
) -> TournamentView:
    """Enter a night's tally cards, or none of them. Partners' cards must agree."""
    command = EnterTally(data.cards, data.version, data.includes_rulings, confirm=data.confirm)
    return await run_director_command(request, tournament, command)


@put(f"{TOURNAMENT}/tally/sheet", keyed=True, problems=[403, 409, 422], **IMPORT)
async def import_tally(
    request: ApiRequest,
    tournament: PathId,
    choices: SheetChoices,
    preview: Preview = False,
    confirm: Annotated[bool, QueryParameter(description="Lets this void results.")] = False,
    version: Annotated[int | None, QueryParameter(ge=0, description="A preview's.")] = None,
    includes_rulings: Annotated[
        bool | None, QueryParameter(description="For figures that equal a ruled total.")
    ] = None,
) -> TallyImport:
    """Enter tally cards from a CSV or xlsx file, with a row an entrant and a column a round."""
    data, terms = (
        await request.body(),
        tally_import.TallyImportOptions(confirm, version, includes_rulings),
    )
    given = (
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        tournament,
        data,
        choices,
        terms,
    )
    return await tally_import.import_tally(*given, preview=preview)
