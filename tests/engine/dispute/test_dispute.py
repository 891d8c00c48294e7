import pytest
from msgspec.structs import replace

from meldhall_engine.dispute import (
    Appeal,
    Appoint,
    Case,
    File,
    Reply,
    Rule,
    Tick,
    Withdraw,
    decide,
    due,
    evolve,
)
from meldhall_engine.refusals import Refusal
from meldhall_engine.rulings import DisputeTerms, Ruling
from meldhall_engine.streams.text_refs import TextRef

TEXT = TextRef("x_1", "00")
CASE = Case(
    id="d_1",
    game="g_1",
    online=True,
    hand=1,
    seats={"N": "north", "E": "east", "S": "south", "W": "bot"},
    parties=("north", "east", "south", "bot", "owner"),
    tournament="t_1",
    match="s1r1m1",
    director="director",
    terms=DisputeTerms(file_seconds=10, rule_seconds=100, appeal_seconds=20),
)


def file(actor="north", at=0, side=None, **case):
    return File(replace(CASE, **case), TEXT, side, 0, actor=actor, at=at)


def rule(actor="director", at=0, **ruling):
    is_director = actor in ("director", "second", "admin", "north")
    return Rule(Ruling(**{"type": "stands"} | ruling), TEXT, is_director, actor=actor, at=at)


def appeal(actor="north", at=0):
    return Appeal(TEXT, actor=actor, at=at)


def appoint(referee="referee", actor="director"):
    return Appoint(referee, actor=actor)


def after(*commands):
    dispute = None
    for command in commands:
        for event in decide(dispute, command):
            dispute = evolve(dispute, event, command.at)
    return dispute


APPEALED = [file(), rule(), appeal()]
STORIES = {
    "filed at the last moment": ([file(at=10_000)], "open", 110_000),
    "filed by the director for a side": ([file("director", side="EW")], "open", 100_000),
    "filed by a playing director for the others": (
        [file(side="EW", director="north")],
        "open",
        100_000,
    ),
    "withdrawn": ([file(), Withdraw(actor="south")], "withdrawn", None),
    "an appeal withdrawn": ([*APPEALED, Withdraw(actor="director")], "ruled", None),
    "not yet lapsed": ([file(), Tick(at=99_999)], "open", 100_000),
    "lapsed": ([file(), Tick(at=100_000)], "lapsed", None),
    "ruled": ([file(), rule(), Tick(at=10**9)], "ruled", None),
    "ruled by the administrator": ([file(), rule("admin")], "ruled", None),
    "ruled by a playing director's referee": (
        [file(director="north"), appoint(actor="north"), rule("referee")],
        "ruled",
        None,
    ),
    "appealed at the last moment": ([file(), rule(), appeal(at=20_000)], "appealed", 120_000),
    "appealed after a lapse": ([file(), Tick(at=10**5), appeal(at=10**5)], "appealed", 200_000),
    "appealed through the referee": (
        [file(), appoint(), rule("referee"), Appeal(TEXT, "EW", actor="referee")],
        "appealed",
        100_000,
    ),
    "lapsed on appeal": ([*APPEALED, Tick(at=100_000)], "lapsed", None),
    "appealed by each side": (
        [*APPEALED, rule("second"), appeal("east"), rule("admin")],
        "ruled",
        None,
    ),
}
REFUSED = {
    "filing late": ([file(at=10_001)], "too_late"),
    "filing twice": ([file(), file("south")], "already_disputed"),
    "filing as a stranger": ([file("stranger", side="NS")], "not_your_game"),
    "filing for the other side": ([file(side="EW")], "not_your_game"),
    "withdrawing against oneself": (
        [file("east", director="north"), Withdraw(actor="north")],
        "own_game",
    ),
    "withdrawing after the ruling": ([file(), rule(), Withdraw(actor="north")], "not_open"),
    "filing for no side": ([file("director")], "needs_side"),
    "ruling on one's own game": ([file(director="north"), rule("north")], "own_game"),
    "ruling on one's bot's game": ([file(director="owner"), rule("owner")], "own_game"),
    "ruling on one's own appeal": ([*APPEALED, rule("north")], "own_game"),
    "ruling in another's tournament": ([file(), rule("second")], "not_the_judge"),
    "ruling twice": ([file(), rule(), rule()], "not_open"),
    "ruling after a lapse": ([file(), Tick(at=100_000), rule()], "not_open"),
    "hearing an appeal from oneself": ([*APPEALED, rule()], "not_the_judge"),
    "hearing an appeal as the same referee": (
        [file(), appoint(), rule("referee"), appeal(), rule("referee")],
        "not_the_judge",
    ),
    "adjusting by nothing": ([file(), rule(type="adjust", points={"NS": 0})], "bad_ruling"),
    "adjusting no side": ([file(), rule(type="adjust", points={"N": 10})], "bad_ruling"),
    "voiding with points": ([file(), rule(type="void", points={"NS": 10})], "bad_ruling"),
    "forfeiting nobody": ([file(), rule(type="forfeit")], "bad_ruling"),
    "appointing a player": ([file(), appoint("east")], "own_game"),
    "appointing as a player": ([file(), appoint(actor="north")], "not_director"),
    "appointing after the ruling": ([file(), rule(), appoint()], "not_open"),
    "appealing for one's opponents": (
        [file(director="north"), rule("admin"), Appeal(TEXT, "EW", actor="north")],
        "own_game",
    ),
    "appealing early": ([file(), appeal()], "nothing_to_appeal"),
    "appealing late": ([file(), rule(), appeal(at=20_001)], "too_late"),
    "appealing twice": ([*APPEALED, rule("second"), appeal("south")], "already_appealed"),
}


@pytest.mark.parametrize(("commands", "status", "next_due"), STORIES.values(), ids=STORIES)
def test_a_dispute_is_due_only_while_it_awaits_a_ruling(commands, status, next_due):
    dispute = after(*commands)
    assert (dispute.status, due(dispute)) == (status, next_due)


@pytest.mark.parametrize(("commands", "code"), REFUSED.values(), ids=REFUSED)
def test_a_step_out_of_place_is_refused_with_its_reason(commands, code):
    dispute = after(*commands[:-1])
    with pytest.raises(Refusal) as caught:
        decide(dispute, commands[-1])
    assert caught.value.code == code


def test_a_side_may_reply_ten_times_while_a_ruling_is_awaited_and_moves_no_deadline():
    def reply(actor):
        return Reply(TEXT, actor=actor, at=50)

    ten = [file(), *[reply("east")] * 10]
    dispute = after(*ten, reply("south"))
    assert (dispute.status, dispute.deadline, len(dispute.steps)) == ("open", 100_000, 12)
    for story, code in (
        ([*ten, reply("east")], "full"),
        ([file(), reply("stranger")], "not_your_game"),
        ([file(), rule(), reply("east")], "not_open"),
    ):
        with pytest.raises(Refusal) as refused:
            after(*story)
        assert refused.value.code == code
