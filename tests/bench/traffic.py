"""Sends requests with wrk."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cluster.checks import check
from cluster.machine import HOST

from .links import Link
from .server import Server

CONNECTIONS = 64
BROWSER_HEADERS = {
    "Connection": "keep-alive",
    "sec-ch-ua": '"Chromium";v="140", "Not=A?Brand";v="24", "Google Chrome";v="140"',
    "sec-ch-ua-mobile": "?0",
    "sec-ch-ua-platform": '"Windows"',
    "Upgrade-Insecure-Requests": "1",
    "User-Agent": "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Safari/537.36",
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,"
    "*/*;q=0.8,application/signed-exchange;v=b3;q=0.7",
    "Sec-Fetch-Site": "cross-site",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-User": "?1",
    "Sec-Fetch-Dest": "document",
    "Referer": "https://social.example.net/",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9,de;q=0.8",
}


@dataclass(frozen=True)
class Answers:
    count: int
    seconds: float
    p99_ms: float


@dataclass(frozen=True)
class Traffic:
    """Requests that are sent in order, over and over."""

    method: str
    headers: Mapping[str, str]
    # A path, then a space and the body if there is one, then perhaps an agent and a referrer after tabs.
    requests: Sequence[str]
    pause_ms: int = 0  # of each connection, after each answer

    def send(self, server: Server, seconds: int) -> Answers:
        command: list[str | Path] = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout=30s"]
        command += [f"-H{name}: {value}" for name, value in self.headers.items()]
        command += ["-s", Path(__file__).with_suffix(".lua"), f"http://{HOST}:{server.port}", self.method]
        command.append(str(self.pause_ms))
        run = subprocess.run(command, input="\n".join(self.requests), capture_output=True, text=True)
        check(run.returncode == 0, f"wrk failed against {server.name}: {run.stdout}{run.stderr}")
        summary = json.loads(run.stdout.splitlines()[-1])
        check(summary["errors"] == 0 < summary["count"], f"{server.name} failed requests:\n{run.stdout}")
        return Answers(summary["count"], summary["duration_us"] / 1e6, summary["p99_us"] / 1e3)


def visits(links: Sequence[Link], headers: Mapping[str, str] = {}) -> Traffic:
    return Traffic("GET", {**BROWSER_HEADERS, **headers}, [f"/{link.code}" for link in links])
