"""A finished tournament, as a night of its season.

The figures are those of its standings, added over its stages. Each person gets the matches that
they sat down to. A place, and a bonus or penalty, go to whoever had the chair for most matches.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from meldhall_engine.game.setup import is_house
from meldhall_engine.season.night import (
    NightScore,
    NightScores,
    PlayedGame,
    Team,
    combine_scores,
    sorted_team,
)
from meldhall_engine.text.notation import figure_unit
from meldhall_engine.tournament.ranking.counting import counted_matches
from meldhall_engine.tournament.ranking.standings import deciding_stage, stage_standings, standings
from meldhall_engine.tournament.ranking.totals import Share, totals_in
from meldhall_engine.tournament.state import Match, StageState, Tournament


class _EntrantsNight:
    """All that one entrant scored, and its share of each match that it came to."""

    def __init__(self) -> None:
        self.points, self.wins = 0, 0.0
        self.shares: list[tuple[Match, Share]] = []


def night_scores(tournament: Tournament) -> NightScores | None:
    """Return None for a night that is not over, or that ended with nothing played."""
    stages = _stages_that_count(tournament)
    if not any(counted_matches(tournament, stage).has_results for stage in stages):
        return None
    nights = _entrants_nights(tournament, stages)
    places = _places(tournament, nights)
    players = combine_scores(
        part
        for entrant, night in nights.items()
        for place in [places.get(entrant) or _last_place_after(tournament, entrant, places)]
        for part in _players_parts(tournament, entrant, night, place)
        if not is_house(part.team[0])
    )
    partnerships = combine_scores(_partnerships(tournament, nights, places, players))
    unit, in_dispute = figure_unit(tournament.setup.rules), bool(tournament.disputed())
    return NightScores(players, partnerships, len(places), unit, in_dispute)


def games_played(tournament: Tournament) -> list[PlayedGame]:
    """List the games that count in a finished night's standings, and were played to their end."""
    return [
        PlayedGame(leg.players, game.scores, game.winner)
        for stage in _stages_that_count(tournament)
        for match, kind in counted_matches(tournament, stage).matches
        for leg in match.legs
        if kind in ("played", "cut_short")
        and (game := leg.outcome)
        and game.ending in ("played", "seeding")
        and game.absent is None
    ]


def _stages_that_count(tournament: Tournament) -> Sequence[StageState]:
    if tournament.status != "finished" or not tournament.stages:
        return ()
    return tournament.stages[: deciding_stage(tournament).number]


def _entrants_nights(
    tournament: Tournament, stages: Sequence[StageState]
) -> dict[str, _EntrantsNight]:
    """Somebody who entered and never came has no night."""
    nights: dict[str, _EntrantsNight] = defaultdict(_EntrantsNight)
    for stage in stages:
        totals = totals_in(tournament, stage)
        for row in stage_standings(tournament, stage):
            shares = totals[row.entrant].shares if row.entrant in totals else {}
            # A finalist who goes home has still earned their place.
            if shares or row.points or stage.number > 1:
                night = nights[row.entrant]
                night.points += row.points
                night.wins += row.wins + row.draws / 2
                night.shares += [(tournament.matches[id_], share) for id_, share in shares.items()]
    return dict(nights)


def _places(tournament: Tournament, nights: dict[str, _EntrantsNight]) -> dict[str, int]:
    """Places are counted among those who played, over all groups together."""
    ranks = {row.entrant: row.rank for row in standings(tournament) if row.entrant in nights}
    in_order = sorted(ranks.values())
    return {entrant: bisect_left(in_order, rank) + 1 for entrant, rank in ranks.items()}


def _last_place_after(tournament: Tournament, entrant: str, places: dict[str, int]) -> int | None:
    """One who went on as part of another entrant has this, if a substitute took over there."""
    stage = tournament.entrants[entrant].stage
    later = (place for id_, place in places.items() if tournament.entrants[id_].stage > stage)
    return max(later, default=None)


def _players_parts(
    tournament: Tournament, entrant: str, night: _EntrantsNight, place: int | None
) -> Iterator[NightScore]:
    shares = sorted(night.shares, key=lambda each: (each[0].stage, each[0].round))
    lineups = [match.playing_for(entrant, tournament.lineups(match)) for match, _ in shares]
    for chair, entered in enumerate(tournament.entrants[entrant].players):
        # Of two who had it equally long, this gives the first.
        sitters = Counter(lineup[chair] for lineup in lineups) or Counter([entered])
        holder = max(sitters, key=sitters.__getitem__)
        points, wins = night.points, night.wins
        for (match, share), lineup in zip(shares, lineups, strict=True):
            for part in _parts_of_match(match, entrant, chair, lineup[chair], share):
                if part.team != (holder,):
                    points, wins = points - (part.points or 0), wins - (part.wins or 0)
                    yield part
        yield NightScore((holder,), points, wins, place)


def _parts_of_match(
    match: Match, entrant: str, chair: int, finisher: str, share: Share
) -> Iterator[NightScore]:
    """A chair may change hands between games. The win goes to whoever finished the match."""
    points = share.points
    for leg in match.legs:
        player = match.playing_for(entrant, leg.players)[chair]
        if player != finisher and leg.outcome and leg.outcome.ending != "no_show":
            scored = leg.outcome.scores[match.side_of(entrant)]
            points -= scored
            yield NightScore((player,), scored, 0)
    yield NightScore((finisher,), points, share.half_wins / 2)


def _partnerships(
    tournament: Tournament,
    nights: dict[str, _EntrantsNight],
    places: dict[str, int],
    players: Sequence[NightScore],
) -> Iterator[NightScore]:
    """A partnership is the two who entered, so a substitute plays on its behalf."""
    own_places = {each.team: each.place for each in players}
    for id_, night in nights.items():
        entrant = tournament.entrants[id_]
        team: Team = sorted_team(tournament.starters.get(id_) or entrant.players)
        if entrant.stage == 1 and len(team) == 2 and not all(map(is_house, team)):
            # One that was split up for a final has the better of its players' places.
            apart = filter(None, (own_places.get((player,)) for player in entrant.players))
            place = places.get(id_) or min(apart, default=None)
            yield NightScore(team, night.points, night.wins, place, name=entrant.name)
