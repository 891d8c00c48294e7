"""What a tournament's log says when a score changes: whose it is, and what it was before."""

from collections.abc import Mapping, Sequence

import msgspec

from meldhall_engine.chain import Record
from meldhall_engine.scores.results import Result
from meldhall_engine.sentences import MatchId, Sentence
from meldhall_engine.text.notation import scores_in_words
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.ledger import Scores
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log

_Scored = ev.ResultEntered | ev.ResultRecorded
_TYPES = ("result_entered", "result_recorded")
_decode = msgspec.json.Decoder(_Scored).decode


async def describe_corrections(
    ctx: AppContext, tournament_id: str, shown: Sequence[Record], names: Mapping[str, str]
) -> dict[int, Sentence]:
    """By version, a sentence for each of these records that changes a game's earlier score."""
    scored = (_decode(record.body) for record in shown if record.type in _TYPES)
    if not any(event.result.revision > 1 for event in scored):
        return {}
    records = [
        r
        for type_ in _TYPES
        for r in await log.read_events_of_type(ctx.db, tournament_id, type_, 0)
    ]
    results: dict[str, Result] = {}
    sentences = {}
    for record in sorted(records, key=lambda record: record.version):
        event = _decode(record.body)
        if (was := results.get(event.result.id)) and record.version >= shown[0].version:
            sentences[record.version] = _sentence(event, was, names)
        if not event.result.void:
            results[event.result.id] = event.result
    return sentences


def _sentence(event: _Scored, was: Result, names: Mapping[str, str]) -> Sentence:
    result, match = event.result, MatchId(event.match)
    sides = [" & ".join(names.get(player, player) for player in side) for side in result.sides]

    def by_side(scores: Scores) -> str:
        return ", ".join(f"{side} {score}" for side, score in zip(sides, scores, strict=True))

    if result.void:
        return Sentence("The result of ", match, f" was taken back. It was {by_side(was.scores)}.")
    now = by_side(result.scores)
    if result.absent is not None:
        return Sentence(match, f" was forfeited by {sides[result.absent]}, at {now}.")
    if was.absent is not None:
        return Sentence("The forfeit of ", match, f" was taken back. It is now {now}.")
    figure = event.figure if isinstance(event, ev.ResultEntered) else None
    ruled = figure and figure.scores != result.scores
    played = f" ({scores_in_words(figure.scores)} as played)" if figure and ruled else ""
    before = scores_in_words(was.scores)
    return Sentence(match, f" was corrected to {now}{played}. It was {before}.")
