"""What every redirect benchmark does: warm up, take turns with nginx, and account for each click."""

import contextlib
import socket
from collections.abc import Sequence
from typing import BinaryIO

from .checks import check
from .lab import Lab
from .links import Link
from .nginx import AccessLog
from .report import print_comparison
from .rounds import Backdrop, Round, interleave
from .server import HOST, Server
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


def compare_redirects(
    lab: Lab,
    traffic: Traffic,
    settings: Sequence[str] = (),
    logs: Sequence[AccessLog] = (AccessLog.OFF,),
    backdrop: Backdrop = contextlib.nullcontext,
) -> None:
    with contextlib.ExitStack() as running:
        waypost = running.enter_context(lab.waypost(*settings))
        servers = [waypost, *(running.enter_context(lab.nginx(log)) for log in logs)]
        for server in servers:
            warm_up(server, lab.links if server is waypost else lab.links[:1000])  # a map is always warm

        hits_before, misses_before = waypost.cache_lookups()
        results = interleave(lab, dict.fromkeys(servers, traffic), backdrop)
        hits, misses = waypost.cache_lookups()
        hits, misses = hits - hits_before, misses - misses_before

        print_comparison(results, waypost, by_the_clock=False)
        print(f"\nThe cache answered {hits / (hits + misses):.1%} of the lookups.")
        check_clicks(waypost, results[waypost], len(lab.links))
