"""Every kind of record gives back the views that the players really had."""

import json
from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from meldhall_engine import moves
from meldhall_engine.cards import in_order
from meldhall_engine.decisions import decisions, hands_of_log, read_hands
from meldhall_engine.decisions.files import read_hand_records
from meldhall_engine.game import Tick
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, read_record, write_record
from meldhall_engine.records.from_log import records_of
from meldhall_engine.refusals import Malformed
from tests.support.engine.exports import exported
from tests.support.engine.games import Table
from tests.support.engine.hand_records import CLEAN
from tests.support.engine.playouts import wild_move


@cache
def played(rules="standard", enforcement="strict"):
    """A game, with each view and move as they were at the table."""
    table, made = Table(f"{rules}, hand_limit=4, target=100000", 3, enforcement=enforcement), []
    while table.game.to_act:
        seen, move = table.view, wild_move(table, renege_rate=0.1)
        table.move(move)
        made.append((seen, moves.Give(in_order(move.cards)) if seen.give_count else move))
    return table, made


def records(table):
    return [write_record(record) for record in records_of(table.events)]


def saved(table):
    return json.dumps({"game": "g_test", "seats": table.setup.seats, "hands": records(table)})


def download(table, games=1):
    header = {"download": 1, "ladder": "l_1", "player": "player-E", "games": games, "next": None}
    return [json.dumps(header | {"names": {"player-E": "Ann"}}), *exported(table)]


FORMS = {
    "events": lambda table: table.events,
    "export": exported,
    "bytes": lambda table: "\r\n".join(exported(table)).encode("utf-16"),
    "log": lambda table: exported(table)[1:-1],
    "page": lambda table: ['{"items":[' + ",".join(exported(table)[1:-1]) + '],"next":null}'],
    "download": download,
    "records": lambda table: "---\n".join(records(table)),
    "saved": lambda table: ["", saved(table)],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_file_gives_the_views_and_moves_of_the_table(form):
    table, made = played()
    assert list(decisions(FORMS[form](table))) == made


@pytest.mark.parametrize("form", ["export", "records"])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_followed_through_reneges_and_calls(preset, form):
    table, made = played(preset, "table")
    # A record without a renege does not show that the table would have let one be played.
    found = [(replace(view, enforcement="table"), m) for view, m in decisions(FORMS[form](table))]
    assert found == made
    assert any(line.reneges for line in table.game.sheet)
    assert [hand.result for hand in hands_of_log(table.events)] == list(table.game.sheet)


def test_a_download_says_who_sat_where_and_whose_games_they_are():
    hand, *_ = read_hands(download(played()[0]))
    assert (hand.subject, hand.name_of("E"), hand.name_of("S")) == ("player-E", "Ann", "player-S")
    (typed,) = read_hands(["North: Ann Lee", "East: Bob", *without("Players").splitlines()])
    assert typed.seats == {"N": "Ann Lee", "E": "Bob", "S": "", "W": ""}


def test_a_hand_still_in_play_gives_nothing():
    table = Table()
    table.until(lambda game: game.hand.number == 2 and game.phase == "play")
    for source in (table.events, exported(table)):
        assert {view.hand_number for view, _ in decisions(source)} == {1}


def test_a_move_made_by_the_clock_is_nobodys_decision():
    table = Table("standard, hands=1", clock=TimeControl(1, 0))
    table.call("250")
    table.do(Tick("", 5000))
    table.until(lambda game: game.end)
    assert [view.turn for view, _ in decisions(table.events)][:2] == [0, 2]
    assert [view.turn for view, _ in decisions(table.events, timeouts=True)][:2] == [0, 1]


def whole_hand():
    return next(text for text in records(played()[0]) if "12. " in text)


def without(start):
    return "\n".join(line for line in whole_hand().splitlines() if not line.startswith(start))


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("Deal S", "Add a line Deal S:"),
        ("Bids", "Give every call"),
        ("Return", "Add a line Return:"),
        ("5. ", "Trick 5 is missing"),
    ],
)
def test_a_record_that_leaves_out_a_move_is_refused_with_the_line_to_add(start, said):
    with pytest.raises(BadRecord, match=said):
        list(decisions(without(start)))


def test_a_record_of_the_first_tricks_gives_those_and_has_no_result():
    (hand,) = read_hands(whole_hand().partition("\n3. ")[0].splitlines())
    assert (sum(isinstance(move, moves.Play) for move in hand.moves), hand.result) == (8, None)


def test_a_deal_that_no_deck_gives_is_refused():
    record = read_record(whole_hand())
    with pytest.raises(BadRecord, match="too many"):
        list(decisions(replace(record, deal=record.deal | {"N": ("AS",) * 12})))


def test_a_bad_hand_or_game_does_not_hide_those_after_it():
    table = played()[0]
    first, second = read_hands(f"{CLEAN}---\n{whole_hand()}".splitlines())
    assert (type(first), second.line) == (BadRecord, len(CLEAN.splitlines()) + 2)
    cut, *whole = read_hands([*exported(table)[:-9], *exported(table)])
    assert ("cut short" in str(cut), len(whole)) == (True, 4)
    *whole, cut = read_hands([saved(table), saved(table)[:-20]])
    assert (len(whole), cut.line) == (4, 2)
    with pytest.raises(Malformed, match="should have 2 games"):
        list(read_hands(download(table, games=2)))


def test_a_note_above_a_download_is_named_as_the_trouble():
    with pytest.raises(Malformed, match=r"Line 2 is JSON.*Remove the lines above it"):
        list(read_hands(["# Tuesday's games", *download(played()[0])]))


def test_a_changed_card_in_an_export_is_refused():
    lines = exported(played()[0])
    place = next(n for n, line in enumerate(lines) if '"type":"cards_given"' in line)
    event = json.loads(lines[place])
    event["body"]["cards"] = ["AS"] * 4
    lines[place] = msgspec.json.encode(event).decode()
    for read in (read_hands, read_hand_records):
        assert "You hold" in str(list(read(lines))[-1])


@pytest.mark.parametrize("form", ["download", "saved"])
def test_the_same_files_are_read_as_hand_records(form):
    table = played()[0]
    found = [replace(each, lines={}) for each in read_hand_records(FORMS[form](table))]
    assert found == list(records_of(table.events))
