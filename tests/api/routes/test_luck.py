"""Luck, from an online game's deals to the ratings and a ladder's table."""

import asyncio
import json

import pytest

from meldhall_engine.luck.deals import luck_of
from meldhall_engine.presets import PRESETS
from meldhall_engine.records import read_record
from meldhall_service.luck.deals import luck_cache
from meldhall_service.upkeep import rebuild
from tests.support.api.card_nights import Night
from tests.support.api.ladders import Ladder
from tests.support.servers import eventually, sql


def settled(database):
    eventually(lambda: not sql(database, "SELECT FROM outbox UNION ALL SELECT FROM unrated"))


def luck_of_record(api, game, hand):
    record = read_record(api.send("GET", f"/v1/games/{game}/hands/{hand}/record").text)
    return luck_of(PRESETS["standard"], record.deal)


def tallies(database):
    found = sql(
        database, "SELECT with_luck, luck, squared_luck FROM ladder_tallies WHERE times > 0"
    )
    return [tuple(row) for row in found]


@pytest.fixture
def played(api, database):
    ladder = Ladder(api, mode="pairs", rules={"hands": 2})
    bot = ladder.bot()
    (game,) = ladder.deal(bot)
    assert api.get(f"/v1/games/{game['id']}/luck")["hands"] == []
    view = ladder.play(game["id"], bot)
    settled(database)
    return ladder, bot, view


def test_a_games_luck_reaches_its_rating_and_its_ladder_and_outlasts_a_rebuild(
    api, database, played
):
    _, bot, view = played
    first, second = (luck_of_record(api, view["game"], hand) for hand in (1, 2))
    total = {side: first[side] + second[side] for side in first}
    shown = api.get(f"/v1/games/{view['game']}/luck")
    assert [hand["luck"] for hand in shown["hands"]] == [first, second]
    assert (shown["luck"], shown["score"]) == (total, view["scores"])

    (change,) = api.items(f"/v1/ratings/players/{bot.id}/history")
    assert change["luck"] == [total["NS"], total["EW"]]
    # The sides are tallied in order of their ids, and so the house's comes first.
    lead = total["NS"] - total["EW"] if view["seats"]["E"] == bot.id else total["EW"] - total["NS"]
    assert tallies(database) == [(1, lead, lead**2)]
    # The pool never had the result without its luck.
    logged = sql(database, "SELECT body FROM events WHERE type = 'result_logged'")
    assert [json.loads(body)["result"]["luck"] for (body,) in logged] == [change["luck"]]

    sql(database, "UPDATE ladder_tallies SET luck = luck + 1")
    assert [each.table for each in asyncio.run(rebuild.rebuild(database))] == ["ladder_tallies"]
    assert tallies(database) == [(1, lead, lead**2)]


def test_a_ruling_keeps_the_stored_figures_and_drops_a_struck_hands(api, database, played):
    ladder, bot, view = played
    game = view["game"]
    # As an earlier version might have valued the second hand.
    sql(
        database,
        "UPDATE game_luck SET hands = jsonb_set(hands::jsonb, '{2}', $1::text::jsonb)",
        '{"NS": 7, "EW": 9}',
    )
    luck_cache.reset(api.service)
    dispute = api.post(f"/v1/games/{game}/disputes", {"complaint": "Misdealt.", "hand": 1}, bot)
    api.post(f"/v1/disputes/{dispute['id']}/rulings", {"type": "void", "reason": "So it was."})
    settled(database)
    assert api.items(f"/v1/ratings/players/{bot.id}/history") == tallies(database) == []

    ladder.play(game, bot)
    settled(database)
    third = luck_of_record(api, game, 3)
    (change,) = api.items(f"/v1/ratings/players/{bot.id}/history")
    assert change["luck"] == [7 + third["NS"], 9 + third["EW"]]
    assert [hand["hand"] for hand in api.get(f"/v1/games/{game}/luck")["hands"]] == [2, 3]


def test_twins_cancel_their_own_luck_so_the_ladder_takes_none(api, database):
    ladder = Ladder(api, mode="pairs", trusted=True)
    bot = ladder.bot(games_at_once=2)
    first, second = (game["id"] for game in ladder.deal(bot))
    ladder.play(first, bot)
    settled(database)
    assert not sql(database, "TABLE game_luck")
    ladder.play(second, bot)
    eventually(lambda: len(sql(database, "TABLE game_luck")) == 2)
    assert tallies(database) == [(0, 0, 0)]


@pytest.mark.parametrize(("preset", "counts"), [("standard", True), ("classic", False)])
def test_a_whole_sheets_meld_stands_in_for_luck_until_bare_totals_replace_it(
    api, database, preset, counts
):
    night = Night(api, 4, rules={"preset": preset, "hands": 4})
    (match,) = night.ready()
    history = f"/v1/ratings/players/{night.player_in(match, 0).id}/history"
    hand = {"bidder": 0, "bid": 250, "meld": [150, 40], "tricks": [160, 90]}
    night.do("PUT", f"matches/{match['id']}/result", {"hands": [hand] * 4})
    settled(database)
    # Four times over, the bidders were 40 short of the usual meld, and the defenders 20.
    words = (
        "cards were worth 80 less than the other side's, so the play was as good as a win by 800"
    )
    assert (words in api.items(history)[0]["explanation"]) == counts
    night.enter(match, 1240, 500)
    settled(database)
    assert "meld" not in api.items(history)[0]["explanation"]
