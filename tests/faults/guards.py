"""`meldhall` with some of its guards taken out, to show that the fault run notices."""

import inspect
import sys


def _forget_request_keys():
    from meldhall_api.pages.shared.page_request import PageRequest
    from meldhall_api.web.api_request import ApiRequest

    async def no_key(_):
        return None

    ApiRequest.idempotency_key = PageRequest.idempotency_key = no_key


def _forget_earlier_moves():
    from meldhall_service.games import play

    play.seat_that_made = lambda *_: None


def _rate_every_delivery():
    from meldhall_service.ratings import recording

    source, guard = inspect.getsource(recording._log_new), 'known[id_]["revision"] < r.revision'
    assert guard in source
    exec(source.replace(guard, "True"), vars(recording))


def _answer_before_the_commit_is_safe():
    from meldhall_service.store import connector

    connector.DURABLE = "SET synchronous_commit = off;"


def _answer_before_the_standby_has_it():
    from meldhall_service.store import connector

    connector.DURABLE = "SET synchronous_commit = local;"


def _wait_for_a_silent_host():
    from meldhall_service.store import connector, database_url

    connector._HEAD_START_SECONDS = database_url._CONNECT_SECONDS = 3600


def _date_no_outages():
    from meldhall_service.store import heartbeat

    heartbeat._OUTAGE_MILLISECONDS = 10**9


GUARDS = {
    "other-hosts": _wait_for_a_silent_host,
    "outages": _date_no_outages,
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
