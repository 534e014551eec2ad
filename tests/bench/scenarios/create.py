"""Durable single creates, 64 clients, beside nginx's redirects"""

import json

from cluster.checks import check

from ..lab import Lab
from ..links import destinations, skewed
from ..report import print_comparison
from ..rounds import interleave
from ..traffic import CONNECTIONS, Traffic, visits
from ..waypost import API_HEADERS


def run(lab: Lab) -> None:
    requests = [f"/api/v1/urls {json.dumps({'long_url': url})}" for url in destinations(100_000)]
    with (
        lab.waypost(name="SQLite") as sqlite,
        lab.node_with_redis("PostgreSQL and Redis") as postgres,
        lab.nginx() as nginx,
    ):
        creates = Traffic("POST", API_HEADERS, requests)
        results = interleave(lab, {sqlite: creates, postgres: creates, nginx: visits(skewed(lab.links))})
        print_comparison(results, sqlite, by_the_clock=True)

        for server in (sqlite, postgres):
            acknowledged = sum(round.answers.count for round in results[server])
            stored = sum(1 for _ in server.stored_links()) - len(server.links) - server.markers
            summary = f"{server.name}: {acknowledged:,} creates were acknowledged, and {stored:,} stored."
            check(0 <= stored - acknowledged <= CONNECTIONS * lab.rounds, summary)
            print(f"\n{summary}")
