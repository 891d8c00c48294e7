"""Where one player is wanted now, and how their night has gone."""

from collections.abc import Mapping, Set
from types import MappingProxyType
from typing import Literal, NamedTuple

from meldhall_engine.tournament import Match, Tournament
from meldhall_engine.tournament.ranking.totals import totals_in
from meldhall_engine.tournament.rounds.progression import next_draw_awaits_ruling
from meldhall_engine.tournament.rounds.stages import unbroken_ties
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.tournaments import adjustments
from meldhall_service.tournaments.adjustments import AdjustmentView
from meldhall_service.tournaments.hidden_standings import may_see_standings
from meldhall_service.tournaments.player_index import EntrantPlacing, index_of
from meldhall_service.tournaments.seating import NamedMatch, with_player_names

Situation = Literal[
    "not_entered", "away", "expected", "entered", "playing", "queued", "bye", "between", "out"
]


class PlayerStatus(NamedTuple):
    """Where a player is wanted now, with their matches and their standing.

    `now` is the match at the table, waiting for one, or sat out. `coming` follow it.

    `waits_for` are the disputed matches that hold up the player's present or next one. `awarded`
    has, by match, the points that count so far for a round with no finished game.
    """

    situation: Situation
    entrant: str | None = None
    now: NamedMatch | None = None
    past: tuple[NamedMatch, ...] = ()
    coming: tuple[NamedMatch, ...] = ()
    place: EntrantPlacing | None = None
    waits_for: tuple[NamedMatch, ...] = ()
    awarded: Mapping[str, int] = MappingProxyType({})
    adjustments: tuple[AdjustmentView, ...] = ()

    @property
    def game(self) -> str | None:
        """The online game to be at. A ruling may have reopened one before the match's latest."""
        if self.now is None or self.situation != "playing":
            return None
        games = zip(self.now.view.games, self.now.view.results, strict=False)
        return next((game for game, result in games if result.scores is None), None)

    @property
    def matches(self) -> set[str]:
        return {each.view.id for each in (*self.past, self.now, *self.coming) if each}


async def of_player(ctx: AppContext, caller: Caller, tournament_id: str) -> PlayerStatus:
    index = index_of(ctx, await ctx.tournaments.load(tournament_id))
    tournament, mine = index.tournament, index.entrants_of(caller.id)
    if (entrant := index.present_entrant(caller.id)) is None:
        return PlayerStatus("not_entered")
    held = {id_ for id_ in mine if _plays_for(tournament, id_, caller.id)}
    if not tournament.stages:
        expected = tournament.setup.check_in and tournament.presence[entrant] == "expected"
        here: Situation = "expected" if expected else "entered"
        return PlayerStatus("away" if tournament.is_away(entrant) else here, entrant)

    matches = index.matches_of(mine)
    situation, now = _situation(tournament, entrant, matches)
    entrant_is_out = situation == "out"
    if not tournament.substitutions.keys().isdisjoint(mine):
        matches = [match for match in matches if _has_chair(tournament, match, caller.id)]
        if now not in matches and (now or entrant not in held):
            to_come = entrant in held or any(match.status != "done" for match in matches)
            situation, now = "between" if to_come and not tournament.ending else "out", None
    shown = await with_player_names(ctx, tournament, matches, caller)
    others = [each for each in shown if not now or each.view.id != now.id]
    plays_on = situation not in ("away", "out")
    awaited = _disputed_matches_awaited(tournament, now, matches) if plays_on else []
    # No place is sent while the entrant is at a table, and none is final while it plays on.
    has_place = entrant not in tournament.seated and (situation != "out" or entrant_is_out)
    is_ranked = has_place and may_see_standings(caller, tournament)
    adjusted = await adjustments.by_entrant(ctx, tournament)
    return PlayerStatus(
        situation,
        entrant,
        shown[matches.index(now)] if now else None,
        tuple(each for each in others if _is_past(tournament, each.view.id)),
        tuple(each for each in others if plays_on and each.view.status != "done"),
        index.places.get(entrant) if is_ranked else None,
        tuple(await with_player_names(ctx, tournament, awaited, caller)) if awaited else (),
        _awarded(tournament, set(mine), matches),
        tuple(each for id_ in mine for each in adjusted[id_]),
    )


def _awarded(tournament: Tournament, mine: Set[str], matches: list[Match]) -> dict[str, int]:
    """Adding up a stage is dear, so it is done only for somebody who has gone without a game."""
    unplayed = (m for m in matches if not m.games_played and _is_past(tournament, m.id))
    stages = (tournament.stages[number - 1] for number in {match.stage for match in unplayed})
    tables = (totals_in(tournament, stage) for stage in stages if not stage.terms.is_knockout)
    own = (table[entrant] for table in tables for entrant in mine & table.keys())
    return {match: points for totals in own for match, points in totals.awarded.items()}


def _is_past(tournament: Tournament, match_id: str) -> bool:
    """Whether a match is behind its players. One cut off by an early end may have scored."""
    match = tournament.match(match_id)
    seated = match.round <= tournament.stage_of(match).started and None not in match.sides
    return match.status == "done" or (seated and tournament.ending == "ended_early")


def _plays_for(tournament: Tournament, entrant: str, player: str) -> bool:
    """Whether a player has one of the entrant's chairs, or is to take one in a later round."""
    starts = (each.start for each in tournament.substitutions.get(entrant, ()))
    later = (start for start in starts if start and start > tournament.position)
    return player in tournament.entrants[entrant].players or any(
        player in tournament.players_of((entrant,), start) for start in later
    )


def _has_chair(tournament: Tournament, match: Match, player: str) -> bool:
    games = [leg.players for leg in match.legs] or [tournament.lineups(match)]
    return any(player in side for players in games for side in players)


def _disputed_matches_awaited(
    tournament: Tournament, now: Match | None, matches: list[Match]
) -> list[Match]:
    if not (tournament.tables or tournament.queue) and next_draw_awaits_ruling(tournament):
        return list({match.id: match for match in tournament.disputed()}.values())
    next_match = now or next((match for match in matches if match.status != "done"), None)
    held_by = tournament.held_by().get(next_match.id, []) if next_match else []
    return list(map(tournament.match, held_by))


def _situation(
    tournament: Tournament, entrant: str, matches: list[Match]
) -> tuple[Situation, Match | None]:
    stage = tournament.stage
    if entrant in tournament.seated:
        return "playing", tournament.match(tournament.seated[entrant])
    if tournament.is_away(entrant) and not tournament.ending:
        return "away", None
    if tournament.ending or entrant not in stage.seeding:
        return "out", None
    matches = [match for match in matches if match.stage == stage.number]
    for match in matches:
        if match.id in tournament.queue:
            return "queued", match
    if stage.terms.is_knockout:
        return "out" if all(match.status == "done" for match in matches) else "between", None
    in_play = tournament.clock_held or not tournament.paused
    for match in matches:
        if (
            match.is_bye
            and match.round == stage.started
            and in_play
            and not unbroken_ties(tournament)
        ):
            return "bye", match
    return "between", None
