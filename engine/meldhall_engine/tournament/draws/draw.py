"""Asking the current stage's format for its draw."""

from meldhall_engine.mixing import Table
from meldhall_engine.tournament.draws.flights import draw_flights
from meldhall_engine.tournament.formats.format import DrawnRounds, RankedEntrant, StageToDraw
from meldhall_engine.tournament.pairing import Pairing
from meldhall_engine.tournament.ranking.standings import main_score, stage_standings
from meldhall_engine.tournament.state import Match, Tournament


def draw_rounds(tournament: Tournament, keep_to: DrawnRounds = ()) -> list[Pairing]:
    """Draw the rounds that can be known and are not drawn, keeping to any earlier draw of them."""
    stage, whole = tournament.stage, stage_to_draw(tournament, keep_to)
    return draw_flights(stage, whole) if stage.flights else stage.terms.definition.draw(whole)


def stage_to_draw(tournament: Tournament, keep_to: DrawnRounds = ()) -> StageToDraw:
    """Gather what a format may know of the current stage."""
    stage = tournament.stage
    rounds = [tournament.round(stage, number) for number in range(1, len(stage.rounds) + 1)]
    return StageToDraw(
        number=stage.number,
        terms=stage.terms,
        length=stage.length,
        seeding=stage.seeding,
        groups=stage.groups,
        arriving=stage.arriving,
        seats=tournament.setup.rules.players,
        tables=tournament.setup.tables,
        anchors=tournament.anchors,
        rounds=rounds,
        hide_standings=tournament.setup.hide_standings,
        keep_to=keep_to,
        field_for=tournament.field_for,
        standings=lambda: [
            RankedEntrant(row.entrant, main_score(stage, row), row.byes)
            for row in stage_standings(tournament, stage)
        ],
        last_results=lambda: [_best_first(match) for match in rounds[-1] if not match.is_bye],
    )


def _best_first(match: Match) -> Table:
    """Order a match's sides: the winner, then those who stayed by their points, then the rest."""
    points, absent = match.points or (0,) * len(match.sides), set(match.absent)
    sides = [side or () for side in match.sides]

    def standing(n: int) -> tuple[bool, bool, int]:
        return n == match.winner, absent.isdisjoint(sides[n]), points[n]

    return tuple(sides[n] for n in sorted(range(len(sides)), key=standing, reverse=True))
