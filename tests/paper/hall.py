"""One night on a server and on paper at once. After each request, the two must agree."""

import json
from collections import Counter
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlencode
from uuid import uuid4

from tests.paper import checks
from tests.paper.season import NIGHTS_A_SEASON, Season
from tests.paper.seating import copy_seating
from tests.paper.sheets import Night, is_individual, is_knockout
from tests.support.pages.browsers import visitor
from tests.support.servers import ok


class Onlooker:
    """Reads the public lists. Most requests are these, and httpx would cost more than they do."""

    def __init__(self, url):
        self._connection = HTTPConnection(url.removeprefix("http://"))

    def text(self, path, **params):
        self._connection.request("GET", f"{path}?{urlencode(params)}")
        reply = self._connection.getresponse()
        text = reply.read().decode("utf-8-sig")
        assert reply.status == 200, text
        return text

    def get(self, path, **params):
        return json.loads(self.text(path, **params))

    def items(self, path, **params):
        return self.get(path, limit=1000, **params)["items"]

    def close(self):
        self._connection.close()


class Club:
    """People who come back night after night, and a count of what they have got up to.

    Online nights need `clock`, the server's `StoppedClock`.
    """

    def __init__(self, api, clock=None):
        self.api, self.clock, self.seen = api, clock, Counter()
        self.director = api.player("Director", director=True)
        self.desk = visitor(api, self.director)
        self.referee = api.player("Referee")
        names = [f"Member {number:02}" for number in range(40)]
        members = {name: api.player(name) for name in names}
        self.members = {player.id: player for player in members.values()}
        self.names = {player.id: name for name, player in members.items()}
        self._nights, self.season = count(), Season(api, self.director)

    def season_for_a_night(self):
        if len(self.season.pages) == NIGHTS_A_SEASON:
            self.season = Season(self.api, self.director)
        return self.season

    def new_pool(self, three_handed):
        pool = {"name": f"night-{next(self._nights)}", "three_handed": three_handed}
        return self.api.post("/v1/ratings/pools", pool)["id"]


class Hall:
    def __init__(self, club, terms, size):
        self.club, self.api, self.paper = club, club.api, Night()
        self.onlooker = Onlooker(club.api.url)
        self.sides = 3 if terms["rules"].get("preset") == "auction" else 2
        self.pool, self.spare = club.new_pool(self.sides == 3), list(club.members)
        self.entrant_size = 1 if is_individual(terms["stages"][0]) else 2
        teams = [self.newcomers() for _ in range(size)]
        self.season = club.season_for_a_night()
        # Every other night is put into its season only afterwards.
        terms = terms | {"season": None if len(self.season.pages) % 2 else self.season.id}
        self.path, entrants = self.api.tournament(teams, club.director, pool=self.pool, **terms)
        self.paper.players = dict(zip(entrants, teams, strict=True))
        self.diary, self.repeatable, self.voids, self._rated = [], [], set(), Counter()
        self.disputes, self.first_versions, self.corrected_stage = [], {}, 1
        self.shown = {}

    def close(self):
        self.onlooker.close()

    def newcomers(self):
        return tuple(self.spare.pop(0) for _ in range(self.entrant_size))

    def send(self, method, path, body=None, by=None, refusals=()):
        """Gives the reply, or None for one of these refusals. It agrees to void what is listed."""
        path = path if path.startswith("/") else f"{self.path}/{path}"
        by, key = by or self.club.director, {"Idempotency-Key": uuid4().hex}
        content = {"content": body} if isinstance(body, str) else {"json": body}

        def request():
            return self.api.send(method, path, by, key, **content)

        reply = request()
        self.refusal = {} if reply.is_success else reply.json()
        code = self.refusal.get("code")
        who = self.club.names.get(by.id, "official")
        told = "(a hand record)" if isinstance(body, str) else body or ""
        self.diary.append(f"{who}: {method} {path.removeprefix(self.path)} {told} {code or ''}")
        if code == "would_void" and not ((body or {}).get("confirm") or "?confirm" in path):
            self.voids.update(self.refusal["voids"])
            if method == "DELETE":
                return self.send(method, f"{path}?confirm=true", None, by, refusals)
            return self.send(method, path, (body or {}) | {"confirm": True}, by, refusals)
        if code in refusals:
            return None
        if method == "POST" or path.endswith(("result", "results", "tally", "forfeit")):
            self.repeatable.append((self.diary[-1], request))
        answer = reply.status_code == 204 or ok(reply)
        self.diary[-1] += answer["id"] if path.endswith("disputes") else ""
        return answer

    def compare(self):
        """Copy any new seating, work out what follows on paper, and check everything shown."""
        paper, api = self.paper, self.onlooker
        self.overview = api.get(self.path)
        self.shown = {match["id"]: match for match in api.items(f"{self.path}/matches")}
        self.first_versions = {
            m["id"]: m["version"] for m in self.shown.values()
        } | self.first_versions
        numbers = range(1, self.overview["stage"] + 1)
        self.tables = [api.items(f"{self.path}/standings", stage=number) for number in numbers]
        self._follow_the_seating()
        checks.check_matches(paper, list(self.shown.values()))
        for stage, table in zip(paper.stages, self.tables, strict=True):
            checks.check_stage(paper, stage, table)
            checks.check_flights_are_apart(stage, self.shown.values())
            checks.check_walking_out_gains_nothing(paper, stage, table)
        for stage in paper.stages[:-1]:
            checks.check_qualifiers(paper, stage)
        if paper.ended and checks.check_ending_is_a_shorter_night(paper, self.tables[-1]):
            self.club.seen["an ending between rounds"] += 1
        self._check_any_new_round()
        overall = api.items(f"{self.path}/standings")
        checks.check_overall(paper, self.tables, overall)
        self.season.follow(self, {row["entrant"]: row["rank"] for row in overall})
        checks.check_standings_file(self._file("standings"), overall)
        checks.check_matches_file(paper, self.club.names, self._file("matches"))
        rated = Counter(paper.rated_games())
        changed = {sides[0][0] for sides, _, _ in (rated - self._rated) + (self._rated - rated)}
        checks.check_ratings(api, self.pool, list(rated.elements()), changed)
        self._rated, self.voids = rated, set()

    def account(self):
        """For whoever has to find out what went wrong."""
        shown = ("id", "status", "sides", "scores", "winner", "absent")
        matches = [" ".join(str(match[key]) for key in shown) for match in self.shown.values()]
        return "\n".join([*self.diary, *matches])

    def compare_every_history(self):
        played = [player for player in self.club.members if player not in self.spare]
        checks.check_ratings(self.onlooker, self.pool, self.paper.rated_games(), played)

    def _check_any_new_round(self):
        """In a hall with tables enough, a round that has just been seated follows from the last."""
        stage = self.paper.stages[-1]
        stage.as_seated = {n: each for n, each in stage.as_seated.items() if n <= stage.seated}
        if self.overview["tables"] or is_individual(stage.terms) or is_knockout(stage.terms):
            return
        now = (self.shown[match.id] for match in stage.round(stage.seated))
        seated = [(m["table"], *m["sides"][0], *m["sides"][1]) for m in now if not m["bye"]]
        if stage.seated not in stage.as_seated:
            stage.as_seated[stage.seated] = seated
            self.club.seen["a movement"] += checks.check_movement(stage, stage.seated)

    def compare_the_season(self):
        self.send("PATCH", self.path, {"season": self.season.id})
        self.compare()
        self.season.compare_under_all_terms()

    def _file(self, name):
        return self.onlooker.text(f"{self.path}/{name}.csv")

    def _follow_the_seating(self):
        paper, written = self.paper, self._written()
        # A stage that is seated afresh loses every score. An appeal may take only some.
        reseated = [
            stage.number
            for stage in paper.stages
            if self.voids & stage.matches.keys() and written & stage.matches.keys() <= self.voids
        ]
        if reseated and self.corrected_stage < min(reseated):
            paper.take_back_stages_after(self.corrected_stage)
        paper.take_back_stages_after(len(self.tables))
        if paper.stages:
            paper.stages[-1].away_at_end = paper.stages[-1].qualified = None
        for number in range(max(1, len(paper.stages)), len(self.tables) + 1):
            if number > len(paper.stages) > 0:
                self._note_who_went_on(self.tables[number - 1])
            rounds = [m["round"] for m in self.shown.values() if m["stage"] == number]
            over = {"stage": number, "round": max(rounds)} if number < len(self.tables) else {}
            groups = {row["entrant"]: row["group"] for row in self.tables[number - 1]}
            copy_seating(paper, self.overview | over, self.shown.values(), groups)
            paper.stages[-1].flights = {r["entrant"]: r["flight"] for r in self.tables[number - 1]}
            paper.follow_through()
        paper.keep_only_struck_sheets()
        dropped = written - self._written() - self.voids
        assert not dropped, f"{dropped} lost a score, and the director was told of {self.voids}."

    def _written(self):
        matches = (match for stage in self.paper.stages for match in stage.matches.values())
        return {match.id for match in matches if any(g.played or g.report for g in match.games)}

    def _note_who_went_on(self, table):
        paper, stage = self.paper, self.paper.stages[-1]
        assert all(match.done for match in stage.matches.values())
        entrants = {each["id"]: each for each in self.api.items(f"{self.path}/entrants")}
        through = {row["entrant"] for row in table}
        for formed in through - stage.groups.keys():
            paper.form(formed, tuple(entrants[formed]["players"]))
        flights = {p: row["flight"] for row in table for p in entrants[row["entrant"]]["players"]}
        stage.away_at_end = set(paper.away)
        stage.qualified = {e for e in stage.groups if set(entrants[e]["players"]) <= flights.keys()}
        stage.went_to = {e: flights[entrants[e]["players"][0]] for e in stage.qualified}
        self.club.seen["a consolation"] += 2 in flights.values()
        self.club.seen["a second stage"] += 1
