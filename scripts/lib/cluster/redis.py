"""Redis, as deploy/redis.conf has it."""

import socket
from pathlib import Path

from .machine import DEPLOY, HOST, write_private
from .service import Command, Service


class Redis(Service):
    def __init__(self, name: str, home: Path, port: int, password: str) -> None:
        super().__init__(name, home, port)
        self.url = f"redis://:{password}@{self.address}"
        self._password = password
        self._config = self.folder / "redis.conf"

    def prepare(self) -> None:
        lines = [f'include "{DEPLOY / "redis.conf"}"', f"port {self.port}", f"requirepass {self._password}"]
        write_private(self._config, "\n".join(lines))

    def command(self) -> Command:
        return ["redis-server", self._config, "--dir", self.folder]

    def is_ready(self) -> bool:
        with socket.create_connection((HOST, self.port), 5) as peer:
            peer.sendall(f"AUTH {self._password}\r\n".encode())
            return peer.recv(5) == b"+OK\r\n"
