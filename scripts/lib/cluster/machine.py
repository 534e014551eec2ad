"""What servers need of the machine: ports, private files and a clean environment."""

import os
import random
import socket
from pathlib import Path

from .checks import CheckFailed

HOST = "127.0.0.1"
DEPLOY = Path(__file__).parents[3] / "deploy"
# Below the kernel's own range, so that no outgoing connection takes the port of a server that restarts,
# and below the range of the tests.
PORTS = range(10_000, 12_000)

_given_out: set[int] = set()


def free_port(preferred: int | None = None) -> int:
    for port in ([preferred] if preferred else []) + random.sample(PORTS, len(PORTS)):
        if port in _given_out:
            continue
        try:
            socket.create_server((HOST, port)).close()
        except OSError:
            continue
        _given_out.add(port)
        return port
    raise CheckFailed(f"No port from {PORTS[0]} to {PORTS[-1]} is free.")


def write_private(path: Path, text: str) -> None:
    path.touch(0o600)
    path.write_text(text)


def clean_environment() -> dict[str, str]:
    """Without the user's own settings, which could name a server or a database that is in use."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("WAYPOST_", "PG"))}
