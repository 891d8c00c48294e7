"""Each way in words a refusal or a line of the log for its readers, and names stay as typed."""

from html import unescape

from tests.support.pages.desk import CLUB, Desk, said
from tests.support.servers import problem

LOOKALIKES = ["s1r1m1", "QS", "NS 250", "table 1 was called to table 1"]


def test_a_player_named_like_a_match_a_card_or_an_id_keeps_their_name(api):
    desk = Desk(api, CLUB[:4])
    names = [*LOOKALIKES[1:], LOOKALIKES[0], desk.entrants()["Ann Weber"]["id"]]
    for name in names:
        player = api.player(name)
        api.post(f"{desk.v1}/entrants", {"players": [player.id]}, desk.director)
        again = desk.post("/players", player=player.id)
        assert f"{name} has already entered." in said(again)
    assert desk.post("/start").is_success
    assert desk.score(desk.get(), s1r1m1=(910, 640)).is_success
    page = unescape(desk.get("/log").text)
    for line in (*(f"{name} entered." for name in names), "Round 1, table 1 was called."):
        assert f"<dd>{line}</dd>" in page
    assert "<dd>Round 1, table 1 ended 910 to 640.</dd>" in page
    lines = {each["text"] for each in api.get(f"{desk.v1}/log", desk.director)["items"]}
    assert {"s1r1m1 was called to table 1.", "s1r1m1 entered.", "Ann Weber entered."} <= lines


def test_in_tens_a_refusal_quotes_the_figure_that_was_typed_or_sent(api):
    desk = Desk(api, CLUB[:4], start=True, scale="tens")
    assert "so 9100 cannot be right" in said(desk.score(desk.get(), s1r1m1=(9100, 64)))
    for scores, words in (([91000, 640], "so 91000 cannot"), ([915, 640], "in 10s, so 915 cannot")):
        path, body = f"{desk.v1}/matches/s1r1m1/result", {"scores": scores}
        refused = api.send("PUT", path, desk.director, json=body)
        assert words in problem(refused, 422, "impossible_score")["detail"]

    names = {each["id"]: name for name, each in desk.entrants().items()}
    seated = [names[id_] for side in desk.match("s1r1m1")["sides"] for id_ in side]

    def cards(*scores):
        rows = (f"{name},{score}" for name, score in zip(seated, scores, strict=True))
        return unescape(desk.post("/tally", text="\n".join(["Name,Round 1", *rows])).text)

    assert "Partners differ: [90, 91]." in cards(91, 90, 64, 64)


def test_a_mistaken_id_is_quoted_and_not_taken_for_a_name(api):
    desk = Desk(api, CLUB[:4])
    (player,) = desk.entrants()["Ann Weber"]["players"]
    refused = api.send("PATCH", f"{desk.v1}/entrants/{player}", desk.director, json={})
    assert player in problem(refused, 404, "unknown_entrant")["detail"]
