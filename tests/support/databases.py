"""Throwaway databases, each a copy of a template."""

import itertools
from urllib.parse import urlsplit

from tests.support.servers import sql


class Cluster:
    """A PostgreSQL whose data need not last. Tests of crashes start clusters of their own."""

    def __init__(self, url):
        self._url, self._numbers = url, itertools.count()
        for setting in ("fsync", "full_page_writes", "autovacuum"):
            sql(url, f"ALTER SYSTEM SET {setting} = off")
        sql(url, "SELECT pg_reload_conf()")
        # From version 15, the default writes the whole database to the log as well.
        is_newer = int(sql(url, "SHOW server_version_num")[0][0]) >= 150_000
        self._strategy = "STRATEGY FILE_COPY" if is_newer else ""

    def create(self, template="migrated", name=None):
        name = name or f"test_{next(self._numbers)}"
        sql(self._url, f"CREATE DATABASE {name} TEMPLATE {template} {self._strategy}")
        return self._url.replace("/postgres?", f"/{name}?")

    def drop(self, url):
        """Remove a database before the system writes it out: a run's would come to gigabytes."""
        sql(self._url, f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")
