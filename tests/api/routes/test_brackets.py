from xml.etree import ElementTree

import pytest

from tests.support.api.card_nights import Night
from tests.support.servers import problem

SVG = "{http://www.w3.org/2000/svg}"


def titles(bracket):
    return {s["kind"]: [round_["title"] for round_ in s["rounds"]] for s in bracket["sections"]}


def picture(night):
    reply = night.api.send("GET", f"{night.path}/bracket.svg", None)
    assert reply.headers["content-type"].startswith("image/svg+xml")
    return ElementTree.fromstring(reply.content)


def texts(svg, class_):
    return [text.text for text in svg.iter(f"{SVG}text") if text.get("class") == class_]


def test_a_bracket_shows_byes_seeds_and_who_is_awaited(api):
    night = Night(api, 6, format="single_elimination", third_place=True)
    night.enter(night.ready()[0], 400, 900)
    bracket = api.get(f"{night.path}/bracket")
    assert titles(bracket) == {
        "winners": ["Quarter-finals", "Semi-finals", "Final"],
        "third_place": ["Third-place match"],
    }
    first, second, _ = (round_["matches"] for round_ in bracket["sections"][0]["rounds"])
    assert [[side["seed"] for side in match["sides"]] for match in first] == [
        *([1, None], [4, 5]),
        *([2, None], [3, 6]),
    ]
    assert [(side["score"], side["won"]) for side in first[1]["sides"]] == [
        (400, False),
        (900, True),
    ]
    assert [side["seed"] for side in second[0]["sides"]] == [1, 5]
    assert second[1]["sides"][1]["label"] == "Winner of match 4"


def test_a_reset_that_was_not_needed_is_left_out(api):
    night = Night(api, 4, format="double_elimination")
    path = f"{night.path}/bracket"
    assert titles(api.get(path))["finals"] == ["Grand final", "Reset, if needed"]
    night.play_out()
    assert titles(api.get(path))["finals"] == ["Grand final"]
    assert len(texts(picture(night), "caption")) == 6


def test_names_in_the_picture_stay_text(api):
    night = Night(api, format="single_elimination", name='"Cup" <b>')
    names = ["<script>&amp;", "W" * 200]
    for name in names:
        players = [api.player().id for _ in range(2)]
        night.do("POST", "entrants", {"players": players, "name": name})
    night.do("POST", "start")
    svg = picture(night)
    whole, shortened = texts(svg, "name")
    assert (texts(svg, "title"), whole) == (['"Cup" <b>'], names[0])
    assert shortened.endswith("W…")
    assert names[1] in [title.text for title in svg.iter(f"{SVG}title")]


@pytest.mark.parametrize(
    ("format_", "status", "code"),
    [("swiss", 404, "no_bracket"), ("single_elimination", 409, "not_started")],
)
def test_there_may_be_no_bracket(api, format_, status, code):
    night = Night(api, 4, start=False, format=format_)
    problem(night.send("GET", "bracket"), status, code)
