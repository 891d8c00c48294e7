import pytest

from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.tournament import ConfirmScore, EnterScores, Score
from tests.support.engine.tournaments import Night, refused

MATCH = "s1r1m1"
MADE = WrittenHand(bidder=0, bid=300, meld=(200, 40), tricks=(150, 100))
SET = WrittenHand(bidder=1, bid=400, meld=(60, 100), tricks=(120, 130))


@pytest.fixture
def night():
    """Entrants 1 and 4 are at the first table, for a game of two hands."""
    return Night("single_elimination", 4, rules="standard hands=2")


def test_a_reported_score_counts_only_when_the_other_side_confirms_it(night):
    night.report("1a", MATCH, 600, 400)
    assert (night[MATCH].status, night[MATCH].points) == ("ready", None)
    night.do(ConfirmScore(MATCH, actor="4b"))
    assert (night[MATCH].winner, night[MATCH].points) == (0, (600, 400))
    assert night.do(ConfirmScore(MATCH, actor="4b")) == []


@pytest.mark.parametrize(
    ("player", "code"), [("1a", "own_report"), ("1b", "own_report"), ("2a", "not_your_game")]
)
def test_neither_the_reporters_nor_another_table_can_confirm(night, player, code):
    night.report("1a", MATCH, 600, 400)
    with refused(code):
        night.do(ConfirmScore(MATCH, actor=player))


def test_the_director_can_confirm_for_a_side_that_has_gone(night):
    night.report("1a", MATCH, 600, 400)
    night.do(ConfirmScore(MATCH, is_director=True))
    assert night[MATCH].status == "done"


def test_there_is_nothing_to_confirm_before_a_report(night):
    with refused("no_report"):
        night.do(ConfirmScore(MATCH, actor="4a"))


def test_only_those_at_the_table_report(night):
    with refused("not_your_game"):
        night.report("2a", MATCH, 600, 400)


def test_the_same_score_from_the_other_side_confirms_it_and_from_a_partner_does_not(night):
    night.report("1a", MATCH, 600, 400)
    night.report("1b", MATCH, 600, 400)
    assert night[MATCH].status == "ready"
    night.report("4a", MATCH, 600, 400)
    assert night[MATCH].status == "done"


def test_a_different_score_replaces_the_report_and_is_not_confirmed_unseen(night):
    night.report("1a", MATCH, 600, 400)
    night.report("4a", MATCH, 400, 600)
    with refused("report_changed"):
        night.do(ConfirmScore(MATCH, (600, 400), actor="1a"))


def test_players_cannot_change_a_score_that_is_in(night):
    night.score(MATCH, 600, 400)
    assert night.report("4a", MATCH, 600, 400) == []
    with refused("confirmed"):
        night.report("4a", MATCH, 400, 600)


def test_the_directors_entry_needs_no_confirming_and_overrides_a_report(night):
    night.report("1a", MATCH, 600, 400)
    night.score(MATCH, 400, 600)
    assert (night[MATCH].winner, night[MATCH].legs[0].report) == (1, None)
    assert night.score(MATCH, 400, 600) == []


def test_a_table_writes_hand_after_hand_and_the_arithmetic_is_done_for_it(night):
    night.report("1a", MATCH, hands=(MADE,))
    report = night[MATCH].legs[0].report
    assert (report.scores, report.final) == ((350, 140), False)
    with refused("no_report"):
        night.do(ConfirmScore(MATCH, actor="4a"))
    night.report("1a", MATCH, hands=(MADE, SET))
    night.do(ConfirmScore(MATCH, actor="4a"))
    assert [hand.scores for hand in night[MATCH].legs[0].hands] == [(350, 140), (180, -400)]
    assert night[MATCH].points == (530, -260)


def test_totals_that_disagree_with_the_hands_are_refused(night):
    with refused("wrong_scores"):
        night.report("1a", MATCH, 530, 260, hands=(MADE, SET))


@pytest.mark.parametrize(
    ("scores", "winner", "code"),
    [
        ((1500, 900, 0), None, "wrong_scores"),
        ((1500, 900), 1, "wrong_winner"),
        ((1600, 1550), None, "needs_winner"),
        ((700, 700), None, "needs_winner"),
    ],
)
def test_scores_must_say_who_won(scores, winner, code):
    with refused(code):
        Night("single_elimination", 2).score(MATCH, *scores, winner=winner)


def test_when_both_sides_go_out_the_lower_score_can_win():
    night = Night("single_elimination", 2)
    night.score(MATCH, 1600, 1550, winner=1)
    assert night.ranks == {"2": 1, "1": 2}


def test_several_scores_at_once_can_carry_a_bracket_to_its_end(night):
    night.do(EnterScores(tuple(Score(id_, (600, 400)) for id_ in (MATCH, "s1r1m2", "s1r2m1"))))
    assert night.state.status == "finished"


def test_a_fault_among_several_scores_names_its_match(night):
    with refused("needs_winner") as caught:
        night.do(EnterScores((Score(MATCH, (600, 400)), Score("s1r1m2", (500, 500)))))
    assert caught.value.detail.startswith("s1r1m2: ")


def test_an_online_match_takes_no_typed_score():
    with refused("played_online"):
        Night("swiss", 2, play="online").score(MATCH, 1500, 0)
