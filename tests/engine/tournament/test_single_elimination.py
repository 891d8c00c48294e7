import pytest

from meldhall_engine.presets import PRESETS
from meldhall_engine.refusals import Conflict
from meldhall_engine.results import Result
from meldhall_engine.texts import TextRef
from meldhall_engine.tournament import (
    Create,
    Enter,
    Entrant,
    RecordResult,
    Setup,
    Start,
    decide,
    evolve,
)
from meldhall_engine.tournament.games import game_setup
from meldhall_engine.tournament.standings import standings
from tests.support.tables import types


class Cup:
    """Entrants are named for their order of entry, from "1"."""

    def __init__(self, size, seeds=(), start=True):
        self.state = None
        self.do(
            Create(Setup(id="t", name=TextRef("x", ""), director="d", rules=PRESETS["standard"]))
        )
        for n in range(1, size + 1):
            self.do(Enter(Entrant(str(n), (f"{n}a", f"{n}b"), seed=dict(seeds).get(n))))
        if start:
            self.do(Start())

    def do(self, command):
        events = decide(self.state, command)
        for event in events:
            self.state = evolve(self.state, event)
        return events

    def report(self, match, winner, revision=1, game=None, void=False):
        result = Result(
            id=game or self.state.matches[match].game,
            revision=revision,
            at=0,
            sides=(),
            scores=(1, 0),
            winner=winner,
            span=1500,
            void=void,
        )
        return self.do(RecordResult(match, result))

    def finish(self):
        while ready := [m for m in self.state.matches.values() if m.status == "ready"]:
            assert len({match.table for match in ready}) == len(ready)
            first, second = (int(side[0]) for side in ready[0].sides)
            self.report(ready[0].id, winner=int(second < first))

    def sides(self, round_):
        return [m.sides for m in self.state.matches.values() if m.round == round_]


@pytest.mark.parametrize("size", [*range(2, 35), 100])
def test_any_field_plays_one_match_fewer_than_its_size_and_places_by_round(size):
    cup = Cup(size)
    cup.finish()
    assert cup.state.status == "finished"
    assert sum(not match.is_bye for match in cup.state.matches.values()) == size - 1
    places = {int(row.entrant): row.rank for row in standings(cup.state)}
    assert places == {n: 2 ** ((n - 1).bit_length() - 1) + 1 if n > 1 else 1 for n in places}


def test_byes_go_to_the_top_seeds_and_to_be_decided_is_not_a_bye():
    cup = Cup(5)
    assert cup.sides(1) == [(("1",), ()), (("4",), ("5",)), (("2",), ()), (("3",), ())]
    assert cup.sides(2) == [(("1",), None), (("2",), ("3",))]
    assert [cup.state.matches[m].status for m in ("s1r2m1", "s1r2m2")] == ["waiting", "ready"]


def test_given_seeds_come_before_the_order_of_entry():
    assert Cup(4, seeds={4: 1, 2: 2}).state.seeding == ("4", "2", "1", "3")


def test_a_result_that_comes_twice_or_late_changes_nothing():
    cup = Cup(4)
    cup.report("s1r1m1", 0, revision=2)
    assert cup.report("s1r1m1", 0, revision=2) == cup.report("s1r1m1", 1, revision=1) == []


def test_a_correction_sends_the_new_winner_on_and_voids_what_the_old_one_played():
    cup = Cup(4)
    cup.finish()
    old_final = cup.state.matches["s1r2m1"].game
    events = cup.report("s1r1m1", 1, revision=2)
    assert [e.game for e in events if types([e]) == ["match_unseated"]] == [old_final]
    assert (cup.sides(2), cup.state.status) == ([(("4",), ("2",))], "running")
    assert cup.report("s1r2m1", 0, revision=5, game=old_final) == []
    assert game_setup(cup.state, cup.state.matches["s1r2m1"]).better_seed == "EW"
    cup.finish()
    assert standings(cup.state)[0].entrant == "2"


def test_a_correction_that_keeps_the_winner_disturbs_nothing():
    cup = Cup(4)
    cup.finish()
    assert types(cup.report("s1r1m1", 0, revision=2)) == ["result_recorded"]


@pytest.mark.parametrize(
    ("cup", "command", "code"),
    [
        (Cup(1, start=False), Start(), "too_few_entrants"),
        (Cup(2), Start(), "already_started"),
        (Cup(2), Enter(Entrant("9", ("x", "y"))), "already_started"),
        (Cup(2, start=False), Enter(Entrant("9", ("x", "1a"))), "already_entered"),
        (Cup(2, {1: 1}, start=False), Enter(Entrant("9", ("x", "y"), seed=1)), "seed_taken"),
    ],
)
def test_what_a_tournament_refuses(cup, command, code):
    with pytest.raises(Conflict) as refused:
        cup.do(command)
    assert refused.value.code == code


def test_a_knockout_takes_4096_entrants_and_no_more():
    cup = Cup(4096, start=False)
    with pytest.raises(Conflict, match="at most 4096"):
        cup.do(Enter(Entrant("late", ("x", "y"))))
    assert types(cup.do(Start())).count("match_called") == 2048
