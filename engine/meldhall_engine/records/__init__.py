"""Hand records: what a director types from the turned-over tricks. See docs/hand-records.md."""

from meldhall_engine.records.reader import read_record, read_records
from meldhall_engine.records.record import BadRecord, HandRecord
from meldhall_engine.records.writer import write_record

__all__ = ["BadRecord", "HandRecord", "read_record", "read_records", "write_record"]
