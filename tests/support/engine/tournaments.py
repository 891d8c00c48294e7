"""Tournaments in the engine, with short ways to say what happens at them."""

from contextlib import contextmanager

import msgspec
import pytest

from meldhall_engine import tournament as t
from meldhall_engine.chain import encode_body
from meldhall_engine.refusals import Refusal
from meldhall_engine.scores.results import Result
from meldhall_engine.streams.text_refs import TextRef
from meldhall_engine.text.notation import parse_rules

_decode = msgspec.json.Decoder(t.Event).decode


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


def lineup(match):
    """Such as "1 v 8", "1+4 v 2+3", "1 v -" for a bye, and "1 v ?" while a side is not known."""
    return " v ".join("?" if side is None else "+".join(side) or "-" for side in match.sides)


def favourite(match):
    """The side with the earliest entrant."""
    return min(range(len(match.sides)), key=lambda side: min(map(int, _numbers(match, side))))


def _numbers(match, side):
    return (entrant.rpartition("n")[2] for entrant in match.sides[side])


class Night:
    """Entrants are named for their order of entry, from "1", and their players "1a" and "1b".

    `stage` is a format's name, a stage, or a list of stages. `kept` maps entrants to their tables.
    """

    def __init__(self, stage, size, *, rules="standard", start=True, kept=(), **setup):
        stage = t.Stage(format=stage) if isinstance(stage, str) else stage
        stages = tuple(stage) if isinstance(stage, list) else (stage,)
        named = {"id": "t_test", "name": TextRef("x", ""), "director": "director", "play": "cards"}
        self.state, self.log, self.now = None, [], 0
        self.do(t.Create(t.Setup(rules=parse_rules(rules), stages=stages, **named | setup)))
        names = map(str, range(1, size + 1))
        self.do(t.Enter(tuple(self.entrant(id_, table=dict(kept).get(id_)) for id_ in names)))
        if start:
            self.do(t.Start())

    def entrant(self, id_, **more):
        return t.Entrant(id_, (f"{id_}a", f"{id_}b")[: self.state.setup.entrant_size], **more)

    def do(self, command):
        events = t.decide(self.state, msgspec.structs.replace(command, at=self.now))
        for event in events:
            self.state = t.evolve(self.state, event, self.now)
            self.log.append((event, self.now))
        return events

    def replayed(self):
        state = None
        for event, at in self.log:
            state = t.evolve(state, _decode(encode_body(event)), at)
        return state

    def enter(self, id_, **more):
        return self.do(t.Enter((self.entrant(id_, **more),)))

    def withdraw(self, *entrants, **more):
        for entrant in entrants:
            self.do(t.SetPresence(entrant, "withdrawn", **more))

    def arrive(self, *entrants):
        for entrant in entrants:
            self.do(t.SetPresence(entrant, "present"))

    def resume(self):
        return self.do(t.SetPaused(False))

    def score(self, match, *scores, confirm=False, **more):
        score = t.Score(match, scores or None, **more)
        return self.do(t.EnterScores((score,), confirm=confirm, actor="director"))

    def report(self, player, match, *scores, **more):
        return self.do(t.ReportScore(t.Score(match, scores or None, **more), actor=player))

    def record(self, match, *scores, winner, leg=None, **more):
        """The next revision of an online game's result."""
        leg = leg or self[match].legs[-1]
        more.setdefault("revision", leg.result.revision + 1 if leg.result else 1)
        result = Result(
            id=leg.id, at=self.now, sides=leg.players, scores=scores, winner=winner, span=1, **more
        )
        return self.do(t.RecordResult(match, result))

    def win(self, match, side):
        """That side wins the game in play."""
        scores = [1500 if n == side else 900 - 100 * n for n in range(len(self[match].sides))]
        legs = self[match].legs
        leg = self[match].unfinished[0]
        if self.state.setup.play == "online":
            return self.record(match, *scores, winner=side, leg=leg)
        whatever_was_ruled = {"final": True, "includes_rulings": False, "confirm": True}
        entry = {"game": legs.index(leg) + 1} | whatever_was_ruled
        try:
            return self.score(match, *scores, **entry)
        except Refusal as refusal:
            # A ruling's points may have brought the totals level.
            if refusal.code != "needs_winner" or not leg.lines:
                raise
        return self.score(match, *scores, winner=side, **entry)

    def play_round(self, pick=favourite):
        """One game at each table that is in play."""
        for match in self.ready:
            self.win(match.id, pick(match))

    def finish(self, pick=favourite):
        while self.ready:
            self.win(self.ready[0].id, pick(self.ready[0]))
        assert self.state.status == "finished"
        return self

    def __getitem__(self, match):
        return self.state.match(match)

    @property
    def ready(self):
        return [self[id_] for _, id_ in sorted(self.state.tables.items())]

    @property
    def matches(self):
        return list(self.state.matches_in(self.state.stage))

    @property
    def played(self):
        return [match for match in self.matches if match.outcomes]

    def match_of(self, entrant):
        return self[self.state.seated[entrant]]

    def round(self, number):
        return self.state.round(self.state.stage, number)

    def lineups(self, number):
        return list(map(lineup, self.round(number)))

    @property
    def rows(self):
        return {row.entrant: row for row in t.standings(self.state)}

    @property
    def ranks(self):
        return {entrant: row.rank for entrant, row in self.rows.items()}
