"""The result of a game played with real cards: reading its score, and what its ledger comes to."""

from msgspec import Struct
from msgspec.structs import replace

from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.rules import Rules
from meldhall_engine.scores.limits import score_range, score_unit
from meldhall_engine.scores.results import Result, ResultEnding, full_win_margin
from meldhall_engine.scores.sheet import add_up
from meldhall_engine.sentences import MatchId, Points, Sentence, joined
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Score
from meldhall_engine.tournament.ledger import (
    Ledger,
    LedgerEntry,
    Line,
    PlayedScore,
    Scores,
    points_added,
    with_ruling_points,
    without_ruling_points,
)
from meldhall_engine.tournament.pending import PendingEvents
from meldhall_engine.tournament.state import Leg, Match, Tournament


class BadScore(Invalid):
    """Raised for a score that cannot be taken for this game of this match."""

    def __init__(self, code: str, detail: str | Sentence, score: Score) -> None:
        super().__init__(code, detail)
        self.match, self.game, self.cause = score.match, score.game or 1, self.sentence


class RuledGame(Struct, frozen=True):
    """`sent` has, for some side, the `total` that rulings have made of the figure as `played`."""

    match: str
    game: int
    sent: Scores
    played: Scores
    total: Scores


class AmbiguousTotal(Conflict):
    """Raised when it is unclear whether a score includes the rulings on its game."""

    def __init__(self, games: list[RuledGame]) -> None:
        detail = Sentence(
            "The figure for ",
            joined(", ", (MatchId(game.match) for game in games[:20])),
            " equals the total after a ruling.",
            " Say whether it includes the rulings, with includes_rulings.",
        )
        super().__init__("ruled_total", detail)
        self.games = games


class ScoreAlreadySetAside(Conflict):
    """Raised when a score is the very one that a ruling set aside."""

    def __init__(self, score: Score) -> None:
        detail = (
            "A ruling set this very figure aside, and the game was to be played again or played on."
            " If it then came out the same, send final: true."
        )
        super().__init__("struck_out", detail)
        self.match, self.game = score.match, score.game or 1


def real_card_match(pending: PendingEvents, id_: str) -> Match:
    """Return the match, and refuse if the tournament is played online."""
    match = pending.match(id_)
    if pending.tournament.setup.play != "cards":
        raise Conflict("played_online", "This match is played online. Dispute it to change it.")
    return match


def report_from_score(
    tournament: Tournament, match: Match, leg: Leg, score: Score, by: str, side: int | None
) -> ev.Report:
    """Work out the figure as played, and who wins by its total. `side` is None for the director."""
    rules, scores = tournament.setup.rules, score.scores
    # No hands and no totals is a sheet that has been rubbed out.
    blank = score.hands == () and scores is None and not score.final
    ruled = with_ruling_points((0,) * len(match.sides), leg.lines)
    sheet = add_up(rules, score.hands or (), ruled) if score.hands or blank else None
    if sheet:
        if scores not in (None, sheet.totals):
            totals = joined(", ", map(Points, sheet.totals))
            raise BadScore("wrong_scores", Sentence("These hands add up to [", totals, "]."), score)
        scores = sheet.totals
        # The director may be correcting the figure that a ruling has had played on.
        if not (sheet.over or score.final or (side is None and sheet.over_as_played)):
            return ev.Report(by, side, scores, None, False, sheet.hands)
        if not (sheet.over or match.time_called or side is None):
            detail = "These hands do not end the game, and time is not up."
            raise BadScore("short_sheet", detail, score)
    if scores is None or len(scores) != len(match.sides):
        detail = f"Give {len(match.sides)} scores, in the order of the sides."
        raise BadScore("wrong_scores", detail, score)

    # Hands are written as they were played, so only totals can include a ruling.
    in_doubt = score.includes_rulings is None and not sheet
    if in_doubt and (asked := ambiguous_total(leg, replace(score, scores=scores))):
        raise AmbiguousTotal([asked])
    played = without_ruling_points(scores, leg.lines) if score.includes_rulings else scores
    if played != scores:
        sheet = None
    if not sheet:
        _check_possible(rules, leg, played, score)
    winner = _checked_winner(tournament, match, leg, played, sheet.out if sheet else None, score)
    return ev.Report(by, side, played, winner, True, sheet.hands if sheet else ())


def ambiguous_total(leg: Leg, score: Score) -> RuledGame | None:
    """Return the game to ask about, if a score equals a side's total after rulings.

    Whoever sends such a total may have included the rulings, or may not.
    """
    if leg.played is None or score.scores is None:
        return None
    total = with_ruling_points(leg.played, leg.lines)
    for sent, played, ruled in zip(score.scores, leg.played, total, strict=True):
        if sent == ruled != played:
            return RuledGame(score.match, score.game or 1, score.scores, leg.played, total)
    return None


def awaits_more_hands(rules: Rules, leg: Leg) -> bool:
    """Whether a ruling took the winners below the target, so the game awaits more hands."""
    entry = leg.ledger.at(leg.ledger.current)
    return entry is not None and not leg.outcome and _must_play_on(rules, entry.figure, leg.lines)


def was_set_aside(leg: Leg, played: Scores) -> bool:
    """Whether a ruling set these very scores aside.

    To enter such a figure again would undo the ruling that had the game played again.
    """
    earlier = leg.ledger.entries[: leg.ledger.current]
    return played != leg.played and any(entry.figure.scores == played for entry in earlier)


def _check_possible(rules: Rules, leg: Leg, played: Scores, score: Score) -> None:
    """Refuse a score that no game under these rules can give."""
    unit, (least, most) = score_unit(rules), score_range(rules, played)
    for side, points in enumerate(played):
        # A figure that is already stored stands, so the other side's can be corrected.
        if leg.played and points == leg.played[side]:
            continue
        if points % unit:
            cause = Sentence("Under these rules a score comes in ", Points(unit), "s")
        # A side that is docked points has that much further to go to the target.
        elif points > most - min(points_added(leg.lines, side), 0):
            cause = Sentence("No game under these rules gives a side so much")
        elif points < least:
            cause = Sentence("No game under these rules costs a side so much")
        else:
            continue
        detail = Sentence(cause, ", so ", Points(points), " cannot be right.")
        raise BadScore("impossible_score", detail, score)


def _checked_winner(
    tournament: Tournament, match: Match, leg: Leg, played: Scores, out: int | None, score: Score
) -> int | None:
    """Work out who won by the total, and refuse a winner who cannot be right or is needed.

    `out` is the side that the hands show to have gone out.
    """
    rules, total = tournament.setup.rules, with_ruling_points(played, leg.lines)
    possible = _possible_winners(rules, total)
    if out is not None and out in possible:
        possible = [out]
    forfeited = any(line.type == "forfeit" for line in leg.lines)
    if score.winner not in (None, *possible) and not forfeited:
        raise BadScore("wrong_winner", f"By these scores side {score.winner} did not win.", score)
    if len(possible) == 1:
        return possible[0]
    if score.winner is None and not (forfeited or _may_draw(tournament, match, total)):
        detail = "These scores do not say who won. Give the winner too."
        raise BadScore("needs_winner", detail, score)
    return score.winner if score.winner in possible else None


def enter_played_score(
    pending: PendingEvents, match: Match, leg: Leg, report: ev.Report, *, ends: bool
) -> None:
    """Put a score as played in the game's ledger, and leave its rulings as they are.

    `ends` says that play stops here, whatever the total.
    """
    tournament, ledger = pending.tournament, leg.ledger
    index, old = ledger.current, ledger.at(ledger.current)
    figure = _played_score(tournament.setup.rules, leg, report, ends or match.time_called)
    same = old is not None and old.figure.scores == figure.scores
    entry = LedgerEntry(figure, report.hands or (old.hands if old and same else ()))
    if old and not same and _must_play_on(tournament.setup.rules, old.figure, leg.lines):
        # The game was played on only because of a ruling, which may yet be overturned.
        index += not _must_play_on(tournament.setup.rules, figure, leg.lines)
    # A night's cards may come at one moment, and are rated in the order of play all the same.
    at = pending.at + len(pending.events)
    current, result = result_from_ledger(
        tournament, match, leg, ledger.with_entry(index, entry), at
    )
    if entry != old or leg.report or not same_outcome(result, leg.result):
        pending.add(ev.ResultEntered(match.id, result, entry.hands, figure, index, current))


def forfeit_part_scored_games(pending: PendingEvents, match: Match, leaver: str) -> None:
    """End each game that has a hand on its sheet and no reported score, as the leaver's loss."""
    for leg in match.unfinished:
        if leg.has_score and not leg.final_report:
            _abandon_game(pending, match, leg, match.side_of(leaver))


def _abandon_game(pending: PendingEvents, match: Match, leg: Leg, side: int) -> None:
    """End the game where the table's sheet stands, as a loss for this side."""
    assert leg.report is not None
    entry = LedgerEntry(PlayedScore(leg.report.scores, None, abandoned_by=side), leg.report.hands)
    # A game that a ruling had played on keeps its first figure, in case that is overturned.
    index = len(leg.ledger.entries)
    ledger = leg.ledger.with_entry(index, entry)
    current, result = result_from_ledger(pending.tournament, match, leg, ledger, pending.at)
    pending.add(ev.ResultEntered(match.id, result, entry.hands, entry.figure, index, current))


def _played_score(rules: Rules, leg: Leg, report: ev.Report, ends: bool) -> PlayedScore:
    """Build the score as played from a report, with who won it before and after any rulings."""
    played, total = report.scores, with_ruling_points(report.scores, leg.lines)
    old = entry.figure if (entry := leg.ledger.at(leg.ledger.current)) else None
    possible, by_total = _possible_winners(rules, played), _possible_winners(rules, total)
    if len(possible) == 1:
        winner: int | None = possible[0]
    elif possible == by_total:
        winner = report.winner
    else:
        # A winner carries over only from a figure that left the same doubt.
        winner = old.winner if old and _possible_winners(rules, old.scores) == possible else None
    figure = PlayedScore(played, winner)
    was_ended = old is not None and old.ended_at == total
    cut_short = (ends or was_ended) and _must_play_on(rules, figure, leg.lines)
    if cut_short or (possible != by_total and len(by_total) > 1 and report.winner is not None):
        return replace(figure, ended_at=total, ended_for=report.winner)
    return figure


def result_from_ledger(
    tournament: Tournament, match: Match, leg: Leg, ledger: Ledger, at: int
) -> tuple[int, Result]:
    """Return which ledger entry counts, and the game's next result, void while it is open."""
    rules, sides = tournament.setup.rules, len(leg.players)
    result, index = _next_revision(rules, leg, at), 0
    while True:
        entry, lines = ledger.at(index), ledger.lines(index, sides)
        total = with_ruling_points(entry.figure.scores if entry else (0,) * sides, lines)
        result = replace(result, scores=total)
        forfeits = [line.side for line in lines if line.type == "forfeit"]
        if entry and entry.figure.abandoned_by is not None and not ledger.is_struck(index):
            forfeits.append(entry.figure.abandoned_by)
        for absent in forfeits:
            best = max((side for side in range(sides) if side != absent), key=total.__getitem__)
            return index, replace(result, winner=best, ending="abandoned", absent=absent)
        if entry is None:
            return index, replace(result, void=True)
        goes_on = _must_play_on(rules, entry.figure, lines)
        if not (ledger.is_struck(index) or (goes_on and ledger.at(index + 1))):
            break
        index += 1

    figure, possible = entry.figure, _possible_winners(rules, total)
    if figure.ended_at == total:
        winner = figure.ended_for
    elif len(possible) == 1:
        winner = possible[0]
    else:
        winner = figure.winner if possible == _possible_winners(rules, figure.scores) else None
    if goes_on or (winner is None and not _may_draw(tournament, match, total)):
        return index, replace(result, void=True)
    return index, replace(result, winner=winner, ending=_result_ending(rules, total, winner))


def same_outcome(new: Result, old: Result | None) -> bool:
    """Whether two results say the same, whatever their revisions."""
    if old is None or old.void or new.void:
        return new.void == (old is None or old.void)
    return replace(new, revision=old.revision) == old


def _must_play_on(rules: Rules, figure: PlayedScore, lines: tuple[Line, ...]) -> bool:
    """Whether rulings have taken the winners back below the target."""
    total = with_ruling_points(figure.scores, lines)
    return (
        bool(_sides_at_target(rules, figure.scores))
        and not _sides_at_target(rules, total)
        and figure.ended_at != total
    )


def _may_draw(tournament: Tournament, match: Match, total: Scores) -> bool:
    needs_winner = tournament.stage_of(match).terms.needs_winner
    return not (needs_winner or _sides_at_target(tournament.setup.rules, total))


def _result_ending(rules: Rules, total: Scores, winner: int | None) -> ResultEnding:
    """Return how the game ended, as ratings read it.

    A level game's winner comes from a cut or the like, which says nothing about skill.
    """
    level = len(_possible_winners(rules, total)) > 1 and not _sides_at_target(rules, total)
    return "seeding" if level and winner is not None else "played"


def _sides_at_target(rules: Rules, scores: Scores) -> list[int]:
    return [] if rules.hands else [n for n, score in enumerate(scores) if score >= rules.target]


def _possible_winners(rules: Rules, scores: Scores) -> list[int]:
    """List the sides that may have won with these scores.

    Of several sides at the target, it is the bidders who win, whatever the totals.
    """
    return _sides_at_target(rules, scores) or [
        n for n, score in enumerate(scores) if score == max(scores)
    ]


def _next_revision(rules: Rules, leg: Leg, at: int) -> Result:
    """Return a blank result for the game, with its next revision number."""
    return Result(
        id=leg.id,
        revision=leg.result.revision + 1 if leg.result else 1,
        at=leg.outcome.at if leg.outcome else at,
        sides=leg.players,
        scores=(0,) * len(leg.players),
        winner=None,
        span=full_win_margin(rules),
    )
