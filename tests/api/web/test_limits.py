"""Each limit from both sides, on a server that the system stops if it takes too much."""

import os
import resource

import pytest

from tests.support.servers import ok, problem, serve_process

MOST_MEMORY, MOST_CPU_SECONDS = 768 * 2**20, 60


@pytest.fixture(scope="module")
def api(new_database, tmp_path_factory):
    env = os.environ | {"MELDHALL_DATABASE_URL": new_database(), "OPENBLAS_NUM_THREADS": "1"}
    with serve_process(tmp_path_factory.mktemp("data"), env=env) as (server, api):
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.prlimit(server.pid, resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        yield api


def test_a_request_may_be_a_megabyte(api):
    def send(size):
        return api.send("POST", "/v1/players", content=b'{"name": "Ann"}'.ljust(size))

    assert send(1_000_000).status_code == 201
    problem(send(1_000_001), 413, "too_large")


def test_a_body_with_no_stated_length_is_cut_off_at_the_limit(api):
    problem(api.send("POST", "/v1/players", content=iter([b" " * 65_536] * 16)), 413, "too_large")


def test_an_import_may_be_ten_megabytes(api):
    path, _ = api.tournament([], format="rotation")
    rows = b"Name,Note\n" + b"".join(b"Player %d,%b\n" % (n, b"x" * 20_000) for n in range(499))

    def send(size):
        return api.send("POST", f"{path}/roster?preview=true", content=rows.ljust(size, b"\n"))

    assert len(ok(send(10 * 2**20))["rows"]) == 499
    problem(send(10 * 2**20 + 1), 413, "too_large")


@pytest.mark.parametrize(
    ("terms", "most", "matches"),
    [
        ({"format": "single_elimination"}, 4096, 1000),
        ({"format": "double_elimination"}, 4096, 1000),
        ({"format": "swiss"}, 1024, 512),
        ({"format": "progressive"}, 1024, 256),
        ({"format": "round_robin"}, 128, 64),
    ],
    ids=["single", "double", "swiss", "progressive", "round_robin"],
)
def test_a_full_field_starts_and_takes_no_more(api, terms, most, matches):
    path, _ = api.tournament([], play="cards", **terms)
    alone = terms["format"] == "progressive"
    roster = "".join(f"North {n}\n" if alone else f"North {n} & South {n}\n" for n in range(most))
    ok(api.send("POST", f"{path}/roster", content=roster))
    late = {"players": [api.player().id for _ in range(1 if alone else 2)]}
    refused = api.send("POST", f"{path}/entrants", json=late)
    assert refused.status_code in (409, 422)
    assert str(most) in refused.json()["detail"].replace(",", "")
    api.post(f"{path}/start")
    assert len(api.items(f"{path}/matches", status="ready")) == matches


def test_a_name_may_be_200_characters(api):
    name = "\N{PLAYING CARD ACE OF SPADES}" * 200
    assert api.get(f"/v1/players/{api.player(name).id}")["name"] == name
    problem(api.send("POST", "/v1/players", json={"name": f"{name}x"}), 400, "invalid_body")


def test_a_wait_may_be_60_seconds(api):
    table = api.table()
    player = table.players[table.acting()["seat"]]
    assert api.get("/v1/turns", player, wait=60)["items"]
    problem(api.send("GET", "/v1/turns?wait=60.1", player), 400, "invalid_parameter")


def test_a_page_may_be_1000_items(api):
    path, _ = api.tournament([], format="rotation")
    ok(api.send("POST", f"{path}/roster", content="".join(f"Guest {n}\n" for n in range(1001))))
    page = api.get(f"{path}/entrants", limit=1000)
    assert (len(page["items"]), bool(page["next"])) == (1000, True)
    problem(api.send("GET", f"{path}/entrants?limit=1001"), 400, "invalid_parameter")
