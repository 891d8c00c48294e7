"""A real-card night over HTTP, whose first match is fought over."""

import re

from tests.support.api.card_nights import Night
from tests.support.engine.hand_records import RENEGE
from tests.support.servers import ok

MATCH = "s1r1m1"

# In RENEGE, North-South had 90 in tricks before it. So they score 290 for 340, and the others
# 220 for 170. Here every card is one seat to the left, and the 50 go the other way.
_TO_THE_LEFT = {"N": "E", "E": "S", "S": "W", "W": "N", "NS": "EW", "EW": "NS"}
WESTS_RENEGE = re.sub(r"\b(NS|EW|[NESW])\b", lambda seat: _TO_THE_LEFT[seat[0]], RENEGE)


class Disputed(Night):
    def __init__(self, api, size=2, format="round_robin", **terms):
        super().__init__(api, size, format=format, **terms)
        self.north, self.east = (self.player_in(self.match(), side) for side in (0, 1))

    def match(self, id_=MATCH):
        return self.api.get(f"{self.path}/matches/{id_}")

    @property
    def game(self):
        return self.match()["results"][0]

    @property
    def total(self):
        return self.match()["scores"]

    def give(self, *scores, by=None, match=MATCH, key=None, **more):
        body, headers = {"scores": scores or None} | more, {"Idempotency-Key": key} if key else {}
        return self.send("PUT", f"matches/{match}/result", body, by, headers=headers)

    def upload(self, *scores):
        names = {each["id"]: each["name"] for each in self.items("entrants")}
        rows = (
            f"{names[side[0]]},{n}" for side, n in zip(self.match()["sides"], scores, strict=True)
        )
        sheet = "\n".join(["Name,Round 1", *rows])
        return self.api.send("PUT", f"{self.path}/tally/sheet", self.director, content=sheet)

    def dispute(self, by=None, **more):
        body = {"complaint": "That is not right."} | more
        filed = self.do("POST", f"matches/{MATCH}/disputes", body, by or self.east)
        return f"/v1/disputes/{filed['id']}"

    def attach(self, record):
        path = f"{self.path}/matches/{MATCH}/records"
        return ok(self.api.send("POST", path, self.director, content=record))["id"]

    def rule(self, dispute, type, by=None, **more):
        body = {"type": type, "reason": "So I find."} | more
        return self.api.send("POST", f"{dispute}/rulings", by or self.director, json=body)

    def appeal(self, dispute, by=None):
        return self.api.post(f"{dispute}/appeals", {"grounds": "Look again."}, by or self.north)

    def overturn(self, dispute):
        self.appeal(dispute)
        ok(self.rule(dispute, "stands", "admin"))

    def docked(self):
        """1010 to 980, with 100 taken from the first side."""
        ok(self.give(1010, 980))
        dispute = self.dispute()
        ok(self.rule(dispute, "adjust", points={"NS": -100}))
        return dispute
