"""`make nights`: many more nights than the tests play, each checked against paper."""

import argparse
import asyncio
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from meldhall_service.local.cluster import private_database
from meldhall_service.store.migrate import migrate
from tests.paper.hall import Club
from tests.paper.nights import FORMATS, play_nights
from tests.support.clocks import StoppedClock
from tests.support.servers import served, sql

NIGHTS_A_BATCH = 50


def play_batch(url, number):
    name = f"nights_{number}"
    sql(url, f"CREATE DATABASE {name}")
    database = url.replace("/postgres?", f"/{name}?")
    asyncio.run(migrate(database))
    # Online nights are played move by move, so there are few of them.
    format_ = FORMATS[number % len(FORMATS)] if number % 50 != 1 else None
    clock = None if format_ else StoppedClock(database)
    with served(database, clock) as api:
        club = Club(api, clock)
        try:
            play_nights(club, format_, NIGHTS_A_BATCH, number)
        except Exception:
            print(f"Batch {number}, {format_}:\n{traceback.format_exc()}", flush=True)
            club.seen["FAILURES"] += 1
    return club.seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=2000)
    parser.add_argument("--first-batch", type=int, default=1, help="A batch's number is its seed.")
    parser.add_argument("--workers", type=int, default=3)
    options, seen = parser.parse_args(), Counter()
    batches = [options.first_batch + n for n in range(-(-options.nights // NIGHTS_A_BATCH))]
    with tempfile.TemporaryDirectory() as folder, private_database(Path(folder)) as url:
        sql(url, "ALTER SYSTEM SET fsync = off")
        sql(url, "SELECT pg_reload_conf()")
        with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
            for counted in pool.map(partial(play_batch, url), batches):
                seen += counted
                print(f"{seen['nights']} nights agree with paper.", flush=True)
    for what, times in sorted(seen.items()):
        print(f"{times:8} {what.replace('_', ' ')}")
    return bool(seen["FAILURES"])


if __name__ == "__main__":
    sys.exit(main())
