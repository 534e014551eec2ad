"""waypostd, seen through its API."""

import json
import os
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .checks import check, wait_until
from .links import Link
from .server import HOST, Server
from .traffic import BROWSER_HEADERS

ADMIN_KEY = f"wp_{secrets.token_hex(24)}"
API_HEADERS = {"Authorization": f"Bearer {ADMIN_KEY}", "Content-Type": "application/json"}
MOST_ITEMS = 1000  # of a batch or a page


def clean_environment() -> dict[str, str]:
    """Without the user's own settings, which could name a server or a database that is in use."""
    return {name: value for name, value in os.environ.items() if not name.startswith("WAYPOST_")}


class Waypost(Server):
    def __init__(self, programs: Path, folder: Path, core: int, settings: Sequence[str] = ()) -> None:
        super().__init__("Waypost", folder, core)
        self.markers = 0  # links that settle() has made, and visited once each
        self._programs = programs
        limits = [f"limits.{policy}=off" for policy in ("create", "miss")]
        self._settings = [f"listen={HOST}:{self.port}", *limits, *settings]

    def command(self) -> Sequence[str | Path]:
        flags = [f"--set={setting}" for setting in self._settings]
        return [self._programs / "waypostd", "--data-dir", self.folder, *flags]

    def environment(self) -> Mapping[str, str]:
        return clean_environment() | {"WAYPOST_ADMIN_KEY": ADMIN_KEY}

    def is_ready(self) -> bool:
        return self.fetch("GET", "/readyz")[0].status == 200

    def api(self, method: str, path: str, body: object = None) -> Any:
        text = None if body is None else json.dumps(body)
        response, answer = self.fetch(method, f"/api/v1{path}", API_HEADERS, text)
        check(response.status < 300, f"{method} {path} answered {response.status}: {answer[:300]!r}")
        return json.loads(answer)

    def create(self, destinations: Sequence[str]) -> list[Link]:
        links = []
        for start in range(0, len(destinations), MOST_ITEMS):
            items = [{"long_url": url} for url in destinations[start:start + MOST_ITEMS]]
            for outcome in self.api("POST", "/urls/batch", {"items": items})["items"]:
                check(outcome["status"] == 201, f"A link was refused: {outcome}")
                links.append(Link(outcome["link"]["short_code"], outcome["link"]["long_url"]))
        return links

    def stored_links(self) -> Iterator[dict[str, Any]]:
        query = f"/urls?limit={MOST_ITEMS}"
        page = self.api("GET", query)
        yield from page["items"]
        while page["next_cursor"]:
            page = self.api("GET", f"{query}&cursor={page['next_cursor']}")
            yield from page["items"]

    def redirects_served(self) -> int:
        metrics = self.fetch("GET", "/metrics", API_HEADERS)[1].decode()
        return int(float(re.findall(r'^waypost_redirects_total\{status="3xx"\} (\S+)', metrics, re.M)[0]))

    def cache_lookups(self) -> tuple[int, int]:
        local = self.api("GET", "/ops/cache")["local"]
        return local["hits"], local["misses"]

    def settle(self) -> None:
        # Clicks are saved in the order they came, so once a last one shows, the rest are in or under way.
        marker = self.create(["https://example.org/end-of-round"])[0].code
        self.fetch("GET", f"/{marker}", BROWSER_HEADERS)
        self.markers += 1
        wait_until(lambda: bool(self.api("GET", f"/urls/{marker}")["clicks"]), "clicks to be saved", 0.25)
        super().settle()
