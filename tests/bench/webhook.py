"""A webhook from a server to a receiver, and what its outbox says of it."""

import time

from cluster.checks import check, wait_until
from cluster.machine import HOST

from .nginx import Receiver
from .waypost import Waypost

ALLOW_LOOPBACK = f"outbound.allow={HOST}/32"


class Webhook:
    def __init__(self, server: Waypost, receiver: Receiver) -> None:
        self._server = server
        self._receiver = receiver
        made = server.api("POST", "/webhooks", {"url": receiver.url, "events": ["link.created"]})
        self._channel = f"webhook-{made['id']}"

    def set_paused(self, paused: bool) -> None:
        self._server.api("PATCH", f"/ops/channels/{self._channel}", {"paused": paused})

    def waiting(self) -> int:
        return int(self._server.api("GET", "/ops/outbox?limit=1")["channels"][0]["waiting"])

    def wait_until_drained(self) -> None:
        """For as long as the backlog shrinks."""
        least, shrank_at = self.waiting(), time.monotonic()
        while least:
            check(time.monotonic() < shrank_at + 60, f"{self._server.name} is stuck at {least:,} webhooks.")
            time.sleep(0.25)
            if (left := self.waiting()) < least:
                least, shrank_at = left, time.monotonic()

    def check_arrivals(self, links: int) -> str:
        """That there was one for each link, and no more."""
        wait_until(lambda: len(self._receiver.ids()) >= links, f"{links:,} webhooks to arrive", 0.25)
        ids = self._receiver.ids()
        summary = f"{self._server.name}: {len(ids):,} webhooks, {len(set(ids)):,} ids, {links:,} links."
        check(len(ids) == len(set(ids)) == links, summary)
        return summary
