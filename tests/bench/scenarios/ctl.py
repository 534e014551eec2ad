"""waypostctl, from launch to exit"""

import subprocess
import time
from statistics import median, quantiles

from cluster.checks import check
from cluster.machine import clean_environment

from ..lab import Lab
from ..report import print_table
from ..waypost import Waypost

RUNS = 100


def milliseconds(lab: Lab, server: Waypost, arguments: list[str]) -> float:
    command = [str(lab.programs / "waypostctl"), f"--data-dir={server.folder}", *arguments]
    started = time.perf_counter()
    run = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    elapsed = time.perf_counter() - started
    check(run.returncode == 0, f"waypostctl failed: {run.stderr}")
    return 1000 * elapsed


def run(lab: Lab) -> None:
    # --version is the baseline: it loads the program and reaches no server.
    commands = [["--version"], ["create", "example.org/page"], ["show", lab.links[0].code], ["list"]]
    with lab.waypost() as server:
        turns = [[milliseconds(lab, server, command) for command in commands] for _ in range(RUNS)]
    rows = [
        [f"waypostctl {command[0]}", f"{median(times):.1f} ms", f"{quantiles(times, n=20)[-1]:.1f} ms"]
        for command, times in zip(commands, zip(*turns))
    ]
    print_table(["command", "median", "p95"], rows)
