"""A season on a server and in a secretary's book at once. The two must agree."""

from collections import Counter

from tests.paper.season_scorer import season_table, write_up
from tests.support.servers import ok

NIGHTS_A_SEASON = 4
TERMS = [
    {"rank_by": "points", "best": None, "minimum": None},
    {"rank_by": "place_points", "best": 2, "minimum": None, "place_points": []},
    {"rank_by": "average", "best": 3, "minimum": 2},
    {"rank_by": "wins", "best": None, "minimum": 2},
    {"rank_by": "place_points", "best": None, "minimum": None, "place_points": [10, 6, 6, 1]},
]


class Season:
    def __init__(self, api, director):
        self._api, self._director, self.terms = api, director, TERMS[0]
        self.id = api.post("/v1/seasons", {"name": "Winter"} | self.terms, director)["id"]
        self.path, self.pages, self.same_person = f"/v1/seasons/{self.id}", {}, {}

    def follow(self, hall, ranks):
        """Write a night up, or rub it out, after something has happened on it."""
        is_over = hall.overview["status"] == "finished" and hall.overview["season"] == self.id
        page = write_up(hall.paper, ranks) if is_over else None
        had_page, self.pages[hall.path] = self.pages.get(hall.path), page
        if had_page or is_over:
            hall.club.seen["a season's night" if page else "a night out of its season"] += 1
            self.compare(hall.onlooker)

    def compare_under_all_terms(self):
        for self.terms in (*TERMS[1:], TERMS[0]):
            ok(self._api.send("PATCH", self.path, self._director, json=self.terms))
            self.compare(self._api)

    def compare(self, reader):
        pages = list(filter(None, self.pages.values()))
        for of, route in (("players", "standings"), ("partnerships", "partnerships")):
            on_paper = season_table(pages, self.terms, of, self.same_person)
            rows = reader.items(f"{self.path}/{route}")
            teams = [frozenset(row.get("players") or [row["player"]]) for row in rows]
            assert Counter(teams) == Counter(list(on_paper)), (of, {*teams} ^ {*on_paper})
            for team, row in zip(teams, rows, strict=True):
                rank, score, nights = on_paper[team]
                assert (row["rank"], row["played"]) == (rank, nights), (self.terms, row)
                assert abs(row["score"] - score) < 0.00501, (self.terms, row, score)
            ranks = [row["rank"] or len(rows) + 1 for row in rows]
            assert ranks == sorted(ranks)
