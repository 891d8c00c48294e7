import json
import subprocess
from datetime import UTC, datetime

import pytest

from tests.api.cli.test_bot import api, file, meldhall  # noqa: F401
from tests.support.api.competitions import Competition
from tests.support.servers import ADMIN_TOKEN, MELDHALL, PATIENCE_SECONDS, eventually

NEXT_YEAR = datetime.now(UTC).year + 1


def host(*arguments, status=0):
    done = meldhall("competition", *arguments, "--token", ADMIN_TOKEN, status=status)
    return done.stderr if status else done.stdout


@pytest.mark.slow
def test_the_ratings_tell_namesakes_apart_and_point_to_the_places(api):  # noqa: F811
    cup = Competition(api)
    one, other, lone = cup.entrant("Same"), cup.entrant("Same"), cup.entrant("Lone")
    shown = meldhall("ladder", "table", "--ladder", cup.id).stdout
    assert [bot.id in shown for bot in (one, other, lone)] == [True, True, False]
    assert f"competition show --competition {cup.id}" in shown
    assert "competition" not in meldhall("ladder", "table", "--ladder", "default").stdout

    cup.begin()
    cup.play_out(one, other, lone)
    shown = meldhall("ladder", "head-to-head", "Lone", "--ladder", cup.id).stdout
    assert (one.id in shown, other.id in shown) == (True, True)


@pytest.mark.slow
def test_a_host_and_an_author_go_from_a_deadline_to_a_checked_result(api, file, tmp_path):  # noqa: F811
    assert "competition create" in host("show", status=2)
    assert "--deadline" in host("create", "Cup", "--deadline", f"{NEXT_YEAR}-03-01", status=2)
    terms = ["--games", 2, "--rules", "hands=1", "--move-seconds", 600, "--json"]
    made = host("create", "Cup", "--deadline", f"{NEXT_YEAR}-03-01 18:00 -05:00", *terms)
    cup = Competition(api, json.loads(made)["id"])
    assert cup.read()["deadline"] == f"{NEXT_YEAR}-03-01T23:00:00Z"
    host("deadline", f"{NEXT_YEAR}-03-08T18:00Z")
    assert cup.read()["deadline"] == f"{NEXT_YEAR}-03-08T18:00:00Z"

    meldhall("signup", "Ann")
    running = ["bot", "run", file, "--ladder", "cup"]
    assert "competition admit p_" in meldhall(*running, status=2).stderr
    bob = api.player("Bob")
    assert "Admitted Ann" in host("admit", "Ann", "Bob", api.player("Cy").id)
    host("remove", "Cy")
    rival = cup.bot("Rival", owner=bob.id)
    api.post(f"{cup.path}/pause")

    with subprocess.Popen([*MELDHALL, *running], stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: cup.read()["authors"][0]["bot"])
            assert "will play the final of Cup" in meldhall("bot", "nominate", file).stdout
            shown = host("show")
            assert ("nominated" in shown, "by default" in shown, "Cy" in shown) == (1, 1, 0)
            assert "no result until" in host("export", "-o", tmp_path / "early", status=2)
            assert "0 of 2 games played" in host("begin")
            api.post(f"{cup.path}/resume")
            cup.play_out(rival)
            said = process.communicate(timeout=PATIENCE_SECONDS)[1]
        finally:
            process.kill()
    assert (process.returncode, "The final is over: rank" in said) == (0, True)
    assert "Its table is frozen" in host("show")
    host("export", "-o", tmp_path / "result.jsonl")
    assert "Verified Cup" in meldhall("verify", tmp_path / "result.jsonl").stdout
    assert not list(tmp_path.glob("early*"))
