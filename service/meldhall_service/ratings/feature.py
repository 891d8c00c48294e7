"""What ratings add to the server: a stream for each pool, a job, and their tables."""

import msgspec

from meldhall_engine.chain import Record
from meldhall_engine.rating import pool as pool_log
from meldhall_engine.scores.results import Result
from meldhall_service.accounts import merges
from meldhall_service.projections import jobs
from meldhall_service.ratings import pools, recording, rerate
from meldhall_service.ratings.replay import replay
from meldhall_service.ratings.rows import as_merged, copy_in, result_lines
from meldhall_service.runtime.feature import Feature, StreamKind
from meldhall_service.store.database import Connection, Write, run_writes
from meldhall_service.store.read_models import ADD_STREAM, ReadModel

# While a pool waits to be rated, its ratings are behind its log and not wrong.
_UP_TO_DATE = "pool NOT IN (SELECT pool FROM unrated)"

_decode_terms = msgspec.json.Decoder(pool_log.ParametersSet).decode
_decode_results = msgspec.json.Decoder(pool_log.ResultLogged | pool_log.ResultsImported).decode


async def _replay(connection: Connection, stream: str, records: list[Record]) -> None:
    """Rate a pool afresh from the latest revision of each result in its log."""
    pool = stream.removeprefix(pools.STREAM)
    terms = _decode_terms(records[0].body)
    latest: dict[str, Result] = {}
    for event in (_decode_results(record.body) for record in records[1:]):
        logged = [event.result] if isinstance(event, pool_log.ResultLogged) else event.results
        latest.update((result.id, result) for result in logged)
    results = sorted(latest.values(), key=lambda result: (result.at, result.id))
    merged = await merges.load(connection)
    lines = msgspec.json.Encoder().encode_lines(as_merged(each, merged) for each in results)
    rated = replay(pool, pool_log.model_of_event(terms), b"", b"", lines)

    head = Write(ADD_STREAM, (stream, records[-1].version, None))
    await run_writes(connection, [head, pools.write_for_new_pool(pool, terms)])
    await copy_in(connection, "results", result_lines(pool, results, merged))
    await copy_in(connection, "priors", rated.priors)
    await copy_in(connection, "ratings", rated.ratings)


FEATURE = Feature(
    streams=[StreamKind(pools.STREAM, rerate.on_due, _replay)],
    jobs={jobs.RateResult: recording.rate, jobs.RateResults: recording.log_and_rate_results},
    read_models=[
        ReadModel("pools", "id"),
        ReadModel("results", "pool, id"),
        ReadModel("priors", "pool, at, result", by_value=("skills",), where=_UP_TO_DATE),
        ReadModel("ratings", "pool, subject", by_value=("skill",), where=_UP_TO_DATE),
    ],
    other_tables={"unrated": "Work still to do."},
)
