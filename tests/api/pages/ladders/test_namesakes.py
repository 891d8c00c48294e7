"""Bots that have one name, on the pages that list them."""

import re

import pytest

from tests.support.api.competitions import Competition
from tests.support.api.ladders import Ladder
from tests.support.pages.browsers import PHONE, check_page, visitor
from tests.support.pages.text import words
from tests.support.servers import eventually


def named(reply):
    """The id that follows each mention of my_bot, which is empty where none does."""
    return set(re.findall(r"my_bot(?!\.py)(?: \((p_\w+)\))?", words(reply)))


def test_a_name_gets_an_id_only_once_another_bot_on_that_ladder_has_it(api):
    ladder, reader = Ladder(api), visitor(api)
    first, _ = ladder.bot("my_bot"), Ladder(api).bot("my_bot")
    assert named(reader.get(f"/ladders/{ladder.id}/{first.id}")) == {""}
    # One that has left is still in the lists of games.
    ladder.leave(ladder.bot("my_bot"))
    assert named(reader.get(f"/ladders/{ladder.id}/{first.id}")) == {first.id}


@pytest.mark.slow
def test_every_list_of_a_competition_tells_namesakes_apart(api, browse, stopped_clock):
    cup, ann, host = Competition(api, games=1), api.player("Ann"), visitor(api, api.admin)
    bots = [cup.bot("my_bot", owner=author.id) for author in (ann, api.player("Bob"))]
    home, both = f"/ladders/{cup.id}", {bot.id for bot in bots}
    assert named(host.get(home)) == named(host.get(f"{home}/host")) == both
    assert named(visitor(api, ann).get(f"{home}/yours")) == {bots[0].id}

    cup.begin()
    cup.play_out(*bots)
    own = (f"{home}/{bots[0].id}", f"{home}/games?player={bots[0].id}")
    for path in (home, f"{home}/games", *own, "/games"):
        eventually(lambda path=path: named(host.get(path)), lambda ids: ids == both)
    page = browse(size=PHONE)
    page.goto(home)
    check_page(page, "competition-namesakes-phone")
