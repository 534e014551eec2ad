"""PostgreSQL: a primary, and streaming replicas of it."""

import signal
from collections.abc import Mapping
from pathlib import Path

from .machine import HOST, write_private
from .service import Command, Service

USER = "waypost"


def program(name: str) -> str | Path:
    """Debian keeps these out of PATH, in a folder for each version."""
    return max(Path("/usr/lib/postgresql").glob(f"[1-9][0-9]/bin/{name}"), default=name)


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave
    refuses_root = True

    def __init__(self, name: str, home: Path, port: int, password: str) -> None:
        super().__init__(name, home, port)
        self.password = password
        self.data = self.folder / "data"

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{USER}:{self.password}@{self.address}/{database}"

    def prepare(self) -> None:
        password = self.folder / "password"
        write_private(password, self.password)
        self.hand_over(password)
        access = [f"--username={USER}", f"--pwfile={password}", "--auth=scram-sha-256"]
        self.run_tool(program("initdb"), *access, "--locale=C.UTF-8", "--no-sync", self.data)

    def command(self) -> Command:
        settings = [f"listen_addresses={HOST}", f"port={self.port}", "unix_socket_directories="]
        settings += ["max_connections=200", "wal_keep_size=256MB"]
        return [program("postgres"), "-D", self.data, *(f"--{setting}" for setting in settings)]

    def environment(self) -> Mapping[str, str]:
        access = {"PGHOST": HOST, "PGPORT": str(self.port), "PGUSER": USER, "PGPASSWORD": self.password}
        return {**access, "PGCONNECT_TIMEOUT": "5", "LC_ALL": "C.UTF-8", "HOME": str(self.folder)}

    def is_ready(self) -> bool:
        return self.sql("SELECT 1") == "1"

    def sql(self, statement: str, database: str = "postgres") -> str:
        return self.run_tool(program("psql"), "--no-psqlrc", "-At", "-d", database, "-c", statement)


class Replica(Postgres):
    def __init__(self, name: str, home: Path, port: int, primary: Postgres) -> None:
        super().__init__(name, home, port, primary.password)
        self._primary = primary

    def prepare(self) -> None:
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
        self.run_tool(program("pg_basebackup"), f"--port={self._primary.port}", "-D", self.data, *options)

    def condition(self) -> str:
        return "replay is paused" if self.sql("SELECT pg_is_wal_replay_paused()") == "t" else ""

    def pause(self) -> None:
        self.sql("SELECT pg_wal_replay_pause()")

    def resume(self) -> None:
        self.sql("SELECT pg_wal_replay_resume()")
