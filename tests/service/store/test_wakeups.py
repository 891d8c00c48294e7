import pytest

from meldhall_service.store.wakeups import Wakeups

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("told", "heard"),
    [
        (["first", "second"], "second"),
        (["here", None], None),
        # This worker may hear of another's later commit before it hears of its own.
        ([None, "here"], None),
        ([], None),
    ],
)
async def test_news_stands_in_for_a_look_only_if_nothing_else_woke_the_waiter(told, heard):
    wakeups = Wakeups()
    with wakeups.listen("game") as listener:
        for news in told:
            wakeups.wake("game", news=news)
        assert await wakeups.hear(listener, 0) == heard
        wakeups.wake("another game", news="elsewhere")
        wakeups.wake("game", news="later")
        assert await wakeups.hear(listener, 0) == "later"
