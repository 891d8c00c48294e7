import json

import pytest
from click.testing import CliRunner

import meldhall_client.client
from meldhall_api.cli import main
from meldhall_service.ladders import downloads
from tests.support.api.ladders import Ladder
from tests.support.servers import eventually, problem


def download(ladder, **params):
    reply = ladder.api.send("GET", f"{ladder.path}/games.jsonl", None, params=params)
    assert reply.status_code == 200, reply.text
    return reply.text


def headers(text, field):
    return [each for each in map(json.loads, text.splitlines()) if field in each]


def games_in(text):
    return [each["game"] for each in headers(text, "format")]


def run(*arguments, status=0):
    done = CliRunner().invoke(main, [str(each) for each in arguments])
    assert done.exit_code == status, done.output
    return done.output


def test_a_stranger_gets_finished_games_as_their_exports_and_none_in_play(api, monkeypatch):
    monkeypatch.setattr(downloads, "_GAMES_A_PART", 2)
    ladder = Ladder(api, mode="pairs")
    first, owner = ladder.bot("First", 3), api.player().id
    assert games_in(download(ladder)) == []
    *own, still_open = (game["id"] for game in ladder.deal(first))
    second = ladder.bot("Second", owner=owner)
    (other,) = {game["id"] for game in ladder.deal(second)} - {*own, still_open}
    for game in own:
        ladder.play(game, first)
    ladder.play(other, second)

    whole = download(ladder)
    assert games_in(whole)[0] == other
    assert sorted(games_in(whole)[1:]) == sorted(own)
    assert still_open not in whole
    assert api.send("GET", f"/v1/games/{other}/export").text in whole
    assert [part["games"] for part in headers(whole, "download")] == [2, 1]
    assert games_in(download(ladder, player="house:steady")) == games_in(whole)

    (part,) = headers(mine := download(ladder, player=second.id), "download")
    assert (games_in(mine), part["player"], part["next"]) == ([other], second.id, None)
    assert part["names"] == {second.id: "Second", "house:steady": "Steady (house)"}

    paged, after = [], {}
    while after is not None:
        (part,) = headers(text := download(ladder, limit=1, **after), "download")
        paged, after = paged + games_in(text), part["next"] and {"after": part["next"]}
    assert paged == games_in(whole)
    path = f"{ladder.path}/games.jsonl"
    problem(api.send("GET", path, params={"after": "g_" + "0" * 20}), 404, "unknown_game")
    problem(api.send("GET", path, params={"player": "nobody"}), 404, "unknown_player")


def test_a_twin_is_not_downloaded_until_both_are_over(api):
    ladder = Ladder(api, mode="pairs", trusted=True)
    bot = ladder.bot(games_at_once=2)
    first, second = (game["id"] for game in ladder.deal(bot))
    ladder.play(first, bot)
    assert games_in(download(ladder)) == games_in(download(ladder, player=bot.id)) == []
    ladder.play(second, bot)
    both = eventually(lambda: games_in(download(ladder, limit=1)))
    assert sorted(both) == sorted([first, second])


@pytest.mark.slow
def test_verify_audit_and_report_read_a_download_as_it_is(api, tmp_path, monkeypatch):
    monkeypatch.setattr(meldhall_client.client, "_GAMES_A_REQUEST", 2)
    ladder = Ladder(api, mode="pairs")
    bot = ladder.bot("Mine 8c652620", 3)
    for game in ladder.deal(bot):
        ladder.play(game["id"], bot)
    file, key = tmp_path / "games.jsonl", api.get("/v1/keys")["items"][0]["public_key"]
    saving = ["ladder", "download", "--server", api.url, "--data", tmp_path, "--bot", "Mine"]
    run(*saving, "-o", file)
    text = file.read_text()
    assert len(set(games_in(text))) == 3
    assert games_in(run(*saving, "--games", 1)) == games_in(text)[:1]
    assert "Cannot write" in run(*saving, "-o", tmp_path / "missing" / "x", status=2)
    hands = text.count('"type":"hand_opened","at"')
    assert run("verify", file, "--key", key) == f"Verified 3 games, with {hands} hands.\n"
    audits = [json.loads(line) for line in run("audit", "--json", file).splitlines()]
    assert [each["findings"] for each in audits] == [[]] * hands
    assert f"game {games_in(text)[0]}, hand 1" in run("audit", file)
    reported = json.loads(run("report", file, "--worst", 0, "--json"))
    assert (reported["a"], reported["games"], reported["hands"]) == ("Mine 8c652620", 3, hands)

    # As PowerShell's > saves it.
    file.write_text(text, "utf-16", newline="\r\n")
    assert "Verified 3 games" in run("verify", file)
    assert len(run("audit", "--json", file).splitlines()) == hands

    lines = text.splitlines(keepends=True)
    file.write_text("".join(lines[:12] + lines[13:]))
    failed = run("verify", file, status=1)
    assert f"FAILED at event 11 of {games_in(text)[0]}" in failed
    assert "FAILED: 1 of 3 games." in failed
    assert "Line 2: The export that starts here lacks event 11." in run("audit", file, status=2)

    file.write_text(text[: text.rindex('{"format"')])
    for command in ("verify", "audit"):
        assert "Download it again" in run(command, file, status=2)
