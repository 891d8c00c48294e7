"""The promises. Each takes the history and the evidence, and yields the ways it was broken."""

from collections import Counter, defaultdict

from msgspec import UNSET
from msgspec.structs import replace

from meldhall_engine.audit.verify import verify
from meldhall_engine.game import events as in_game
from meldhall_engine.game import evolve
from meldhall_engine.game.ending import result_of
from meldhall_engine.game.setup import is_house
from meldhall_engine.rating.pairings import is_rateable, subjects_in
from meldhall_engine.rating.pool import ResultLogged
from meldhall_engine.tournament import events as in_tournament
from tests.faults.director import GAMES_AT_ONCE
from tests.faults.history import ACKNOWLEDGED, REFUSED
from tests.faults.marks import imported_results, logged_marks


def acknowledged_commands_are_logged_once(history, evidence):
    logged = logged_marks(evidence)
    for mark, fates in _fates(history).items():
        if ACKNOWLEDGED in fates and logged[mark] != 1:
            yield f"{mark} is in the log {logged[mark]} times"


def refused_commands_are_never_logged(history, evidence):
    logged = logged_marks(evidence)
    for mark, fates in _fates(history).items():
        if fates == {REFUSED} and logged[mark]:
            yield f"{mark} is in the log"


def the_rest_are_logged_at_most_once(history, evidence):
    """And what was never sent, never."""
    sent = _fates(history)
    for mark, times in logged_marks(evidence).items():
        if mark not in sent:
            yield f"nobody sent {mark}"
        elif times > 1 and ACKNOWLEDGED not in sent[mark]:
            yield f"{mark} is in the log {times} times"


def readers_saw_an_unbroken_prefix(history, evidence):
    for reading in history.readings:
        seen = evidence.games.get(reading.game, [])[: len(reading.events)]
        if reading.events != [(each.version, each.hash) for each in seen]:
            yield f"a reader of {reading.game} saw something else"
        # It may not be the last event, since a twin is unveiled later.
        elif reading.told_of_end and not (seen and _game(seen).end):
            yield f"a reader of {reading.game} was told that it had ended, and missed the end"


def results_are_rated_once(_, evidence):
    due, latest, times = final_results(evidence), {}, Counter()
    events = (each.event for log in evidence.pools.values() for each in log)
    logged = [event.result for event in events if isinstance(event, ResultLogged)]
    for result in logged + imported_results(evidence):
        # Only the pool's copy says what the cards were worth.
        latest[result.id] = replace(result, luck=UNSET, extra_meld=UNSET)
        if result.id in evidence.games and is_rateable(result) and result.luck is UNSET:
            yield f"{result.id} was rated without its luck"
        times[result.id, result.revision] += 1
    for (id_, revision), count in times.items():
        if count > 1:
            yield f"revision {revision} of {id_} was rated {count} times"
    for id_ in due.keys() | latest.keys():
        if due.get(id_) != latest.get(id_):
            yield f"{id_} ended as {due.get(id_)}, and is rated as {latest.get(id_)}"
    played = Counter(s for r in due.values() if is_rateable(r) for s in subjects_in(r.sides))
    for subject in played.keys() | evidence.games_rated.keys():
        if (rated := evidence.games_rated.get(subject, 0)) != played[subject]:
            yield f"{subject} played {played[subject]} games, and is rated on {rated}"


def rulings_are_carried_out_once(history, evidence):
    for path, scores in history.ruled.items():
        if evidence.ruled[path] != scores:
            yield f"{path} shows {evidence.ruled[path]}, and was ruled to be {scores}"


def imports_make_each_player_once(_, evidence):
    for name, times in Counter(evidence.names.values()).items():
        if times > 1:
            yield f"{name} is {times} players"


def nobody_loses_time(history, evidence):
    """A turn that ran out was first credited with the downtime in it."""
    for id_, log in evidence.games.items():
        began, credit = log[0].at, 0
        for each in log:
            if isinstance(each.event, in_game.ClockCredited):
                credit += each.event.milliseconds
                continue
            if isinstance(each.event, in_game.TimedOut):
                spans = (end - start for start, end in history.downtimes if began < start < each.at)
                if (down := sum(span for span in spans if span > 1600)) > credit:
                    yield f"{id_} was down for {down:.0f} ms of a turn, and credited {credit}"
            began, credit = each.at, 0


def read_models_equal_rebuilt_ones(_, evidence):
    yield from map(str, evidence.differences)


def games_verify(history, evidence):
    receipts = defaultdict(list)
    for receipt in history.receipts:
        receipts[receipt.game].append(receipt)
    for id_ in evidence.games.keys() | receipts.keys():
        if not (export := evidence.exports.get(id_)):
            yield f"{id_} has no export"
        elif not (verdict := verify(export.splitlines(), history.key, receipts[id_])).ok:
            yield f"{id_}: {verdict.failure}"


def everything_finishes(history, evidence):
    yield from history.stuck
    yield from (f"{id_} goes on" for id_, log in evidence.games.items() if not _game(log).end)
    turning_points = in_tournament.TournamentFinished | in_tournament.TournamentReopened
    for id_, log in evidence.tournaments.items():
        turns = [each.event for each in log if isinstance(each.event, turning_points)]
        if not turns or getattr(turns[-1], "ending", None) != "completed":
            yield f"{id_} goes on"


def ladders_deal_no_more_than_was_asked(_, evidence):
    changes = []
    for game in map(_game, evidence.games.values()):
        if game.setup.ladder:
            began = evidence.games[game.setup.id][0].at
            for bot in {player for player in game.setup.seats.values() if not is_house(player)}:
                changes.append((began, 1, game.setup.ladder, bot))
                changes += [(game.ended_at, -1, game.setup.ladder, bot)] if game.end else []
    open_games = Counter()
    for _, change, ladder, bot in sorted(changes):
        open_games[ladder, bot] += change
        if open_games[ladder, bot] > GAMES_AT_ONCE:
            yield f"{bot} had {open_games[ladder, bot]} games open on {ladder}"


def no_server_errors(history, _):
    yield from history.server_errors


CHECKS = (
    acknowledged_commands_are_logged_once,
    refused_commands_are_never_logged,
    the_rest_are_logged_at_most_once,
    readers_saw_an_unbroken_prefix,
    results_are_rated_once,
    rulings_are_carried_out_once,
    imports_make_each_player_once,
    nobody_loses_time,
    read_models_equal_rebuilt_ones,
    games_verify,
    everything_finishes,
    ladders_deal_no_more_than_was_asked,
    no_server_errors,
)


def broken(history, evidence):
    found = {check.__name__: list(check(history, evidence)) for check in CHECKS}
    return {name: ways for name, ways in found.items() if ways}


def final_results(evidence):
    games = map(_game, evidence.games.values())
    results = [result_of(game) for game in games if game.end]
    results += imported_results(evidence)
    scored = in_tournament.ResultEntered | in_tournament.ResultRecorded | in_tournament.GameStruck
    scored |= in_tournament.GameRestored
    for log in evidence.tournaments.values():
        if log[0].event.setup.play == "cards":
            results += [each.event.result for each in log if isinstance(each.event, scored)]
    return {result.id: result for result in results if result}


def _game(log):
    game = None
    for each in log:
        game = evolve(game, each.event, each.at)
    return game


def _fates(history):
    """A bot that gave up on a move may choose the same one again, so a mark can have several."""
    fates = defaultdict(set)
    for command in history.commands:
        fates[command.mark].add(command.fate)
    return fates
