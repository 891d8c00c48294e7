"""Every format, through whatever may happen on the night, in any order."""

import os
from collections import Counter
from contextlib import suppress
from copy import copy
from itertools import count
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from meldhall_engine import tournament as t
from meldhall_engine.core.seats import SEATS, SIDES
from meldhall_engine.game.setup import check_setup
from meldhall_engine.refusals import Refusal
from meldhall_engine.rulings import Ruling, RulingType
from meldhall_engine.scores.sheet import WrittenHand
from meldhall_engine.tournament import events as ev
from meldhall_engine.tournament.commands import Adjust
from meldhall_engine.tournament.matches.game_setup import game_setup
from meldhall_engine.tournament.matches.outcome import match_verdict
from meldhall_engine.tournament.ranking.standings import deciding_stage
from meldhall_engine.tournament.rounds.stages import unbroken_ties
from meldhall_engine.tournament.setup import Flight, FormatName, Presence
from meldhall_engine.tournament.tie_breaks import TieBreak
from tests.support.engine.tournaments import Night

pytestmark = pytest.mark.slow

FORMATS = get_args(FormatName)
INDIVIDUAL = tuple(name for name in FORMATS if t.Stage(format=name).is_individual)
WITH_A_RESULT = (
    ev.ResultEntered | ev.ResultRecorded | ev.GameStruck | ev.GameRestored | ev.PlayersCorrected
)

places = st.integers(0, 59)
flags = st.booleans()
firsts = st.sampled_from([None, None, 1, 2, 3])
rarely = st.sampled_from([False, False, False, True])
totals = st.tuples(*[st.sampled_from([1500, 900, 1600, 400, -250])] * 3)


@st.composite
def stages(draw, format_, advance=None):
    def only_for(wanted, *choices):
        return draw(st.sampled_from(choices)) if format_ == wanted else choices[0]

    return t.Stage(
        format=format_,
        rounds=draw(st.sampled_from([3, 2, 1, 4] + [None] * (format_ != "rotation"))),
        best_of=draw(st.sampled_from([1, 1, 3])),
        third_place=only_for("single_elimination", False, True),
        reset=only_for("double_elimination", True, False),
        cycles=only_for("round_robin", 1, 2),
        groups=only_for("round_robin", 1, 2),
        advance=advance,
        rank_by=draw(st.sampled_from([None, "wins", "points"])),
        tie_breaks=draw(st.none() | st.permutations(get_args(TieBreak)).map(tuple)),
        bye=draw(st.sampled_from([None, "win", "round_average", "own_average", 700])),
        round_seconds=draw(st.sampled_from([None, 60])),
    )


@st.composite
def nights(draw, first):
    plan = [draw(stages(first))]
    if second := draw(st.none() | st.sampled_from(FORMATS)):
        following = draw(stages(second))
        paired_off = first in INDIVIDUAL and second not in INDIVIDUAL
        advance = 4 * (following.groups if paired_off else 1) + draw(st.sampled_from([0, 2]))
        plan = [replace(plan[0], advance=advance), following]
        if following.groups == 1 and draw(flags):
            sizes = (4 if first in INDIVIDUAL else 2, draw(st.sampled_from([None, 4])))
            flights = tuple(Flight(size=size) for size in sizes)
            plan = [replace(plan[0], advance=None), replace(following, flights=flights)]
    three = all(stage.is_individual for stage in plan) and draw(flags)
    return Night(
        plan,
        draw(st.integers(4 if plan[0].is_individual else 2 * plan[0].groups, 9)),
        rules="auction" if three else draw(st.sampled_from(["standard", "standard hands=2"])),
        play=draw(st.sampled_from(["cards", "online"])),
        tables=draw(st.sampled_from([None, 1, 2])),
        kept=draw(st.sampled_from([{}, {"2": 1}])),
        pause_between_rounds=draw(rarely),
        hold_clock=draw(rarely),
    )


def pick(items, place):
    items = list(items)
    return items[place % len(items)] if items else None


class AnyNight(RuleBasedStateMachine):
    """A command may be refused. Any other exception fails the test."""

    night = None

    def __init__(self, format_):
        super().__init__()
        self.format, self.numbers = format_, count(20)

    @initialize(data=st.data())
    def start(self, data):
        self.night = data.draw(nights(self.format))

    @property
    def state(self):
        return self.night.state

    def attempt(self, command):
        with suppress(Refusal):
            self.night.do(command)

    def entrant(self, place):
        return pick(self.state.entrants, place)

    def match(self, place):
        begun = (m for m in self.state.matches.values() if None not in m.sides and not m.is_bye)
        due = (m for m in begun if m.round <= self.state.stage_of(m).started)
        return pick(sorted(due, key=lambda match: match.id), place)

    def game(self, place):
        matches = sorted(self.state.matches.items())
        return pick([(match, leg) for _, match in matches for leg in match.legs], place)

    @rule(place=places, games=st.integers(1, 12))
    def play(self, place, games):
        for number in range(games):
            if match := pick(self.night.ready, place):
                with suppress(Refusal):
                    self.night.win(match.id, (place >> number % 6) % len(match.sides))

    @rule(place=places, scores=totals, game=st.integers(1, 3), confirm=flags)
    def enter_or_correct_a_score(self, place, scores, game, confirm):
        if match := self.match(place):
            scores = scores[: len(match.sides)]
            game = min(game, len(match.legs) + 1, self.state.stage_of(match).terms.best_of)
            winner = scores.index(max(scores)) if place % 3 else None
            self.attempt(t.EnterScores((t.Score(match.id, scores, winner, game),), confirm=confirm))

    @rule(place=places, scores=totals, how=st.sampled_from(["played", "played", "void", "no_show"]))
    def revise_an_online_game(self, place, scores, how):
        if self.state.setup.play == "online" and (game := self.game(place)):
            match, leg = game
            scores = scores[: len(match.sides)]
            winner = scores.index(max(scores)) if scores.count(max(scores)) == 1 else None
            more = {"void": how == "void"}
            if how == "no_show":
                more = {"ending": how, "absent": None if winner is None else int(not winner)}
            self.night.record(match.id, *scores, winner=winner, leg=leg, **more)

    @rule(place=places, scores=totals, by=places, confirmed=flags)
    def report(self, place, scores, by, confirmed):
        if game := self.game(place):
            match, leg = game
            players = [player for side in leg.players for player in side]
            score = t.Score(match.id, scores[: len(match.sides)], game=match.legs.index(leg) + 1)
            self.attempt(t.ReportScore(score, actor=pick(players, by)))
            if confirmed:
                self.attempt(t.ConfirmScore(match.id, actor=pick(players, by + 2)))

    @rule(place=places, hands=st.integers(1, 2), final=flags)
    def write_down_hands(self, place, hands, final):
        if match := self.match(place):
            sides = len(match.sides)
            hand = WrittenHand(0, 300, (200, 40, 60)[:sides], (150, 100, 0)[:sides])
            game = max(len(match.legs), 1)
            score = t.Score(match.id, game=game, hands=(hand,) * hands, final=final)
            self.attempt(t.EnterScores((score,), confirm=True))

    @rule(place=places, rounds=st.integers(1, 3))
    def tally(self, place, rounds):
        cards = {id_: [None] * rounds for id_ in self.state.entrants}
        for match in self.night.matches if self.state.stages else ():
            for side, lineup in enumerate(match.sides):
                for id_ in lineup if lineup and match.round <= rounds and not match.is_bye else ():
                    cards[id_][match.round - 1] = 100 * ((side + place) % 3)
        self.attempt(t.EnterTally({id_: tuple(card) for id_, card in cards.items()}, confirm=True))

    @rule(table=st.sampled_from([None, None, 2]), borrowed=st.none() | places, first=firsts)
    def enter_late(self, table, borrowed, first):
        entrant = self.night.entrant(str(next(self.numbers)), table=table)
        if borrowed is not None:
            player = self.state.entrants[self.entrant(borrowed)].players[0]
            entrant = replace(entrant, players=(player, *entrant.players[1:]))
        self.attempt(t.Enter((entrant,), first))

    @rule(place=places, last=st.integers(0, 3))
    def leave_after_a_round(self, place, last):
        self.attempt(t.SetPresence(self.entrant(place), "withdrawn", after_round=last))

    @rule(last=st.integers(0, 3))
    def end_after_a_round(self, last):
        self.attempt(t.End(last))

    @rule(place=places, presence=st.sampled_from(get_args(Presence)), after_match=flags)
    def come_or_go(self, place, presence, after_match):
        self.attempt(t.SetPresence(self.entrant(place), presence, after_match))

    @rule(place=places)
    def come_back(self, place):
        if entrant := pick(filter(self.state.is_away, self.state.entrants), place):
            self.attempt(t.SetPresence(entrant, "present"))

    @rule(place=places, table=st.sampled_from([None, 1, 2, 5]))
    def keep_a_table(self, place, table):
        self.attempt(t.Amend(self.entrant(place), table=table))

    @rule(place=places, borrowed=st.none() | places, first=firsts)
    def substitute(self, place, borrowed, first):
        entrant, joining = self.state.entrants[self.entrant(place)], f"sub{next(self.numbers)}"
        if borrowed is not None:
            joining = pick(sorted(self.state.entered), borrowed)
        self.attempt(t.Substitute(entrant.id, entrant.players[-1], joining, first))

    @rule(first=places, second=places, round_=st.sampled_from([None, None, 2, 3]), confirm=flags)
    def swap(self, first, second, round_, confirm):
        self.attempt(t.Swap(self.entrant(first), self.entrant(second), round_, confirm=confirm))

    @rule(place=places, who=st.sets(st.integers(0, 3)), confirm=flags)
    def forfeit(self, place, who, confirm):
        if match := self.match(place):
            absent = tuple(pick(match.entrants, each) for each in sorted(who))
            self.attempt(t.Forfeit(match.id, absent, confirm=confirm))

    @rule(command=st.sampled_from([t.SetPaused(False), t.Start(), t.SetPaused(True), t.End()]))
    def stop_or_go(self, command):
        self.attempt(command)

    @rule()
    def go_on(self):
        self.attempt(t.SetPaused(False) if self.state.stages else t.Start())

    @rule(back=st.integers(0, 2), confirm=flags)
    def undo(self, back, confirm):
        if self.state.stages:
            self.attempt(t.UndoRound(self.state.stage.started - back, confirm=confirm))

    @rule(place=places, points=st.sampled_from([-2000, 10, 2000]), stage=firsts, confirm=flags)
    def adjust(self, place, points, stage, confirm):
        id_, reason = str(next(self.numbers)), self.state.setup.name
        self.attempt(Adjust(id_, self.entrant(place), points, reason, stage, confirm=confirm))

    @rule(rounds=st.integers(1, 5))
    def change_the_rounds(self, rounds):
        self.attempt(t.ChangeTerms(stage={"rounds": rounds}))

    @rule(place=st.just(-1) | places, confirm=flags)
    def remove(self, place, confirm):
        if len(self.state.entrants) > 4:
            self.attempt(t.ChangeEntries(removing=(self.entrant(place),), confirm=confirm))

    @rule()
    def let_time_pass(self):
        self.night.now += 61_000
        self.night.do(t.Tick())

    @rule(place=places, held=flags)
    def hold(self, place, held):
        if game := self.game(place):
            match, leg = game
            self.night.do(t.SetHold(match.id, leg.id, f"d_{leg.id}", next(self.numbers), held))

    @rule(place=places, type_=st.sampled_from(get_args(RulingType)), against=places)
    def rule_on_a_dispute(self, place, type_, against):
        if self.state.setup.play == "cards" and (game := self.game(place)):
            (match, leg), players = game, self.state.setup.rules.players
            points = {pick(SIDES[players], against): pick([-700, 700, 10], place)}
            ruling = Ruling(type=type_, points=points, seat=pick(SEATS[players], against))
            dispute = f"d_{leg.id}"
            self.night.do(t.ApplyRuling(match.id, leg.id, dispute, next(self.numbers), ruling))

    @invariant()
    def nobody_sits_at_two_tables_and_no_table_has_two_matches(self):
        state = self.state
        ready = [match for match in state.matches.values() if match.status == "ready"]
        players = Counter(p for m in ready for side in m.sides for p in state.players_of(side))
        assert set(players.values()) <= {1}
        assert sorted((match.table, match.id) for match in ready) == sorted(state.tables.items())
        assert dict(state.seated) == {e: match.id for match in ready for e in match.entrants}
        assert all(table <= (state.setup.tables or table) for table in state.tables)
        assert state.deadlines.keys() <= {match.id for match in ready}
        for match in ready:
            assert match.stage == len(state.stages)
            assert match.unfinished
            check_setup(game_setup(state, match, match.unfinished[0]))

    @invariant()
    def nobody_is_drawn_twice_in_a_round(self):
        matches = self.state.matches.values()
        drawn = [(m.stage, m.round, entrant) for m in matches for entrant in m.entrants]
        assert len(set(drawn)) == len(drawn)
        for match in matches:
            assert set(map(self.state.stage_of(match).flights.get, match.entrants)) <= {
                match.flight
            }

    @invariant()
    def each_open_match_agrees_with_its_games(self):
        state = self.state
        for match in state.matches.values():
            if match.status == "done" and not state.is_closed(match):
                verdict = match_verdict(state.stage, match)
                # A forfeit keeps a figure that a ruling has set aside.
                aside = [leg for leg in match.unfinished if match.absent and leg.ledger.entries]
                legs = [leg for leg in match.legs if leg not in aside]
                assert (verdict.winner, verdict.counted) == (match.winner, legs)
            if match.winner_to:
                going_on = () if match.winner is None else match.sides[match.winner]
                there = state.matches[match.winner_to.match].sides[match.winner_to.side]
                assert there == (going_on if match.status == "done" else None)

    @invariant()
    def play_stops_only_for_a_reason(self):
        state = self.state
        if state.status == "running":
            assert state.tables or state.paused or state.disputed() or unbroken_ties(state)
        else:
            assert not state.tables

    @invariant()
    def the_standings_rank_everybody_once(self):
        rows = t.standings(self.state)
        assert len({row.entrant for row in rows}) == len(rows)
        if self.state.stages:
            assert set(deciding_stage(self.state).seeding) <= {row.entrant for row in rows}

    def teardown(self):
        if self.night:
            assert self.night.replayed() == self.state
            finished = _finished(self.night)
            assert finished.replayed() == finished.state
            assert _rated_games(finished) == {
                game.id: game
                for match in finished.state.matches.values()
                for game in match.outcomes
            }


def _finished(night):
    """With the disputes closed, playing whatever is called must bring the night to its end."""
    night = copy(night)
    night.log = list(night.log)
    for hold in night.state.holds.values():
        night.do(t.SetHold(hold.match, hold.game, hold.dispute, hold.step + 1, False))
    if not night.state.stages:
        night.do(t.Enter(tuple(night.entrant(str(number)) for number in range(10, 14))))
        night.do(t.Start())
    if night.state.ending == "ended_early":
        night.resume()
    for _ in range(2000):
        if night.state.ending:
            assert t.standings(night.state)
            return night
        if unbroken_ties(night.state):
            night.do(t.BreakTie(lots="a secret"))
        elif night.state.paused:
            night.resume()
        else:
            night.win(night.ready[0].id, 0)
    pytest.fail("The tournament never ends.")


def _rated_games(night):
    """What the ratings are left with, having been sent each result in the log."""
    latest = {}
    for event, _ in night.log:
        if isinstance(event, WITH_A_RESULT) and event.result:
            before = latest.get(event.result.id)
            assert before is None or before.revision < event.result.revision
            latest[event.result.id] = event.result
    return {id_: result for id_, result in latest.items() if not result.void}


@pytest.mark.parametrize("format_", FORMATS)
def test_whatever_happens_the_hall_stays_in_order_and_the_night_can_end(format_):
    run_state_machine_as_test(
        lambda: AnyNight(format_),
        settings=settings(
            max_examples=int(os.environ.get("FUZZ_EXAMPLES", "25")),
            stateful_step_count=40,
            derandomize=True,
            deadline=None,
            # Shrinking a night takes minutes, which `make fuzz` has.
            phases=list(Phase) if "FUZZ_EXAMPLES" in os.environ else [Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
