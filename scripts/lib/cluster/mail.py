"""The mail sink: an SMTP server that keeps what it is sent, or refuses it when told to."""

import email
import email.policy
import enum
import smtplib
from pathlib import Path
from typing import Any

from .machine import HOST
from .service import Command, Service


class Behaviour(enum.Enum):
    ACCEPT = "250 Kept"
    DEFER = "451 Told to fail for now"
    REJECT = "550 Told to fail for good"


class MailSink(Service):
    def __init__(self, name: str, home: Path, port: int) -> None:
        super().__init__(name, home, port)
        self._reply = self.folder / "reply"
        self._inbox = self.folder / "inbox"

    def prepare(self) -> None:
        self._inbox.mkdir()
        self.behave(Behaviour.ACCEPT)

    def command(self) -> Command:
        # Debian's own Python has aiosmtpd, whatever other one comes first in PATH.
        program = Path(__file__).with_name("smtp_server.py")
        return ["/usr/bin/python3", "-P", program, HOST, str(self.port), self._reply, self._inbox]

    def is_ready(self) -> bool:
        with smtplib.SMTP(HOST, self.port, "localhost", timeout=5) as server:
            return server.noop()[0] == 250

    def condition(self) -> str:
        reply = self._reply.read_text()
        return "" if reply == Behaviour.ACCEPT.value else f"answering {reply[:3]}"

    def behave(self, behaviour: Behaviour) -> None:
        draft = self._reply.with_suffix(".draft")
        draft.write_text(behaviour.value)
        draft.replace(self._reply)

    def received(self) -> list[Any]:
        files = sorted(self._inbox.glob("*.eml"))
        return [email.message_from_bytes(file.read_bytes(), policy=email.policy.default) for file in files]
