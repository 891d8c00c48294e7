"""The server's log, on standard error. It never holds a token or a hidden card."""

import logging
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

from meldhall_service.store import error_reports

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def configure(*, as_json: bool) -> None:
    """Send the log to standard error, as text or as JSON.

    In JSON there is a line for each request too.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter() if as_json else _TextFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.captureWarnings(True)
    logging.getLogger("meldhall_api").setLevel(logging.INFO if as_json else logging.WARNING)


def _traceback_of(record: logging.LogRecord) -> str | None:
    error = record.exc_info[1] if record.exc_info else None
    return error_reports.trace(error) if error else None


class _TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        words = (self.formatTime(record), record.levelname, request_id.get(), record.getMessage())
        return "\n".join(filter(None, (" ".join(filter(None, words)), _traceback_of(record))))


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "worker": record.process,
            "request_id": request_id.get(),
            "message": record.getMessage(),
            "error": _traceback_of(record),
            **getattr(record, "fields", {}),
        }
        return msgspec.json.encode({k: v for k, v in line.items() if v is not None}).decode()
