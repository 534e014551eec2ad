"""Confirming an edit, a revoke or a restore on three nodes"""

import contextlib
import dataclasses
import itertools
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from typing import NamedTuple

from cluster.checks import check, wait_until

from ..lab import Lab
from ..links import skewed
from ..redirects import warm_up
from ..report import print_table
from ..traffic import visits
from ..waypost import Waypost

# After each answer, on each of a node's 64 connections. 16 ms come to about a billion visits a day.
PAUSES_MS = {"a billion a day": 16, "all that wrk can send": 0}


class Timing(NamedTuple):
    confirmation_ms: float  # from the commit, as the server tells it
    request_ms: float


def changes(nodes: Sequence[Waypost]) -> Iterator[Timing]:
    """Changes a link that every node has cached, through each node in turn, and then visits it on all."""
    code = nodes[0].create(["https://example.org/first"])[0].code
    writers = itertools.cycle(nodes)
    for number in itertools.count():
        url, writer = f"https://example.org/{number}", next(writers)
        for method, path, body, landing in (
            ("PATCH", "", {"long_url": url}, (302, url)),
            ("DELETE", "", None, (410, None)),
            ("POST", "/restore", None, (302, url)),
        ):
            started = time.perf_counter()
            answer = writer.api(method, f"/urls/{code}{path}", body)
            elapsed = time.perf_counter() - started
            check(answer["confirmed"] and answer["node_count"] == len(nodes), f"Not confirmed: {answer}")
            for node in nodes:
                visit = node.fetch("GET", f"/{code}")[0]
                seen = visit.status, visit.getheader("Location")
                check(seen == landing, f"After a confirmed change, {node.name} gave {seen}, not {landing}.")
            yield Timing(answer["waited_ms"], 1000 * elapsed)


def under_load(lab: Lab, nodes: Sequence[Waypost], pause_ms: int) -> list[str]:
    traffic = dataclasses.replace(visits(skewed(nodes[0].links)[:100_000]), pause_ms=pause_ms)
    before = {node: node.redirects_served() for node in nodes}
    with ThreadPoolExecutor(len(nodes)) as pool:
        loads = [pool.submit(traffic.send, node, lab.rounds * lab.seconds) for node in nodes]
        wait_until(lambda: all(node.redirects_served() > before[node] for node in nodes), "the load to begin")
        timings = list(itertools.takewhile(lambda _: not any(load.done() for load in loads), changes(nodes)))
    rate = sum(load.result().count / load.result().seconds for load in loads)
    check(len(timings) > 1, "The load ended before two changes were made.")
    percentiles = [quantiles(times, n=100, method="inclusive") for times in zip(*timings)]
    cells = [f"{of[percent - 1]:.1f} ms" for of in percentiles for percent in (50, 99)]
    return [f"{rate:,.0f}", f"{len(timings):,}", *cells]


def run(lab: Lab) -> None:
    database = lab.database()
    with contextlib.ExitStack() as running:
        redis = f"redis.url={running.enter_context(lab.backends.redis()).url}"
        nodes = [running.enter_context(lab.node(f"node {n}", database, redis)) for n in (1, 2, 3)]
        for node in nodes:
            warm_up(node, node.links)
        rows = [[load, *under_load(lab, nodes, pause)] for load, pause in PAUSES_MS.items()]
    times = ["confirmed, p50", "p99", "whole request, p50", "p99"]
    print_table(["load", "redirects/s", "changes", *times], rows)
