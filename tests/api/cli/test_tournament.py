import pytest

from meldhall_api.cli.shared.remote import Remote
from meldhall_api.server.http_server import listen
from tests.support.api.card_nights import Night
from tests.support.servers import ADMIN_TOKEN
from tests.support.terminal import Terminal

PAIRS = "Pair\nAnn & Bob\nCara & Dan\nEve & Fay\nGus & Hal\n"


@pytest.fixture
def sh(api, tmp_path):
    return Terminal(api.url, tmp_path)


@pytest.mark.smoke
def test_a_knockout_with_a_wrong_score(sh, tmp_path):
    sh("tournament create Cup --rules hands=4")
    assert "preview" in sh("tournament import - --preview", PAIRS)
    assert "Added 4 entrants" in sh("tournament import -", PAIRS)
    sh("tournament seed Gus 1")
    sh("tournament start")
    assert "Gus & Hal won" in sh("tournament result 1 900 -140")
    assert "Forfeited by Cara & Dan" in sh("tournament forfeit 2 'dan and cara'")
    assert "Cup is over" in sh("tournament result 1 700 600")

    assert "add --round" in sh.refusal("tournament result 1 100 900")
    assert "Gus & Hal 700, Ann & Bob 600" in sh.refusal("tournament result 1 100 900 --round 1")
    sh("tournament result 1 100 900 --round 1 --confirm")
    assert "Eve & Fay" in sh("tournament seating")
    sh("tournament result 1 800 800 --winner Eve")
    assert sh.json("tournament standings")[0]["name"] == "Eve & Fay"
    assert "corrected" in sh("tournament log").lower()

    sh(f"tournament export bracket -o {tmp_path}/bracket.svg")
    assert "Eve &amp; Fay" in (tmp_path / "bracket.svg").read_text()
    assert "Eve & Fay" in sh("tournament export standings").splitlines()[1]
    assert "not xlsx" in sh.refusal("tournament export standings -o s.xlsx")


def test_a_mixer_where_people_come_and_go(sh):
    sh("tournament create Mixer --format rotation --rounds 3 --rules hands=4 --check-in")
    sh("tournament import -", "Ann\nBob\nCara\nDan\nEve\n")
    assert "Did you mean 'Cara'" in sh.refusal("tournament check-in Ann Carra")
    sh("tournament check-in Ann Bob Cara Dan")
    sh("tournament keep-table Dan 1")
    sh("tournament start")
    assert "no show" in sh("tournament entrants")
    sh("tournament return Eve")
    assert "add --new" in sh.refusal("tournament enter Ivy")
    sh("tournament enter Ivy --new")
    sh("tournament result 1 900 500")
    assert "paused" in sh("tournament undo 2")
    sh("tournament withdraw Ann")
    sh("tournament substitute Bob Joe --new")
    assert "round 2 of 3" in sh("tournament resume")
    sh("tournament swap Ivy Joe")
    seated = sh("tournament seating")
    assert ("Joe" in seated, "Ann" in seated) == (True, False)
    assert "paused" in sh("tournament pause")
    assert "is over" in sh("tournament end")
    assert len(sh.json("tournament matches --entrant Dan --round 1")) == 1


def test_the_log_names_those_who_played_at_the_time(sh):
    sh("tournament create Cup")
    sh("tournament enter Ann Bob --new")
    sh("tournament substitute Bob Ivy --new")
    sh("tournament check-in Ann")
    sh("tournament substitute Ivy Joe --new")
    sh("tournament withdraw Ann")
    assert [entry["text"] for entry in sh.json("tournament log")][1:] == [
        "Ann & Bob entered.",
        "Ivy took the place of Bob.",
        "Ann & Ivy is here.",
        "Joe took the place of Ivy.",
        "Ann & Joe withdrew.",
    ]


def test_a_side_to_be_decided_is_not_listed_as_a_bye(sh):
    sh("tournament create Cup")
    sh("tournament import -", PAIRS)
    sh("tournament start")
    sh("tournament forfeit 1 Ann Gus")
    assert "(to be decided)" in sh("tournament matches --round 2")
    sh("tournament result 2 1500 900")
    assert "(bye)" in sh("tournament matches --round 2")


def test_nobody_is_shown_both_at_a_table_and_sitting_out(sh):
    sh("tournament create Cup")
    sh("tournament import -", PAIRS + "Ivy & Joe\n")
    sh("tournament start")
    seated = sh("tournament seating")
    assert (seated.count("Ann & Bob"), seated.count("Cara & Dan")) == (1, 1)


def test_between_rounds_the_seating_says_that_play_is_paused(sh):
    sh("tournament create Mixer --format rotation --rules hands=4 --pause-between-rounds")
    sh("tournament import -", "Ann\nBob\nCara\nDan\nEve\n")
    sh("tournament start")
    assert "(bye)" in sh("tournament seating")
    sh("tournament result 1 900 500")
    assert "paused at round 1 of 5. Nobody is seated." in sh("tournament seating")


def test_a_best_of_three_is_entered_and_listed_game_by_game(sh):
    sh("tournament create Cup --best-of 3 --rules hands=4")
    sh("tournament import -", PAIRS)
    sh("tournament start")
    sh("tournament result 1 100 900 --game 1")
    assert "add --game 2" in sh.refusal("tournament result 1 500 500")
    assert "Add --winner" in sh.refusal("tournament result 1 500 500 --game 2")
    sh("tournament result 1 510 500 --game 2")
    sh("tournament result 1 620 600 --game 3")
    assert "100 to 900, 510 to 500, 620 to 600" in sh("tournament matches")


def test_a_correction_that_changes_who_qualified_lists_what_it_unseats(sh):
    sh("tournament create Cup --format swiss --rounds 1 --advance 2 --then single_elimination")
    sh("tournament import -", PAIRS)
    sh("tournament start")
    sh("tournament result 1 1500 900")
    sh("tournament result 2 1500 900")
    assert "s2r1m1" in sh.refusal("tournament result s1r1m1 900 1500")
    before = sh("tournament standings --stage 1")
    sh("tournament result s1r1m1 900 1500 --confirm")
    assert sh("tournament standings --stage 1") != before


def test_flights_are_named_in_the_standings_and_each_has_a_bracket(sh):
    then = "--then 'single_elimination, flights=2/rest'"
    sh(f"tournament create Open --format mitchell --rounds 1 {then}")
    sh("tournament import -", PAIRS)
    sh("tournament start")
    sh("tournament result 1 1500 900")
    sh("tournament result 2 1600 800")
    assert sh("tournament standings").count("Consolation") == 2
    assert "Consolation" in sh("tournament seating")
    assert "Consolation: Open" in sh("tournament export bracket --flight 2")


def test_tally_cards_are_all_or_nothing(sh):
    sh("tournament create Mixer --format rotation --rounds 1 --rules hands=4")
    sh("tournament import -", "Ann\nBob\nCara\nDan\n")
    sh("tournament start")
    names = {each["id"]: each["name"] for each in sh.json("tournament entrants")}
    (match,) = sh.json("tournament seating")
    scores = zip(match["sides"], (900, 500), strict=True)
    cards = "Name,Round 1\n" + "".join(f"{names[e]},{n}\n" for side, n in scores for e in side)
    assert "Row 6" in sh.refusal("tournament tally -", cards + "Zed,100\n")
    assert "Entered 4 cards. Mixer is over" in sh("tournament tally -", cards)


def test_stages_and_choosing_among_tournaments(sh):
    assert "no tournament" in sh.refusal("tournament show")
    then = "--then 'single_elimination, best-of=3, third_place=yes'"
    sh(f"tournament create Cup --format swiss --rounds 2 --round-minutes 40 --advance 4 {then}")
    sh("tournament create Plate")
    assert "Several tournaments" in sh.refusal("tournament show")
    swiss, knockout = sh.json("tournament show -t cup")["stages"]
    assert (swiss["round_seconds"], knockout["best_of"], knockout["third_place"]) == (2400, 3, True)
    assert "Plate" in sh("tournament list")


def test_a_director_has_a_token_of_their_own(sh):
    token = sh.json("player add Ann --director")["token"]
    assert "--namesake" in sh.refusal("player add ann")
    assert "director" in sh("player list")
    sh(f"tournament create Cup --token {token}")
    sh(f"tournament enter Ann Bob --new --token {sh.json('player token Ann')['token']}")
    assert "needs a token" in sh.refusal("tournament start --token wrong")


def test_a_dispute_is_read_and_ruled_on(api, sh):
    night = Night(api, 2, format="single_elimination")
    (match,) = night.ready()
    night.enter(match, 900, 880)
    body = {"complaint": "Meld was counted twice."}
    case = night.do("POST", f"matches/{match['id']}/disputes", body, night.player_in(match, 1))
    assert case["id"] in sh("dispute list --status open")
    assert "counted twice" in sh(f"dispute show {case['id']}")
    ruled = sh(f"dispute rule {case['id']} adjust --points NS -40 --reason 'It was.'")
    assert "adjust, NS -40" in ruled
    assert night.items("matches")[0]["scores"] == [860, 880]


def test_a_server_that_is_not_there(tmp_path):
    with listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
    sh = Terminal(f"http://127.0.0.1:{port}", tmp_path)
    assert "Cannot reach" in sh.refusal("tournament list")
    assert "takes an address" in sh.refusal("tournament list --server hall")


@pytest.mark.parametrize(("host", "sent"), [("localhost", True), ("hall.invalid", False)])
def test_the_administrators_token_stays_on_its_machine(tmp_path, host, sent):
    (tmp_path / "admin.token").write_text(ADMIN_TOKEN)
    remote = Remote(f"http://{host}", None, tmp_path)
    assert ("Authorization" in remote._connection._http.headers) == sent
    remote.close()
