"""Runs the benchmarks named, or all of them, and prints their figures as Markdown."""

import argparse
import importlib
import os
import pkgutil
import resource
import signal
import sys
import tempfile
from pathlib import Path

from cluster.checks import CheckFailed

from . import scenarios
from .backends import Backends
from .lab import Lab
from .report import describe_machine

SCENARIOS = {
    module.name: importlib.import_module(f"{scenarios.__name__}.{module.name}")
    for module in pkgutil.iter_modules(scenarios.__path__)
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description=__doc__,
        epilog="benchmarks:\n" + "\n".join(f"  {name:10}{m.__doc__}" for name, m in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--links", type=positive, default=100_000, help="links stored [%(default)s]")
    parser.add_argument("--rounds", type=positive, default=5, help="rounds for each server [%(default)s]")
    parser.add_argument("--seconds", type=positive, default=5, help="length of a round [%(default)s]")
    parser.add_argument("--build-dir", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(SCENARIOS):
        parser.error(f"there is no benchmark {name}; choose from {', '.join(SCENARIOS)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("The benchmarks need two cores: one for the server and one for the load.")
    os.sched_setaffinity(0, {cores[0]})  # wrk inherits it
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit(1))  # unwinds, and so stops the servers

    print(describe_machine())
    print(f"{arguments.links:,} links; medians of {arguments.rounds} rounds of {arguments.seconds} s.")
    failed = False
    # Not in /tmp, which may be in memory, where a durable write costs nothing.
    scratch = tempfile.TemporaryDirectory(prefix="bench-", dir=arguments.build_dir)
    with scratch as folder, Backends(cores) as backends:
        lab = Lab(
            programs=arguments.build_dir / "bin",
            folder=Path(folder),
            backends=backends,
            server_core=cores[-1],
            load_core=cores[0],
            link_count=arguments.links,
            rounds=arguments.rounds,
            seconds=arguments.seconds,
        )
        for name in arguments.names or SCENARIOS:
            print(f"\n## {SCENARIOS[name].__doc__}\n", flush=True)
            try:
                SCENARIOS[name].run(lab)
            except CheckFailed as failure:
                print(f"FAILED: {failure}", flush=True)
                failed = True
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
