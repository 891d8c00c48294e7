"""A refusal or a finding keeps its ids, figures and cards as fields, and only those are worded."""

import pickle

import pytest

from meldhall_engine.audit.hand import audit
from meldhall_engine.records import read_record
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_engine.scores.sheet import WrittenHand, add_up
from meldhall_engine.sentences import CardName, MatchId, Points, Sentence, SideName, Who, joined
from meldhall_engine.text.notation import parse_rules, with_points_as_written
from tests.support.engine.hand_records import RENEGE

TENS = parse_rules("standard, scale=tens")


def test_a_name_is_text_whatever_it_looks_like():
    names = {"p_1": "p_2", "p_2": "s1r1m1 {0} 250"}
    both = joined(" and ", [Who("p_1"), Who("p_2")])
    said = Sentence(both, " scored ", Points(250), " in ", MatchId("s1r1m1"), ".")
    assert str(said) == "p_1 and p_2 scored 250 in s1r1m1."
    named = said.fill(Who, lambda who: names[who.value])
    worded = with_points_as_written(TENS, named).fill(MatchId, lambda _: "round 1")
    assert str(worded) == "p_2 and s1r1m1 {0} 250 scored 25 in round 1."


def test_a_refusal_has_one_sentence_however_it_is_changed():
    refusal = Conflict("late", Sentence(Who("p_1"), " is late."))
    assert (refusal.args, str(refusal)) == (("late", "p_1 is late."), "p_1 is late.")
    assert pickle.loads(pickle.dumps(refusal)).sentence.fields(Who) == [Who("p_1")]
    refusal.detail += " Wait."
    assert str(refusal.sentence) == "p_1 is late. Wait."


@pytest.mark.parametrize(
    ("last", "in_full", "in_tens"),
    [
        ((200, (0, 0), (250, 0)), "at least 250.", "at least 25."),
        ((250, (0, 0), (200, 100)), "to 300, and a hand has 250.", "to 30, and a hand has 25."),
        ((250, (45, 0), (250, 0)), "in 10s, so 45 cannot", "in 1s, so 4.5 cannot"),
    ],
)
def test_in_tens_the_points_lose_a_zero_and_the_number_of_the_hand_does_not(last, in_full, in_tens):
    set_by_turns = [WrittenHand(n % 2, 250, (0, 0), (120, 130)) for n in range(9)]
    with pytest.raises(Invalid) as refused:
        add_up(TENS, [*set_by_turns, WrittenHand(0, *last)])
    written = str(with_points_as_written(TENS, refused.value.sentence))
    assert in_full in refused.value.detail
    assert written.startswith("Hand 10: ")
    assert in_tens in written


def test_a_finding_keeps_its_cards_and_sides_on_its_way_from_another_process():
    renege, sheet, *_ = pickle.loads(pickle.dumps(audit(read_record(RENEGE)))).findings
    assert renege.sentence.fields(CardName) == [CardName(renege.card), CardName(renege.proof.card)]
    assert sheet.sentence.fields(SideName) == [SideName("NS")]
