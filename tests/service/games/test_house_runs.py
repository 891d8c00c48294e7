"""Quick house bots answer in the same commit as the move before them."""

import asyncio
from random import Random

import pytest

from meldhall_engine.bots import HOUSE_BOTS, steady
from meldhall_engine.game import evolve, view
from meldhall_engine.game.log import decode_event
from meldhall_engine.game.turns import move_of
from meldhall_engine.moves import Bid, Give
from meldhall_engine.presets import choose_rules
from meldhall_engine.refusals import Conflict
from meldhall_service.games import house_bots, play
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.runtime.fair_shares import Share
from meldhall_service.store import log
from meldhall_service.store.paging import Window
from tests.support.service import check_database, eventually_async, new_game, unrevoked

pytestmark = pytest.mark.anyio

NORTH = Caller("p_N")
SEATS = dict.fromkeys("ESW", "house:steady") | {"N": NORTH.id}
RULES = choose_rules("standard", hands=3, first_dealer="host")
# Steady passes these with any cards.
TOP_BID, NEXT_BID = Bid(RULES.max_bid), Bid(RULES.max_bid - 10)
COMMITS = """
    SELECT array_agg(actor ORDER BY version) FROM events WHERE actor <> 'admin' GROUP BY xmin::text
"""


@pytest.fixture
def idle(ctx):
    """A second worker with no sweeper. Its wake-ups do not reach the first."""
    return AppContext(ctx.db, "")


async def north_opens(ctx):
    return await new_game(ctx, seats=SEATS, rules=RULES, first_dealer="W")


def sent(game, move):
    return play.SentMove(game.setup.id, None, game.turn, move)


async def test_steadys_answers_commit_with_the_move_and_the_reply_shows_the_move_alone(ctx):
    game = await north_opens(ctx)
    reply = await play.make_move(ctx, NORTH, sent(game, TOP_BID))
    assert (reply.turn, reply.to_act, reply.legal) == (1, "E", ())
    assert [row[0] for row in await ctx.db.fetch(COMMITS)] == [["p_N", *["house:steady"] * 4]]
    (turn,) = (await play.turns(ctx, NORTH, Window(None, 10), 0, unrevoked)).items
    assert (turn.turn, turn.phase) == (4, "trump")


async def test_every_move_in_a_run_is_the_one_that_steady_chooses(ctx, database):
    game = await north_opens(ctx)
    seen = view(game, "N")
    while seen.phase != "over":
        move = play.SentMove(seen.game, None, seen.turn, seen.legal[0])
        seen = await play.move_and_wait(ctx, NORTH, move, None, 60, unrevoked)
    state, checked = None, 0
    for record in await log.read(ctx.db, game.setup.id):
        event = decode_event(record.body)
        if (made := move_of(event)) and made[0] != "N":
            wanted = steady.choose(view(state, made[0]), Random(0))
            if isinstance(wanted, Give):
                assert sorted(made[1].cards) == sorted(wanted.cards)
            else:
                assert made[1] == wanted
            assert record.actor == "house:steady"
            checked += 1
        state = evolve(state, event, record.at)
    assert checked >= 9
    assert check_database(database)[game.setup.id].scores == seen.scores


async def test_a_bot_that_fails_loses_nobody_a_move(ctx, idle, monkeypatch, caplog):
    game, tries = await north_opens(ctx), []

    def fails_once(seen, rng):
        tries.append(seen.seat)
        return Bid(1) if len(tries) == 2 else steady.choose(seen, rng)

    monkeypatch.setitem(HOUSE_BOTS, "house:steady", fails_once)
    assert (await play.make_move(idle, NORTH, sent(game, TOP_BID))).turn == 1
    await eventually_async(lambda: ctx.games.load(game.setup.id), lambda h: h.state.turn == 4)
    assert tries == ["E", "S", "S", "W"]
    assert "house:steady could not move" in caplog.text


async def test_an_account_over_its_share_gets_no_run(ctx, monkeypatch):
    game = await north_opens(ctx)
    monkeypatch.setattr(Share, "must_wait", True)
    await play.make_move(ctx, NORTH, sent(game, TOP_BID))
    await eventually_async(lambda: ctx.games.load(game.setup.id), lambda h: h.state.turn == 4)
    assert ["p_N"] in [row[0] for row in await ctx.db.fetch(COMMITS)]


async def test_a_table_of_house_bots_plays_in_runs_of_a_bounded_length(ctx, monkeypatch):
    monkeypatch.setattr(house_bots, "_LONGEST_RUN", 4)
    game = await new_game(
        ctx, seats=dict.fromkeys("NESW", "house:steady"), rules=RULES, first_dealer="W"
    )
    await eventually_async(lambda: ctx.games.load(game.setup.id), lambda head: head.state.end)
    moves = """
        SELECT max(moves) FROM (
            SELECT count(*) AS moves FROM events WHERE type IN ('card_played', 'passed', 'bid_made')
            GROUP BY xmin::text
        ) AS commits
    """
    assert await ctx.db.fetchval(moves) == 5


async def test_of_two_workers_racing_one_stores_its_move_and_its_run(ctx, idle, database):
    for _ in range(5):
        game = await north_opens(ctx)
        await idle.games.load(game.setup.id)
        outcomes = await asyncio.gather(
            play.make_move(ctx, NORTH, sent(game, TOP_BID)),
            play.make_move(idle, NORTH, sent(game, NEXT_BID)),
            return_exceptions=True,
        )
        assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 1
    assert {game.turn for game in check_database(database).values()} == {4}
