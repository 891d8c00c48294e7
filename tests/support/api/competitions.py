"""A competition on a live server, whose bots move only when a test says so."""

import time
from datetime import UTC, datetime

from tests.support.api.ladders import ONE_HAND, Ladder
from tests.support.servers import eventually, ok


def moment(milliseconds):
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat()


class Competition(Ladder):
    def __init__(self, api, id_=None, by=None, **terms):
        body = {"name": "Cup", "rules": ONE_HAND, "games": 2, "open": True}
        body |= {"deadline": moment(time.time() * 1000 + 86_400_000)} | terms
        super().__init__(api, id_ or api.post("/v1/competitions", body, by or api.admin)["id"])
        self.own_path = f"/v1/competitions/{self.id}"

    def read(self):
        return self.api.get(self.own_path)

    def table(self):
        return {line["player"]: line for line in self.read()["table"]}

    def entrant(self, name, games_at_once=2):
        """A bot with an author of its own."""
        return self.bot(name, games_at_once, owner=self.api.player(f"Author of {name}").id)

    def nominate(self, bot, by=None):
        return self.api.send("PUT", f"{self.own_path}/nominees/{bot.id}", by or bot)

    def begin(self):
        return self.api.post(f"{self.own_path}/final")

    def arrive(self, *bots):
        """Have the server see these bots, with no practice dealt. The ladder is left paused."""
        self.api.post(f"{self.path}/pause")
        eventually(lambda: [self._arrive(bot) for bot in bots], all)

    def play_until(self, good, *bots):
        """Make the first legal move for these bots, until the competition reads as it should."""

        def play_every_turn():
            moved = True
            while moved:
                moved = False
                for bot in bots:
                    for view in self.turns(bot):
                        body = {"turn": view["turn"], "move": view["legal"][0]}
                        self.api.post(f"/v1/games/{view['game']}/moves", body, bot)
                        moved = True
            return self.read()

        return eventually(play_every_turn, good)

    def play_out(self, *bots):
        return self.play_until(lambda read: read["stage"] == "finished", *bots)

    def result(self):
        reply = self.api.send("GET", f"{self.own_path}/result.jsonl", None)
        assert reply.status_code == 200, ok(reply)
        return reply.text
