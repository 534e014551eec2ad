"""waypostd, as a node of the fleet."""

import json
from collections.abc import Mapping
from pathlib import Path

from .machine import write_private
from .service import Command, Service
from .web import fetch


def write_settings(data_dir: Path, settings: Mapping[str, str]) -> None:
    """In a file, since they hold passwords and anyone can read a command line."""
    lines = [f"{json.dumps(key)} = {json.dumps(value)}\n" for key, value in settings.items()]
    write_private(data_dir / "waypost.toml", "".join(lines))


class Node(Service):
    def __init__(
        self, name: str, home: Path, port: int, programs: Path, settings: Mapping[str, str], admin_key: str
    ) -> None:
        super().__init__(name, home, port)
        self._programs = programs
        self._settings = {**settings, "node.id": name, "listen": self.address}
        self._admin_key = admin_key

    def prepare(self) -> None:
        write_settings(self.folder, self._settings)

    def command(self) -> Command:
        return [self._programs / "waypostd", "--data-dir", self.folder]

    def environment(self) -> Mapping[str, str]:
        return {"WAYPOST_ADMIN_KEY": self._admin_key}

    def is_ready(self) -> bool:
        # One that an operator has drained never passes /readyz, so its own word counts.
        return '"server.ready"' in self.output()

    def condition(self) -> str:
        return "" if fetch(self.port, "GET", "/readyz")[0].status == 200 else "draining"
