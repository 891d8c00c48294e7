"""Hypothesis chooses a night's terms and what happens on it, and it is played against paper."""

from contextlib import closing
from random import Random

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.paper import disputes, mishaps, online
from tests.paper.hall import Hall
from tests.paper.sheets import is_individual, is_knockout

FORMATS = (
    *("single_elimination", "double_elimination", "round_robin"),
    *("swiss", "mitchell", "progressive_partnerships", "rotation", "progressive"),
)
STEPS, STEPS_AFTER_THE_END = 30, 7
WEIGHTS = {
    mishaps.score: 3,
    mishaps.score_at_the_desk: 2,
    mishaps.score_every_table: 3,
    mishaps.report: 4,
    mishaps.confirm: 2,
    mishaps.keep_a_sheet: 3,
    mishaps.correct: 4,
    mishaps.correct_from_the_total: 2,
    mishaps.send_the_tally_again: 1,
    mishaps.send_again: 3,
    mishaps.send_a_stale_score: 1,
    mishaps.forfeit: 1,
    mishaps.leave: 3,
    mishaps.come_back: 1,
    mishaps.arrive_late: 1,
    mishaps.substitute: 2,
    mishaps.adjust: 3,
    mishaps.take_back_an_adjustment: 1,
    mishaps.undo: 1,
    mishaps.end_early: 1,
    mishaps.resume: 4,
    disputes.dispute: 4,
    disputes.rule: 5,
    disputes.appeal: 4,
    disputes.drop_a_dispute: 1,
    disputes.report_against_a_dispute: 2,
}
# If the chosen mishap cannot happen now, the night moves on by the first of these that can.
_ONWARD = (
    *(mishaps.settle_a_tie, disputes.rule, mishaps.resume, mishaps.score),
    *(disputes.appeal, disputes.dispute, mishaps.correct),
)
_TIE_BREAKS = ("head_to_head", "points_for", "point_difference", "opponents_strength", "wins")


@st.composite
def _stage(draw, format_):
    stage = {"format": format_, "best_of": draw(st.sampled_from((1, 1, 1, 1, 3)))}
    if format_ == "single_elimination":
        stage["third_place"] = draw(st.booleans())
    elif format_ == "double_elimination":
        stage["reset"] = draw(st.booleans())
    else:
        stage["rank_by"] = draw(st.sampled_from((None, "wins", "points")))
        stage["bye"] = draw(
            st.sampled_from((None, None, "win", "round_average", "own_average", 500))
        )
        stage["tie_breaks"] = draw(
            st.none() | st.lists(st.sampled_from(_TIE_BREAKS), max_size=3, unique=True)
        )
        if format_ != "round_robin":
            stage["rounds"] = draw(st.sampled_from((3, 4, 5)))
    return stage


@st.composite
def _flights(draw, first):
    last = draw(_stage(draw(st.sampled_from(FORMATS[:6]))))
    sizes = ((4, None), (4, 4)) if is_individual(first) else ((3, None), (2, 2), (2, 2, None))
    last["flights"] = [{"size": size} for size in draw(st.sampled_from(sizes))]
    if is_knockout(last):
        last["flights"][1]["format"] = draw(st.sampled_from(FORMATS[:2]))
    return last


@st.composite
def _terms(draw, format_, in_flights):
    first = draw(_stage(format_))
    size = draw(st.sampled_from((6, 9, 8, 14, 5, 11) if is_individual(first) else (5, 4, 6, 7, 3)))
    terms = {"play": "cards", "stages": [first], "rules": {"hands": 4}}
    if format_ == "round_robin" and size >= 6:
        first["groups"] = draw(st.sampled_from((2, 1)))
    if in_flights or (not is_knockout(first) and size >= 5 and draw(st.integers(0, 4)) == 0):
        size = max(size, 9 if is_individual(first) else 5)
        first |= {"rounds": 2} if "rounds" in first else {}
        terms["stages"].append(draw(_flights(first)))
    elif not is_knockout(first) and size >= 5 and draw(st.booleans()):
        first |= {"advance": 4} | ({"rounds": 2} if "rounds" in first else {})
        terms["stages"].append(draw(_stage(draw(st.sampled_from(FORMATS[:3])))))
    elif is_individual(first) and draw(st.booleans()):
        terms["rules"] |= draw(st.sampled_from(({"preset": "auction"}, {})))
    terms["tables"] = draw(st.sampled_from((None, None, None, 2)))
    terms["pause_between_rounds"] = draw(st.sampled_from((False, False, True)))
    return terms, size


def play_nights(club, format_, nights, seed_=0, *, in_flights=False):
    """With no format, they are played online."""
    terms, play = (_terms(format_, in_flights), _play) if format_ else (online.terms(), online.play)

    # The server's ids differ from one run to the next, so the choices cannot be shrunk. A failure
    # prints the night's diary instead.
    @seed(f"{format_} {seed_}")
    @settings(
        max_examples=nights,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(terms, st.randoms(use_true_random=True))
    def any_night(terms_and_size, rng):
        play_night(club, *terms_and_size, rng, play)

    any_night()


def _play(hall, rng):
    # Thirty mishaps seldom get far into a second stage, so flights are qualified for quietly.
    while hall.overview["stages"][-1]["flights"] and hall.overview["stage"] == 1:
        quietly = (mishaps.score_every_table, mishaps.settle_a_tie, mishaps.resume)
        assert any(each(hall, rng) for each in quietly)
        hall.compare()
    afterwards = 0
    for chosen in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        step = Random(rng.random())
        if happened := next((each for each in (chosen, *_ONWARD) if each(hall, step)), None):
            hall.club.seen[happened.__name__] += 1
        hall.compare()
        afterwards += hall.overview["status"] == "finished"
        if afterwards == STEPS_AFTER_THE_END:
            return


def play_night(club, terms, size, rng, play=_play):
    with closing(Hall(club, terms, size)) as hall:
        try:
            hall.send("POST", "start")
            hall.compare()
            play(hall, rng)
            hall.compare_every_history()
            if terms["play"] == "cards" and mishaps.end_early(hall, rng):
                hall.compare()
            hall.compare_the_season()
        except Exception as error:
            error.add_note(f"{terms}\n{hall.account()}")
            raise
    club.seen["nights"] += 1
