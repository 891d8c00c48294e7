from random import Random

from meldhall_engine.ladder.ranking import ranks, shared_places
from meldhall_engine.ladder.standings import ResultCount, WinLossRecord, standings
from meldhall_engine.ladder.terms import ANCHOR

HOUSE = (ANCHOR, ANCHOR)


def against_the_house(**records):
    return standings(
        ResultCount((bot, bot), HOUSE, *outcome, times)
        for bot, (wins, losses) in records.items()
        for outcome, times in (((1, 0, 0), wins), ((0, 0, 1), losses))
        if times
    )


def test_six_copies_of_a_weak_bot_with_one_game_each_take_no_place():
    copies = {f"copy{n}": (1, 0) if n < 3 else (0, 1) for n in range(6)}
    found = against_the_house(sound=(110, 90), weak=(26, 174), **copies)
    # By rating alone, the three that were lucky lead the table.
    assert set(list(found.estimates)[:3]) == {"copy0", "copy1", "copy2"}
    places = ranks(found)
    assert list(places.items())[:3] == [(ANCHOR, 1), ("sound", 2), ("weak", 3)]
    assert [places[copy] for copy in copies] == [None] * 6


def test_a_long_record_outranks_a_better_short_one():
    # By the binomial, 60% of 1,000 is at least 57%, and 67% of 30 is at least 49%.
    found = against_the_house(long=(600, 400), short=(20, 10), shorter=(29, 0))
    assert found.estimates["short"].rating > found.estimates["long"].rating
    places = ranks(found)
    assert (places["long"], places["shorter"]) == (1, None)
    assert places["short"] > 1


def test_equals_share_a_rank_and_the_next_is_skipped():
    found = against_the_house(a=(90, 10), b=(80, 20), c=(80, 20), d=(70, 30))
    assert ranks(found) == {"a": 1, "b": 2, "c": 2, "d": 4, ANCHOR: 5}
    assert shared_places({}) == {}


def test_head_to_head_agrees_from_both_sides_wherever_the_house_sits():
    rng, results = Random(1), []
    for _ in range(200):
        a, b, c, d = rng.sample(["a", "b", "c", ANCHOR, ANCHOR, ANCHOR], 4)
        results.append(ResultCount((a, b), (c, d), *rng.sample([1, 0, 0], 3), 1))
    met = standings(results).head_to_head
    for one, opponents in met.items():
        for other, record in opponents.items():
            assert met[other][one] == WinLossRecord(record.losses, record.draws, record.wins)
    opposite = [r for r in results if "a" in r.side and ANCHOR in r.against]
    opposite += [r for r in results if "a" in r.against and ANCHOR in r.side]
    assert met[ANCHOR]["a"].games == len(opposite)
