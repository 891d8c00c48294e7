"""Schemathesis sends each operation requests made from `openapi.yaml`, and checks the replies."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from meldhall_service.audits import reviews
from tests.support.api.competitions import Competition, moment
from tests.support.api.knockouts import Cup
from tests.support.api.ladders import Ladder
from tests.support.paths import ROOT
from tests.support.servers import PATIENCE_SECONDS, Table, served

pytestmark = pytest.mark.slow

EXAMPLES = os.environ.get("FUZZ_EXAMPLES", "25")
# The administrator has no seat, so these are sent with a player's token.
BY_A_PLAYER = {
    *("make_move", "make_remark", "accept_game", "dispute_game", "dispute_match", "list_turns"),
    *("reply_to_dispute", "appeal_ruling", "withdraw_dispute", "get_me"),
}


@pytest.fixture
def api(database, monkeypatch):
    monkeypatch.setattr(reviews, "BUDGET", 1000)
    with served(database, open_signup=True) as api:
        yield api


def id_in(path):
    return path.rpartition("/")[2]


class Resources:
    """Real things for the requests to name. An operation that ends a thing has its own."""

    def __init__(self, api):
        self.api = api
        cup = Cup(api, 4, play="cards", format="round_robin")
        self.player, partner = (cup.seats("s1r1m1")[seat] for seat in "NS")
        self.cup, self.finished = cup, self._table(rules={"hands": 1})
        self.finished.play_until(lambda view: view["phase"] == "over")
        cup.enter("s1r1m1", 1500, 900)
        ladder = Ladder(api)
        self.bot = ladder.bot()
        online = api.tournament([["house:steady"] * 2] * 3, rules={"hands": 1})[0]
        api.post(f"{online}/start")
        api.send("PUT", "/v1/admin/player", json={"player": api.player().id}).raise_for_status()
        people = [*(api.player().id for _ in range(8)), "house:steady"]
        self.usual = {
            "path.game": [self._table().id, self.finished.id],
            "path.hand": [1],
            "path.tournament": [self._unstarted(), id_in(online), id_in(cup.path)],
            "path.dispute": [id_in(cup.dispute("s1r1m1"))],
            "path.ladder": [ladder.id],
            "path.season": (seasons := [self._season()]),
            "body.season": seasons,
            "path.pool": ["people"],
            "path.player": [self.player.id],
            "path.partner": [partner.id],
            "query.pool": ["people", "mixed"],
            "query.stage": [1],
            "query.flight": [1],
            "query.player": [self.player.id],
            "query.tournament": [id_in(cup.path)],
            **{f"body.{name}": people for name in ("player", "players[*]", "joining", "referee")},
            **{f"body.seats.{seat}": people for seat in "NESW"},
        }

    def _table(self, **terms):
        """A game in which it is the player's turn."""
        seats = dict.fromkeys("ESW", "house:steady") | {"N": self.player.id}
        game = self.api.post("/v1/games", {"seats": seats} | terms)["id"]
        table = Table(self.api, game, {"N": self.player})
        table.acting()
        return table

    def _season(self):
        """A season of eight players, with three imported nights."""
        season = self.api.post("/v1/seasons", {"name": "Winter"})["id"]
        rows = (f"Member {n},{n}00,{n}10,{n}20" for n in range(1, 9))
        sheet, path = "\n".join(["Name,1,2,3", *rows]), f"/v1/seasons/{season}/nights?new=*"
        self.api.send("POST", path, content=sheet).raise_for_status()
        return season

    def _unstarted(self):
        return id_in(self.api.tournament([["house:steady"] * 2] * 3, rules={"hands": 1})[0])

    def _night(self):
        """A tournament of the operation's own, with one score in."""
        cup = Cup(self.api, 4, play="cards", format="round_robin")
        cup.enter("s1r1m1", 1500, 900)
        return self._parts_of(cup)

    @staticmethod
    def _parts_of(cup):
        matches = ["s1r1m1", "s1r1m2", "s1r2m1"]
        return {
            "path.tournament": [id_in(cup.path)],
            **dict.fromkeys(("path.match", "body.results[*].match"), matches),
            **dict.fromkeys(("path.entrant", "body.entrants[*]", "body.absent[*]"), cup.entrants),
            "body.leaving": [pair[0] for pair in cup.pairs.values()],
        }

    def values_for(self, method, path, operation):
        """What each parameter and field of an operation should mostly be."""
        return self.usual | self._own_values(method, path, operation)

    def _own_values(self, method, path, operation):
        match operation:
            case "erase_player" | "change_player":
                return {"path.player": [self.api.player().id]}
            case "merge_player" | "undo_merge" | "tell_players_apart":
                one, other = self.api.player().id, self.api.player().id
                if operation == "undo_merge":
                    self.api.post(f"/v1/players/{one}/merge", {"into": other})
                return {"path.player": [one], "path.other": [other], "body.into": [other]}
            case "revoke_token":
                token = self.api.post(f"/v1/players/{self.player.id}/tokens")["id"]
                return {"path.token_id": [token]}
            case "delete_saved_rules":
                return {"path.saved": [self.api.post("/v1/rules/saved", {"name": "Ours"})["id"]]}
            case "remove_season_night":
                nights = self.api.items(f"/v1/seasons/{(season := self._season())}/nights")
                return {"path.season": [season], "path.night": [each["id"] for each in nights]}
            case "cancel_game":
                return {"path.game": [self._table().id]}
            case "make_move":
                table = self._table()
                turn = table.view()["turn"]
                return {"path.game": [table.id], "body.turn": [turn], "query.seat": ["N"]}
            case "audit_hand" | "get_hand_record" | "dispute_game":
                return {"path.game": [self.finished.id], "body.hand": [1]}
            case "start_tournament" | "add_entrant" | "import_roster":
                return {"path.tournament": [self._unstarted()]}
            case "change_tournament" | "remove_entrant":
                path, entrants = self.api.tournament([["house:steady"] * 2] * 3)
                return {"path.tournament": [id_in(path)], "path.entrant": entrants}
            case "enter_with_code" | "admit_entry_request":
                path = f"/v1/tournaments/{self._unstarted()}/self-entry"
                code = self.api.post(path)["code"]
                self.api.post(f"/v1/entry-codes/{code}", {"names": ["Ann Weber", "Bob Keller"]})
                (asked,) = self.api.get(path, self.api.admin)["waiting"]
                ids = {"tournament": path.split("/")[3], "code": code, "entry_request": asked["id"]}
                return {f"path.{name}": [id_] for name, id_ in ids.items()}
            case "close_ladder" | "leave_ladder":
                ladder = Ladder(self.api)
                return {"path.ladder": [ladder.id], "path.player": [ladder.bot().id]}
            case "export_competition":
                cup = Competition(self.api, games=1)
                bots = cup.entrant("Ace"), cup.entrant("Ten")
                cup.begin()
                cup.play_out(*bots)
                return {"path.ladder": [cup.id]}
            case "get_bracket" | "draw_bracket":
                return self._parts_of(Cup(self.api, 4, play="cards"))
            case "take_back_adjustment":
                cup = Cup(self.api, 4, play="cards")
                entrant, body = cup.entrants[0], {"points": 10, "reason": "Early"}
                made = self.api.post(f"{cup.path}/entrants/{entrant}/adjustments", body)["id"]
                return self._parts_of(cup) | {"path.entrant": [entrant], "path.adjustment": [made]}
            case "dispute_match":
                return self._parts_of(self.cup)
        if path.startswith("/v1/competitions"):
            cup, tomorrow = Competition(self.api), moment(self.api.service.now() + 86_400_000)
            ids = {"path.ladder": [cup.id], "path.player": [cup.entrant("Bot").id]}
            return ids | {"body.deadline": [tomorrow]}
        if "{ladder}" in path:
            return {"path.player": [self.bot.id]}
        if "{tournament}" in path and method != "get":
            return self._night()
        return self._parts_of(self.cup) if "{match}" in path else {}


def operations(api):
    for path, methods in api.get("/openapi.json")["paths"].items():
        for method, operation in methods.items():
            yield method, path, operation["operationId"]


def configuration(api):
    """`schemathesis.toml`, with a token and real ids for each operation."""
    resources, config = Resources(api), (ROOT / "schemathesis.toml").read_text()
    dictionaries = {}
    for method, path, operation in operations(api):
        caller = resources.player if operation in BY_A_PLAYER else api.admin
        config += f'\n[[operations]]\ninclude-operation-id = "{operation}"\n'
        config += f'headers.Authorization = "Bearer {caller.token}"\n'
        if operation in ("list_turns", "make_move"):
            # With nothing to report, a long poll waits for as long as it is asked to.
            config += "parameters.wait = 0\n"
        for name, values in resources.values_for(method, path, operation).items():
            dictionary = dictionaries.setdefault(json.dumps(values), f"d{len(dictionaries)}")
            config += f'parameters."{name}" = {{dictionary = "{dictionary}", probability = 0.9}}\n'
    for values, name in dictionaries.items():
        config += f"\n[dictionaries.{name}]\nvalues = {values}\n"
    return config


def run(api, folder, phases, config):
    (folder / "schemathesis.toml").write_text(config)
    command = [Path(sys.executable).with_name("schemathesis"), "run", ROOT / "openapi.yaml"]
    command += ["--url", api.url, "--phases", phases, "--checks", "all", "--seed", "1"]
    command += ["--max-examples", EXAMPLES, "--request-timeout", str(PATIENCE_SECONDS)]
    # Speed is a test of the machine, and `all` would fail any reply that takes ten seconds.
    command += ["--max-response-time", str(PATIENCE_SECONDS)]
    command += ["--suppress-health-check", "too_slow", "--generation-database", "none"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def replies_so_far(api):
    counts = r'_count\{method="(\w+)",route="(\S+)",status="(\d+)"\} (\S+)'
    found = re.findall(counts, api.send("GET", "/metrics").text)
    return Counter({(m.lower(), path, int(status)): float(n) for m, path, status, n in found})


def test_random_requests_reach_real_things_in_every_operation_and_pass_every_check(api, tmp_path):
    # Ids that it picked from replies would let one operation end what the next one needs.
    config = configuration(api) + "\n[phases.fuzzing.extra-data-sources]\nresponses = false\n"
    before = replies_so_far(api)
    run(api, tmp_path, "fuzzing", config)
    replies = replies_so_far(api) - before
    for method, path, operation in operations(api):
        # It was done, or the rules refused it. Random bytes are seldom a spreadsheet.
        reached = {200, 201, 204, 409, 422} | ({400} if operation.startswith("import_") else set())
        assert any(replies[method, path, status] for status in reached), operation
    assert sum(n for (*_, status), n in replies.items() if status == 404) < replies.total() / 5


def test_requests_at_every_limit_and_chains_of_requests_pass_every_check(api, tmp_path):
    run(api, tmp_path, "examples,coverage,stateful", configuration(api))
