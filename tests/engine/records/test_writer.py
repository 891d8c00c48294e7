import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from meldhall_engine.cards import CARDS, SUITS
from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.hand.auction import Contract
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import HandRecord, read_record, write_record
from meldhall_engine.records.record import WrittenTrick
from meldhall_engine.rules import hand_size
from meldhall_engine.text.notation import parse_rules

RULES = [
    *PRESETS,
    "standard, scale=tens, go_set=yes, hands=4",
    "hayward, counters=old, misdeal_nines=off, run=250/1500",
    "auction, meld=doubled, must_beat=trump_only",
]
NOTES = st.from_regex(r"\A(\w{1,6}([ #:,-]\w{1,6}){0,2})?\Z", alphabet="Ab9é #:,-")


def recalled(least, most):
    return st.lists(st.sampled_from([*CARDS, None]), min_size=least, max_size=most).map(tuple)


@st.composite
def records(draw):
    """Any record of good form, whether or not its cards are possible."""
    rules = parse_rules(draw(st.sampled_from(RULES)))
    seat, side = st.sampled_from(SEATS[rules.players]), st.sampled_from(SIDES[rules.players])
    unit = 10 if rules.scale == "tens" else 1
    points = st.integers(0, 4000).map(lambda figure: figure * unit)
    numbers = sorted(draw(st.sets(st.integers(1, hand_size(rules)))))
    tricks = tuple(
        WrittenTrick(
            number,
            draw(st.none() | seat),
            draw(recalled(1 if number == numbers[-1] else rules.players, rules.players)),
        )
        for number in numbers
    )
    packet, calls = st.none() | recalled(1, 4), points | st.sampled_from(["pass", "bunch"])
    bids = draw(st.none() | st.lists(calls, min_size=1, max_size=6).map(tuple))
    return HandRecord(
        rules=rules,
        **{name: draw(NOTES) for name in ("event", "date", "players")},
        **{name: draw(packet) for name in ("widow", "passed", "returned", "buried")},
        dealer=draw(seat if bids else st.none() | seat),
        deal=draw(st.dictionaries(seat, recalled(1, 12), min_size=0 if tricks else 1)),
        bids=bids,
        misdeal=None if tricks else draw(st.none() | seat),
        contract=draw(st.none() | st.builds(Contract, seat, points)),
        trump=draw(st.sampled_from(SUITS)),
        meld=draw(st.dictionaries(seat, points) | st.dictionaries(side, points)),
        go_set=not tricks and draw(st.booleans()),
        tricks=tricks,
        call=draw(st.none() | seat),
        holds=draw(st.dictionaries(seat, recalled(1, 12))),
        score=draw(st.dictionaries(side, points | points.map(lambda figure: -figure))),
    )


@given(records())
@pytest.mark.slow
def test_a_written_record_reads_back_as_the_same_hand_whatever_the_default_rules(record):
    read = read_record(write_record(record), PRESETS["classic"])
    assert replace(read, lines={}, questions=()) == record


def test_a_name_cannot_add_lines_to_a_record():
    record = replace(read_record("Trump: S\nN: AS"), players="Ann\n---\u2028Trump: H")
    assert read_record(write_record(record)).players == "Ann --- Trump: H"
