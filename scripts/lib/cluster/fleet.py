"""The services that make a cluster, and the folder that holds all of it."""

import dataclasses
import json
import os
import secrets
import shutil
import signal
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from .checks import check, wait_until
from .haproxy import HAProxy
from .machine import HOST, free_port, write_private
from .mail import MailSink
from .node import Node, write_settings
from .postgres import Postgres, Replica
from .redis import Redis
from .service import Service
from .web import api_headers, fetch

PLAN_FILE = "cluster.json"


@dataclasses.dataclass
class Plan:
    """What `up` chose, kept for the commands that follow it."""

    programs: str
    settings: dict[str, str]
    ports: dict[str, int]
    password: str = dataclasses.field(default_factory=lambda: secrets.token_hex(16))
    admin_key: str = dataclasses.field(default_factory=lambda: f"wp_{secrets.token_hex(24)}")

    def port(self, name: str) -> int:
        if name not in self.ports:
            self.ports[name] = free_port()
        return self.ports[name]


def check_is_ours(home: Path) -> None:
    """Its files say what to run and which processes to end, so nobody else may have written them."""
    status = home.lstat()
    is_private = status.st_uid == os.geteuid() and not status.st_mode & 0o022
    check(is_private, f"{home} is a link, or another user can write to it. Choose another with --dir.")


class Fleet:
    def __init__(self, home: Path, plan: Plan) -> None:
        self.home = home
        self.plan = plan
        self.programs = Path(plan.programs)
        self.console_folder = home / "console"
        self.url = f"http://{HOST}:{plan.port('http')}"
        port = plan.port

        self.primary = Postgres("primary", home, port("primary"), plan.password)
        self.replica = Replica("replica", home, port("replica"), self.primary)
        self.redis = Redis("redis", home, port("redis"), plan.password)
        self.mail = MailSink("mail", home, port("mail"))
        self.settings = {
            "base_url": self.url,
            "trusted_proxies": HOST,
            "database.url": self.primary.url(),
            "database.replicas": self.replica.url(),
            "redis.url": self.redis.url,
            "mail.url": f"smtp://{self.mail.address}",
            "mail.from": "Waypost <waypost@example.org>",
            **plan.settings,
        }
        self.nodes = [
            Node(name, home, port(name), self.programs, self.settings, plan.admin_key)
            for name in ("node-1", "node-2")
        ]
        self.haproxy = HAProxy("haproxy", home, port("http"), port("https"), port("stats"), self.nodes)
        # In the order in which they start.
        backends = [self.primary, self.replica, self.redis, self.mail]
        self.services: list[Service] = [*backends, *self.nodes, self.haproxy]

    @classmethod
    def find(cls, home: Path) -> Self | None:
        if not (home / PLAN_FILE).exists():
            return None
        check_is_ours(home)
        return cls(home, Plan(**json.loads((home / PLAN_FILE).read_text())))

    @classmethod
    def create(cls, home: Path, programs: Path, settings: Mapping[str, str], http_port: int) -> Self:
        home.mkdir(0o700, parents=True, exist_ok=True)
        check_is_ours(home)
        check(not any(home.iterdir()), f"{home} holds other files, and `down` would delete them.")
        home.chmod(0o711)  # under root, PostgreSQL runs as nobody
        ports = {"http": free_port(http_port), "https": free_port(8443)}
        fleet = cls(home, Plan(str(programs), dict(settings), ports))
        write_private(home / PLAN_FILE, json.dumps(dataclasses.asdict(fleet.plan)))
        fleet.console_folder.mkdir(0o700)
        write_settings(fleet.console_folder, {**fleet.settings, "node.id": "console", "listen": f"{HOST}:0"})
        return fleet

    def service(self, name: str) -> Service:
        named = {service.name: service for service in self.services}
        check(name in named, f"There is no service {name}; choose from {', '.join(named)}.")
        return named[name]

    def give_admin_an_address(self) -> None:
        """So that each link that the admin makes sends a mail."""
        headers, body = api_headers(self.plan.admin_key), json.dumps({"email": "admin@example.org"})
        response, answer = fetch(self.nodes[0].port, "PATCH", "/api/v1/accounts/me", headers, body)
        check(response.status < 300, f"The admin could not be given an address: {answer.decode()}")

    def restart(self, node: Node) -> None:
        """Returns when the balancer uses it again, so that the next one may go."""
        others = set(self.haproxy.nodes_in_use()) - {node.name}
        check(bool(others), f"No other node is in use, so restarting {node.name} would fail requests.")
        node.stop()
        node.start()
        if not node.condition():
            wait_until(lambda: node.name in self.haproxy.nodes_in_use(), f"HAProxy to use {node.name}", 0.1)

    def stop(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not leave half of it running
        for service in reversed(self.services):
            service.stop()

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.home)
