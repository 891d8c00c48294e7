"""What becomes of the matches of an entrant who leaves, or comes back."""

from collections import Counter

from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.draws.redraw import record_outdated_cards
from meldhall_engine.tournament.draws.swaps import exchange
from meldhall_engine.tournament.matches.outcome import reopen_match, settle_match
from meldhall_engine.tournament.matches.real_cards import forfeit_part_scored_games
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.state import Match, Tournament


def is_round_unfinished(tournament: Tournament, round_: int) -> bool:
    """Whether this round of the current stage is still to be completed."""
    stage = tournament.stage
    if stage.terms.is_knockout:
        raise Conflict("no_rounds", "A knockout's rounds overlap. Leave now, or after the match.")
    if round_:
        stage.check_round(round_)
    return round_ > tournament.rounds_complete


def give_up_matches(
    pending: PendingEvents, id_: str, *, after_match: bool, in_play: str | None
) -> None:
    """Forfeit a leaver's matches, or hand their chair to somebody who is sitting out.

    `in_play` is an online game in which the entrant has moved.
    """
    tournament = pending.tournament
    if tournament.ending:
        return
    forfeit_byes(pending, id_, tournament.rounds_complete)
    if id_ in tournament.seated and not after_match:
        _leave_table(pending, pending.match(tournament.seated[id_]), id_, in_play)
    for waiting in pending.tournament.queue:
        if id_ in pending.match(waiting).entrants:
            forfeit_part_scored_games(pending, pending.match(waiting), id_)
            if not _hand_over_chair(pending, waiting, id_):
                settle_match(pending, waiting)


def _leave_table(pending: PendingEvents, match: Match, id_: str, in_play: str | None) -> None:
    """Take a leaver away from the match that they are playing.

    A game that has begun gets a result, and a reported score waits to be confirmed.
    """
    if any(leg.id == in_play or leg.has_score for leg in match.unfinished):
        pending.add(ev.MatchGivenUp(match.id, (*match.given_up_by, id_)))
        forfeit_part_scored_games(pending, match, id_)
        settle_match(pending, match.id)
    else:
        reopen_match(pending, match.id)


def forfeit_byes(pending: PendingEvents, id_: str, after_round: int) -> None:
    """Forfeit an entrant's byes in the rounds that have started since `after_round`."""
    for match in _matches_started_since(pending.tournament, id_, after_round):
        if match.is_bye and not match.forfeited_by:
            pending.add(ev.MatchForfeited(match.id, (id_,)))
            settle_match(pending, match.id)


def check_not_played_since(tournament: Tournament, id_: str, after_round: int) -> None:
    for match in _matches_started_since(tournament, id_, after_round):
        if match.has_score:
            raise Conflict(
                "played_since", Sentence(Who(id_), f" has a score in round {match.round}.")
            )


def undo_leaving(pending: PendingEvents, id_: str) -> None:
    """Undo what leaving cost an entrant who is back before their round is over."""
    tournament = pending.tournament
    for match in _matches_started_since(tournament, id_, tournament.rounds_complete):
        if match.is_bye and match.forfeited_by:
            pending.add(ev.MatchForfeited(match.id, ()))
            settle_match(pending, match.id)
    if at_table := tournament.seated.get(id_):
        gone = pending.match(at_table).given_up_by
        if id_ in gone:
            pending.add(ev.MatchGivenUp(at_table, tuple(each for each in gone if each != id_)))


def _matches_started_since(tournament: Tournament, id_: str, after_round: int) -> list[Match]:
    stage = tournament.stage
    rounds = () if stage.terms.is_knockout else range(after_round + 1, stage.started + 1)
    return [match for n in rounds for match in tournament.round(stage, n) if id_ in match.entrants]


def _hand_over_chair(pending: PendingEvents, id_: str, leaver: str) -> bool:
    """Swap the leaver with somebody who is sitting the round out. Say if anybody could."""
    tournament, match, stage = pending.tournament, pending.match(id_), pending.tournament.stage
    fixed = stage.terms.is_knockout or stage.terms.definition.all_play_all
    begun = any(leg.has_anything_written for leg in match.legs)
    if fixed or match.round < stage.started or begun:
        return False
    byes = {
        bye.entrants[0]: bye
        for bye in tournament.round(stage, match.round)
        if bye.is_bye and bye.flight == match.flight and not tournament.is_away(bye.entrants[0])
    }
    own_side = match.sides[match.side_of(leaver)] or ()
    # An individual should have a new partner, and a partnership must have new opponents.
    stale_with = set(own_side if stage.terms.is_individual else match.entrants) - {leaver}
    games: Counter[str] = Counter()
    repeats: Counter[str] = Counter()
    for other in tournament.matches_in(stage) if byes else ():
        games.update(() if other.is_bye or other.round > match.round else other.entrants)
        for together in other.sides if stage.terms.is_individual else [other.entrants]:
            if stale_with.intersection(together or ()):
                repeats.update(together or ())
    able = [each for each in byes if stage.terms.is_individual or not repeats[each]]
    if not able:
        return False
    sitter = min(able, key=lambda each: (each in tournament.anchors, games[each], repeats[each]))
    before = [match, byes[sitter]]
    exchange(pending, before, leaver, sitter)
    record_outdated_cards(pending, before, [pending.match(each.id) for each in before])
    return True
