import json

from click.testing import CliRunner

from meldhall_api.cli import main
from meldhall_engine.audit.verify import verify
from tests.support.servers import Table, eventually, ok, problem, served, sql
from tests.support.service import check_database


def export(table):
    return table.api.send("GET", f"{table.path}/export", None).text


def test_a_player_checks_a_game_with_the_hosts_key_and_the_receipts_that_they_kept(api, tmp_path):
    table, kept = api.table("N", rules={"hands": 2}), []

    def keep_receipt(view):
        kept.append(api.get(f"{table.path}/receipt"))
        return view["phase"] == "over"

    scores = table.play_until(keep_receipt)["scores"]
    (tmp_path / "game").write_text(export(table))
    (tmp_path / "keys").write_text(json.dumps(api.get("/v1/keys")))
    (tmp_path / "kept").write_text("".join(map(json.dumps, kept)))
    command = f"verify --json {tmp_path}/game --key {tmp_path}/keys --receipt {tmp_path}/kept"
    verdict = json.loads(CliRunner().invoke(main, command.split()).stdout)
    assert (verdict["ok"], verdict["scores"], verdict["receipts"]) == (True, scores, len(kept))


def test_an_export_in_mid_hand_is_what_a_spectator_sees_whoever_asks(api):
    table = api.table()
    table.play_until(lambda view: view["tricks"])
    lines = api.send("GET", f"{table.path}/export", table.players["N"]).text.splitlines()
    assert list(map(json.loads, lines[1:-1])) == table.events()
    assert not any('"cards":' in line for line in lines if "meld_shown" not in line)
    assert verify(lines).ok


def test_the_signing_key_outlasts_a_restart(database):
    keys = []
    for _ in range(2):
        with served(database) as api:
            keys.append(api.items("/v1/keys"))
    assert keys[0] == keys[1] != []


def test_erasing_a_player_leaves_no_name_or_text_and_the_log_still_verifies(api, database):
    def tables_that_hold(word):
        names = sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        holds = "SELECT 1 FROM {} AS row WHERE row::text LIKE $1"
        return {name for (name,) in names if sql(database, holds.format(name), f"%{word}%")}

    seats = {seat: api.player("Zebedee" if seat == "N" else seat) for seat in "NSEW"}
    north, ids = seats["N"], [player.id for player in seats.values()]
    cup, _ = api.tournament([ids[2:]], rules={"hands": 1})
    api.post(f"{cup}/entrants", {"players": ids[:2], "name": "Zebedee's pair", "seed": 1})
    api.post(f"{cup}/start")
    table = Table(api, api.items(f"{cup}/matches")[0]["games"][0], seats)
    eventually(lambda: api.send("GET", table.path).is_success)
    api.post(f"{table.path}/remarks", {"text": "Zebedee says hello."}, north)
    table.play_until(lambda view: view["phase"] == "over")
    filed = api.post(f"{table.path}/disputes", {"complaint": "Zebedee objects."}, north)
    dispute = f"/v1/disputes/{filed['id']}"
    api.post(f"{dispute}/rulings", {"type": "stands", "reason": "It was fair."})
    api.post(f"{dispute}/appeals", {"grounds": "Zebedee insists."}, north)
    before = eventually(lambda: export(table), lambda text: "remark_made" in text)
    assert tables_that_hold("Zebedee") == {"players", "texts"}

    problem(api.send("POST", f"/v1/players/{north.id}/erase", seats["S"]), 403, "not_yours")
    ok(api.send("POST", f"/v1/players/{north.id}/erase", north))
    assert tables_that_hold("Zebedee") == set()
    assert api.send("GET", "/v1/me", north).status_code == 401
    texts = [step["text"] for step in api.get(dispute, "admin")["steps"]]
    assert texts == ["(erased)", "It was fair.", "(erased)"]
    for page in (f"{table.path}/remarks", f"{cup}/entrants", f"{cup}/standings", f"{cup}/conduct"):
        assert "(erased)" in str(api.items(page, "admin")), page
    assert export(table) == before
    assert verify(before.splitlines()).ok
    assert table.id in check_database(database)
    again = {"seats": {seat: player.id for seat, player in seats.items()}}
    problem(api.send("POST", "/v1/games", json=again), 409, "erased")
