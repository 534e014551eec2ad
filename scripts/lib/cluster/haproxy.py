"""HAProxy, as deploy/haproxy.cfg has it, with a certificate of its own making."""

import csv
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from .machine import DEPLOY, HOST, write_private
from .node import Node
from .service import Command, Service
from .web import fetch


class HAProxy(Service):
    def __init__(
        self, name: str, home: Path, port: int, tls_port: int, stats_port: int, nodes: Sequence[Node]
    ) -> None:
        super().__init__(name, home, port)
        self.tls_port = tls_port
        self.stats_port = stats_port
        self.certificate = self.folder / "certificate.pem"
        self._bundle = self.folder / "bundle.pem"
        self._nodes = nodes

    def prepare(self) -> None:
        request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        subject = ["-subj", "/CN=Waypost cluster", "-addext", f"subjectAltName=IP:{HOST},DNS:localhost"]
        key = self.run_tool("openssl", *request, *subject, "-keyout", "-", "-out", self.certificate)
        write_private(self._bundle, f"{self.certificate.read_text()}{key}\n")

    def command(self) -> Command:
        # -dR: fail on a port that another HAProxy holds, rather than share it.
        return ["haproxy", "-db", "-dR", "-f", DEPLOY / "haproxy.cfg"]

    def environment(self) -> Mapping[str, str]:
        return {
            "HTTP_BIND": self.address,
            "HTTPS_BIND": f"{HOST}:{self.tls_port}",
            "STATS_BIND": f"{HOST}:{self.stats_port}",
            "CERTIFICATE": str(self._bundle),
            **({"UNPRIVILEGED": "1"} if os.geteuid() else {}),
            **{f"NODE_{number}": node.address for number, node in enumerate(self._nodes, 1)},
        }

    def is_ready(self) -> bool:
        return len(self.nodes_in_use()) == len(self._nodes)

    def condition(self) -> str:
        return f"sends to {', '.join(self.nodes_in_use()) or 'no node'}"

    def nodes_in_use(self) -> list[str]:
        rows = csv.DictReader(fetch(self.stats_port, "GET", "/;csv")[1].decode().splitlines())
        return [row["svname"] for row in rows if row["status"] == "UP" and "L7OK" in row["check_status"]]
