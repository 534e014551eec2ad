"""What every redirect benchmark does: warm up, take turns with nginx, and account for each click."""

import contextlib
import socket
from collections.abc import Mapping, Sequence
from typing import BinaryIO

from cluster.checks import check
from cluster.machine import HOST

from .lab import Lab
from .links import Link
from .nginx import AccessLog
from .report import print_comparison
from .rounds import Backdrop, Round, interleave
from .server import Server
from .traffic import BROWSER_HEADERS, CONNECTIONS, Traffic
from .waypost import Waypost

PIPELINE_DEPTH = 100


def read_redirect(answers: BinaryIO) -> tuple[str, str | None, str | None]:
    """The next answer's status, Location and Cache-Control."""
    status = answers.readline().decode().partition(" ")[2][:3]
    lines = iter(lambda: answers.readline().decode().strip(), "")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    answers.read(int(headers.get("content-length", 0)))
    return status, headers.get("location"), headers.get("cache-control")


def warm_up(server: Server, links: Sequence[Link]) -> None:
    """Visits each link once, and checks that it leads where it should."""
    headers = f"Host: {HOST}\r\nUser-Agent: {BROWSER_HEADERS['User-Agent']}\r\n\r\n"
    with socket.create_connection((HOST, server.port), 60) as peer, peer.makefile("rb") as answers:
        # Pipelined, to save a round trip for each link. http.client can't do that.
        for start in range(0, len(links), PIPELINE_DEPTH):
            batch = links[start:start + PIPELINE_DEPTH]
            peer.sendall("".join(f"GET /{link.code} HTTP/1.1\r\n{headers}" for link in batch).encode())
            for link in batch:
                answer, right = read_redirect(answers), ("302", link.destination, "no-store")
                check(answer == right, f"{server.name} gave {answer} for {link}.")


def check_clicks(waypost: Waypost, rounds: Sequence[Round], warm_up_visits: int) -> None:
    served = waypost.redirects_served()
    clicks = sum(link["clicks"] for link in waypost.stored_links())
    check(clicks == served, f"{served:,} redirects were served, but {clicks:,} clicks counted.")
    received = sum(round.answers.count for round in rounds) + warm_up_visits + waypost.markers
    # When wrk stops, each connection may have one answer on its way.
    check(
        0 <= served - received <= CONNECTIONS * len(rounds),
        f"The server reports {served:,} redirects, but its clients received {received:,}.",
    )
    print(f"{clicks:,} clicks counted for {served:,} redirects served; {received:,} reached their client.")


def time_redirects(
    lab: Lab, loads: Mapping[Server, Traffic], by_the_clock: bool, backdrop: Backdrop = contextlib.nullcontext
) -> dict[Waypost, dict[str, float]]:
    """Compares the first server with the others. Returns the share of lookups that each tier answered."""
    ours = [server for server in loads if isinstance(server, Waypost)]
    for server in loads:
        warm_up(server, server.links if isinstance(server, Waypost) else lab.links[:1000])  # a map is warm

    before = {server: server.lookups() for server in ours}
    results = interleave(lab, loads, backdrop)
    print_comparison(results, ours[0], by_the_clock)

    shares = {}
    for server in ours:
        lookups = server.lookups() - before[server]
        shares[server] = {tier: count / lookups.total() for tier, count in lookups.most_common()}
        tiers = ", ".join(f"{tier} {share:.1%}" for tier, share in shares[server].items())
        print(f"\n{server.name}: lookups were answered by {tiers}.")
        check_clicks(server, results[server], len(server.links))
    return shares


def compare_redirects(
    lab: Lab,
    traffic: Traffic,
    logs: Sequence[AccessLog] = (AccessLog.OFF,),
    backdrop: Backdrop = contextlib.nullcontext,
) -> None:
    """Waypost on SQLite beside nginx."""
    with contextlib.ExitStack() as running:
        servers = [running.enter_context(server) for server in (lab.waypost(), *map(lab.nginx, logs))]
        time_redirects(lab, dict.fromkeys(servers, traffic), by_the_clock=False, backdrop=backdrop)
