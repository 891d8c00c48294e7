from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from meldhall_engine.rating.model import Parameters, Ratings
from meldhall_engine.results import Result
from meldhall_service.jobs import RateResult
from meldhall_service.ratings import pools
from tests.support.halls import check_database, new_player

pytestmark = pytest.mark.anyio


def result(number, seated, rng):
    scores = (rng.randrange(1500), rng.randrange(1500))
    return Result(
        id=f"g_{number:03}",
        revision=1,
        at=number // 2 * 86_400_000,
        sides=(tuple(seated[:2]), tuple(seated[2:])),
        scores=scores,
        winner=scores.index(max(scores)),
        span=1500,
    )


async def test_results_and_corrections_in_any_order_rate_as_the_true_history_does(hall, database):
    rng = Random(5)
    people = [await new_player(hall) for _ in range(7)]
    first = [result(number, rng.sample(people, 4), rng) for number in range(30)]
    first.append(result(30, [await new_player(hall), *people[:3]], rng))
    corrections = [
        replace(first[3], revision=2, winner=1 - first[3].winner),
        replace(first[9], revision=2, void=True),
        replace(first[30], revision=2, void=True),
    ]
    arrivals = [*first, *corrections, *rng.sample(first, 10)]
    for arrival in [first[30], first[3], *rng.sample(arrivals, len(arrivals))]:
        await pools.rate(hall, RateResult(arrival))

    expected = Ratings(Parameters())
    for true in {each.id: each for each in (*first, *corrections)}.values():
        expected.rate(true)
    skills = expected.players | {" ".join(p): expected.partnership(p) for p in expected.pairs}
    rows = await hall.pool.fetch("SELECT subject, rating, deviation, games FROM ratings")
    assert {row[0]: tuple(row[1:]) for row in rows} == {
        subject: (skill.value, sqrt(skill.variance), skill.games)
        for subject, skill in skills.items()
    }
    assert check_database(database) == {}


@pytest.mark.parametrize(
    ("kinds", "pool"),
    [(["human"] * 4, "people"), (["bot"] * 4, "bots"), (["bot", "human"] * 2, "mixed")],
)
async def test_people_and_bots_are_rated_apart(hall, kinds, pool):
    seated = [await new_player(hall, kind=kind) for kind in kinds]
    assert await pools.pool_of(hall, seated, three_handed=False) == pool
