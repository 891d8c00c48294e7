"""No input takes long. The bound is on CPU time, and is far from both linear and quadratic work."""

import gc
import tracemalloc
from contextlib import suppress
from random import Random
from time import process_time

import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.records import BadRecord, read_record, read_records
from meldhall_engine.records.reader import LONGEST_RECORD
from meldhall_engine.refusals import Malformed, Refusal
from meldhall_engine.text.notation import LONGEST_RULES, parse_rules

GENEROUS_SECONDS = 8
HAND = "North: Ann\nDealer: N\nTrump: S\n"
STARTS = ["", "Meld: NS", "Meld: E", "Bids:", "Contract:", "Rules:", "Holds E:", "N:", "Players:"]
STARTS += ["Event:", "Title:", "#5", "Trick", "Score: N", "East"]
PIECES = [" ", "\t", ",", "-", ".", "(", ")", "=", "/", "\n", "\n---\n", "\u0301\u0316", "♥", "A♥"]
PIECES += ["a ", "N ", "N", "9", "250 ", "AH ", "?? ", "K and ", "Ann ", "won by ", "x", "double "]
PIECES += ["beat only ", "last ", "1 2 ", "North: Ann\n", "=\n"]
# These once took from seconds to hours.
KNOWN = [
    ("Meld: NS", " "),
    ("Bids:", "250 "),
    ("Rules:", " "),
    ("N:", "K hearts "),
    ("", "=\n---\n"),
]


def seconds_for(work, text):
    start = process_time()
    with suppress(Refusal):
        work(text)
    return process_time() - start


def long_records(count):
    rng = Random(1)
    drawn = [
        (rng.choice(STARTS), "".join(rng.sample(PIECES, rng.randint(1, 2)))) for _ in range(count)
    ]
    for start, piece in KNOWN + drawn:
        line = f"{start} {piece * ((LONGEST_RECORD - 100) // len(piece))}{rng.choice(('', 'x'))}"
        yield start, piece, rng.choice((f"{HAND}{line}\nN: AH", f"{line}\n{HAND}N: AH"))


@pytest.mark.slow
def test_no_record_takes_long_to_read_and_audit():
    for start, piece, text in long_records(35):
        assert seconds_for(lambda t: audit(read_record(t)), text) < GENEROUS_SECONDS, (start, piece)


def test_no_rules_take_long_or_crash():
    rng = Random(1)
    pieces = [*PIECES, "run=1/", "meld.", "counters=old,", "hayward", "deck", "_", "²", "\0"]
    for _ in range(300):
        piece = "".join(rng.sample(pieces, rng.randint(1, 3)))
        text = piece * (rng.choice((20, LONGEST_RULES, 200_000)) // len(piece)) + rng.choice("x=1")
        assert seconds_for(parse_rules, text) < GENEROUS_SECONDS, piece
    with pytest.raises(Malformed, match="at most 2,000 characters"):
        parse_rules("x" * 2001)


def test_a_hand_past_the_limit_is_refused_and_the_next_is_read():
    bad, good = read_records(["Bids: " + "250 " * 250_000, "---", "Trump: S", "N: AH"])
    assert "at most 100,000 characters" in bad.detail
    assert good.trump == "S"


def test_long_lines_are_not_kept():
    def read_ten(first):
        for bid in range(first, first + 10):
            with suppress(BadRecord):
                read_record(f"{HAND}Contract: N {bid}{',' * 30_000}.\nBids: {bid}{' p' * 10_000}")
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = read_ten(250)
        assert read_ten(260) - before < 100_000
    finally:
        tracemalloc.stop()
