"""nginx: as the baseline, with the same links in a static map, and as the receiver of webhooks."""

import enum
from collections.abc import Sequence
from pathlib import Path

from cluster.machine import HOST

from .links import Link
from .server import Server


class AccessLog(enum.Enum):
    OFF = "log off", "off"
    ON = "log on", "access.log combined"
    BUFFERED = "log buffered", "access.log combined buffer=64k flush=1s"


CONFIG = """
daemon off;
pid nginx.pid;
worker_processes 1;
events {{ worker_connections 16384; }}
http {{
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server_tokens off;
    keepalive_requests 1000000000;
    {site}
}}
"""

REDIRECTS = """
    access_log {access_log};
    map_hash_max_size {hash_size};
    map_hash_bucket_size 256;
    map $uri $destination {{ include links.map; }}
    server {{
        listen {host}:{port} backlog=4096;
        if ($destination = "") {{ return 404; }}
        add_header Cache-Control no-store;
        return 302 $destination;
    }}
"""

RECEIVER = """
    log_format ids $http_webhook_id;
    access_log off;
    server {{
        listen {host}:{port} backlog=4096;
        location / {{ return 404; }}
        location = /hook {{ access_log ids.log ids; return 204; }}
    }}
"""


class NginxProcess(Server):
    def configure(self, site: str, **values: object) -> None:
        site = site.format(host=HOST, port=self.port, **values)
        (self.folder / "nginx.conf").write_text(CONFIG.format(site=site))

    def command(self) -> Sequence[str | Path]:
        return ["nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self) -> bool:
        return self.fetch("GET", "/")[0].status == 404


class Nginx(NginxProcess):
    def __init__(self, folder: Path, core: int, links: Sequence[Link], log: AccessLog) -> None:
        label, access_log = log.value
        super().__init__(f"nginx, {label}", folder, core)
        # A map ignores letter case, and refuses two keys that differ in nothing else.
        entries = {link.code.lower(): link.destination for link in reversed(links)}
        (folder / "links.map").write_text("".join(f'/{code} "{url}";\n' for code, url in entries.items()))
        self.configure(REDIRECTS, access_log=access_log, hash_size=4 * len(links))

    def settle(self) -> None:
        super().settle()
        # Or the kernel would write the log out during another server's round.
        (self.folder / "access.log").write_bytes(b"")


class Receiver(NginxProcess):
    def __init__(self, folder: Path, core: int) -> None:
        super().__init__("the receiver", folder, core)
        self.url = f"http://{HOST}:{self.port}/hook"
        self.configure(RECEIVER)

    def ids(self) -> list[str]:
        """The webhook-id of each request."""
        return (self.folder / "ids.log").read_text().splitlines()
