"""The words on the wall, on the phones and in the log, at the night's awkward moments."""

import csv
import io

from tests.support.api.card_nights import Night
from tests.support.api.disputed_nights import Disputed
from tests.support.pages.browsers import visitor
from tests.support.pages.text import home_of, words
from tests.support.servers import ok


def read(night, page=""):
    return words(visitor(night.api, night.director).get(home_of(night) + page))


def phones(night):
    me = f"{home_of(night)}/me"
    return " ".join(words(visitor(night.api, each).get(me)) for each in night.people.values())


def tied_for_a_final(api):
    night = Night(api, 6, stages=[{"format": "swiss", "rounds": 1, "advance": 2}, {}])
    for match in night.ready():
        night.enter(match, 900, 600)
    return night


def test_a_round_that_waits_for_its_clock_is_neither_paused_nor_playing(api):
    night = Night(api, 5, rounds=2, round_seconds=1800, hold_clock=True)
    assert "Round 1 of 2, about to start Find your table" in read(night, "/projector")
    assert "Table 1 About to start" in read(night, "/seating")
    told = phones(night)
    assert (told.count("will start the clock"), told.count("no game this round")) == (4, 1)
    night.do("POST", "resume")
    assert "Round 1 of 2 · 1 table still playing" in read(night, "/projector")
    assert "Table 1 Playing" in read(night, "/seating")


def test_the_projector_tells_of_a_tie_and_its_stage_then_reads_as_finished(api):
    night = tied_for_a_final(api)
    assert "A tie is being settled" in read(night, "/projector")
    assert phones(night).count("The director is settling a tie") == 12
    night.do("POST", "tie", {"lots": True})
    assert "A tie is being settled" not in read(night, "/projector")
    assert "Stage 1: Swiss Finished" in read(night, "?stage=1")
    assert "Stage 2: Knockout Round 1 of 1" in read(night, "?stage=2")


def test_a_table_that_was_out_at_an_early_end_has_no_result_and_is_not_to_come(api):
    night = Night(api, 8, rounds=2)
    night.enter(night.ready()[0], 900, 600)
    night.do("POST", "end", {})
    assert phones(night).count("No result") == 4
    assert "Table 2 No result" in read(night, "/seating")
    assert read(night, "/desk/results").count("No result") == 1
    assert "round 1, table 2 was called off, with no score" in read(night, "/desk/log")
    download = night.send("GET", "matches.csv").content.decode("utf-8-sig")
    notes = {row["match"]: row["note"] for row in csv.DictReader(io.StringIO(download))}
    assert (notes["s1r1m1"], notes["s1r1m2"]) == ("", "no result")


def test_the_log_does_not_say_that_a_leaver_forfeited_a_game_that_somebody_else_plays(api):
    night = Night(api, 5, rounds=2)
    leaver = night.ready()[0]["sides"][0][0]
    night.do("PUT", f"entrants/{leaver}/presence", {"presence": "withdrawn"})
    log = read(night, "/desk/log")
    assert "missed round 1." in log
    assert [word for word in ("forfeit", "nobody", "reopened") if word in log] == []


def test_the_projector_names_both_who_shared_the_winning_place(api):
    night = Night(api, 2, format="swiss", rounds=2)
    first = night.ready()[0]
    night.enter(first, 900, 600)
    winners, leaving = first["sides"][0][0], night.player_in(first, 0)
    change = {"leaving": leaving.id, "joining": api.player("Sam Sub").id}
    night.do("POST", f"entrants/{winners}/substitute", change)
    last = night.ready()[0]
    night.enter(last, *(900 if winners in side else 600 for side in last["sides"]))
    assert "Champions Sam Sub & Player 2 (shared with Player 1)" in read(night, "/projector")


def test_my_table_shows_what_a_sit_out_scored_once_its_round_is_complete(api):
    night = Night(api, 5, rounds=2)
    assert "Sitting out scores" not in phones(night)
    night.enter(night.ready()[0], 900, 600)
    assert phones(night).count("Sitting out scores 750") == 1


def test_the_log_says_who_was_ruled_to_forfeit(api):
    night = Disputed(api)
    ok(night.give(940, 900))
    dispute = night.dispute()
    ok(night.rule(dispute, "forfeit", seat="N"))
    night.overturn(dispute)
    log = " ".join(entry["text"] for entry in api.get(f"{night.path}/log", night.director)["items"])
    assert "had a ruling: North's side forfeits." in log
    assert "s1r1m1 was forfeited by Player 1 & Player 2, at Player 1 & Player 2 940" in log
    assert "The forfeit of s1r1m1 was taken back." in log
    assert "corrected" not in log
