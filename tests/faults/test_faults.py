import shutil
import sys
from dataclasses import replace

import pytest
import uvloop
from msgspec import structs

from meldhall_engine.game.events import TimedOut
from meldhall_service.local.supervised import make_socket_folder
from meldhall_service.upkeep.rebuild import Difference
from tests.faults import checks
from tests.faults.history import ACKNOWLEDGED, REFUSED, UNANSWERED
from tests.faults.installation import Installation
from tests.faults.rig import Rig
from tests.faults.run import run

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="The rig uses prctl and /proc."),
]


def short_run(sabotage, rig=Rig, without=()):
    folder = make_socket_folder()
    try:
        return uvloop.run(run(rig(folder, without), sabotage))
    finally:
        shutil.rmtree(folder)


def test_nothing_is_lost_or_done_twice_under_each_kind_of_fault():
    history, evidence = short_run(lambda saboteur: saboteur.strike(7))
    assert checks.broken(history, evidence) == {}
    assert len(history.faults) == 7
    assert {command.fate for command in history.commands} >= {ACKNOWLEDGED, REFUSED}
    assert history.resent

    # Here, since a fixture's run would be repeated on each of pytest's workers.
    for check, *forged in forgeries(history, evidence):
        assert list(check(*forged)), check.__name__


def test_nothing_is_lost_when_a_whole_installation_is_killed():
    history, evidence = short_run(lambda saboteur: saboteur.strike_installation(1), Installation)
    assert checks.broken(history, evidence) == {}
    assert history.resent


def forgeries(history, evidence):
    """Each check, with a history or evidence that has been altered so that it must object."""
    move = next(c for c in history.commands if c.mark[0] == "move" and c.fate == ACKNOWLEDGED)
    game, reading = move.mark[1], next(r for r in history.readings if r.told_of_end)
    cut_short = replace(evidence, games=evidence.games | {game: evidence.games[game][:3]})
    yield checks.acknowledged_commands_are_logged_once, history, cut_short
    yield checks.everything_finishes, history, cut_short

    refused = replace(history, commands=[move._replace(fate=REFUSED)])
    yield checks.refused_commands_are_never_logged, refused, evidence
    unanswered = replace(history, commands=[c._replace(fate=UNANSWERED) for c in history.commands])
    doubled = replace(evidence, tournaments={t: log * 2 for t, log in evidence.tournaments.items()})
    yield checks.the_rest_are_logged_at_most_once, unanswered, doubled
    unplayed = {id_: log[: len(log) // 4] for id_, log in evidence.tournaments.items()}
    yield checks.everything_finishes, history, replace(evidence, tournaments=unplayed)

    for events in (reading.events[1:], reading.events[:3]):
        misread = replace(history, readings=[replace(reading, events=events)])
        yield checks.readers_saw_an_unbroken_prefix, misread, evidence
    for change in (lambda log: log[:-1], lambda log: log + log[-1:]):
        pools = {id_: change(log) for id_, log in evidence.pools.items()}
        yield checks.results_are_rated_once, history, replace(evidence, pools=pools)
    yield checks.results_are_rated_once, history, replace(evidence, games_rated={})

    wrong = replace(evidence, differences=[Difference("games", 1, 0, 0, game)])
    yield checks.read_models_equal_rebuilt_ones, history, wrong
    rewritten = replace(history, receipts=[structs.replace(history.receipts[0], hash="00")])
    yield checks.games_verify, rewritten, evidence
    again = {f"{id_}{n}": log for id_, log in evidence.games.items() for n in range(3)}
    overdealt = replace(evidence, games=evidence.games | again)
    yield checks.ladders_deal_no_more_than_was_asked, history, overdealt
    entered = {path: [1520, 940] for path in evidence.ruled}
    yield checks.rulings_are_carried_out_once, history, replace(evidence, ruled=entered)
    twice = evidence.names | {"p_again": "Director"}
    yield checks.imports_make_each_player_once, history, replace(evidence, names=twice)
    for kind in ("disputes", "pools"):
        doubled = {id_: log * 2 for id_, log in getattr(evidence, kind).items()}
        yield (
            checks.acknowledged_commands_are_logged_once,
            history,
            replace(evidence, **{kind: doubled}),
        )
    events = (each for log in evidence.games.values() for each in log)
    at = next(each.at for each in events if isinstance(each.event, TimedOut))
    yield checks.nobody_loses_time, replace(history, downtimes=[(at - 1, at + 10**6)]), evidence
    yield checks.no_server_errors, replace(history, server_errors=["500"]), evidence


def test_the_run_fails_when_guards_are_taken_out():
    async def sabotage(saboteur):
        await saboteur.drop_reply_to("tournament_created")
        await saboteur.drop_reply_to("result_logged")

    found = checks.broken(*short_run(sabotage, without=["request-keys", "result-revisions"]))
    assert "is in the log 2 times" in found["acknowledged_commands_are_logged_once"][0]
    assert "was rated 2 times" in found["results_are_rated_once"][0]
