import msgspec
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from meldhall_api.cli import main
from meldhall_engine.screen.decision_weights import WeighedHand
from tests.support.api.ladders import Ladder
from tests.support.engine.screen import made_up
from tests.support.pages.browsers import check_page
from tests.support.servers import sql

pytestmark = pytest.mark.slow


def test_a_director_follows_a_flag_to_its_decisions_card_by_card(api, browse, database):
    ladder = Ladder(api, mode="pairs")
    bot = ladder.bot("<i>Peeper</i>")
    (game,) = ladder.deal(bot)
    ladder.play(game["id"], bot)
    page = browse(api.admin)
    page.goto(f"/ladders/{ladder.id}")
    page.get_by_role("link", name="Host", exact=True).click()
    page.get_by_role("link", name="Screen the play").click()
    expect(page.get_by_role("row", name="<i>Peeper</i>")).to_contain_text("No flag")

    # Forty real hands would take too long, so one real decision stands for those of a cheat.
    (stored,) = sql(database, "SELECT hands FROM weighed_games")
    (real,) = msgspec.json.decode(stored[0], type=list[WeighedHand])
    seat, weights = next(iter(real.seats.items()))
    side = "NS" if seat in "NS" else "EW"
    hands = [made_up(n, side, weight=weights.most_wasteful) for n in range(40)]
    sql(database, "UPDATE weighed_games SET hands = $1", msgspec.json.encode(hands).decode())
    page.reload()
    check_page(page, "screen")
    page.get_by_role("link", name="See the decisions").click()
    expect(page.locator("h1")).to_have_text("Worth a look: <i>Peeper</i>")
    expect(page.locator("main")).to_contain_text("no people were measured")
    decision = page.locator("section.decision").first
    expect(decision).to_contain_text("in the true deal")
    expect(decision.locator(".step:visible b.chosen")).to_have_count(1)
    expect(decision.locator(".step:visible")).to_contain_text(weights.most_wasteful.move.card)
    check_page(page, "screen-flag")

    remote = ["--server", api.url, "--token", api.admin.token]
    done = CliRunner().invoke(main, ["screen", "--ladder", ladder.id, "--decisions", *remote])
    assert done.output.count(" (<i>Peeper</i>) ") == 5
    assert bot.id not in done.output

    ladder.bot("<i>Peeper</i>")
    page.reload()
    expect(page.locator("h1")).to_have_text(f"Worth a look: <i>Peeper</i> ({bot.id})")
