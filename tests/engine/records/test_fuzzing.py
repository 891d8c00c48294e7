import re
from collections import Counter
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from meldhall_engine.audit.hand import audit
from meldhall_engine.audit.walkthrough import walk_through
from meldhall_engine.cards import CARDS
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import BadRecord, read_record, write_record
from meldhall_engine.refusals import Malformed
from tests.support.engine import planted_reneges, typed_hands
from tests.support.engine.hand_records import RENEGE, played_records

pytestmark = pytest.mark.slow

WORDS = [
    *CARDS,
    *PRESETS,
    *"NESWHDC",
    *("??", "?? ??", "", "pass", "bunch", "0", "9", "10", "250", "-1", "9" * 5000, "NS", "of", "♠"),
    *("#", ":", ".", "-", "=", "\0", "²", "ß", "\n", "\n---\n", "scale=tens", "players=3"),
    *("?H", "?? ?C", "a trump", "a heart", "led", "(led)", "won by E", "Ann", "(Ann)", "*", "|"),
]
LINES = [
    *("Go set: yes", "Misdeal: N", "Call: E", "Bury: AS", "Widow: KS ??", "Contract: N 300"),
    *("Pass: ?? AS", "Return: TD TD KH QC", "Holds S: ??", "?? ?? ?? ??", "Meld: N 40"),
    *("North: Ann", "Trick N E S W", "Trick Leader W N E Winner", "Meld: E KH QH", "Trick 3"),
    *("N AH, E ?C, S KH, W 9H", "E: 9C", "AH", "Holds E: ?S ?S", "Bid: 250", "Title: Ann had JH"),
]


def outcome(text):
    """Anything else that is raised fails the test."""
    try:
        walk = walk_through(read_record(text))
        provisos = (each.question for each in walk.record.conditional_questions)
        if {*walk.record.questions, *provisos}.isdisjoint(walk.audit.questions):
            again = audit(read_record(write_record(walk.record)))
            assert (again.findings, again.score) == (walk.audit.findings, walk.audit.score), text
        return "audited"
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
    hand = planted_reneges.play(preset, rng, slips=2)
    texts += [typed_hands.careless(hand, layout, rng) for layout in [*typed_hands.LAYOUTS] * 3]
    outcomes = Counter(outcome(mangled(rng.choice(texts), rng)) for _ in range(1000))
    assert outcomes.keys() == {"audited", "refused"}
    assert min(outcomes.values()) > 200


@given(st.binary() | st.text() | st.lists(st.sampled_from(WORDS + LINES)).map(" ".join))
@example("Event: \ud800")
def test_noise_meets_only_the_readers_own_errors(noise):
    assert outcome(noise) in ("audited", "refused", "not_text")
