"""Visitors with many different browsers and referrers, as a link on social media gets."""

import random
from collections.abc import Sequence

from .links import Link
from .traffic import BROWSER_HEADERS, Traffic

WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko)"
APPLE = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
AGENTS = (
    f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {WEBKIT} Chrome/{{0}}.0.0.0 Safari/537.36",
    f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} Chrome/{{0}}.0.0.0 Mobile Safari/537.36",
    f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_{{0}} like Mac OS X) {APPLE} Version/18.0 "
    "Mobile/15E148 Safari/604.1",
    f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {APPLE} Version/18.{{0}} Safari/605.1.15",
    f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {WEBKIT} Chrome/{{0}}.0.0.0 Safari/537.36 Edg/{{0}}.0.0.0",
    "Mozilla/5.0 (X11; Linux x86_64; rv:{0}.0) Gecko/20100101 Firefox/{0}.0",
)


def by_popularity(names: Sequence[str], count: int, chance: random.Random) -> list[str]:
    return chance.choices(names, [1 / rank for rank in range(1, len(names) + 1)], k=count)


def varied_visits(links: Sequence[Link]) -> Traffic:
    """From 300 agents and 500 referrers, each by Zipf's law."""
    chance = random.Random(4)
    agents = [agent.format(version) for version in range(140, 90, -1) for agent in AGENTS]
    referrers = [f"https://site{number}.example.net/posts" for number in range(500)]
    visitors = zip(links, *(by_popularity(names, len(links), chance) for names in (agents, referrers)))
    requests = [f"/{link.code}\t{agent}\t{referrer}" for link, agent, referrer in visitors]
    return Traffic("GET", BROWSER_HEADERS, requests)
