"""A started knockout of real players, over HTTP."""

from tests.support.servers import Table, eventually, ok


class Cup:
    """With `director_plays`, the director is the top seed's first player."""

    def __init__(self, api, size, director_plays=False, **terms):
        self.api, self.director = api, api.player("Director", director=True)
        people = [api.player(f"Player {number}") for number in range(2 * size)]
        people[0] = self.director if director_plays else people[0]
        self.people = {player.id: player for player in people}
        pairs = [[player.id for player in people[n : n + 2]] for n in range(0, 2 * size, 2)]
        self.path, self.entrants = api.tournament(pairs, self.director, **terms)
        self.pairs = dict(zip(self.entrants, pairs, strict=True))
        api.post(f"{self.path}/start", by=self.director)

    def match(self, id_):
        return next(match for match in self.api.items(f"{self.path}/matches") if match["id"] == id_)

    def seats(self, match):
        first, second = (self.pairs[side[0]] for side in self.match(match)["sides"])
        return dict(zip("NSEW", map(self.people.get, first + second), strict=True))

    def table(self, match):
        (game,) = eventually(lambda: self.match(match)["games"])
        eventually(lambda: self.api.send("GET", f"/v1/games/{game}").is_success)
        return Table(self.api, game, self.seats(match))

    def send_result(self, match, *scores, **more):
        body = {"scores": scores} | more
        return self.api.send("PUT", f"{self.path}/matches/{match}/result", self.director, json=body)

    def enter(self, match, *scores, **more):
        return ok(self.send_result(match, *scores, **more))

    def dispute(self, match, seat="N", **fields):
        body, by = {"complaint": "That cannot be right."} | fields, self.seats(match)[seat]
        return (
            f"/v1/disputes/{self.api.post(f'{self.path}/matches/{match}/disputes', body, by)['id']}"
        )
