"""Ten times the links on SQLite: import, export, search, lists and statistics"""

import contextlib
import re
import sqlite3
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import quote

from cluster.checks import check, wait_until
from cluster.machine import clean_environment

from ..archive import PlainTable, add_history, write_archive
from ..audience import varied_visits
from ..lab import Lab
from ..links import WORDS, Link, skewed
from ..report import print_table
from ..waypost import Waypost

QUERIES = 40  # of each kind
SEARCH_BLOCK = 4096


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def transfer(lab: Lab, server: Waypost, arguments: Sequence[str], count: int, baseline: float) -> list[str]:
    command = [str(lab.programs / "waypostctl"), f"--data-dir={server.folder}", *arguments]
    started, peak = time.perf_counter(), "0"
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.DEVNULL) as client:
        # Not from wait4, whose figure includes this process's own size at the fork.
        while client.poll() is None:
            peak = [peak, *re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{client.pid}/status").read_text())][-1]
            with contextlib.suppress(subprocess.TimeoutExpired):
                client.wait(0.1)
    seconds = time.perf_counter() - started
    check(client.returncode == 0, f"waypostctl {arguments[0]} failed.")
    figures = [f"{seconds:.1f} s", f"{int(peak) / 1024:.0f} MB", f"{baseline:.1f} s"]
    return [arguments[0], f"{count:,}", *figures, f"{seconds / baseline:.1f}×"]


def blocks_indexed(server: Waypost) -> int:
    address = f"file:{server.folder}/waypost.db?mode=ro"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
        return int(database.execute("SELECT count(*) FROM search_blocks").fetchone()[0])


def timing(server: Waypost, name: str, paths: Sequence[str], baseline: str = "") -> list[str]:
    times = [1000 * seconds_of(lambda: server.api("GET", path)) for path in paths]
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    return [name, f"{median(times):.1f} ms", f"{p95:.1f} ms", baseline]


def searching(server: Waypost, plain: PlainTable, name: str, texts: Sequence[str]) -> list[str]:
    paths = [f"/urls?q={quote(text, safe='')}" for text in texts]
    scans = [1000 * seconds_of(lambda: plain.search(text)) for text in texts[:5]]
    row = timing(server, f"search: {name}", paths, f"{median(scans):.1f} ms")
    for text, path in zip(texts[:5], paths):
        found = [link["short_code"] for link in server.api("GET", path)["items"]]
        check(found == plain.search(text), f"The search for {text} differs from a plain scan.")
    return row


def deep_pages(server: Waypost, query: str) -> list[str]:
    paths, cursor = [], ""
    for _ in range(QUERIES):
        paths.append(f"/urls?{query}&cursor={cursor}")
        cursor = server.api("GET", f"{paths[-1]}&limit=1000")["next_cursor"] or ""
    return paths


def time_reads(server: Waypost, plain: PlainTable) -> None:
    sample = plain.sample(QUERIES)
    codes, urls = [code for code, _ in sample], [url for _, url in sample]
    check(server.api("GET", f"/urls/{server.links[0].code}/stats")["clicks"] > 0, "The statistics are empty.")
    rows = [
        searching(server, plain, "a code", codes),
        searching(server, plain, "three letters of one", [code[:3] for code in codes]),
        searching(server, plain, "a whole destination", urls),
        searching(server, plain, "a host", [url.split("/")[2] for url in urls]),
        searching(server, plain, "a common word", WORDS * 3),
        searching(server, plain, "nothing found", [f"quarterly {code}" for code in codes]),
        timing(server, "list: newest", deep_pages(server, "sort=newest")),
        timing(server, "list: by clicks", deep_pages(server, "sort=clicks")),
        timing(server, "list: a tag", [f"/urls?tag=campaign-{number}" for number in range(QUERIES)]),
        timing(server, "statistics: a busy link", [f"/urls/{link.code}/stats" for link in server.links]),
        timing(server, "statistics: all links", ["/stats?time_zone=Asia/Kolkata"] * QUERIES),
        timing(server, "statistics: a tag", [f"/stats?tag=campaign-{number}" for number in range(QUERIES)]),
    ]
    print_table(["request", "median", "p95", "a plain scan"], rows)


def run(lab: Lab) -> None:
    count = 10 * lab.link_count
    archive, exported = lab.folder / "archive.csv", lab.folder / "exported.csv"
    write_archive(archive, count)
    plain = PlainTable(lab.folder / "plain.db")
    loading = seconds_of(lambda: plain.load(archive))
    dumping = seconds_of(lambda: plain.dump(lab.folder / "dump.csv"))

    with lab.empty_waypost("SQLite", "Waypost") as server:
        server.use_cores({lab.server_core, lab.load_core})
        rows = [transfer(lab, server, ["import", str(archive)], count, loading)]
        wait_until(lambda: blocks_indexed(server) == count // SEARCH_BLOCK, "the search index", 0.25)
        rows.append(transfer(lab, server, ["export", str(exported)], count, dumping))
        with exported.open("rb") as lines:
            check(sum(1 for _ in lines) == count + 1, "The export does not hold every link.")
        print_table(["waypostctl", "links", "took", "its memory", "SQLite alone", "ratio"], rows)
        print()

        visited = skewed([Link(*row) for row in plain.sample(min(count, 20_000))])[:100_000]
        varied_visits(visited).send(server, 3)
        server.settle()
        server.links = [link for link, _ in Counter(visited).most_common(QUERIES)]
    add_history(server.folder / "waypost.db", days=30)
    with server:
        time_reads(server, plain)
