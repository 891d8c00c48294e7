"""`meldhall` with some of its guards taken out, to show that the fault run notices."""

import inspect
import sys


def _forget_request_keys():
    from meldhall_api.call import Call

    async def no_key(_):
        return None

    Call.key = no_key


def _forget_earlier_moves():
    from meldhall_service.games import play

    play.seat_that_made = lambda *_: None


def _rate_every_delivery():
    from meldhall_service.ratings import recording

    source, guard = inspect.getsource(recording.rate), 'known["revision"] < result.revision'
    assert guard in source
    exec(source.replace(guard, "True"), vars(recording))


def _answer_before_the_commit_is_safe():
    from meldhall_service.store import connector

    connector.DURABLE = ""


def _answer_before_the_standby_has_it():
    from meldhall_service.store import connector

    connector.DURABLE = "SET synchronous_commit = local;"


GUARDS = {
    "request-keys": _forget_request_keys,
    "repeated-moves": _forget_earlier_moves,
    "result-revisions": _rate_every_delivery,
    "synchronous-commit": _answer_before_the_commit_is_safe,
    "wait-for-standby": _answer_before_the_standby_has_it,
}

if __name__ == "__main__":
    from meldhall_api.cli import main

    for name in sys.argv[1].split(","):
        GUARDS[name]()
    main(sys.argv[2:], prog_name="meldhall")
