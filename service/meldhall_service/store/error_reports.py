"""Describing an error for a log. Its message may quote a card or a token, so that is left out."""

import traceback

import asyncpg

from meldhall_engine.refusals import Refusal
from meldhall_service.store.database import DATABASE_DOWN


def summary(error: BaseException) -> str:
    """Name an error in one line, with only those details that are safe to log."""
    kind = type(error).__name__
    if isinstance(error, Refusal):
        return f"{kind}: {error.code}"
    if isinstance(error, DATABASE_DOWN) and not isinstance(error, ValueError):
        return f"{kind}: {error}"
    if isinstance(error, asyncpg.PostgresError):
        said = error.as_dict()
        where = (said.get(part) for part in ("sqlstate", "table_name", "constraint_name"))
        return f"{kind}: {' '.join(filter(None, where))}"
    return kind


def trace(error: BaseException) -> str:
    """A traceback, after those of its causes."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    frames = "".join(traceback.format_tb(error.__traceback__))
    return (f"{trace(cause)}\nwhich led to\n" if cause else "") + frames + summary(error)
