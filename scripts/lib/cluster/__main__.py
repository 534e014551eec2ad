"""Runs a real fleet on loopback: HAProxy, two nodes, PostgreSQL with a replica, Redis and a mail sink."""

import argparse
import math
import os
import signal
import sys
import tempfile
from pathlib import Path

from . import commands
from .checks import CheckFailed
from .machine import DEPLOY


def absolute(text: str) -> Path:
    return Path(os.path.abspath(text))


def setting(text: str) -> tuple[str, str]:
    key, value = text.split("=", 1)
    return key, value


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise ValueError(text)
    return int(text)


def positive(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/cluster", description=__doc__)
    words = parser.add_subparsers(required=True, metavar="COMMAND")
    # Not in the checkout, which PostgreSQL, running as nobody under root, may be unable to reach.
    home = Path(tempfile.gettempdir(), f"waypost-cluster-{os.geteuid()}")
    of = {}
    for command in commands.COMMANDS:
        name, purpose = command.__name__.replace("_", "-"), command.__doc__
        of[name] = words.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        of[name].set_defaults(run=command)
        of[name].add_argument("--dir", type=absolute, default=home, help="the cluster's folder [%(default)s]")

    option = of["up"].add_argument
    option("--port", type=port, default=8000, help="for short links, if it is free [%(default)s]")
    option("--set", type=setting, action="append", default=[], metavar="KEY=VALUE", help="for every node")
    programs = DEPLOY.parent / "build/bin"
    option("--programs", type=absolute, default=programs, metavar="DIR", help="run these, and build nothing")
    option = of["traffic"].add_argument
    option("--rate", type=positive, default=200, help="visits a second [%(default)s]")
    option("--seconds", type=positive, default=math.inf, help="how long [until Ctrl-C]")
    of["mail"].add_argument("--text", action="store_true", help="also print what each one says")
    of["fail-mail"].add_argument("--for-good", action="store_true", help="with a 550, so that it is dead")
    for name in ("stop", "start"):
        of[name].add_argument("service", metavar="SERVICE", help="as `status` names it")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)  # unwinds, and so undoes half a start
    try:
        return int(arguments.run(arguments))
    except (CheckFailed, OSError) as failure:
        sys.exit(f"scripts/cluster: {failure}")
    except KeyboardInterrupt:
        sys.exit("scripts/cluster: Interrupted.")


if __name__ == "__main__":
    sys.exit(main())
