"""A server under test: a process on one core, and what it has used."""

import ctypes
import http.client
import re
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from cluster.checks import check, wait_until
from cluster.machine import HOST, free_port
from cluster.web import fetch


def cpu_seconds_of(pid: int) -> float:
    """User and system time of all threads, past ones too, finer than /proc's hundredths."""
    clock = ctypes.c_int()
    check(ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0, f"Process {pid} has ended.")
    return time.clock_gettime(clock.value)


def resident_bytes_of(pid: int) -> int:
    return 1024 * int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


class Server:
    """Runs for the length of a `with` block."""

    def __init__(self, name: str, folder: Path, core: int) -> None:
        self.name = name
        self.folder = folder
        self.port = free_port()
        self._core = core

    def command(self) -> Sequence[str | Path]:
        raise NotImplementedError

    def environment(self) -> Mapping[str, str] | None:
        return None

    def is_ready(self) -> bool:
        raise NotImplementedError

    def __enter__(self) -> Self:
        log = self.folder / "output.log"
        with log.open("w") as output:
            # Pinned from launch, since a server may size its threads by the cores that it sees.
            self._process = subprocess.Popen(
                ["taskset", "--cpu-list", str(self._core), *self.command()],
                env=self.environment(),
                stdout=output,
                stderr=output,
            )

        def has_started() -> bool:
            check(self._process.poll() is None, f"{self.name} did not start: {log.read_text()}")
            try:
                return self.is_ready()
            except ConnectionError:
                return False

        try:
            wait_until(has_started, f"{self.name} to start")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        try:
            self._process.wait(60)
        finally:
            self._process.kill()

    def use_cores(self, cores: set[int]) -> None:
        listed = ",".join(map(str, cores))
        command = ["taskset", "--all-tasks", "--pid", "--cpu-list", listed, str(self._process.pid)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(HOST, self.port, timeout=60)

    def fetch(
        self, method: str, path: str, headers: Mapping[str, str] = {}, body: str | None = None
    ) -> tuple[http.client.HTTPResponse, bytes]:
        return fetch(self.port, method, path, headers, body)

    def _pids(self) -> list[int]:
        pid = self._process.pid
        return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]

    def cpu_seconds(self) -> float:
        return sum(map(cpu_seconds_of, self._pids()))

    def resident_bytes(self) -> int:
        """Of the largest process: nginx's worker shares its map with the master."""
        return max(map(resident_bytes_of, self._pids()))

    def settle(self) -> None:
        """Waits for the work that requests have left behind, so that it is charged to their round."""
        used = -1.0

        def is_quiet() -> bool:
            nonlocal used
            before, used = used, self.cpu_seconds()
            return used - before < 0.003

        wait_until(is_quiet, f"{self.name} to fall idle", every_s=0.15)
