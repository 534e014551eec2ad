"""Durable single creates, 64 clients, beside nginx's redirects"""

import json

from ..checks import check
from ..lab import Lab
from ..links import destinations, skewed
from ..report import print_comparison
from ..rounds import interleave
from ..traffic import CONNECTIONS, Traffic, visits
from ..waypost import API_HEADERS


def run(lab: Lab) -> None:
    requests = [f"/api/v1/urls {json.dumps({'long_url': url})}" for url in destinations(100_000)]
    with lab.waypost() as waypost, lab.nginx() as nginx:
        loads = {waypost: Traffic("POST", API_HEADERS, requests), nginx: visits(skewed(lab.links))}
        results = interleave(lab, loads)
        print_comparison(results, waypost, by_the_clock=True)

        acknowledged = sum(round.answers.count for round in results[waypost])
        stored = sum(1 for _ in waypost.stored_links()) - len(lab.links) - waypost.markers
        summary = f"{acknowledged:,} creates were acknowledged, and {stored:,} links stored."
        check(0 <= stored - acknowledged <= CONNECTIONS * lab.rounds, summary)
        print(f"\n{summary}")
