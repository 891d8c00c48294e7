"""What a director with paper writes down on a night. It uses none of Meldhall's code.

The seating is given to it. Who won, who forfeited and who sat there, it works out for itself.
"""

from dataclasses import dataclass, field, replace


@dataclass
class Ruling:
    type: str
    points: tuple = ()
    side: int | None = None
    hand: str | None = None
    # After a `void`: the figure of the game played again, and the side named as its winner.
    replay: tuple | None = None


@dataclass(eq=False)
class Game:
    players: tuple
    played: tuple | None = None
    # The side that was named as the winner, and the totals when it was.
    named_winner: tuple = (None, None)
    report: tuple | None = None
    # The other side's report, if this one was sent over it.
    displaced: tuple | None = None
    running: tuple | None = None
    walked_out: int | None = None
    # The latest ruling of each dispute, in the order that they were made.
    rulings: dict = field(default_factory=dict)

    @property
    def void(self):
        return next((each for each in self.rulings.values() if each.type == "void"), None)

    @property
    def lines(self):
        rulings = list(self.rulings.values())
        if self.void:
            rulings = rulings[rulings.index(self.void) :]
        penalties = {each.hand: each for each in rulings if each.type == "penalty"}
        others = [each for each in rulings if each.type in ("adjust", "forfeit")]
        return [*penalties.values(), *others]

    @property
    def figure(self):
        if self.void:
            return self.void.replay and self.void.replay[0]
        return self.played

    @property
    def is_begun(self):
        return bool(self.played or self.figure or self.report or self.running)

    @property
    def forfeiter(self):
        ruled = (line.side for line in self.lines if line.type == "forfeit")
        return next(ruled, self.walked_out)

    def plus_lines(self, figure):
        return tuple(
            map(sum, zip(figure, *(x.points for x in self.lines if x.points), strict=True))
        )

    def result(self, needs_winner):
        """The totals and the winner, or None while the game is open."""
        if self.figure is None and self.forfeiter is None:
            return None
        totals = self.plus_lines(self.figure or (0,) * len(self.players))
        stayed = [side for side in range(len(totals)) if side != self.forfeiter]
        best = [side for side in stayed if totals[side] == max(totals[n] for n in stayed)]
        if len(best) == 1 or self.forfeiter is not None:
            return totals, best[0]
        named, level_at = self.void.replay[1] if self.void else self.named_winner
        as_played = [side for side in stayed if self.figure[side] == max(self.figure)]
        # A winner who was named for one level total is not thereby the winner of another.
        if named in best and (totals == level_at or best == as_played):
            return totals, named
        return None if needs_winner else (totals, None)

    def write(self, figure, winner=None):
        self.report = self.displaced = self.running = self.walked_out = None
        winner = (winner, self.plus_lines(figure))
        if self.void:
            self.void.replay = (figure, winner)
        else:
            self.played, self.named_winner = figure, winner

    def rule(self, dispute, ruling):
        before = self.rulings.pop(dispute, None)
        if before and before.type == ruling.type == "void":
            ruling = before
        self.rulings[dispute] = ruling


@dataclass
class Match:
    id: str
    round: int
    sides: tuple
    bye: bool
    terms: dict
    # In a knockout, by side: the match that it comes from, and whether as that match's winner.
    sources: dict = field(default_factory=dict)
    bracket: str | None = None
    # Its round is seated, and its sides are known.
    due: bool = False
    games: list = field(default_factory=list)
    absent: tuple = ()
    # Who had the chairs, if a substitute came after this match was over.
    chairs: tuple | None = None

    @property
    def entrants(self):
        return [entrant for side in self.sides for entrant in side]

    @property
    def needs_winner(self):
        return is_knockout(self.terms) or self.terms["format"].startswith("progressive")

    @property
    def finished(self):
        """Each game that is over, with its totals and its winner."""
        results = ((game, game.result(self.needs_winner)) for game in self.games)
        return [(game, *result) for game, result in results if result]

    @property
    def in_play(self):
        return next((game for game in self.games if not game.result(self.needs_winner)), None)

    @property
    def totals(self):
        return tuple(map(sum, zip(*(each[1] for each in self.finished), strict=True))) or None

    def verdict(self):
        """The winner, and how many games it took; or None while there is more to play."""
        sides, best_of = range(len(self.sides)), self.terms["best_of"]
        if not self.due:
            return None
        if self.bye or self.absent:
            came = [n for n in sides if self.sides[n] and not set(self.sides[n]) & {*self.absent}]
            return came[0] if len(came) == 1 else None, len(self.finished)
        wins = [0 for _ in sides]
        for count, (_, _, winner) in enumerate(self.finished, 1):
            if winner is not None:
                wins[winner] += 1
            second, most = sorted(wins)[-2:]
            if most - second > best_of - count:
                return wins.index(most), count
        if len(self.finished) < best_of:
            return None
        # Three sides have won a game each.
        on_points = max(sides, key=self.totals.__getitem__)
        return on_points if self.needs_winner else None, best_of

    @property
    def done(self):
        return self.verdict() is not None

    @property
    def winner(self):
        return self.verdict()[0] if self.done else None

    @property
    def kind(self):
        if not self.done:
            return "unfinished"
        if not self.finished:
            return "bye" if self.bye else "walkover"
        cut = self.absent or any(game.forfeiter is not None for game, _, _ in self.finished)
        return "cut short" if cut else "played"

    def lift_needless_forfeit(self):
        """A forfeit holds only while the games leave the match open."""
        if self.absent and self.games and replace(self, absent=()).done:
            self.absent = ()

    def drop_spare_games(self):
        if verdict := self.verdict():
            counted = [game for game, _, _ in self.finished[: verdict[1]]]
            self.games = [g for g in self.games if g in counted or (self.absent and g.played)]

    def rub_out(self):
        self.games, self.absent, self.chairs, self.due = [], (), None, False

    def goes_on(self, as_winner):
        """In a knockout. Nobody goes on as the loser of a grand final that the unbeaten win."""
        if self.winner is None or (not as_winner and (self.bracket, self.winner) == ("final", 0)):
            return ()
        return self.sides[self.winner if as_winner else 1 - self.winner]


@dataclass
class Stage:
    number: int
    terms: dict
    # Each entrant's group, which is None if there is only one.
    groups: dict = field(default_factory=dict)
    matches: dict = field(default_factory=dict)
    seated: int = 0
    # Once the next stage has begun: who had left by then, and who went on.
    away_at_end: set | None = None
    qualified: set | None = None
    # In a stage of flights, each entrant's. In the stage before it, the one that each went on to.
    flights: dict = field(default_factory=dict)
    went_to: dict = field(default_factory=dict)
    # By round, each table's number and sides as they were when it was seated.
    as_seated: dict = field(default_factory=dict)

    def flight_of(self, match):
        return self.flights.get(match.entrants[0]) if match.entrants else None

    def round(self, number):
        return [match for match in self.matches.values() if match.round == number]

    def is_complete(self, number):
        return number < self.seated or (
            number == self.seated and all(match.done for match in self.round(number))
        )


@dataclass
class Adjustment:
    """A line written under these players' names, in one stage."""

    id: str
    entrant: str
    players: tuple
    stage: int
    points: int


@dataclass(eq=False)
class OldSheet:
    """A game as it stood before a ruling: where it was played, and after which games."""

    game: Game
    dispute: str
    place: tuple
    earlier: list
    overturned: bool = False


@dataclass
class Night:
    players: dict = field(default_factory=dict)
    stages: list = field(default_factory=list)
    # (entrant, leaving, joining, the stage and round from which it holds)
    substitutions: list = field(default_factory=list)
    away: set = field(default_factory=set)
    # Those who leave after a round, and those who leave after a match.
    last_round: dict = field(default_factory=dict)
    last_match: dict = field(default_factory=dict)
    ended: bool = False
    too_few_left: bool = False
    counted_rounds: int | None = None
    # The sheets of games that a ruling struck, kept in a drawer in case of an appeal.
    drawer: list = field(default_factory=list)
    adjustments: list = field(default_factory=list)

    def stage_of(self, match):
        return next(stage for stage in self.stages if stage.matches.get(match.id) is match)

    def is_closed(self, match):
        return self.ended or self.stage_of(match) is not self.stages[-1]

    def lineup(self, entrant, when):
        players = self.players[entrant]
        for who, leaving, joining, since in self.substitutions:
            if who == entrant and since <= when:
                players = tuple(joining if each == leaving else each for each in players)
        return players

    def chairs(self, match):
        """A game in the past is for those who had the chairs then."""
        stage = self.stage_of(match)
        past = match.done and (match.round < stage.seated or self.is_closed(match))
        when = (stage.number, match.round if past or is_knockout(stage.terms) else stage.seated)
        return (past and match.chairs) or tuple(
            tuple(player for entrant in side for player in self.lineup(entrant, when))
            for side in match.sides
        )

    def game(self, match, number):
        if number > len(match.games):
            match.games.append(Game(self.chairs(match)))
        return match.games[number - 1]

    def substitute(self, entrant, leaving, joining, from_round):
        stage = self.stages[-1]
        for match in (m for s in self.stages for m in s.matches.values() if entrant in m.entrants):
            if from_round is None and match.done:
                match.chairs = (match.bye and match.chairs) or self.chairs(match)
            elif from_round is None:
                if (game := match.in_play) and not game.is_begun:
                    match.games.remove(game)
            elif match.id in stage.matches and match.round >= from_round:
                match.chairs = match.chairs and _swapped(match.chairs, leaving, joining)
                for game in match.games:
                    game.players = _swapped(game.players, leaving, joining)
        since = (stage.number, from_round) if from_round else (0, 0)
        self.substitutions.append((entrant, leaving, joining, since))

    def form(self, entrant, players):
        """A new stage's partnership, which may have the id of one that a correction took back."""
        self.players[entrant] = players
        self.substitutions = [each for each in self.substitutions if each[0] != entrant]
        self.come_back(entrant)

    def come_back(self, entrant):
        self.away.discard(entrant)
        self.last_round.pop(entrant, None)
        self.last_match.pop(entrant, None)
        stage = self.stages[-1]
        if not (is_knockout(stage.terms) or stage.is_complete(stage.seated)):
            for match in stage.round(stage.seated):
                if match.bye and entrant in match.absent:
                    match.absent = ()

    def leave(self, entrant, after_round=None):
        stage = self.stages[-1]
        if after_round is not None and after_round and not stage.is_complete(after_round):
            self.last_round[entrant] = after_round
            return
        self.away.add(entrant)
        self.last_round.pop(entrant, None)
        for match in stage.matches.values():
            if match.bye and entrant in match.entrants and match.round <= stage.seated:
                if after_round is None:
                    missed = not (is_knockout(stage.terms) or stage.is_complete(match.round))
                else:
                    missed = match.round > after_round
                match.absent = (entrant,) if missed else match.absent

    def mark_absences(self, match):
        """Somebody who has gone home loses the match that they were due to play."""
        gone = [e for e in match.entrants if e in self.away and self.last_match.get(e) != match.id]
        decided, match.due = match.done, True
        if decided or self.ended or not gone:
            return
        game = match.in_play
        if game and game.report:
            return
        if game and game.running:
            game.played, game.running = game.running, None
            game.walked_out = next(n for n, side in enumerate(match.sides) if gone[0] in side)
        if match.bye or not match.done:
            match.absent = tuple(gone)
        match.drop_spare_games()

    def all_matches(self):
        return [match for stage in self.stages for match in stage.matches.values()]

    def _place(self, match):
        stage = self.stage_of(match)
        feeders = (stage.matches[id_] for id_, _ in match.sources.values())
        fed_by = {game for each in feeders for game, _, _ in each.finished}
        qualified = [each.qualified for each in self.stages[: stage.number - 1]]
        return match.id, match.sides, fed_by, qualified

    def before_a_new_ruling(self, dispute):
        for sheet in self.drawer:
            sheet.overturned |= sheet.dispute == dispute
        for match in self.all_matches():
            self.drawer += [
                OldSheet(game, dispute, self._place(match), match.games[:number])
                for number, game in enumerate(match.games)
                if game.is_begun
            ]

    def keep_only_struck_sheets(self):
        standing = {game for match in self.all_matches() for game in match.games}
        self.drawer = [sheet for sheet in self.drawer if sheet.game not in standing]

    def take_from_the_drawer(self, match):
        for sheet in [each for each in self.drawer if each.overturned]:
            if sheet.place != self._place(match):
                continue
            people = [
                {p for entrant in side for p in self.players[entrant]}
                | {each[2] for each in self.substitutions if each[0] in side}
                for side in match.sides
            ]
            if (
                match.games[: len(sheet.earlier)] == sheet.earlier
                and all(map(set.issuperset, people, sheet.game.players))
                and not replace(match, games=sheet.earlier, absent=(), due=True).done
            ):
                match.games, match.absent, match.due = [*sheet.earlier, sheet.game], (), True
                self.drawer.remove(sheet)

    def follow_through(self):
        """Carry winners on through a bracket, and forfeit for those who have gone home."""
        stage, reseated = self.stages[-1], set()
        for match in self.all_matches():
            if match.due and not match.sources:
                self.take_from_the_drawer(match)
            match.lift_needless_forfeit()
        if self.ended and not is_knockout(stage.terms):
            return
        for number in sorted({match.round for match in stage.matches.values()}):
            for match in stage.round(number):
                match.drop_spare_games()
                known = _seat_from_sources(stage, match, reseated)
                # Whoever stayed to finish a match does not stay for one that is drawn in its place.
                if not match.due:
                    self._send_home_after(match)
                if known and number <= stage.seated:
                    self.take_from_the_drawer(match)
                    self.mark_absences(match)
                if match.done:
                    self._send_home_after(match)
            # They stay for every game up to their last round, even one that a correction reopened.
            owed = any(not m.done for m in stage.matches.values() if m.round <= number)
            over = number < stage.seated or (number == stage.seated and not owed)
            for entrant, theirs in list(self.last_round.items()):
                if theirs == number and over:
                    self.away.add(entrant)
                    del self.last_round[entrant]

    def _send_home_after(self, match):
        self.last_match = {e: m for e, m in self.last_match.items() if m != match.id}

    def take_back_stages_after(self, number):
        """The rounds that were left out on ending were the last stage's, and go with it."""
        if self.stages[number:]:
            del self.stages[number:]
            self.counted_rounds = None

    def rated_games(self):
        """Who sat on each side, the totals, and the winner; a game won on a cut is a draw."""
        rated = []
        for match in self.all_matches():
            for game, totals, winner in match.finished:
                cut = game.forfeiter is None and totals.count(max(totals)) > 1
                rated.append((game.players, totals, None if cut else winner))
        return rated


def is_knockout(terms):
    return terms["format"].endswith("elimination")


def is_individual(terms):
    return terms["format"] in ("rotation", "progressive")


def _seat_from_sources(stage, match, reseated):
    """Whether both sides are known. If a side has changed, this and all that follows is void."""
    sides, known = list(match.sides), True
    for side, (source, as_winner) in match.sources.items():
        earlier = stage.matches[source]
        sides[side] = earlier.goes_on(as_winner) if earlier.done else ()
        known = known and earlier.done
    if match.sources:
        after_void = any(source in reseated for source, _ in match.sources.values())
        if tuple(sides) != match.sides or after_void or not known:
            reseated.update([match.id] if match.done else [])
            match.rub_out()
        match.sides, match.bye = tuple(sides), known and () in sides
    return known


def _swapped(sides, leaving, joining):
    return tuple(tuple(joining if each == leaving else each for each in side) for side in sides)
