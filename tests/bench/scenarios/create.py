"""Durable single creates, 64 clients, beside nginx's redirects"""

from cluster.checks import check

from ..lab import Lab
from ..links import skewed
from ..report import print_comparison
from ..rounds import interleave
from ..traffic import CONNECTIONS, visits
from ..waypost import creates


def run(lab: Lab) -> None:
    load = creates()
    with (
        lab.waypost(name="SQLite") as sqlite,
        lab.node_with_redis("PostgreSQL and Redis") as postgres,
        lab.nginx() as nginx,
    ):
        results = interleave(lab, {sqlite: load, postgres: load, nginx: visits(skewed(lab.links))})
        print_comparison(results, sqlite, by_the_clock=True)

        for server in (sqlite, postgres):
            acknowledged = sum(round.answers.count for round in results[server])
            stored = sum(1 for _ in server.stored_links()) - len(server.links) - server.markers
            summary = f"{server.name}: {acknowledged:,} creates were acknowledged, and {stored:,} stored."
            check(0 <= stored - acknowledged <= CONNECTIONS * lab.rounds, summary)
            print(f"\n{summary}")
