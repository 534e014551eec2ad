"""PostgreSQL and Redis, started as scripts/cluster starts them, when a benchmark first needs them."""

import contextlib
import functools
import itertools
import os
import secrets
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from cluster.machine import free_port
from cluster.postgres import Postgres, Replica
from cluster.redis import Redis
from cluster.service import Service

AnyService = TypeVar("AnyService", bound=Service)


class Backends(contextlib.ExitStack):
    def __init__(self, cores: Sequence[int]) -> None:
        super().__init__()
        self._cores = cores
        self._password = secrets.token_hex(16)
        self._numbers = itertools.count(1)

    @functools.cached_property
    def primary(self) -> Postgres:
        return self._started(Postgres("primary", self._home, free_port(), self._password))

    def new_database(self, template: str = "template1") -> str:
        name = self._new_name("links")
        self.primary.sql(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return name

    def replica(self) -> Replica:
        return self._started(Replica(self._new_name("replica"), self._home, free_port(), self.primary))

    def redis(self) -> Redis:
        """Like a replica, it stops at the end of a `with` block, or else with the run."""
        return self._started(Redis(self._new_name("redis"), self._home, free_port(), self._password))

    @functools.cached_property
    def _home(self) -> Path:
        # On a disk, and where PostgreSQL can reach it when it runs as nobody.
        home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="waypost-bench-", dir="/var/tmp")))
        home.chmod(0o711)
        return home

    def _new_name(self, kind: str) -> str:
        return f"{kind}{next(self._numbers)}"

    def _started(self, service: AnyService) -> AnyService:
        before = os.sched_getaffinity(0)
        os.sched_setaffinity(0, self._cores)  # or it would inherit the one core of the load
        try:
            self.enter_context(service)
            return service
        finally:
            os.sched_setaffinity(0, before)
