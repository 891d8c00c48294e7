"""Entering, confirming and correcting scores, and forfeits."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from litestar import get
from msgspec.structs import replace

from meldhall_api.pages.desk.frame import (
    DESK,
    desk_url,
    load_desk,
    load_scores_desk,
    render_desk,
    run_desk_command,
)
from meldhall_api.pages.desk.running import desk_page
from meldhall_api.pages.shared import questions
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.forms import BadField, FormData
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.questions import Answer, Question
from meldhall_api.pages.shared.tournament_words import TournamentWords
from meldhall_api.web.parameters import PathId, WhichRound, WhichStage
from meldhall_engine.refusals import Invalid, NotFound
from meldhall_engine.scores.limits import is_unlikely_score
from meldhall_engine.tournament import EnterScores, Forfeit, Score
from meldhall_engine.tournament.matches.real_cards import (
    BadScore,
    ScoreAlreadySetAside,
    ambiguous_total,
)
from meldhall_engine.tournament.state import Leg
from meldhall_service.tournaments import adjustments, reports, results

_MATCH = f"{DESK}/matches/{{match:str}}"
_MOST_POINTS = 1_000_000
_MOST_KEPT_IN_VIEW = 100
# A game's boxes are named for its match, its number and its id. The id is new when a table is
# seated afresh, so figures that were typed for some players are never shown beside others.
_SEEN = re.compile(r"(?P<row>(?P<match>s\d+r\d+m\d+)-(?P<game>[1-9])-\w+)-seen", re.ASCII)


def _typed_scores(form: FormData, words: TournamentWords) -> Iterator[tuple[str, Score]]:
    """Yield each score that was typed, with the name of its row of boxes.

    A game whose boxes are all blank is left alone.
    """
    rules = words.state.setup.rules
    sides = 3 if rules.players == 3 else 2
    for name, _ in form:
        if not (found := _SEEN.fullmatch(name)):
            continue
        row, id_ = found["row"], found["match"]
        boxes = [f"{row}-{side}" for side in range(sides)]
        if not any(form.raw(box).strip() for box in boxes):
            continue
        label = words.where(id_)
        points = tuple(
            questions.typed_points(form, rules, box, label, -_MOST_POINTS, _MOST_POINTS)
            for box in boxes
        )
        winner = form.maybe_number(f"{row}-winner", label, 0, sides - 1)
        final, version = row in form.all("final"), questions.read_seen_version(form, name)
        score = Score(id_, points, winner, int(found["game"]), final=final, version=version)
        leg = _leg_of(words, score)
        if leg and (ambiguous_total(leg, score) or _goes_on_after_ruling(leg)):
            score = replace(score, includes_rulings=questions.includes_rulings(form))
        yield row, score


def _leg_of(words: TournamentWords, score: Score) -> Leg | None:
    match = words.state.matches.get(score.match)
    return next(iter(match.legs[(score.game or 1) - 1 :]), None) if match else None


def _goes_on_after_ruling(leg: Leg) -> bool:
    """Whether a game is unfinished after a ruling.

    The table may have played on from the ruled total, or from the figure before it.
    """
    return not leg.outcome and any(any(line.points) for line in leg.lines)


def _ask_about_rulings(words: TournamentWords, scores: Iterable[Score]) -> None:
    unclear = [
        f"{words.where(score.match)}: {words.score(score.scores or ())}"
        for score in scores
        if score.includes_rulings is None
        and (leg := _leg_of(words, score))
        and _goes_on_after_ruling(leg)
    ]
    if unclear:
        raise questions.rulings_question(unclear, "This score comes after a ruling.")


def _unlikely_scores(words: TournamentWords, scores: Iterable[Score]) -> Iterator[str]:
    for score in scores:
        leg, points = _leg_of(words, score), score.scores or ()
        if is_unlikely_score(words.state.setup.rules, points) and not (
            leg and leg.played == points
        ):
            yield f"{words.where(score.match)}: {words.score(points)}"


@contextmanager
def _refusals_at_boxes(words: TournamentWords, scores: dict[str, Score]) -> Iterator[None]:
    """Show a refusal of one game's score at that game's boxes."""
    rows = {(score.match, score.game): row for row, score in scores.items()}
    try:
        yield
    except ScoreAlreadySetAside as struck:
        detail = f"{words.where(struck.match)}: a ruling set this very score aside."
        same = Answer(
            "It was played again, with the same score", "final", rows[struck.match, struck.game]
        )
        raise Question(struck.code, f"{detail} Nothing has been saved.", same) from None
    except BadScore as bad:
        row, label = rows[bad.match, bad.game], words.where(bad.match)
        at_the_score = BadField(f"{row}-0", f"{label}: {words.say(bad.cause)}")
        raise questions.as_winner_field_error(bad, f"{row}-winner", label) or at_the_score from None


async def _save_scores(request: PageRequest, tournament: str) -> Html:
    words, form = await load_scores_desk(request, tournament), request.form_data
    scores = dict(_typed_scores(form, words))
    if not scores:
        raise Invalid("no_scores", "No score was typed. Fill in a table's boxes, then save.")
    questions.check_unlikely_figures(form, list(_unlikely_scores(words, scores.values())))
    _ask_about_rulings(words, scores.values())
    with _refusals_at_boxes(words, scores):
        command = EnterScores(tuple(scores.values()), confirm=form.flag("confirm"))
        await run_desk_command(request, tournament, command)
    before, words = words.state, await load_scores_desk(request, tournament)
    first, *others = saved = [score.match for score in scores.values()]
    said = f"Saved {len(scores)} scores." if others else f"Saved. {words.match(first)}."
    now = words.state
    if now.stages and (len(now.stages), now.stage.started) != (
        len(before.stages),
        before.stage.started,
    ):
        said = f"The next round is seated. {said}"
    return request.redirect(
        f"{desk_url(tournament)}?saved={'.'.join(saved[:_MOST_KEPT_IN_VIEW])}", said
    )


@action(f"{DESK}/scores", desk_page)
async def enter_scores(request: PageRequest, tournament: PathId) -> Html:
    return await _save_scores(request, tournament)


@action(f"{_MATCH}/confirm", desk_page)
async def confirm_report(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    words, key = await load_scores_desk(request, tournament), await request.idempotency_key()
    scores = tuple(
        request.form_data.number(f"score{side}", "The score", -_MOST_POINTS, _MOST_POINTS)
        for side in range(len(words.state.match(match).sides))
    )
    seen = questions.read_seen_version(request.form_data)
    await results.confirm(request.ctx, request.caller, key, tournament, match, scores, seen)
    said = f"{words.where(match)} is confirmed."
    return request.redirect(f"{desk_url(tournament)}?saved={match}", said)


@get(f"{DESK}/results")
async def results_page(
    request: PageRequest, tournament: PathId, stage: WhichStage = None, number: WhichRound = None
) -> Html:
    words = await load_scores_desk(request, tournament)
    state, adjusted = words.state, await adjustments.by_entrant(request.ctx, words.state)
    if not state.stages:
        return await render_desk(request, words, "results", matches=[], adjusted=adjusted)
    shown = reports.begun_stage(state, stage or len(state.stages))
    if number is None:
        played = (match.round for match in state.matches_in(shown) if match.outcomes)
        number = max(played, default=1)
    if number > len(shown.rounds):
        raise NotFound("unknown_round", f"Round {number} has not been drawn.")
    matches = [match for match in state.round(shown, number) if not match.is_bye]
    matches.sort(key=lambda match: (match.table is None, match.table))
    return await render_desk(
        request, words, "results", matches=matches, shown=(shown.number, number), adjusted=adjusted
    )


@get(_MATCH)
async def match_page(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    words = await load_scores_desk(request, tournament)
    return await render_desk(request, words, "match", match=words.state.match(match))


@action(_MATCH, match_page)
async def correct_score(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    return await _save_scores(request, tournament)


@action(f"{_MATCH}/forfeit", match_page)
async def forfeit_match(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    await load_desk(request, tournament)
    form, absent = request.form_data, tuple(request.form_data.all("absent")[:4])
    if not absent and not form.flag("undo"):
        raise Invalid("nobody_absent", "Tick whoever did not play.")
    command = Forfeit(
        match, absent, questions.read_seen_version(form), confirm=form.flag("confirm")
    )
    await run_desk_command(request, tournament, command)
    said = "The forfeit is recorded." if absent else "The forfeit was taken back."
    return request.redirect(desk_url(tournament), said)
