"""A ladder on a live server, whose bots move only when a test says so."""

from tests.support.servers import eventually, ok

ONE_HAND = {"hands": 1}


class Ladder:
    def __init__(self, api, id_=None, **terms):
        self.api = api
        self.id = id_ or api.post("/v1/ladders", {"name": "Test", "rules": ONE_HAND} | terms)["id"]
        self.path = f"/v1/ladders/{self.id}"

    def put(self, bot, games_at_once=1, by=None):
        body = {"games_at_once": games_at_once}
        return self.api.send("PUT", f"{self.path}/entries/{bot.id}", by or bot, json=body)

    def bot(self, name="Bot", games_at_once=1, **fields):
        bot = self.api.player(name, kind="bot", **fields)
        ok(self.put(bot, games_at_once))
        return bot

    def leave(self, bot):
        ok(self.api.send("DELETE", f"{self.path}/entries/{bot.id}", bot))

    def entry(self, bot):
        return self.api.get(f"{self.path}/entries/{bot.id}")

    def turns(self, bot, wait=0):
        return self.api.get("/v1/turns", bot, wait=wait)["items"]

    def deal(self, *bots):
        """Let these bots be matched together, then pause. Gives the games that are open."""
        self.api.post(f"{self.path}/pause")
        eventually(lambda: [self._arrive(bot) for bot in bots], all)
        self.api.post(f"{self.path}/resume")
        eventually(lambda: [self._arrive(b) and self.entry(b)["open_games"] for b in bots], all)
        self.api.post(f"{self.path}/pause")
        return [game for game in self.api.items("/v1/games") if not game["ending"]]

    def _arrive(self, bot):
        self.turns(bot)
        return self.entry(bot)["status"] == "present"

    def play(self, game, *bots):
        """Play a game out with the first legal moves, and give its last view."""
        path, by_id = f"/v1/games/{game}", {bot.id: bot for bot in bots}
        view = self.api.get(path, bots[0])
        while not view["ending"]:
            bot = by_id.get(view["seats"][view["to_act"]], bots[0])
            view = self.api.get(path, bot)
            if view["legal"]:
                body = {"turn": view["turn"], "move": view["legal"][0] | {"entropy": bot.id}}
                view = self.api.post(f"{path}/moves", body, bot)
        return view
