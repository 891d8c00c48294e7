"""Making a match, and those that its sides go on to, agree with its games."""

from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.matches.real_cards import forfeit_part_scored_games
from meldhall_engine.tournament.pairing import Lineup
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.state import Leg, Match, SetAsideGame, StageState, Tournament


class MatchVerdict(NamedTuple):
    """Who won a match, and by which of its games.

    With no winner the match is drawn, or was not played. Games beyond `counted` are spare.
    """

    winner: int | None
    counted: list[Leg]


def match_verdict(stage: StageState, match: Match) -> MatchVerdict | None:
    """Return who has won a match by its games and forfeits, or None while there is more to play."""
    finished = [leg for leg in match.legs if leg.outcome]
    if (absent := set(match.absent)) or match.is_bye:
        came = [n for n, side in enumerate(match.sides) if side and absent.isdisjoint(side)]
        return MatchVerdict(came[0] if len(came) == 1 else None, finished)

    sides = range(len(match.sides))
    wins: Counter[int | None] = Counter()
    for played, game in enumerate(match.outcomes, 1):
        wins[game.winner] += 1
        first, second, *_ = sorted(sides, key=wins.__getitem__, reverse=True)
        if wins[first] - wins[second] > stage.terms.best_of - played:
            return MatchVerdict(first, finished[:played])
    out_of_time = match.time_called and finished and not match.unfinished
    if len(finished) < stage.terms.best_of and not out_of_time:
        return None
    if stage.terms.needs_winner:
        points = match.points or ()
        best = max(sides, key=lambda n: (wins[n], points[n], -best_seed(stage, match.sides[n])))
        return MatchVerdict(best, finished)
    return MatchVerdict(first if wins[first] > wins[second] else None, finished)


def best_seed(stage: StageState, side: Lineup) -> int:
    """Return the place in the seeding of a side's best entrant, counted from 0."""
    return min(map(stage.seeding.index, side or ()))


def settle_match(pending: PendingEvents, id_: str) -> None:
    """Decide the match, take its outcome back, or call its next game: whichever is owed."""
    tournament, match = pending.tournament, pending.match(id_)
    stage = tournament.stage_of(match)
    if None in match.sides or match.round > stage.started:
        return
    _restore_games(pending, id_)
    match = pending.match(id_)
    if match.forfeited_by and _games_decide(stage, match):
        pending.add(ev.MatchForfeited(id_, ()))
        match = pending.match(id_)
    verdict = match_verdict(stage, match)
    # A bracket that was ended early still follows its results, though nothing in it is called.
    closed = tournament.is_closed(match)
    if closed and not (stage.terms.is_knockout and stage.frozen is None):
        _settle_closed(pending, match, verdict)
        return

    # A reset that is not needed is no bye to turn up for: the champion may have gone home.
    owed_bye = match.status == "waiting" and match.bracket != "reset"
    unplayed = owed_bye if match.is_bye else not verdict
    away = () if closed else tournament.gone_from(match)
    if away and unplayed and not _is_being_played(tournament, match) and away != match.forfeited_by:
        pending.add(ev.MatchForfeited(id_, away))
        verdict = match_verdict(stage, pending.match(id_))

    decided = verdict and ev.MatchDecided(id_, verdict.winner, _loser(match, verdict.winner))
    if match.status == "done" and decided != ev.MatchDecided(id_, match.winner, match.loser):
        reopen_match(pending, id_)
    if verdict and decided:
        spare = (leg for leg in match.legs if leg not in verdict.counted)
        strike_games(
            pending, id_, [leg for leg in spare if not _may_be_restored(pending.match(id_), leg)]
        )
        if pending.match(id_).status != "done":
            pending.add(decided)
            for later in match.onward:
                settle_match(pending, later)
    elif match.status == "ready" and not match.unfinished:
        call_game(pending, id_)


def _restore_games(pending: PendingEvents, id_: str) -> None:
    """Bring back what an overturned ruling struck, in place of whatever was played instead."""
    for kept in pending.tournament.set_aside.get(id_, ()):
        match, place = pending.match(id_), kept.match.legs.index(kept.leg)
        if not _should_be_restored(pending.tournament, match, kept, match.legs[:place]):
            continue
        strike_games(pending, id_, list(match.legs[place:]))
        if match.forfeited_by:
            pending.add(ev.MatchForfeited(id_, ()))
        # Striking it took a revision too.
        result = kept.leg.result and replace(kept.leg.result, revision=kept.leg.result.revision + 2)
        pending.add(ev.GameRestored(id_, kept.leg.id, result))
        # But for the ruling, they would have left in the middle of this game.
        gone = pending.tournament.gone_from(match)
        if gone and not pending.tournament.is_closed(match):
            forfeit_part_scored_games(pending, pending.match(id_), gone[0])


def _should_be_restored(
    tournament: Tournament, match: Match, kept: SetAsideGame, earlier: tuple[Leg, ...]
) -> bool:
    """Whether a game that a ruling set aside should count again.

    Its ruling has been replaced, and the same people have come to it by the same games, in a
    stage of the same qualifiers.
    """
    if tournament.rulings_seen.get(kept.dispute, 0) <= kept.number:
        return False
    # A stage that is seated afresh may form other partnerships under the same ids.
    people = [
        {player for entrant in side or () for player in tournament.everyone_in(entrant)}
        for side in match.sides
    ]
    was = [leg.id for leg in kept.match.legs]
    return (
        match.sides == kept.match.sides
        and all(map(set.issuperset, people, kept.leg.players))
        and [leg.id for leg in earlier] == was[: was.index(kept.leg.id)]
        and tournament.games_feeding(match) == kept.fed_by
        and tournament.stage_of(match).fed_by == kept.qualifiers
        and not _games_decide(tournament.stage_of(match), replace(match, legs=earlier))
    )


def _games_decide(stage: StageState, match: Match) -> bool:
    """Whether the games of a forfeited match decide it after all.

    They do when the ruling that left a game to be played, and so forfeited, is overturned.
    """
    unforfeited = replace(match, forfeited_by=(), time_called=False)
    return bool(match.outcomes and match_verdict(stage, unforfeited))


def _may_be_restored(match: Match, leg: Leg) -> bool:
    """Whether a game outlasts a forfeit, since the ruling that set it aside may fall."""
    return bool(match.forfeited_by and leg.ledger.entries and not leg.outcome)


def _is_being_played(tournament: Tournament, match: Match) -> bool:
    """Whether play is under way, so that an entrant who has left does not forfeit it."""
    # An online game that was given up still sends its own result.
    is_awaited = tournament.setup.play == "online" and match.unfinished
    if match.status == "ready" and (is_awaited or not match.given_up_by):
        return True
    return any(leg.has_score for leg in match.unfinished)


def _settle_closed(pending: PendingEvents, match: Match, verdict: MatchVerdict | None) -> None:
    """Put right the winner of a closed stage's match, unless others were seated by it."""
    if pending.tournament.stage_of(match).terms.is_knockout:
        owed = verdict is not None and not match.onward
    else:
        owed = verdict is not None or match.status == "done"
    winner = verdict.winner if verdict else None
    if owed and (match.status, match.winner) != ("done", winner):
        pending.add(ev.MatchDecided(match.id, winner))


def _loser(match: Match, winner: int | None) -> int | None:
    """Return the losing side, if it goes on to another match."""
    # The first side of a grand final is unbeaten, so if it wins there is no reset.
    if winner is None or match.loser_to is None or (match.bracket, winner) == ("final", 0):
        return None
    return 1 - winner


def call_game(pending: PendingEvents, id_: str, *, in_the_past: bool = False) -> None:
    """Start the match's next game, with those who have the chairs.

    A game that was played in the past is not that of a substitute who has come since.
    """
    tournament, match = pending.tournament, pending.match(id_)
    earlier = dict(match.called) if in_the_past else {}
    # The same call always names the same game, so creating that game twice is harmless.
    name = sha256(f"{tournament.setup.id} {tournament.games_called}".encode()).hexdigest()
    stage = tournament.stage_of(match)
    round_ = match.round if in_the_past or stage.terms.is_knockout else stage.started
    players = tuple(
        earlier.get(side) or tournament.players_of(side, (match.stage, round_))
        for side in match.sides
    )
    pending.add(ev.GameCalled(id_, f"g_{name[:20]}", players))


def strike_games(pending: PendingEvents, id_: str, legs: list[Leg]) -> None:
    """Take these games out of the match, and void any results that they have."""
    for leg in legs:
        void = leg.outcome and replace(leg.outcome, revision=leg.outcome.revision + 1, void=True)
        pending.add(ev.GameStruck(id_, leg.id, void, blank=not leg.has_anything_written))


def reopen_match(pending: PendingEvents, id_: str) -> None:
    """Take the match off its table, or take back its outcome and all that followed from it."""
    match = pending.match(id_)
    if match.status == "done":
        for later in match.onward:
            reset_match(pending, later)
    if match.status != "waiting":
        pending.add(ev.MatchReopened(id_))


def reset_match(pending: PendingEvents, id_: str) -> None:
    """Take back a match's games, forfeit and outcome, leaving it as it was drawn."""
    reopen_match(pending, id_)
    match = pending.match(id_)
    strike_games(pending, id_, list(match.legs))
    if match.forfeited_by:
        pending.add(ev.MatchForfeited(id_, ()))


def reseat(pending: PendingEvents, sides: Mapping[str, tuple[Lineup, ...]]) -> None:
    """Reset these matches, and give them new sides."""
    for id_ in sides:
        reset_match(pending, id_)
        pending.add(ev.MatchReseated(id_, sides[id_]))
    for id_ in sides:
        settle_match(pending, id_)
