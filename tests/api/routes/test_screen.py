import json

import pytest
from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_service.screen import reports
from tests.support.api.ladders import Ladder
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(reports, "LONGEST_WAIT", None)


def test_a_ladder_is_screened_a_little_at_a_time_and_never_by_an_unfinished_twin(api, monkeypatch):
    monkeypatch.setattr(reports, "SECONDS_A_REQUEST", 0)
    ladder = Ladder(api, mode="pairs", trusted=True)
    bot = ladder.bot("Peeper", games_at_once=2)
    first, second = (game["id"] for game in ladder.deal(bot))
    paths = (f"{ladder.path}/screen", f"/v1/players/{bot.id}/screen")
    ladder.play(first, bot)
    nothing = {"ready": True, "games": 0, "weighed": 0, "items": [], "next": None}
    assert [api.get(path, "admin") for path in paths] == [nothing, nothing]

    ladder.play(second, bot)
    eventually(lambda: all(game["ending"] for game in api.items("/v1/games")))
    assert api.get(paths[0], "admin") == nothing | {"ready": False, "games": 2, "weighed": 1}
    # The house's side is not screened, and the player's report needs no more work.
    (line,) = api.get(paths[0], "admin")["items"]
    assert (line["names"], line["hands"], line["flagged"]) == (["Peeper"], 2, False)
    assert api.get(paths[1], "admin")["items"] == [line]

    remote = ["--server", api.url, "--token", api.admin.token]
    done = CliRunner().invoke(main, ["screen", "--ladder", "Test", "--json", *remote])
    assert (done.exit_code, json.loads(done.output)) == (0, line)
    # The same games as a file give the same evidence.
    download = api.send("GET", f"{ladder.path}/games.jsonl").text
    done = CliRunner().invoke(main, ["screen", "--json", "-"], input=download)
    (own,) = (e for e in map(json.loads, done.output.splitlines()) if e["names"] == ["Peeper"])
    assert (own["evidence"], own["fits"]) == (line["evidence"], line["fits"])


def test_a_tournament_is_screened_by_its_own_games_once_they_have_ended(api, monkeypatch):
    people = {player.id: player for player in map(api.player, ("Ann", "Cy"))}
    pairs = [list(people), ["house:steady", "house:steady"]]
    path, _ = api.tournament(pairs, play="online", format="round_robin", rules={"hands": 1})
    api.table("", rules={"hands": 1})
    api.post(f"{path}/start")
    games = eventually(lambda: [game for game in api.items("/v1/games") if game["tournament"]])
    assert api.get(f"{path}/screen", "admin")["games"] == 0
    Ladder(api, "none").play(games[0]["id"], *people.values())
    # A request that cannot wait leaves the work going, for a later one to collect.
    monkeypatch.setattr(reports, "LONGEST_WAIT", 0)
    assert not api.get(f"{path}/screen", "admin")["ready"]
    report = eventually(lambda: api.get(f"{path}/screen", "admin"), lambda each: each["ready"])
    assert report["games"] == 1
    assert [sorted(line["names"]) for line in report["items"]] == [["Ann", "Cy"]]
