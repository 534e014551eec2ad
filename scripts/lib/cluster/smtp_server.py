"""The mail sink's process. Its arguments: HOST PORT REPLY_FILE INBOX."""

import asyncio
import sys
import time
from pathlib import Path
from typing import Any

from aiosmtpd.smtp import SMTP


class Handler:
    def __init__(self, reply: Path, inbox: Path) -> None:
        self._reply = reply
        self._inbox = inbox

    async def handle_DATA(self, _server: Any, _session: Any, envelope: Any) -> str:
        reply = self._reply.read_text()
        if reply.startswith("2"):
            draft = self._inbox / "draft"  # so that nobody reads half a mail
            draft.write_bytes(envelope.content)
            draft.replace(self._inbox / f"{time.time_ns()}.eml")
        return reply


async def serve(host: str, port: str, reply: str, inbox: str) -> None:
    handler = Handler(Path(reply), Path(inbox))
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: SMTP(handler, hostname="localhost"), host, int(port))
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
