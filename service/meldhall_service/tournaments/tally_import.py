"""A night's tally cards from a spreadsheet."""

import asyncio
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.scores.limits import is_unlikely_score
from meldhall_engine.sentences import Wording
from meldhall_engine.tournament import EnterTally, Tournament, decide, evolve
from meldhall_engine.tournament.matches.real_cards import AmbiguousTotal, RuledGame
from meldhall_engine.tournament.scores.tally_cards import BadTallyCard
from meldhall_engine.tournament.state import Match
from meldhall_service.imports import saved_choices
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.choices import Choices
from meldhall_service.spreadsheets.reading import NotImported, Question, Reading
from meldhall_service.spreadsheets.rows import RowError
from meldhall_service.spreadsheets.tally import TALLY
from meldhall_service.store.request_keys import RequestKey
from meldhall_service.tournaments.directing import execute_once, load_for_scoring, with_caller
from meldhall_service.tournaments.names import all_names
from meldhall_service.tournaments.tally_cards import TallyCard, read_cards


class TallyImportOptions(NamedTuple):
    confirm: bool = False
    version: int | None = None
    includes_rulings: bool | None = None
    unit: int = 1
    """It is 10 for cards that leave off the last zero."""
    word: Wording = str
    """How a fault in the cards is worded."""


class UnlikelyScore(Struct):
    """The rules allow it, but it looks like a slip. `rows` are the cards of that table."""

    round: int
    rows: list[int]
    scores: tuple[int, ...]


class TallyImport(Struct, kw_only=True):
    """Send a preview's `version` back, to have the cards refused if a score has changed since.

    Only a preview has `unlikely`, and `ruled`: the games that need `includes_rulings`.
    """

    imported: bool
    version: int
    rows: list[TallyCard]
    errors: list[RowError]
    questions: list[Question]
    reading: Reading
    ruled: list[RuledGame]
    unlikely: list[UnlikelyScore]


async def import_tally(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    data: bytes,
    choices: Choices,
    terms: TallyImportOptions,
    *,
    preview: bool,
) -> TallyImport:
    """Enter the scores on a sheet of tally cards, or with `preview` only report on it."""
    tournament = await load_for_scoring(ctx, caller, tournament_id)
    names = await all_names(ctx, tournament)
    upload = await saved_choices.upload_with_saved_choices(ctx, caller, TALLY, data, choices)
    table, cards = await asyncio.to_thread(read_cards, upload, tournament, names)
    for card in cards:
        card.scores = tuple(score and score * terms.unit for score in card.scores)
    command = EnterTally(
        {card.entrant: card.scores for card in cards},
        terms.version,
        terms.includes_rulings,
        confirm=terms.confirm,
    )
    ruled: list[RuledGame] = []
    unlikely: list[UnlikelyScore] = []
    try:
        if not (table.errors or table.questions):
            if preview:
                command = await with_caller(ctx, caller, tournament, command)
                ruled, unlikely = await asyncio.to_thread(_dry_run, tournament, command, cards)
            else:
                await execute_once(ctx, caller, key, tournament_id, command)
    except BadTallyCard as fault:
        who = ", ".join(names[entrant] for entrant in fault.entrants)
        said = terms.word(fault.sentence)
        for card in [card for card in cards if card.entrant in fault.entrants] or cards[:1]:
            table.fail(card.row, f"{said} ({who})" if who else said)
    if not preview:
        if table.errors or table.questions:
            raise NotImported(table.faults(), table.questions, table.reading())
        await saved_choices.save(ctx, caller, TALLY, table.key, table.kept)
        tournament = await load_for_scoring(ctx, caller, tournament_id)
    return TallyImport(
        imported=not preview,
        version=tournament.version,
        rows=cards,
        errors=table.faults(),
        questions=table.questions,
        reading=table.reading(),
        ruled=ruled,
        unlikely=unlikely,
    )


def replaced_scores(tournament: Tournament, cards: list[TallyCard]) -> dict[tuple[str, int], int]:
    """By entrant and round, the scores already given for which these cards have another."""
    written = {(c.entrant, n): score for c in cards for n, score in enumerate(c.scores, 1)}
    found = {}
    for match in tournament.matches_in(tournament.stage):
        reports = (leg.report.scores for leg in match.legs if leg.report and leg.report.final)
        for side, score in zip(match.sides, _played(match) or next(reports, ()), strict=False):
            for entrant in side or ():
                if written.get((entrant, match.round)) not in (None, score):
                    found[entrant, match.round] = score
    return found


def _dry_run(
    before: Tournament, command: EnterTally, cards: list[TallyCard]
) -> tuple[list[RuledGame], list[UnlikelyScore]]:
    """Try the cards without storing them, and return the ruled games and unlikely scores."""
    ruled = []
    try:
        events = decide(before, command)
    except AmbiguousTotal as question:
        ruled, events = question.games, decide(before, replace(command, includes_rulings=False))
    after = before
    for event in events:
        after = evolve(after, event, command.at)
    rows, unlikely = {card.entrant: card.row for card in cards}, []
    for match in after.matches.values():
        played = _played(match)
        is_new = played != _played(before.matches.get(match.id))
        if played and is_new and is_unlikely_score(after.setup.rules, played):
            at_table = sorted(rows[entrant] for entrant in match.entrants if entrant in rows)
            unlikely.append(UnlikelyScore(match.round, at_table, played))
    return ruled, sorted(unlikely, key=lambda each: (each.round, each.rows))


def _played(match: Match | None) -> tuple[int, ...] | None:
    return match.legs[0].played if match and match.legs else None
