"""What each command has left in the log, in the form that the clients note as they send it."""

from collections import Counter

from meldhall_engine.game import events as in_game
from meldhall_engine.game.setup import is_house
from meldhall_engine.game.turns import move_of
from meldhall_engine.rating.pool import ResultsImported
from meldhall_engine.tournament import events as in_tournament


def logged_marks(evidence):
    marks = Counter()
    for id_, log in evidence.games.items():
        marks.update(_marks_in_game(id_, log))
    for id_, log in evidence.tournaments.items():
        marks.update(_marks_in_tournament(id_, log, evidence))
    for log in evidence.disputes.values():
        said = (each.event.text for each in log if hasattr(each.event, "text"))
        marks.update(("words", evidence.texts.get(text.id)) for text in said)
    for result in imported_results(evidence):
        people = (evidence.names[player] for side in result.sides for player in side)
        marks["imported", frozenset(people)] += 1
    return marks


def imported_results(evidence):
    events = (each.event for log in evidence.pools.values() for each in log)
    return [r for event in events if isinstance(event, ResultsImported) for r in event.results]


def _marks_in_game(id_, log):
    setup, turn, timed_out = log[0].event.setup, 0, False
    if not (setup.tournament or setup.ladder):
        yield "game", setup.rules.target
    for each in log:
        timed_out |= isinstance(each.event, in_game.TimedOut)
        if made := move_of(each.event):
            if not (timed_out or is_house(each.actor)):
                yield "move", id_, turn, *made
            turn, timed_out = turn + 1, False


def _marks_in_tournament(id_, log, evidence):
    for each in log:
        match each.event:
            case in_tournament.TournamentCreated(setup):
                yield "tournament", evidence.texts.get(setup.name.id)
            case in_tournament.EntrantAdded(entrant):
                yield "entrant", id_, tuple(evidence.names[id_] for id_ in entrant.players)
            case in_tournament.StageStarted():
                yield "start", id_
            case in_tournament.ResultEntered(match, result):
                yield "score", id_, match, result.scores
