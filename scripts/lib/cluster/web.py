"""Requests to a server on loopback."""

import contextlib
import http.client
from collections.abc import Mapping

from .machine import HOST


def api_headers(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}


def fetch(
    port: int, method: str, path: str, headers: Mapping[str, str] = {}, body: str | None = None
) -> tuple[http.client.HTTPResponse, bytes]:
    with contextlib.closing(http.client.HTTPConnection(HOST, port, timeout=60)) as connection:
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        return response, response.read()
