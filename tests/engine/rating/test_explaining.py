import pytest

from meldhall_engine.rating.explanation import explain
from meldhall_engine.rating.model import Skill
from meldhall_engine.rating.parameters import Elo, Parameters
from meldhall_engine.scores.results import Result

NAMES = {"a": "Ann", "b": "Bob", "c": "Cy", "d": "Di", "h": "House"}
MODEL = Parameters(sd=60, pair_sd=20, a=100, b=420, noise=300, unscored=350, unscored_noise=350)


def sentence(subject, sides="ab cd", model=MODEL, prior=(), **fields):
    usual = {"id": "g", "revision": 1, "at": 0, "span": 1500, "scores": (1500, 750), "winner": 0}
    result = Result(sides=tuple(map(tuple, sides.split())), **usual | fields)
    return explain(model, dict(prior), result, subject, NAMES).explanation


def test_an_explanation_gives_the_game_what_was_expected_and_the_change():
    assert sentence("a") == (
        "Won 1,500 to 750 with Bob against Cy & Di."
        " Ann had an even chance (50% to win), and won by 750. Up 5.9."
    )
    assert sentence("c d", prior={"c": Skill(1580, 3600)}) == (
        "Lost 750 to 1,500 against Ann & Bob."
        " Cy & Di were expected to win narrowly (56% to win), and lost by 750. Down 8.2."
    )


@pytest.mark.parametrize(
    ("subject", "game", "words"),
    [
        ("a", {"prior": {"a": Skill(2500, 900)}}, "a winner never loses points. No change."),
        ("c", {"prior": {"a": Skill(2500, 900)}}, "Cy was expected to lose (6% to win)"),
        ("c", {"ending": "abandoned", "absent": 1}, "Abandoned the game with Di against"),
        ("a", {"ending": "abandoned", "absent": 1, "luck": (9, 0)}, "win). A forfeit counts as"),
        ("a", {"ending": "seeding", "scores": (900, 900)}, "(50% to win), and drew. No change."),
        ("a", {"scores": (1500, 1540)}, "and won although 40 behind. Up"),
        ("c", {"extra_meld": (90, -10)}, "To judge by the meld, their cards were worth 100 less"),
        ("d", {"scores": ()}, "Lost with Cy against Ann & Bob"),
        ("c", {"model": Elo(32)}, "only who won. Down 16.0."),
        ("c", {"model": Parameters(growth=20)}, ", counting +20.0 for experience."),
        ("h", {"sides": "ha hc"}, "offset each other. No change."),
        ("h", {"sides": "hh cd"}, "Won 1,500 to 750 against Cy & Di. House had"),
        (
            "a",
            {"luck": (1200, 800)},
            "400 more than the other side's, so the play was as good as a win by 350.",
        ),
        (
            "c",
            {"luck": (2000, 500)},
            "by 750. That is no worse than was expected, but a loser never gains",
        ),
        ("a", {"luck": (1300, 500)}, "a loss by 50. But the win itself counts for a little. Up"),
        ("c", {"luck": (1300, 500)}, "a win by 50. But the loss itself counts for a little. Down"),
        (
            "c",
            {"luck": (1700, 500), "prior": {"c": Skill(1900, 3600)}},
            "a win by 450. That is still worse than was expected. Down",
        ),
        (
            "b",
            {"sides": "a b c", "scores": (1500, 900, 0)},
            "Lost 900 to 1,500 and 0 against Ann and Cy. Bob was given 33%",
        ),
        (
            "b",
            {"sides": "a b c", "scores": (1500, 900, 0), "luck": (900, 500, 700)},
            "worth 300 less than the others' on average",
        ),
    ],
)
def test_every_kind_of_game_is_explained(subject, game, words):
    assert words in sentence(subject, **game)


def test_the_words_quote_the_published_change_however_it_rounds():
    for lead in range(1, 1500, 3):
        game = Result(
            id="g", revision=1, at=0, span=1500, sides=(("a",), ("b",)), scores=(lead, 0), winner=0
        )
        change = explain(MODEL, {}, game, "a", NAMES)
        assert change.explanation.endswith(f" Up {change.points:.1f}.")
