import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from meldhall_engine.audit.replay import ReplayEntry
from meldhall_engine.audit.verify import verify
from meldhall_engine.game import ApplyRuling, Tick, due
from meldhall_engine.game import events as ev
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Malformed
from meldhall_engine.rulings import Ruling
from meldhall_engine.signing import public_key_of
from tests.support.engine.exports import HOST_KEY, exported, receipt
from tests.support.engine.games import Table

STRANGER = bytes(32)


def finished(rules="hands=1", seed=0):
    table = Table(rules, seed)
    table.until(lambda game: game.end)
    return table


@pytest.fixture(scope="module")
def table():
    return finished()


@pytest.fixture(scope="module", params=["finished", "in mid-hand"])
def lines(request, table):
    if request.param == "in mid-hand":
        table = Table("hands=1")
        table.until(lambda game: len(game.tricks) == 2)
    return exported(table)


def fails_at(lines, key=HOST_KEY, receipts=()):
    verdict = verify(lines, key, receipts)
    assert not verdict.ok
    return verdict.failure.event


def first(table, kind):
    return next(n for n, event in enumerate(table.events, 1) if isinstance(event, kind))


def forged(table, version, **changes):
    log = table.log.copy()
    log[version - 1] = log[version - 1]._replace(event=replace(log[version - 1].event, **changes))
    return log


@pytest.mark.parametrize("preset", PRESETS)
def test_an_honest_export_verifies_at_every_stage_of_a_game(preset):
    table, rng = Table(f"{preset}, hands=2", clock=TimeControl()), Random(1)
    while not table.game.end:
        if table.game.turn in (2, 30):
            table.do(Tick(table.secret(), due(table.game)))
        else:
            table.move(replace(table.legal[0], entropy=rng.choice(("", "dice"))))
        if table.game.turn % 15 == 0:
            assert verify(exported(table)).failure is None
    verdict = verify(exported(table), HOST_KEY, [receipt(table, 9)])
    assert (verdict.ok, verdict.scores, verdict.receipts) == (True, table.game.scores, 1)
    assert (verdict.replayed, verdict.winner) == (len(table.log), table.game.end.winner)


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("version", lambda old: old + 1),
        ("type", lambda old: "cards_given" if old == "cards_dealt" else "cards_dealt"),
        ("at", lambda old: old + 1),
        ("actor", lambda old: "somebody"),
        ("sealed", lambda old: not old),
        ("body", lambda old: (old or {}) | {"seat": "W" if "'N'" in str(old) else "N", "x": 1}),
        ("salt", lambda old: "00" * 16),
        ("digest", lambda old: old[::-1]),
        ("hash", lambda old: old[::-1]),
    ],
)
def test_changing_any_field_of_any_event_names_that_event(lines, field, change):
    for n in range(1, len(lines) - 1):
        event = json.loads(lines[n])
        changed = json.dumps(event | {field: change(event[field])})
        assert fails_at([*lines[:n], changed, *lines[n + 1 :]]) == n


def test_dropping_swapping_or_adding_any_event_names_its_place(lines):
    for n in range(1, len(lines) - 1):
        assert fails_at(lines[:n] + lines[n + 1 :]) == n
        assert fails_at([*lines[:n], lines[n + 1], lines[n], *lines[n + 2 :]]) == n
        assert fails_at([*lines[: n + 1], *lines[n:]]) == n + 1
    assert fails_at([*lines, lines[-2]]) == len(lines) - 1


def test_an_export_cut_short_anywhere_names_the_first_event_lost(lines):
    rng = Random(0)
    for n in range(1, len(lines)):
        assert fails_at(lines[:n]) == n
        assert fails_at([*lines[:n], lines[n][: rng.randrange(1, len(lines[n]))]]) == n


def test_a_receipt_does_not_pass_as_the_trailer_of_a_shortened_export(table):
    early = msgspec.json.encode(receipt(table, 20)).decode()
    for trailer in (early, early.replace("receipt", "export")):
        assert fails_at([*exported(table)[:21], trailer]) == 20


def test_an_event_of_an_open_hand_cannot_be_sealed(table):
    lines = exported(table)
    for n in (2, first(table, ev.CardsDealt), first(table, ev.CardsGiven), len(table.log)):
        hidden = json.loads(lines[n]) | {"sealed": True, "body": None, "salt": None}
        assert fails_at([*lines[:n], json.dumps(hidden), *lines[n + 1 :]]) == n


def test_a_game_rewritten_and_signed_again_fails_only_against_a_kept_receipt(table):
    rewritten, kept = exported(finished(seed=1)), [receipt(table, 1), receipt(table, 30)]
    assert verify(rewritten, HOST_KEY).ok
    assert fails_at(rewritten, receipts=kept) == 30
    assert "between events 2 and 30" in verify(rewritten, HOST_KEY, kept).failure.text
    assert fails_at(exported(finished(seed=1), private=STRANGER), None, kept) == 1
    assert fails_at(exported(Table("hands=1")), receipts=kept) == 30


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        (ev.CardsDealt, {"cards": ("AS", "AS", "TS", "TS", "KS", "KS") * 2}),
        (ev.HandScored, {"sides": {}}),
        (ev.HandOpened, {"secret": "ab" * 32}),
        (ev.GameEnded, {"scores": {"NS": 9990, "EW": 0}}),
    ],
)
def test_a_stacked_deal_or_wrong_score_fails_however_well_it_is_signed(table, kind, changes):
    version = first(table, kind)
    assert fails_at(exported(table, forged(table, version, **changes))) == version


def test_a_host_cannot_hide_a_wrong_score_by_never_opening_the_hand(table):
    version = first(table, ev.HandScored)
    log = [e for e in forged(table, version, sides={}) if not isinstance(e.event, ev.HandOpened)]
    assert fails_at(exported(table, log)) == version


def test_a_signed_event_that_makes_no_sense_is_a_failure_and_not_a_crash():
    table = finished("auction, hands=1")
    forfeit = ev.RulingApplied("d_1", 1, Ruling(type="forfeit", seat="W"), 1, {})
    assert (
        fails_at(exported(table, [*table.log, ReplayEntry(forfeit, 0, "p")])) == len(table.log) + 1
    )
    rng = Random(0)
    for _ in range(150):
        log, place = table.log.copy(), rng.randrange(len(table.log))
        log.insert(place, rng.choice(log))
        assert fails_at(exported(table, log)) > place


def test_an_export_in_mid_hand_verifies_and_shows_no_hidden_card():
    table = Table("hands=3")
    table.until(lambda game: game.hand.number == 2 and game.tricks)
    table.do(ApplyRuling("d_1", 1, Ruling(type="stands", hand=1), table.secret()))
    lines = exported(table)
    verdict = verify(lines, HOST_KEY)
    assert (verdict.ok, verdict.hands, verdict.winner) == (True, 1, None)
    live = [json.loads(line) for line in lines[verdict.replayed + 1 : -1]]
    hidden = [e for e in live if e["type"] in ("cards_dealt", "cards_given", "secret_committed")]
    assert [(e["body"], e["salt"]) for e in hidden] == [(None, None)] * 7
    assert [secret in "".join(lines) for secret in table.game.secrets.values()] == [False, False]


def test_only_the_hosts_key_tells_its_export_from_a_strangers(table):
    lines = exported(table, private=STRANGER)
    assert fails_at(lines) == len(table.log)
    assert (verify(lines).ok, verify(lines).key_from_export) == (True, True)
    assert not verify(lines, public_key_of(STRANGER)).key_from_export


def test_what_cannot_be_judged_is_not_called_tampering(table):
    lines = exported(table)
    log = forged(table, first(table, ev.HandStarted), revision=ev.RULES_REVISION + 1)
    assert verify(exported(table, log)).ok
    log[-1] = log[-1]._replace(event=replace(log[-1].event, ending="target"))
    for code, arguments in {
        "not_an_export": [lines[1:]],
        "newer_export": [[lines[0].replace('"format":1', '"format":2'), *lines[1:]]],
        "other_game": [lines, None, [replace(receipt(table, 3), game="g_other")]],
        "other_revision": [exported(table, log)],
    }.items():
        with pytest.raises(Malformed) as caught:
            verify(*arguments)
        assert caught.value.code == code
