"""A season's forms, filled in as a browser would."""

from tests.support.api.seasons import Season
from tests.support.pages.browsers import visitor
from tests.support.pages.desk import form_in, said
from tests.support.pages.text import words

FOUR = ("Ann Lee", "Bob Ray", "Cy <b>Ng", "Di Yu")


def test_past_nights_are_ticked_into_a_season_whose_terms_then_change(api):
    season = Season(api, *FOUR)
    http, home = visitor(api, season.director), f"/seasons/{season.id}"
    nights = [season.night("Ann Bob Cy Di", 900, 600, season=None)[-22:] for _ in range(2)]
    assert "Tick the tournaments" in said(http.post(f"{home}/nights"))
    league = words(http.post(f"{home}/nights", data={"tournament": nights}))
    assert "1 Ann Lee & Bob Ray 1,800 2 900 900 2 Cy <b>Ng & Di Yu 1,200" in league

    action, terms = form_in(http.get(f"{home}/terms"), "/terms")
    terms |= {"rank_by": "place_points"}
    assert "list up to" in said(http.post(action, data=terms | {"place_points": "ten, 5"}))
    http.post(action, data=terms | {"place_points": "10, 5"})
    http.post(f"{home}/nights/remove", data={"night": nights[0]})
    assert "1 Ann Lee 10 1 10 1 Bob Ray 10 1 10 3 Cy" in words(http.get(f"{home}?of=players"))

    sheet = {"text": "Name,Week 1\nDi Yu,1\nAnn Lee,2", "import": "yes"}
    assert "Its figures: choose one" in said(http.post(f"{home}/import", data=sheet))
    assert "1 night added" in said(http.post(f"{home}/import", data=sheet | {"figures": "places"}))
    assert season.table()["Di Yu"] == season.table()["Ann Lee"] == (1, 15)


def test_the_playoff_form_leaves_a_tie_to_the_director(api):
    season = Season(api, *FOUR, "Eve Fox")
    season.upload("Name,Week 1\nAnn Lee,900\nBob Ray,800\nCy <b>Ng,700\nDi Yu,600\nEve Fox,600")
    http = visitor(api, season.director)
    page = http.get(f"/seasons/{season.id}/playoff")
    assert "Di Yu and Eve Fox are level for the last of 4 places" in words(page)
    action, fields = form_in(page, "?of=players")
    everybody = list(season.ids.values())
    assert "an even number, and not 5" in said(http.post(action, data=fields | {"team": everybody}))
    desk = http.post(action, data=fields | {"team": everybody[:3] + everybody[4:]})
    entrants = api.items(f"/v1{desk.url.path.removesuffix('/desk')}/entrants")
    assert [each["name"] for each in entrants] == ["Ann Lee & Eve Fox", "Bob Ray & Cy <b>Ng"]
    assert "has a playoff already" in words(http.get(f"/seasons/{season.id}/playoff"))


def test_an_imported_night_is_corrected_with_no_spreadsheet(api):
    season = Season(api, *FOUR, rank_by="wins")
    season.upload("Name,Week 1\nAnn Lee,3\nBob Ray,2.5\nCy <b>Ng,1")
    http, ids = visitor(api, season.director), season.ids
    night = api.items(f"{season.path}/nights")[0]["id"]
    path = f"/seasons/{season.id}/imported/{night}"
    assert path in http.get(f"/seasons/{season.id}/nights").text
    action, fields = form_in(http.get(path), night)
    for typed, refusal in (
        ({ids["Ann"]: "two"}, "Ann Lee: give a whole number"),
        ({"member": ids["Di"]}, "give their figure"),
        ({"member": ids["Ann"], "figure": "1"}, "Ann Lee has a figure for this night"),
        (dict.fromkeys(ids.values(), ""), "That leaves nobody"),
    ):
        assert refusal in said(http.post(action, data=fields | typed))
    typed = {ids["Ann"]: "1.5", ids["Cy"]: "", "member": ids["Di"], "figure": "0"}
    http.post(action, data=fields | typed)
    assert season.table() == {"Bob Ray": (1, 2.5), "Ann Lee": (2, 1.5), "Di Yu": (3, 0)}
