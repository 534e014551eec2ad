"""Cached redirects on PostgreSQL with Redis, beside SQLite"""

from ..lab import Lab
from ..links import skewed
from ..redirects import time_redirects
from ..traffic import visits


def run(lab: Lab) -> None:
    with lab.node_with_redis("PostgreSQL and Redis") as postgres, lab.waypost(name="SQLite") as sqlite:
        servers = (postgres, sqlite)
        time_redirects(lab, {server: visits(skewed(server.links)) for server in servers}, by_the_clock=False)
