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


def test_a_sentence_gives_the_game_the_change_and_its_cause():
    assert sentence("a") == (
        "Won 1,500 to 750 with Bob against Cy & Di, from a chance of 50%: up 5.9, because that is"
        " the play of a side 310 stronger, and the ratings had it level."
    )
    assert sentence("c d", prior={"c": Skill(1580, 3600)}) == (
        "Lost 750 to 1,500 against Ann & Bob, from a chance of 56%: down 8.2, because that is"
        " the play of a side 310 weaker, and the ratings had it 40 stronger."
    )


@pytest.mark.parametrize(
    ("subject", "game", "words"),
    [
        ("a", {"prior": {"a": Skill(2500, 900)}}, "no change, because the game was closer"),
        ("c", {"ending": "abandoned", "absent": 1}, "Abandoned the game with Di against"),
        ("a", {"ending": "abandoned", "absent": 1}, "Won by forfeit with Bob"),
        ("a", {"ending": "seeding", "scores": (900, 900)}, "Drew 900 to 900"),
        ("d", {"scores": ()}, "Lost with Cy against Ann & Bob"),
        ("c", {"model": Elo(32)}, "down 16.0, because the game counts 0 where 0.50 was expected"),
        ("c", {"model": Parameters(growth=20)}, "(counting +20.0 for experience)"),
        ("h", {"sides": "ha hc"}, "no change, because it sat on more than one side"),
        ("h", {"sides": "hh cd"}, "Won 1,500 to 750 against Cy & Di"),
        (
            "b",
            {"sides": "a b c", "scores": (1500, 900, 0)},
            "Lost 900 to 1,500 and 0 against Ann and Cy, from a chance of 33%: up",
        ),
    ],
)
def test_every_kind_of_game_is_explained(subject, game, words):
    assert words in sentence(subject, **game)
