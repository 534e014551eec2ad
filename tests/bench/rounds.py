"""Times servers in turn, so that a slow spell of the machine falls on all of them."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .lab import Lab
from .server import Server
from .traffic import Answers, Traffic

# Holds something in place, such as idle connections, while a server has its turn.
Backdrop = Callable[[Server], contextlib.AbstractContextManager[object]]


@dataclass(frozen=True)
class Round:
    answers: Answers
    cpu_seconds: float
    resident_bytes: int

    @property
    def per_second(self) -> float:
        return self.answers.count / self.answers.seconds

    @property
    def per_cpu_second(self) -> float:
        return self.answers.count / self.cpu_seconds


Results = dict[Server, list[Round]]


def measure(server: Server, traffic: Traffic, seconds: int) -> Round:
    before = server.cpu_seconds()
    answers = traffic.send(server, seconds)
    server.settle()
    return Round(answers, server.cpu_seconds() - before, server.resident_bytes())


def interleave(
    lab: Lab, loads: Mapping[Server, Traffic], backdrop: Backdrop = contextlib.nullcontext
) -> Results:
    servers = list(loads)
    for server in servers:
        server.settle()
    results: Results = {server: [] for server in servers}
    for _ in range(lab.rounds):
        for server in servers:
            with backdrop(server):
                results[server].append(measure(server, loads[server], lab.seconds))
        servers.append(servers.pop(0))  # none always goes first
    return results
