"""The baseline: nginx with the same links in a static map."""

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
    access_log {access_log};
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server_tokens off;
    keepalive_requests 1000000000;
    map_hash_max_size {hash_size};
    map_hash_bucket_size 256;
    map $uri $destination {{ include links.map; }}
    server {{
        listen {host}:{port} backlog=4096;
        if ($destination = "") {{ return 404; }}
        add_header Cache-Control no-store;
        return 302 $destination;
    }}
}}
"""


class Nginx(Server):
    def __init__(self, folder: Path, core: int, links: Sequence[Link], log: AccessLog) -> None:
        label, access_log = log.value
        super().__init__(f"nginx, {label}", folder, core)
        # A map ignores letter case, and refuses two keys that differ in nothing else.
        entries = {link.code.lower(): link.destination for link in reversed(links)}
        (folder / "links.map").write_text("".join(f'/{code} "{url}";\n' for code, url in entries.items()))
        (folder / "nginx.conf").write_text(
            CONFIG.format(access_log=access_log, hash_size=4 * len(links), host=HOST, port=self.port)
        )

    def command(self) -> Sequence[str | Path]:
        return ["nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self) -> bool:
        return self.fetch("GET", "/")[0].status == 404

    def settle(self) -> None:
        super().settle()
        # Or the kernel would write the log out during another server's round.
        (self.folder / "access.log").write_bytes(b"")
