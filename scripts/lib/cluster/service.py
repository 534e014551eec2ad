"""A server that outlives the command that started it. All that is known of it is in files."""

import contextlib
import os
import pwd
import select
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from .checks import CheckFailed, check, wait_until
from .machine import HOST, clean_environment

Command = Sequence[str | Path]
PATIENCE_S = 30  # after which a server that was asked to stop is killed


def identity_of(pid: int) -> str | None:
    """Tells a process from any later one that gets its number. None once it has ended."""
    try:
        state, *fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    boot, started = Path("/proc/sys/kernel/random/boot_id").read_text().strip(), fields[18]
    return None if state == "Z" else f"{pid} {started} {boot}"


class Service:
    """A subclass says how to set it up, run it and tell that it is ready."""

    stop_signal = signal.SIGTERM
    refuses_root = False

    def __init__(self, name: str, home: Path, port: int) -> None:
        self.name = name
        self.port = port
        self.address = f"{HOST}:{port}"
        self.folder = home / name
        self.log = home / f"{name}.log"
        self._pid_file = home / f"{name}.pid"
        self._log_start = 0

    def prepare(self) -> None:
        """Fills its folder, before the first start."""

    def command(self) -> Command:
        raise NotImplementedError

    def environment(self) -> Mapping[str, str]:
        return {}

    def is_ready(self) -> bool:
        raise NotImplementedError

    def condition(self) -> str:
        """What there is to say of it, besides that it runs."""
        return ""

    def pid(self) -> int | None:
        """If the very process that start() launched is running."""
        recorded = self._pid_file.read_text() if self._pid_file.exists() else ""
        pid = int(recorded.partition(" ")[0] or 0)
        return pid if identity_of(pid) == recorded else None

    def start(self) -> None:
        if self.pid():
            return
        if not self.folder.exists():
            self.folder.mkdir(0o700)
            self.hand_over(self.folder)
            self.prepare()
        with self.log.open("a") as log:
            self._log_start = log.tell()
            process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, start_new_session=True, **self._launch_options()
            )
        try:
            self._pid_file.write_text(identity_of(process.pid) or "")
            wait_until(lambda: self._has_started(process), f"{self.name} to start", every_s=0.05)
        except BaseException:
            process.send_signal(self.stop_signal)
            self.stop()
            raise

    def stop(self) -> None:
        pid = self.pid()
        if pid is None:
            return
        # A pidfd goes on meaning this process, even if it ends now and another gets its number.
        with contextlib.suppress(ProcessLookupError), open(os.pidfd_open(pid), "rb", 0) as process:
            if self.pid() != pid:
                return
            for number in (self.stop_signal, signal.SIGCONT):  # someone may have frozen it
                signal.pidfd_send_signal(process.fileno(), number)
            if not select.select([process], [], [], PATIENCE_S)[0]:
                os.killpg(pid, signal.SIGKILL)
                select.select([process], [], [], PATIENCE_S)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def output(self) -> str:
        """What it has printed since start() was called."""
        return self.log.read_bytes()[self._log_start:].decode(errors="replace")

    def run_tool(self, *command: str | Path) -> str:
        """Runs a program as the server itself is run, and returns what it printed."""
        run = subprocess.run(command, capture_output=True, text=True, **self._launch_options())
        check(run.returncode == 0, f"{Path(command[0]).name} failed for {self.name}: {run.stderr.strip()}")
        return str(run.stdout.strip())

    def hand_over(self, path: Path) -> None:
        if account := self._account():
            os.chown(path, account.pw_uid, account.pw_gid)

    def _account(self) -> pwd.struct_passwd | None:
        return pwd.getpwnam("nobody") if self.refuses_root and os.geteuid() == 0 else None

    def _launch_options(self) -> dict[str, Any]:
        environment = {**clean_environment(), **self.environment()}
        options = {"cwd": "/", "stdin": subprocess.DEVNULL, "env": environment}
        if account := self._account():
            return {**options, "user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        return options

    def _has_started(self, process: subprocess.Popen[Any]) -> bool:
        if process.poll() is not None:
            last_lines = "\n".join(self.output().splitlines()[-10:])
            raise CheckFailed(f"{self.name} did not start:\n{last_lines}")
        try:
            return self.is_ready()
        except (OSError, CheckFailed):
            return False
