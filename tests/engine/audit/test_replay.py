import pytest
from msgspec.structs import replace

from meldhall_engine.audit.replay import BadLog, replay
from meldhall_engine.game import events as ev
from tests.support.engine.games import Table


@pytest.fixture(scope="module")
def log():
    table = Table("hands=2")
    table.until(lambda game: game.end)
    return table.log


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (ev.CardsDealt, lambda event: replace(event, cards=("AS",) * 12)),
        (ev.AuctionWon, lambda event: replace(event, amount=260)),
        (ev.CardPlayed, lambda event: replace(event, seat="N" if event.seat != "N" else "S")),
        (ev.TrickWon, lambda event: replace(event, seat="N" if event.seat != "N" else "S")),
        (ev.HandScored, lambda event: replace(event, sides={})),
        (ev.GameEnded, lambda event: replace(event, ending="target")),
    ],
)
def test_replay_names_the_event_that_the_rules_do_not_give(log, kind, change):
    place = next(n for n, entry in enumerate(log) if isinstance(entry.event, kind))
    forged = [*log[:place], log[place]._replace(event=change(log[place].event)), *log[place + 1 :]]
    with pytest.raises(BadLog) as caught:
        replay(forged)
    assert caught.value.version == place + 1


def test_no_event_can_be_left_out(log):
    for place in range(len(log)):
        with pytest.raises(BadLog):
            replay(log[:place] + log[place + 1 :])
