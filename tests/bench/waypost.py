"""waypostd, seen through its API."""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cluster.checks import check, wait_until
from cluster.machine import HOST, clean_environment
from cluster.web import api_headers

from .links import Link, destinations
from .server import Server
from .traffic import BROWSER_HEADERS, Traffic

ADMIN_KEY = f"wp_{secrets.token_hex(24)}"
API_HEADERS = api_headers(ADMIN_KEY)
MOST_ITEMS = 1000  # of a batch or a page


def creates() -> Traffic:
    requests = [f"/api/v1/urls {json.dumps({'long_url': url})}" for url in destinations(100_000)]
    return Traffic("POST", API_HEADERS, requests)


class Waypost(Server):
    def __init__(self, name: str, programs: Path, folder: Path, core: int, settings: Sequence[str]) -> None:
        super().__init__(name, folder, core)
        self.links: Sequence[Link] = []  # that it held at its start
        self.markers = 0  # links that settle() has made, and visited once each
        self._programs = programs
        limits = [f"limits.{policy}=off" for policy in ("create", "miss")]
        self._settings = [f"listen={HOST}:{self.port}", "node.drain_time=0s", *limits, *settings]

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

    def create(self, urls: Sequence[str]) -> list[Link]:
        links = []
        for start in range(0, len(urls), MOST_ITEMS):
            items = [{"long_url": url} for url in urls[start:start + MOST_ITEMS]]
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

    def lookups(self) -> Counter[str]:
        """How many each tier has answered."""
        report = self.api("GET", "/ops/cache")
        hits = {tier: report[tier]["hits"] for tier in ("local", "redis", "replicas") if report[tier]}
        return Counter({**hits, "primary": report["primary_reads"]})

    def uses_its_replica(self) -> bool:
        return bool(self.api("GET", "/ops/replication")["replicas"][0]["in_use"])

    def settle(self) -> None:
        # Clicks are saved in the order they came, so once a last one shows, the rest are in or under way.
        marker = self.create(["https://example.org/end-of-round"])[0].code
        self.fetch("GET", f"/{marker}", BROWSER_HEADERS)
        self.markers += 1
        wait_until(lambda: bool(self.api("GET", f"/urls/{marker}")["clicks"]), "clicks to be saved", 0.25)
        super().settle()
