"""What becomes of the matches of an entrant who leaves, or comes back."""

from collections import Counter

from meldhall_engine.refusals import Conflict
from meldhall_engine.sentences import Sentence, Who
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.draft import Draft
from meldhall_engine.tournament.matches import reopen, settle
from meldhall_engine.tournament.real_cards import abandon
from meldhall_engine.tournament.redrawing import note_moves
from meldhall_engine.tournament.state import Match, Tournament
from meldhall_engine.tournament.swaps import exchange


def is_ahead(tournament: Tournament, round_: int) -> bool:
    """Whether this round of the current stage is still to be completed."""
    stage = tournament.stage
    if stage.terms.is_knockout:
        raise Conflict("no_rounds", "A knockout's rounds overlap. Leave now, or after the match.")
    if round_:
        stage.check_round(round_)
    return round_ > tournament.rounds_complete


def give_up_matches(draft: Draft, id_: str, *, after_match: bool, in_play: str | None) -> None:
    """`in_play` is an online game in which the entrant has moved."""
    tournament = draft.tournament
    if tournament.ending:
        return
    miss_byes(draft, id_, tournament.rounds_complete)
    if id_ in tournament.seated and not after_match:
        _leave_table(draft, draft.match(tournament.seated[id_]), id_, in_play)
    for waiting in draft.tournament.queue:
        if id_ in draft.match(waiting).entrants:
            _end_sheet(draft, draft.match(waiting), id_)
            if not _hand_over_chair(draft, waiting, id_):
                settle(draft, waiting)


def _leave_table(draft: Draft, match: Match, id_: str, in_play: str | None) -> None:
    """A game that has begun gets a result, and a reported score waits to be confirmed."""
    if any(leg.id == in_play or leg.has_score for leg in match.unfinished):
        draft.add(ev.MatchGivenUp(match.id, (*match.given_up_by, id_)))
        _end_sheet(draft, match, id_)
        settle(draft, match.id)
    else:
        reopen(draft, match.id)


def _end_sheet(draft: Draft, match: Match, id_: str) -> None:
    for leg in match.unfinished:
        if leg.has_score and not leg.final_report:
            abandon(draft, match, leg, match.side_of(id_))


def miss_byes(draft: Draft, id_: str, after_round: int) -> None:
    for match in _started_since(draft.tournament, id_, after_round):
        if match.is_bye and not match.forfeited_by:
            draft.add(ev.MatchForfeited(match.id, (id_,)))
            settle(draft, match.id)


def check_not_played_since(tournament: Tournament, id_: str, after_round: int) -> None:
    for match in _started_since(tournament, id_, after_round):
        if match.has_score:
            raise Conflict(
                "played_since", Sentence(Who(id_), f" has a score in round {match.round}.")
            )


def welcome_back(draft: Draft, id_: str) -> None:
    """Somebody who is back before their round is over has missed nothing yet."""
    tournament = draft.tournament
    for match in _started_since(tournament, id_, tournament.rounds_complete):
        if match.is_bye and match.forfeited_by:
            draft.add(ev.MatchForfeited(match.id, ()))
            settle(draft, match.id)
    if at_table := tournament.seated.get(id_):
        gone = draft.match(at_table).given_up_by
        if id_ in gone:
            draft.add(ev.MatchGivenUp(at_table, tuple(each for each in gone if each != id_)))


def _started_since(tournament: Tournament, id_: str, after_round: int) -> list[Match]:
    stage = tournament.stage
    rounds = () if stage.terms.is_knockout else range(after_round + 1, stage.started + 1)
    return [match for n in rounds for match in tournament.round(stage, n) if id_ in match.entrants]


def _hand_over_chair(draft: Draft, id_: str, leaver: str) -> bool:
    """The leaver changes places with somebody who is sitting the round out, if anybody can."""
    tournament, match, stage = draft.tournament, draft.match(id_), draft.tournament.stage
    fixed = stage.terms.is_knockout or stage.terms.definition.all_play_all
    begun = any(leg.has_anything_written for leg in match.legs)
    if fixed or match.round < stage.started or begun:
        return False
    byes = {
        bye.entrants[0]: bye
        for bye in tournament.round(stage, match.round)
        if bye.is_bye and not tournament.is_away(bye.entrants[0])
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
    exchange(draft, before, leaver, sitter)
    note_moves(draft, before, [draft.match(each.id) for each in before])
    return True
