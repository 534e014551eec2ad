"""What the benchmarks of one run share: its size, its links, and servers that hold them."""

import functools
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .links import Link, destinations
from .nginx import AccessLog, Nginx
from .waypost import Waypost


@dataclass
class Lab:
    programs: Path
    folder: Path
    server_core: int
    link_count: int
    rounds: int
    seconds: int

    @property
    def links(self) -> list[Link]:
        return self._loaded[1]

    def waypost(self, *settings: str) -> Waypost:
        """On its own copy of the links, none of them clicked yet."""
        folder = self._new_folder()
        shutil.copytree(self._loaded[0], folder, dirs_exist_ok=True)
        return Waypost(self.programs, folder, self.server_core, settings)

    def nginx(self, log: AccessLog = AccessLog.OFF) -> Nginx:
        return Nginx(self._new_folder(), self.server_core, self.links, log)

    @functools.cached_property
    def _loaded(self) -> tuple[Path, list[Link]]:
        with Waypost(self.programs, self._new_folder(), self.server_core) as server:
            return server.folder, server.create(destinations(self.link_count))

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))
