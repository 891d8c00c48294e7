"""A tournament's public pages."""

from tests.support.nights import Night
from tests.support.reading import home_of, words
from tests.support.visitors import visitor


def test_standings_list_the_entrants_and_then_rank_them(api):
    night, public = Night(api, 5, start=False, rounds=1), visitor(api)
    assert "Who has entered" in words(public.get(home_of(night)))
    night.do("POST", "start")
    (match,) = night.ready()
    night.enter(match, 1210, -250)
    page = words(visitor(api, night.player_in(match, 1)).get(home_of(night)))
    assert "Final standings" in page
    assert (page.count("1= Player"), page.count("1,210")) == (2, 2)
    assert "(you) 0 1 0 \u22121,460 \u2212250" in page
    assert "Sitting out scores the average of your own games" in page


def test_standings_show_groups_stages_and_what_decided_a_tie(api):
    stages = [{"format": "round_robin", "groups": 2, "advance": 2}, {}]
    night, public = Night(api, 6, stages=stages), visitor(api)
    while night.overview["stage"] == 1:
        for match in night.ready():
            # Each beats the next, round in a ring.
            first, second = (night.entrants.index(side[0]) // 2 for side in match["sides"])
            scores = (900, 100 * match["round"])
            night.enter(match, *(scores if (second - first) % 3 == 1 else scores[::-1]))
    assert "Out after stage 1" in words(public.get(home_of(night)))
    groups = words(public.get(f"{home_of(night)}?stage=1"))
    assert "Group 2" in groups
    assert groups.count("Tie decided by point difference") == 6
    assert public.get(f"{home_of(night)}?stage=3").status_code == 404
