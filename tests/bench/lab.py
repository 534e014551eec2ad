"""What the benchmarks of one run share: its size, its links, and servers that hold them."""

import contextlib
import functools
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cluster.checks import wait_until

from .backends import Backends
from .links import Link, destinations
from .nginx import AccessLog, Nginx, Receiver
from .waypost import Waypost

ENGINES = ("SQLite", "PostgreSQL")


@dataclass
class Lab:
    programs: Path
    folder: Path
    backends: Backends
    server_core: int
    load_core: int
    link_count: int
    rounds: int
    seconds: int

    @property
    def links(self) -> list[Link]:
        return self._loaded[1]

    def waypost(self, *settings: str, name: str = "Waypost") -> Waypost:
        """On its own copy of the links, none of them clicked yet."""
        folder = self._new_folder()
        shutil.copytree(self._loaded[0], folder, dirs_exist_ok=True)
        server = Waypost(name, self.programs, folder, self.server_core, settings)
        server.links = self.links
        return server

    def database(self) -> str:
        """The name of a new copy of the links in PostgreSQL."""
        return self.backends.new_database(template=self._loaded_in_postgres[0])

    def node(self, name: str, database: str, *settings: str) -> Waypost:
        server = self._node(name, database, *settings)
        server.links = self._loaded_in_postgres[1]
        return server

    @contextlib.contextmanager
    def node_with_redis(self, name: str, *settings: str) -> Iterator[Waypost]:
        with self.backends.redis() as redis:
            with self.node(name, self.database(), f"redis.url={redis.url}", *settings) as server:
                yield server

    @contextlib.contextmanager
    def node_with_replica(self, name: str, *settings: str) -> Iterator[Waypost]:
        database = self.database()
        with self.backends.replica() as replica:
            with self.node(name, database, f"database.replicas={replica.url(database)}", *settings) as server:
                wait_until(server.uses_its_replica, "the replica to be in use")
                yield server

    def empty_waypost(self, engine: str, name: str, *settings: str) -> Waypost:
        if engine == "PostgreSQL":
            return self._node(name, self.backends.new_database(), *settings)
        return Waypost(name, self.programs, self._new_folder(), self.server_core, settings)

    def receiver(self) -> Receiver:
        return Receiver(self._new_folder(), self.load_core)

    def nginx(self, log: AccessLog = AccessLog.OFF) -> Nginx:
        return Nginx(self._new_folder(), self.server_core, self.links, log)

    @functools.cached_property
    def _loaded(self) -> tuple[Path, list[Link]]:
        with self.empty_waypost("SQLite", "Waypost") as server:
            return server.folder, server.create(destinations(self.link_count))

    @functools.cached_property
    def _loaded_in_postgres(self) -> tuple[str, list[Link]]:
        database = self.backends.new_database()
        with self._node("Waypost", database) as server:
            links = server.create(destinations(self.link_count))
        self.backends.primary.sql("VACUUM ANALYZE", database)  # or it would happen during some round
        return database, links

    def _node(self, name: str, database: str, *settings: str) -> Waypost:
        url = f"database.url={self.backends.primary.url(database)}"
        return Waypost(name, self.programs, self._new_folder(), self.server_core, [url, *settings])

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))
