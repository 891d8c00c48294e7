"""One player taking another's chair, at once or from a given round."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from meldhall_engine.game.setup import is_house
from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import MatchId, Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Substitute
from meldhall_engine.tournament.matches.outcome import settle_match, strike_games
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.setup import Entrant, with_substitute
from meldhall_engine.tournament.state import Leg, Match, Tournament


def check_players_free(
    tournament: Tournament, entrant: Entrant, players: Iterable[str], from_round: int | None = None
) -> None:
    """Refuse players who play for another entrant, since nobody plays for two in one round."""
    known = {player for player in players if player in tournament.entered and not is_house(player)}
    for other in tournament.entrants.values() if known else ():
        playing = other.id in tournament.seated or not tournament.is_away(other.id)
        if playing and other.stage == entrant.stage and other.id != entrant.id:
            for player in sorted(known & players_from_round(tournament, other, from_round)):
                raise Conflict("already_entered", Sentence(Who(player), " has already entered."))


def players_from_round(
    tournament: Tournament, entrant: Entrant, first: int | None = None
) -> set[str]:
    """Return all who have a chair for the entrant from that round on; with none, from now."""
    plan = tournament.stage.leaving.get(entrant.id) if first else None
    if first and plan and first > (plan.after_round or 0):
        return set()
    return {player for lineup in _lineups_from(tournament, entrant, first) for player in lineup}


def _lineups_from(
    tournament: Tournament, entrant: Entrant, first: int | None
) -> list[tuple[str, ...]]:
    """List each set of players that the entrant fields from that round on."""
    stage, now = tournament.position
    if first is None:
        # A knockout's rounds overlap, so any of them may still be to come.
        first = 1 if tournament.setup.stages[stage - 1].is_knockout else now
    starts = (each.start for each in tournament.substitutions.get(entrant.id, ()))
    later = (start for start in starts if start and start > (stage, first))
    return [tournament.players_of((entrant.id,), at) for at in ((stage, first), *later)]


def substitute(pending: PendingEvents, command: Substitute) -> None:
    tournament, entrant = pending.tournament, pending.tournament.entrant(command.entrant)
    leaving, joining, first = command.leaving, command.joining, command.from_round
    games = [] if first is None else _games_from(tournament, first)
    own = [(m, leg) for m, leg in games if leaving in m.playing_for(entrant.id, leg.players)]
    chairs = entrant.players
    if first is not None:
        chairs = tournament.players_of((entrant.id,), (tournament.stage.number, first))
    if leaving not in chairs and not own:
        raise Conflict("not_in_entrant", Sentence(Who(leaving), " does not play for this entrant."))
    _check_joining(tournament, entrant, command, games, own)

    pending.add(ev.PlayerSubstituted(entrant.id, leaving, joining, first))
    if first is None:
        if id_ := tournament.seated.get(entrant.id):
            # A game that has begun stays with those who began it, and is rated for them.
            legs = (leg for leg in pending.match(id_).unfinished if leg.id not in command.begun)
            strike_games(pending, id_, [leg for leg in legs if not leg.has_anything_written])
            settle_match(pending, id_)
        return
    for match, leg in own:
        if tournament.setup.play == "cards":
            _correct_players(pending, match, leg, command)
        elif leg.outcome or leg.id in command.begun:
            detail = Sentence(Who(leaving), " played ", MatchId(match.id), " online.")
            raise Conflict("played_since", detail)
        else:
            strike_games(pending, match.id, [leg])
            settle_match(pending, match.id)


def _games_from(tournament: Tournament, first: int) -> list[tuple[Match, Leg]]:
    stage = tournament.stage
    stage.check_round(first)
    matches = (match for match in tournament.matches_in(stage) if match.round >= first)
    return [(match, leg) for match in matches for leg in match.legs]


def _check_joining(
    tournament: Tournament,
    entrant: Entrant,
    command: Substitute,
    games: list[tuple[Match, Leg]],
    own: list[tuple[Match, Leg]],
) -> None:
    """Refuse a substitute who would have two chairs in one round."""
    joining, first = command.joining, command.from_round
    if is_house(joining):
        return
    # Bringing a substitution forward is fine. Sitting opposite oneself is not.
    trial = PendingEvents(tournament, 0)
    trial.add(ev.PlayerSubstituted(entrant.id, command.leaving, joining, first))
    lineups = _lineups_from(trial.tournament, entrant, first)
    if joining == command.leaving or any(map(_has_player_twice, lineups)):
        raise Conflict(
            "already_entered", Sentence(Who(joining), " already plays for this entrant.")
        )
    check_players_free(tournament, entrant, (joining,), first)
    rounds = {match.round for match, _ in own}
    for match, leg in games:
        if match.round in rounds and leg.side_of(joining) is not None:
            raise Conflict(
                "already_entered", Sentence(Who(joining), f" played in round {match.round}.")
            )


def _correct_players(pending: PendingEvents, match: Match, leg: Leg, command: Substitute) -> None:
    """Name those who really played a game. Its score stays, and is rated again."""
    players = tuple(
        with_substitute(each, command.leaving, command.joining)
        if command.entrant in (side or ())
        else each
        for side, each in zip(match.sides, leg.players, strict=True)
    )
    result = leg.result and replace(leg.result, revision=leg.result.revision + 1, sides=players)
    pending.add(ev.PlayersCorrected(match.id, leg.id, players, result))


def has_double_booking(tournament: Tournament) -> bool:
    """Whether somebody has two chairs, as when an old one is theirs again and they have a new."""
    entrants = tournament.entrants.values() if tournament.substitutions else ()
    here = [entrant for entrant in entrants if not tournament.is_away(entrant.id)]
    chairs = Counter(
        (e.stage, player) for e in here for player in players_from_round(tournament, e)
    )
    lineups = (each for e in here for each in _lineups_from(tournament, e, None))
    return any(map(_has_player_twice, lineups)) or any(
        count > 1 and not is_house(player) for (_, player), count in chairs.items()
    )


def _has_player_twice(players: tuple[str, ...]) -> bool:
    return len(set(players)) < len(players) and not is_house(players[0])
