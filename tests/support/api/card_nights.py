"""A club night with real cards, over HTTP."""

from tests.support.servers import ok


class Night:
    def __init__(self, api, size=0, start=True, **terms):
        self.api, self.director = api, api.player("Director", director=True)
        terms = {"play": "cards", "rules": {"hands": 4}, "format": "rotation"} | terms
        first = terms["stages"][0] if "stages" in terms else {"format": terms["format"]}
        terms["format"] = first["format"]
        each = 1 if first["format"] in ("rotation", "progressive") else 2
        people = [api.player(f"Player {number}") for number in range(1, each * size + 1)]
        self.people = {player.id: player for player in people}
        teams = [list(self.people)[n : n + each] for n in range(0, len(people), each)]
        self.path, self.entrants = api.tournament(teams, self.director, **terms)
        if size and start:
            self.do("POST", "start")

    def send(self, method, path, body=None, by=None, **options):
        by = by or self.director
        return self.api.send(method, f"{self.path}/{path}", by, json=body, **options)

    def do(self, method, path, body=None, by=None, **options):
        return ok(self.send(method, path, body, by, **options))

    def items(self, path, **params):
        return self.api.items(f"{self.path}/{path}", self.director, **params)

    @property
    def overview(self):
        return self.api.get(self.path)

    def ready(self):
        return self.items("matches", status="ready")

    def player_in(self, match, side):
        return self.people[match["results"][-1]["players"][side][0]]

    def enter(self, match, *scores, **more):
        return self.do("PUT", f"matches/{match['id']}/result", {"scores": scores} | more)

    def play_out(self):
        while ready := self.ready():
            for match in ready:
                self.enter(match, *(900, 500 + 10 * match["table"], 300)[: len(match["sides"])])
