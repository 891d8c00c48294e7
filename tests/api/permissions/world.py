"""One of everything that a route can name, and eight callers who stand differently to it."""

from meldhall_api.pages.referee import record_links
from meldhall_engine.records import read_record
from tests.support.api.competitions import Competition
from tests.support.api.knockouts import Cup
from tests.support.pages.browsers import sign_in_link, visitor
from tests.support.servers import Table, ok

RECORD = "Contract: N 250\nTrump: S\n1. N: AH 9H KH JH\n"


class World:
    """`director` hosts the tournament, the game and the ladder.

    `seated` plays in the match and the game, and has disputed the match. They are a path's
    `{player}`, or on a ladder that bot's owner.
    """

    def __init__(self, api, **terms):
        self.api, cup = api, Cup(api, 4, play="cards", rules={"hands": 4}, **terms)
        self.cup = cup
        seated, outsider = cup.seats("s1r1m1")["N"], api.player("Outsider")
        self.callers = {
            "stranger": None,
            "player": api.player("Another"),
            "seated": seated,
            "other_director": api.player("Another director", director=True),
            "director": cup.director,
            "admin": api.admin,
        }
        for role in ("co_director", "scorer"):
            self.callers[role] = volunteer = api.player(f"The {role}")
            ok(api.send("PUT", f"{cup.path}/volunteers/{volunteer.id}", json={"role": role}))
        self.browsers = {role: visitor(api, who) for role, who in self.callers.items()}

        seats = dict.fromkeys("ESW", "house:steady") | {"N": seated.id}
        game = api.post("/v1/games", {"seats": seats, "rules": {"hands": 9}}, cup.director)["id"]
        Table(api, game, {"N": seated}).play_until(lambda view: view["hand_number"] > 1)
        records = f"{cup.path}/matches/s1r1m1/records"
        record = ok(api.send("POST", records, seated, content=RECORD))["id"]
        cup.enter("s1r1m1", 900, 500)
        ladder = Competition(api, by=cup.director)
        self.bot = ladder.bot(owner=seated.id)
        secret = sign_in_link(api, outsider).rpartition("/")[2]
        form = {"name": "Host", "rules": "standard", "length": "one", "clock": "none"}
        form |= {"left": "steady", "partner": "friend", "right": "steady"}
        self.lobby = self.browsers["director"].post("/play", data=form).url.path.rpartition("/")[2]
        adjustments = f"{cup.path}/entrants/{cup.entrants[0]}/adjustments"
        self.names = {
            "tournament": cup.path.rpartition("/")[2],
            "match": "s1r1m1",
            "entrant": cup.entrants[0],
            "adjustment": api.post(adjustments, {"points": 10, "reason": "Early"})["id"],
            "dispute": cup.dispute("s1r1m1").rpartition("/")[2],
            "record": record,
            "game": game,
            "hand": 1,
            "prize": "gone",
            "number": 1,
            "ladder": ladder.id,
            "season": api.post("/v1/seasons", {"name": "Winter"}, cup.director)["id"],
            "night": "n_0",
            "pool": "people",
            "player": seated.id,
            "one": seated.id,
            "partner": cup.seats("s1r1m1")["S"].id,
            "other": cup.seats("s1r1m1")["S"].id,
            "outsider": outsider.id,
            "token_id": api.post(f"/v1/players/{seated.id}/tokens")["id"],
            "stream": game,
            "saved": api.post("/v1/rules/saved", {"name": "Words"}, cup.director)["id"],
            "code": api.post(f"{cup.path}/self-entry")["code"],
            "entry_request": "q_1",
            "secret": secret,
            "packed": record_links.pack(read_record(RECORD)),
        }
        self.fields = self._fields(cup)

    def _fields(self, cup):
        """Enough for any request to be well formed, so that only who sends it is in question."""
        names = self.names
        words = dict.fromkeys(("name", "text", "reason", "grounds", "complaint", "remark"), "Words")
        return words | {
            "player": names["outsider"],
            "players": [names["outsider"], self.bot.id],
            "seats": dict.fromkeys("NESW", "house:steady"),
            "sides": [[names["player"], names["partner"]], ["house:steady"] * 2],
            "entrants": cup.entrants[:2],
            "names": ["Ann Weber", "Bob Keller"],
            "into": names["partner"],
            "leaving": names["player"],
            "joining": names["outsider"],
            "bot": self.bot.id,
            "author": names["outsider"],
            "status": "running",
            "deadline": "2001-01-01T00:00:00Z",
            "presence": "present",
            "role": "scorer",
            "preset": "standard",
            "saved": self.api.post("/v1/rules/saved", {"name": "Spare"}, cup.director)["id"],
            "results": [{"match": "s1r1m1", "scores": [900, 500]}],
            "cards": {names["entrant"]: [900]},
            "absent": [],
            "type": "stands",
            "round": 1,
            "points": 10,
            "turn": 0,
            "move": {"type": "pass"},
        }

    def renew_tokens(self):
        for role, who in self.callers.items():
            if who not in (None, self.api.admin):
                token = self.api.post(f"/v1/players/{who.id}/tokens")["token"]
                self.callers[role] = who._replace(token=token)

    def path_to(self, pattern):
        names = dict(self.names)
        if "volunteers" in pattern:
            names["player"] = names["outsider"]
        if "{ladder}" in pattern:
            names["player"] = self.bot.id
        if pattern.startswith("/invitations"):
            names["game"] = self.lobby
        names["name"] = "site.css" if pattern.startswith("/static") else "games"
        return pattern.format_map(names)
