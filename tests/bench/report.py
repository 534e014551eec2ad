"""Prints figures as Markdown, ready for docs/performance.md."""

import os
import platform
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from .rounds import Results, Round
from .server import Server


def describe_machine() -> str:
    processors = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    nginx = subprocess.run(["nginx", "-v"], capture_output=True, text=True).stderr.split()[-1]
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    processor = processors[0] if processors else platform.machine()
    return f"{processor}, {os.cpu_count()} cores; {system}, Linux {platform.release()}; {nginx}."


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(headings, *rows)]
    for cells in (headings, ["-" * width for width in widths], *rows):
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(cells, widths)) + " |", flush=True)


def print_comparison(results: Results, subject: Server, by_the_clock: bool) -> None:
    """A row for each server, with the subject's rate as a multiple of its own."""

    def rate(round: Round) -> float:
        return round.per_second if by_the_clock else round.per_cpu_second

    def row(server: Server, rounds: Sequence[Round]) -> list[str]:
        # Neighbours in time are compared, so the machine's drift cancels out.
        ratios = [rate(ours) / rate(theirs) for ours, theirs in zip(results[subject], rounds)]
        return [
            server.name,
            f"{median(r.per_second for r in rounds):,.0f}",
            f"{median(1e6 / r.per_cpu_second for r in rounds):.2f} µs",
            f"{median(r.per_cpu_second for r in rounds):,.0f}",
            f"{median(r.answers.p99_ms for r in rounds):.2f} ms",
            f"{max(r.resident_bytes for r in rounds) / 2**20:.0f} MB",
            "" if server is subject else f"{median(ratios):#.3g}× ({min(ratios):#.3g} to {max(ratios):#.3g})",
        ]

    ratio = f"first row's rate by {'the clock' if by_the_clock else 'CPU time'}"
    print_table(
        ["server", "requests/s", "CPU/request", "requests/CPU-s", "p99", "memory", ratio],
        [row(server, rounds) for server, rounds in results.items()],
    )
