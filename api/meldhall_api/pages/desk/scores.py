"""Entering, confirming and correcting scores, and forfeits."""

import re
from collections.abc import Iterator
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.actions import action
from meldhall_api.pages.desk.frame import DESK, desk_of, open_desk, show_desk
from meldhall_api.pages.desk.running import desk_page
from meldhall_api.pages.desk.words import Words
from meldhall_api.pages.typed import BadField, Typed
from meldhall_api.pages.visit import Html, Visit
from meldhall_api.routes.common import PathId, WhichStage
from meldhall_engine.refusals import Invalid, NotFound
from meldhall_engine.tournament import Forfeit, Score
from meldhall_engine.tournament.real_cards import read_score
from meldhall_service.tournaments import as_seen, reports, results

_MATCH = f"{DESK}/matches/{{match:str}}"
_MOST_POINTS = 1_000_000
# A game's boxes are named for its match, its number and its id. The id is new when a table is
# seated afresh, so figures that were typed for some players are never shown beside others.
_SEEN = re.compile(r"(?P<row>(?P<match>s\d+r\d+m\d+)-(?P<game>[1-9])-\w+)-seen", re.ASCII)

WhichRound = Annotated[int | None, QueryParameter(name="round", ge=1, le=1000)]


def _typed_scores(typed: Typed, words: Words) -> Iterator[tuple[Score, str]]:
    """Each with its match's stamp. A game whose boxes are all blank is left alone."""
    sides, most = 3 if words.state.setup.rules.players == 3 else 2, _MOST_POINTS // words.unit
    for name, seen in typed:
        if not (found := _SEEN.fullmatch(name)):
            continue
        row, id_ = found["row"], found["match"]
        boxes = [f"{row}-{side}" for side in range(sides)]
        if not any(typed.raw(box).strip() for box in boxes):
            continue
        label = words.without_ids(id_)
        points = tuple(typed.number(box, label, -most, most) * words.unit for box in boxes)
        winner = typed.maybe_number(f"{row}-winner", label, 0, sides - 1)
        score = Score(id_, points, winner, int(found["game"]))
        _check_winner(words, score, f"{row}-winner", label)
        yield score, seen


def _check_winner(words: Words, score: Score, field: str, label: str) -> None:
    """The engine would refuse it too, but could not point at the box to fill in."""
    try:
        match = words.state.matches.get(score.match)
        if match and match.legs:
            read_score(words.state, match, match.legs[-1], score, "", None)
    except Invalid as refusal:
        faults = {
            "needs_winner": "these scores do not say who won. Choose the winner.",
            "wrong_winner": "by these scores, that side did not win.",
        }
        if refusal.code in faults:
            raise BadField(field, f"{label}: {faults[refusal.code]}") from None


async def _save(request: Visit, tournament: str) -> str:
    """Gives what there is to say about it."""
    words = await open_desk(request, tournament)
    scores = dict(_typed_scores(request.typed, words))
    if not scores:
        raise Invalid("no_scores", "No score was typed. Fill in a table's boxes, then save.")
    confirm = request.typed.flag("confirm")
    await as_seen.enter_scores(request.hall, request.caller, tournament, scores, confirm=confirm)
    before, words = words.state, await open_desk(request, tournament)
    first, *others = scores
    said = f"Saved {len(scores)} scores." if others else f"Saved. {words.match(first.match)}."
    now = words.state
    if (len(now.stages), now.stage.started) != (len(before.stages), before.stage.started):
        return f"The next round is seated. {said}"
    return said


@action(f"{DESK}/scores", desk_page)
async def enter_scores(request: Visit, tournament: PathId) -> Html:
    return request.go(desk_of(tournament), await _save(request, tournament))


@action(f"{_MATCH}/confirm", desk_page)
async def confirm_report(request: Visit, tournament: PathId, match: PathId) -> Html:
    words = await open_desk(request, tournament)
    seen = tuple(
        request.typed.number(f"score{side}", "The score", -_MOST_POINTS, _MOST_POINTS)
        for side in range(len(words.state.match(match).sides))
    )
    await results.confirm(request.hall, request.caller, tournament, match, seen)
    return request.go(desk_of(tournament), words.without_ids(f"{match} is confirmed."))


@get(f"{DESK}/results")
async def results_page(
    request: Visit, tournament: PathId, stage: WhichStage = None, number: WhichRound = None
) -> Html:
    words = await open_desk(request, tournament)
    state = words.state
    if not state.stages:
        return await show_desk(request, words, "results", matches=[])
    shown = reports.begun_stage(state, stage or len(state.stages))
    if number is None:
        played = (match.round for match in state.matches_in(shown) if match.outcomes)
        number = max(played, default=1)
    if number > len(shown.rounds):
        raise NotFound("unknown_round", f"Round {number} has not been drawn.")
    matches = [match for match in state.round(shown, number) if not match.is_bye]
    matches.sort(key=lambda match: (match.table is None, match.table))
    return await show_desk(request, words, "results", matches=matches, shown=(shown.number, number))


@get(_MATCH)
async def match_page(request: Visit, tournament: PathId, match: PathId) -> Html:
    words = await open_desk(request, tournament)
    return await show_desk(request, words, "match", match=words.state.match(match))


@action(_MATCH, match_page)
async def correct(request: Visit, tournament: PathId, match: PathId) -> Html:
    return request.go(desk_of(tournament), await _save(request, tournament))


@action(f"{_MATCH}/forfeit", match_page)
async def forfeit(request: Visit, tournament: PathId, match: PathId) -> Html:
    typed, absent = request.typed, tuple(request.typed.all("absent")[:4])
    if not absent and not typed.flag("undo"):
        raise Invalid("nobody_absent", "Tick whoever did not play.")
    command = Forfeit(match, absent, confirm=typed.flag("confirm"))
    await as_seen.forfeit(request.hall, request.caller, tournament, command, typed.raw("seen"))
    said = "The forfeit is recorded." if absent else "The forfeit was taken back."
    return request.go(desk_of(tournament), said)
