"""Exports and receipts of engine games, as an honest host signs them, or a dishonest one."""

from random import Random

import msgspec

from meldhall_engine import chain, signing
from meldhall_engine.game.log import logged_event_for

HOST = bytes(range(32))
HOST_KEY = signing.public_key_of(HOST)


def chained(table, log=None):
    rng, head, records = Random(0), chain.GENESIS, []
    for version, (event, at, actor) in enumerate(log or table.log, 1):
        salt = rng.randbytes(16)
        records.append(chain.next_record(table.setup.id, version, head, event, at, actor, salt))
        head = records[-1].hash
    return records


def exported(table, log=None, private=HOST):
    """The lines of an export, of the table's log or a forged one. Line n is event n."""
    records, game = chained(table, log), table.setup.id
    lines = [
        signing.ExportHeader(1, game, signing.public_key_of(private)),
        *(logged_event_for(table.game, (), record) for record in records),
        signing.sign(private, "export", game, len(records), records[-1].hash),
    ]
    return [msgspec.json.encode(line).decode() for line in lines]


def receipt(table, version):
    return signing.sign(HOST, "receipt", table.setup.id, version, chained(table)[version - 1].hash)
