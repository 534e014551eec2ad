"""A day in the life of a shortener, through HAProxy over TLS: visitors, an editor and a scanner."""

import collections
import contextlib
import http.client
import itertools
import json
import random
import secrets
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .checks import check
from .fleet import Fleet
from .machine import HOST
from .web import api_headers

VISITORS = 4
FIRST_LINKS = 40
# The limiter tells callers apart by address, and all of 127.0.0.0/8 is loopback.
VISITOR_ADDRESS, SCANNER_ADDRESS = "127.0.0.2", "127.0.0.66"

Connection = http.client.HTTPSConnection


class Traffic:
    def __init__(self, fleet: Fleet) -> None:
        self._port = fleet.haproxy.tls_port
        self._tls = ssl.create_default_context(cafile=fleet.haproxy.certificate)
        self._headers = api_headers(fleet.plan.admin_key)
        self._codes: list[str] = []
        self._numbers = itertools.count()
        self._counts: collections.Counter[tuple[str, int]] = collections.Counter()
        self._counting = threading.Lock()
        self._stopping = threading.Event()

    def run(self, visits_per_second: float, seconds: float) -> int:
        """Until the time is up or it is interrupted. Returns how many requests failed."""
        with contextlib.closing(self._connect(HOST)) as connection:
            for _ in range(FIRST_LINKS):
                self._create(connection)
        check(bool(self._codes), f"No link could be made. {self._summary()}")

        actors = [(self._visit, VISITOR_ADDRESS, visits_per_second / VISITORS)] * VISITORS
        actors += [(self._create, HOST, 1), (self._edit, HOST, 1), (self._scan, SCANNER_ADDRESS, 50)]
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(len(actors)) as pool, contextlib.suppress(KeyboardInterrupt):
            try:
                running = [pool.submit(self._repeat, *actor) for actor in actors]
                while (left := deadline - time.monotonic()) > 0:
                    print(self._summary(), flush=True)
                    time.sleep(min(left, 2))
            finally:
                self._stopping.set()
        for actor in running:
            actor.result()
        failed = sum(count for (_, status), count in self._counts.items() if not 0 < status < 500)
        print(f"{self._summary()}\n{failed:,} of {self._counts.total():,} requests failed.")
        return failed

    def _summary(self) -> str:
        with self._counting:
            counts = sorted(self._counts.items())
        return "; ".join(
            f"{kind}: " + ", ".join(f"{count:,} × {status or 'no answer'}" for (_, status), count in group)
            for kind, group in itertools.groupby(counts, lambda item: item[0][0])
        )

    def _connect(self, address: str) -> Connection:
        return Connection(HOST, self._port, timeout=30, source_address=(address, 0), context=self._tls)

    def _repeat(self, step: Callable[[Connection], None], address: str, per_second: float) -> None:
        with contextlib.closing(self._connect(address)) as connection:
            due = time.monotonic()
            while not self._stopping.wait(due - time.monotonic()):
                step(connection)
                due = max(due + 1 / per_second, time.monotonic())

    def _send(self, connection: Connection, kind: str, method: str, path: str, body: object = None) -> Any:
        """Returns the API's answer to a request with a body, if it succeeded."""
        try:
            if body:
                connection.request(method, path, json.dumps(body), self._headers)
            else:
                connection.request(method, path, headers={"User-Agent": "Mozilla/5.0 (X11; Linux x86_64)"})
            response = connection.getresponse()
            status, answer = response.status, response.read()
        except (OSError, http.client.HTTPException):
            connection.close()
            status, answer = 0, b""
        with self._counting:
            self._counts[kind, status] += 1
        return json.loads(answer) if body and status // 100 == 2 else None

    def _visit(self, connection: Connection) -> None:
        # A few links get most of the visits.
        rank = int((len(self._codes) + 1) ** random.random()) - 1
        self._send(connection, "visits", "GET", f"/{self._codes[rank]}")

    def _create(self, connection: Connection) -> None:
        body = {"long_url": f"https://example.org/articles/{next(self._numbers)}"}
        if link := self._send(connection, "creates", "POST", "/api/v1/urls", body):
            self._codes.append(link["short_code"])

    def _edit(self, connection: Connection) -> None:
        body = {"title": f"Draft {next(self._numbers)}"}
        self._send(connection, "edits", "PATCH", f"/api/v1/urls/{random.choice(self._codes)}", body)

    def _scan(self, connection: Connection) -> None:
        self._send(connection, "unknown codes", "GET", f"/{secrets.token_hex(6)}")
