"""Redirects that miss the local cache, from each lower tier"""

from cluster.checks import check

from ..lab import Lab
from ..links import shuffled
from ..redirects import time_redirects
from ..server import Server
from ..traffic import Traffic, visits

SMALLEST_CACHE = "cache.memory=1MB"


def run(lab: Lab) -> None:
    with (
        lab.waypost(SMALLEST_CACHE, name="SQLite") as sqlite,
        lab.node_with_replica("PostgreSQL replica", SMALLEST_CACHE) as replica,
        lab.node_with_redis("Redis", SMALLEST_CACHE) as redis,
        lab.node("PostgreSQL primary", lab.database(), SMALLEST_CACHE) as primary,
        lab.nginx() as nginx,
    ):
        tiers = {sqlite: "primary", redis: "redis", replica: "replicas", primary: "primary"}
        # No link comes again until all the others have had their turn.
        loads: dict[Server, Traffic] = {server: visits(shuffled(server.links)) for server in tiers}
        shares = time_redirects(lab, {**loads, nginx: loads[sqlite]}, by_the_clock=True)
        for server, tier in tiers.items():
            is_its_tier = shares[server].get(tier, 0) > 0.9
            check(is_its_tier, f"Other tiers answered for {server.name}. Are there too few --links?")
