import asyncpg
import pytest

from meldhall_service.store import error_reports


@pytest.mark.anyio
async def test_an_error_is_logged_without_the_values_that_it_quotes(ctx):
    hidden = "AS KH"
    try:
        try:
            await ctx.db.execute(
                "INSERT INTO players (id, name, kind) VALUES ('x', $1, 'x')", hidden
            )
        except asyncpg.PostgresError as error:
            said = str(error)
            raise KeyError(hidden) from error
    except KeyError as error:
        logged = error_reports.trace(error)
    assert (hidden in said, hidden in logged) == (True, False)
    assert all(part in logged for part in ("players_kind_check", "KeyError", __file__))
