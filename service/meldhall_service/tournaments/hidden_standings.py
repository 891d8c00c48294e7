"""Who may see a tournament's standings, and the results that add up to them."""

from meldhall_engine.refusals import Forbidden
from meldhall_engine.tournament import Match, Tournament
from meldhall_service.runtime.callers import Caller


class StandingsHidden(Forbidden):
    def __init__(self) -> None:
        super().__init__("standings_hidden", "The standings are kept at the desk until the end.")


def may_see_standings(viewer: Caller | None, tournament: Tournament) -> bool:
    """Whether a viewer may know how everybody is doing. None is a stranger, or the whole hall."""
    at_desk = viewer is not None and viewer.is_in_charge(*tournament.setup.desk)
    return at_desk or not (tournament.hides_standings and tournament.stages)


def check_may_see_standings(viewer: Caller | None, tournament: Tournament) -> None:
    if not may_see_standings(viewer, tournament):
        raise StandingsHidden


def may_see_result(viewer: Caller | None, tournament: Tournament, match: Match) -> bool:
    """Whether a viewer may know how a match came out, as its own players always may."""
    if match.is_bye or may_see_standings(viewer, tournament):
        return True
    return viewer is not None and any(
        viewer.id in tournament.everyone_in(entrant) for entrant in match.entrants
    )
