"""Cached redirects, with 10,000 more connections idle"""

import contextlib
import resource
import select
import socket
import struct
from collections.abc import Iterator

from cluster.checks import check

from ..lab import Lab
from ..links import skewed
from ..redirects import compare_redirects
from ..server import Server
from ..traffic import visits

IDLE_CONNECTIONS = 10_000
RESET_ON_CLOSE = struct.pack("ii", 1, 0)  # frees the port at once for the next round


@contextlib.contextmanager
def idle_connections(server: Server) -> Iterator[None]:
    with contextlib.ExitStack() as held:
        closed = select.poll()
        for _ in range(IDLE_CONNECTIONS):
            connection = held.enter_context(contextlib.closing(server.connect()))
            # A connection that has never asked for anything is dropped sooner than an idle one.
            connection.request("GET", "/healthz")
            connection.getresponse().read()
            check(connection.sock is not None, f"{server.name} does not keep connections alive.")
            connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
            closed.register(connection.sock, select.POLLIN)
        yield
        check(not closed.poll(0), f"{server.name} closed idle connections during its round.")


def run(lab: Lab) -> None:
    most_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    check(most_files > 1.2 * IDLE_CONNECTIONS, f"The limit on open files, {most_files}, is too low for this.")
    compare_redirects(lab, visits(skewed(lab.links)), backdrop=idle_connections)
