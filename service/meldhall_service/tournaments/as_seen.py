"""Orders given from a screen, which may be out of date by the time that they arrive."""

from collections.abc import Callable, Mapping
from hashlib import sha256

import msgspec

from meldhall_engine.refusals import Conflict
from meldhall_engine.tournament import Command, EnterScores, Forfeit, Match, Score, Tournament
from meldhall_service.callers import Caller
from meldhall_service.hall import Hall
from meldhall_service.tournaments.directing import directed, perform

_TRIES = 20


class Overtaken(Conflict):
    def __init__(self, matches: list[str]) -> None:
        super().__init__("overtaken", "A match changed after it was shown. Nothing was saved.")
        self.matches = matches


def stamp(match: Match) -> str:
    """It changes with who plays and with any finished score, but not with each hand on the way."""
    games = [
        (leg.id, leg.result, leg.report.scores if leg.report and leg.report.final else None)
        for leg in match.legs
    ]
    return sha256(msgspec.json.encode((match.sides, match.forfeited_by, games))).hexdigest()[:12]


async def enter_scores(
    hall: Hall, caller: Caller, tournament_id: str, scores: Mapping[Score, str], *, confirm: bool
) -> None:
    """Each score comes with the stamp that its match had on the screen."""

    def command(tournament: Tournament) -> Command:
        news = {score: seen for score, seen in scores.items() if not _is_in(tournament, score)}
        _check(tournament, {score.match: seen for score, seen in news.items()})
        return EnterScores(tuple(news), confirm=confirm)

    await _order(hall, caller, tournament_id, command)


async def forfeit(
    hall: Hall, caller: Caller, tournament_id: str, order: Forfeit, seen: str
) -> None:
    def command(tournament: Tournament) -> Command:
        if set(order.absent) != set(tournament.match(order.match).forfeited_by):
            _check(tournament, {order.match: seen})
        return order

    await _order(hall, caller, tournament_id, command)


def _is_in(tournament: Tournament, score: Score) -> bool:
    """As after a double click, or when the table was quicker with the same figures."""
    match = tournament.matches.get(score.match)
    legs = match.legs[(score.game or 1) - 1 :] if match and not match.forfeited_by else ()
    outcome = legs[0].outcome if legs else None
    return bool(
        outcome and outcome.scores == score.scores and score.winner in (None, outcome.winner)
    )


def _check(tournament: Tournament, seen: Mapping[str, str]) -> None:
    now = tournament.matches
    if changed := [id_ for id_ in seen if id_ not in now or stamp(now[id_]) != seen[id_]]:
        raise Overtaken(changed)


async def _order(
    hall: Hall, caller: Caller, tournament_id: str, command: Callable[[Tournament], Command]
) -> None:
    """Nothing can come between the check and the change. If anything tries, both are redone."""
    await directed(hall, caller, tournament_id)
    for tries_left in reversed(range(_TRIES)):
        head = await hall.tournaments.load(tournament_id)
        try:
            await perform(hall, caller, tournament_id, command(head.state), only_at=head.tip)
        except Conflict as conflict:
            if conflict.code != "changed" or not tries_left:
                raise
        else:
            return
