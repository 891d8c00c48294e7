"""A club's secretary, who runs nights from the pages and from sheets, and settles disputes."""

import asyncio
import itertools
import secrets

from tests.faults.programs import Stuck
from tests.support.pages.desk import form_in

_POOL = "past"
_PAST_GAMES = "Date,Winners,Losers,Winners' score,Losers' score\n"


class Secretary:
    def __init__(self, client, browser, admin, history, rng):
        self._client, self._browser, self._admin = client, browser, admin
        self._history, self._rng = history, rng
        # Names, words and imported scores are never used twice, so the log tells them apart.
        self._numbers = itertools.count(1)
        self._disputed = set()

    async def prepare(self):
        link = (await self._client.call("POST", "/v1/sign-in-links", {})).json()["url"]
        await self._browser.call("POST", link[link.index("/in/") :])
        await self._admin.call("POST", "/v1/ratings/pools", {"name": _POOL})

    async def work(self, ladder, winding_up):
        while True:
            for job in (self._hold_a_knockout, self._import_tally, self._import_past_games):
                await job()
            await self._dispute_a_ladder_game(ladder)
            if winding_up.is_set():
                return

    async def _hold_a_knockout(self):
        name = f"Night {next(self._numbers)}"
        terms = {"name": name, "format": "single_elimination"}
        made = await self._post([("tournament", name)], "/tournaments/new", "/new", **terms)
        desk = made.headers["location"]
        id_, late = desk.split("/")[2], self._people(2)
        await self._import_roster(id_, [self._people(2) for _ in range(3)])
        pair = {"player": late[0], "partner": late[1]}
        await self._post([("entrant", id_, late)], f"{desk}/players", "/players", "player", **pair)
        await self._post([("start", id_)], desk, "/start")
        first, *_ = await self._type_scores(id_, desk)
        await self._dispute_a_match(id_, first)
        await self._type_scores(id_, desk)

    async def _type_scores(self, id_, desk):
        """Every table's at once."""
        while not (ready := await self._ready(id_)):
            await asyncio.sleep(0.2)
        form = form_in(await self._browser.call("GET", desk), "/scores")
        boxes = {}
        for match in ready:
            row = next(name for name in form[1] if name.startswith(f"{match['id']}-"))
            boxes |= {f"{row.rpartition('-')[0]}-{side}": n for side, n in enumerate((1520, 940))}
        marks = [("score", id_, match["id"], (1520, 940)) for match in ready]
        await self._send(marks, form, boxes)
        return [match["id"] for match in ready]

    async def _dispute_a_match(self, id_, match):
        page, complaint = f"/tournaments/{id_}/matches/{match}/dispute", self._words()
        filed = await self._post(
            [("words", complaint)], page, "/dispute?game=1", side="EW", complaint=complaint
        )
        case, reason = filed.headers["location"], self._words()
        await self._say(self._client, f"/v1{case}/replies", "text", side="NS")
        ruling = {"type": "adjust", "points_EW": -20, "reason": reason}
        await self._post([("words", reason)], case, "/rulings", **ruling)
        points = -20
        if self._rng.random() < 0.5:
            await self._say(self._client, f"/v1{case}/appeals", "grounds", side="EW")
            ruling = {"type": "adjust", "points": {"EW": (points := 30)}}
            await self._say(self._admin, f"/v1{case}/rulings", "reason", **ruling)
        self._history.ruled[f"/v1/tournaments/{id_}/matches/{match}"] = [1520, 940 + points]

    async def _dispute_a_ladder_game(self, ladder):
        on_it = (r for r in self._history.readings if ladder == f"/v1/ladders/{r.ladder}")
        ended = {reading.game for reading in on_it if reading.told_of_end}
        for id_ in sorted(ended - self._disputed):
            self._disputed.add(id_)
            game = await self._admin.get(path := f"/v1/games/{id_}")
            if len(set(game["scores"].values())) == 2:
                case = await self._say(self._admin, f"{path}/disputes", "complaint", side="NS")
                # Odd, so that it makes no tie to be played off.
                ruling = {"type": "adjust", "points": {"NS": 5}}
                await self._say(self._admin, f"/v1/disputes/{case}/rulings", "reason", **ruling)
                self._history.ruled[path] = game["scores"] | {"NS": game["scores"]["NS"] + 5}
                return

    async def _import_roster(self, id_, entrants):
        marks = [("entrant", id_, people) for people in entrants]
        sheet = "".join(f"{' & '.join(people)}\n" for people in entrants)
        await self._client.insist(
            marks, "POST", f"/v1/tournaments/{id_}/roster?new=*", content=sheet
        )

    async def _import_tally(self):
        name, people = f"Night {next(self._numbers)}", self._people(4)
        terms = {"play": "cards", "format": "rotation", "rounds": 1, "rules": {"hands": 4}}
        made = await self._client.insist(
            [("tournament", name)], "POST", "/v1/tournaments", terms | {"name": name}
        )
        id_ = made.json()["id"]
        path = f"/v1/tournaments/{id_}"
        await self._import_roster(id_, [(person,) for person in people])
        await self._client.insist([("start", id_)], "POST", f"{path}/start")
        names = {e["id"]: e["name"] for e in (await self._client.get(f"{path}/entrants"))["items"]}
        (match,) = await self._ready(id_)
        sheet = "Name,Round 1\n" + "".join(
            f"{names[entrant]},{score}\n"
            for side, score in zip(match["sides"], (910, 640), strict=True)
            for entrant in side
        )
        marks = [("score", id_, match["id"], (910, 640))]
        await self._client.insist(marks, "PUT", f"{path}/tally/sheet", content=sheet)

    async def _import_past_games(self):
        games = [self._people(4) for _ in range(2)]
        sheet = _PAST_GAMES + "".join(
            "2024-01-05,{} & {},{} & {},1520,900\n".format(*people) for people in games
        )
        marks = [("imported", frozenset(people)) for people in games]
        await self._admin.insist(
            marks, "POST", f"/v1/ratings/pools/{_POOL}/results?new=*", content=sheet
        )

    async def _ready(self, id_):
        return (await self._client.get(f"/v1/tournaments/{id_}/matches", status="ready"))["items"]

    async def _say(self, client, path, field, **body):
        words = self._words()
        reply = await client.insist([("words", words)], "POST", path, body | {field: words})
        return reply.json()["id"]

    async def _post(self, marks, page, ending, having="", **typed):
        """Open a page, fill in one of its forms, and send it until it is answered."""
        shown = await self._browser.call("GET", page)
        try:
            form = form_in(shown, ending, having)
        except StopIteration:
            raise Stuck(f"{page} has no form for {ending}") from None
        return await self._send(marks, form, typed)

    async def _send(self, marks, form, typed):
        return await self._browser.insist(marks, "POST", form[0], data=form[1] | typed)

    def _words(self):
        return f"Point {next(self._numbers)}"

    def _people(self, count):
        def name():
            return "".join(secrets.choice("bdfglmnprst") + secrets.choice("aiou") for _ in "1234")

        return tuple(f"{name()} {name()}".title() for _ in range(count))
