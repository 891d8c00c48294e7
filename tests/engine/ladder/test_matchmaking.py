from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from meldhall_engine.ladder.matchmaking import ANCHORED_EVERY, WaitingBot, choose_tables
from meldhall_engine.ladder.terms import ANCHOR
from tests.support.engine.ladder_simulation import INDIVIDUAL, PAIRS, TRUSTED, Simulation, bots


def players(lineup):
    return {*lineup[0], *lineup[1]}


def met(ladder, bot):
    return Counter(
        p for lineup in ladder.lineups if bot in players(lineup) for p in players(lineup)
    )


@given(
    st.sampled_from([INDIVIDUAL, PAIRS, TRUSTED]),
    st.lists(st.tuples(*[st.integers(0, 3)] * 5), max_size=9),
    st.integers(),
)
def test_nobody_gets_more_games_than_asked_and_no_owner_a_seat_too_many(terms, drawn, seed):
    seekers = {
        f"bot{n}": WaitingBot(
            id=f"bot{n}",
            owner=str(owner),
            free=free,
            busy=busy,
            last_seated_at=at,
            last_game_took=took,
        )
        for n, (owner, free, busy, at, took) in enumerate(drawn)
    }
    lineups = list(choose_tables(terms, list(seekers.values()), {}, 3, Random(seed)))
    games = Counter(player for lineup in lineups for player in players(lineup))
    for bot in seekers.values():
        assert games[bot.id] <= bot.free
        assert games[bot.id] == bot.free or bot.last_game_took
    for ours, theirs in lineups:
        if terms.mode == "pairs":
            assert ours[0] == ours[1] != theirs[0] == theirs[1]
            ours, theirs = ours[:1], theirs[:1]
        owners = [seekers[id_].owner for id_ in (*ours, *theirs) if id_ in seekers]
        assert owners
        assert terms.trusted or len(owners) == len(set(owners))


@pytest.mark.parametrize("terms", [INDIVIDUAL, PAIRS])
def test_a_bot_that_is_alone_plays_the_anchor_at_once(terms):
    lineups = list(choose_tables(terms, bots(1, free=3), {}, 0, Random(0)))
    assert [players(lineup) for lineup in lineups] == [{"bot0", ANCHOR}] * 3


def test_an_author_may_compare_two_versions_only_on_a_trusted_ladder():
    versions = [replace(bot, owner="one") for bot in bots(2)]
    assert met(Simulation(TRUSTED, versions).run(40), "bot0")["bot1"] >= 10
    assert met(Simulation(PAIRS, versions).run(40), "bot0")["bot1"] == 0


def test_partners_rotate_and_equals_play_equally_often():
    ladder = Simulation(INDIVIDUAL, bots(7)).run(700, refit_every=1000)
    sides = Counter(frozenset(side) for lineup in ladder.lineups for side in lineup)
    together = [count for side, count in sides.items() if ANCHOR not in side]
    assert len(together) == 21
    assert max(together) < 1.6 * min(together)
    games = [met(ladder, bot)[bot] for bot in ladder.seekers]
    assert max(games) < 1.15 * min(games)


@pytest.mark.slow
def test_bots_meet_those_near_them_most_and_never_lose_touch_with_the_anchor():
    strengths = {f"bot{n}": 1900 + 600 * (n >= 3) for n in range(6)}
    ladder = Simulation(PAIRS, bots(6), strengths).run(3000)
    ladder.lineups = ladder.lineups[1500:]
    opponents = met(ladder, "bot5")
    near, far = (
        (opponents[id_] for id_ in ("bot4", "bot3")),
        (opponents[f"bot{n}"] for n in range(3)),
    )
    assert min(near) > 2 * max(far)
    own = "".join(
        "ab"[ANCHOR in players(each)] for each in ladder.lineups if "bot5" in players(each)
    )
    assert "a" * ANCHORED_EVERY not in own


def test_a_bot_far_below_the_anchor_also_plays_the_weak_house_bot():
    opponents = met(Simulation(PAIRS, bots(1), {"bot0": 950}).run(200, refit_every=20), "bot0")
    assert opponents["house:random"] > opponents[ANCHOR] >= 20


def test_two_bots_whose_games_never_end_together_still_meet():
    assert met(Simulation(PAIRS, bots(2)).run(200), "bot0")["bot1"] > 50


def test_a_slow_bot_meets_a_fast_one_without_holding_it_to_its_own_pace():
    ladder = Simulation(PAIRS, bots(3), paces={"bot0": 100_000}).run(1500)
    slow = met(ladder, "bot0")
    assert slow["bot1"] + slow["bot2"] >= slow["bot0"] / 2 > 0
    assert met(ladder, "bot1")["bot1"] > 20 * slow["bot0"]


@pytest.mark.parametrize("terms", [INDIVIDUAL, PAIRS])
def test_a_rung_meets_every_bot_and_never_asks_for_a_game_itself(terms):
    rung = WaitingBot(id="house:expert", owner="house:expert", free=2)
    assert list(choose_tables(terms, [rung], {}, 1, Random(0))) == []
    lineups = Simulation(terms, [*bots(4), rung], {rung.id: 1700}).run(200).lineups
    tables = [{*north_south, *east_west} for north_south, east_west in lineups]
    assert all(any(id_.startswith("bot") for id_ in table) for table in tables)
    for bot in bots(4):
        assert sum({bot.id, rung.id} <= table for table in tables) >= 5
