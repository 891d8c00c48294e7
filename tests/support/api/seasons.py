"""A club's season over HTTP, whose nights are one game of two partnerships."""

from tests.support.servers import ok


class Season:
    """Members go by first name."""

    def __init__(self, api, *names, **terms):
        self.api, self.director = api, api.player("Director", director=True)
        self.ids = {name.split()[0]: api.player(name).id for name in names}
        self.id = api.post("/v1/seasons", {"name": "Winter"} | terms, self.director)["id"]
        self.path = f"/v1/seasons/{self.id}"

    def send(self, method, path, body=None, **options):
        path = path if path.startswith("/") else f"{self.path}/{path}".rstrip("/")
        return self.api.send(method, path, self.director, json=body, **options)

    def do(self, *request, **options):
        return ok(self.send(*request, **options))

    def night(self, table, *scores, **terms):
        """`table` is as `Ann Bob Cy Di`, with partners side by side. Gives the night's path."""
        ids = [self.ids[name] for name in table.split()]
        terms = {"play": "cards", "rules": {"hands": 4}, "season": self.id} | terms
        path, _ = self.api.tournament([ids[:2], ids[2:]], self.director, **terms)
        self.do("POST", f"{path}/start")
        if scores:
            self.score(path, *scores)
        return path

    def score(self, night, *scores):
        self.do("PUT", f"{night}/matches/s1r1m1/result", {"scores": scores})

    def upload(self, sheet, **params):
        return self.send("POST", "nights", content=sheet, params=params)

    def table(self, route="standings"):
        """By name, the rank and the score."""
        rows = self.api.items(f"{self.path}/{route}")
        return {row["name"]: (row["rank"], row["score"]) for row in rows}
