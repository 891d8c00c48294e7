import re
from collections import Counter
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from meldhall_engine.audit.hand import audit
from meldhall_engine.cards import CARDS
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, read_record, write_record
from meldhall_engine.refusals import Malformed
from tests.support.records import RENEGE, played_records

WORDS = [
    *CARDS,
    *PRESETS,
    *"NESWHDC",
    *("??", "?? ??", "", "pass", "bunch", "0", "9", "10", "250", "-1", "9" * 5000, "NS", "of", "♠"),
    *("#", ":", ".", "-", "=", "\0", "²", "ß", "\n", "\n---\n", "scale=tens", "players=3"),
]
LINES = [
    *("Go set: yes", "Misdeal: N", "Call: E", "Bury: AS", "Widow: KS ??", "Contract: N 300"),
    *("Pass: ?? AS", "Return: TD TD KH QC", "Holds S: ??", "?? ?? ?? ??", "Meld: N 40"),
]


def outcome(text):
    """Anything else that is raised fails the test."""
    try:
        return audit(read_record(text)).rules and "audited"
    except BadRecord as bad:
        return "refused" if bad.line >= 1 else "refused with no line"
    except Malformed as bad:
        return bad.code


def mangled(text, rng):
    lines = text.splitlines()
    for _ in range(rng.choice((1, 1, 2, 4))):
        place, other = rng.randrange(len(lines)), rng.randrange(len(lines))
        words = re.split(r"([ :])", lines[place])
        words[rng.randrange(len(words))] = rng.choice(WORDS)
        match rng.randrange(7):
            case 0:
                lines[place] = ""
            case 1:
                lines[place], lines[other] = lines[other], lines[place]
            case 2:
                lines.insert(place, rng.choice(LINES))
            case 3:
                lines = lines[: max(place, other) + 1]
            case 4:
                lines[place] = re.sub(r" [ATKQJ9][SHDC]\b", rng.choice(("", " ??")), lines[place])
            case _:
                lines[place] = "".join(words)
    return "\n".join(lines)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_mangled_record_is_audited_or_refused_and_never_crashes(preset):
    rng, texts = Random(preset), [RENEGE, *map(write_record, played_records(preset))]
    outcomes = Counter(outcome(mangled(rng.choice(texts), rng)) for _ in range(1000))
    assert outcomes.keys() == {"audited", "refused"}
    assert min(outcomes.values()) > 200


@given(st.binary() | st.text() | st.lists(st.sampled_from(WORDS + LINES)).map(" ".join))
@example("Event: \ud800")
def test_noise_meets_only_the_readers_own_errors(noise):
    assert outcome(noise) in ("audited", "refused", "not_text")
