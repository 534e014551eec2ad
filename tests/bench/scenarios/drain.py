"""Draining a backlog of one webhook for each link"""

import time

from cluster.checks import wait_until

from ..lab import ENGINES, Lab
from ..links import destinations
from ..report import print_table
from ..webhook import ALLOW_LOOPBACK, Webhook


def drain(lab: Lab, engine: str) -> list[str]:
    count = lab.link_count
    with lab.receiver() as receiver, lab.empty_waypost(engine, engine, ALLOW_LOOPBACK) as server:
        webhook = Webhook(server, receiver)
        webhook.set_paused(True)
        server.create(destinations(count))
        wait_until(lambda: webhook.waiting() == count, "the backlog to be counted", 0.25)

        cpu_before, started = server.cpu_seconds(), time.perf_counter()
        webhook.set_paused(False)
        webhook.wait_until_drained()
        cpu_seconds, seconds = server.cpu_seconds() - cpu_before, time.perf_counter() - started
        webhook.check_arrivals(count)
        figures = [f"{seconds:.1f} s", f"{count / seconds:,.0f}", f"{1e6 * cpu_seconds / count:.0f} µs"]
        return [engine, f"{count:,}", *figures, f"{server.resident_bytes() / 2**20:.0f} MB"]


def run(lab: Lab) -> None:
    rows = [drain(lab, engine) for engine in ENGINES]
    print_table(["database", "backlog", "drained in", "webhooks/s", "CPU/webhook", "memory"], rows)
