"""An aiosmtpd server on loopback, which MailServer.h starts and steers through files in its folder."""

import asyncio
import email
import email.header
import email.policy
import json
import ssl
import sys
from pathlib import Path
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult

folder, port, security, login = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4]


def order() -> str:
    return (folder / "order").read_text()


def decode(content: bytes) -> dict[str, Any]:
    mail: Any = email.message_from_bytes(content, policy=email.policy.default)
    # The newer parser puts a space between the encoded words of a name.
    sender = email.header.decode_header(email.message_from_bytes(content)["From"])
    return {
        "id": mail["Message-ID"],
        "from": str(email.header.make_header(sender)),
        "subject": mail["Subject"],
        "headers": " ".join(mail.keys()),
        "type": mail.get_content_type(),
        "text": mail.get_content().replace("\r\n", "\n"),
        "defects": len(mail.defects),
        "longest_line": max(map(len, content.splitlines())),
    }


class Handler:
    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, address: str, options: Any) -> str:
        if (reply := order()).startswith("RCPT "):
            return reply.removeprefix("RCPT ")
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        reply = order().removeprefix("RCPT ")
        record = decode(envelope.content) | {
            "to": " ".join(envelope.rcpt_tos),
            "tls": server.transport.get_extra_info("ssl_object") is not None,
            "authenticated": bool(session.authenticated),
            # A stall is the worst case for a sender: the mail is kept, and it is not told so.
            "kept": reply.startswith(("250", "stall")),
        }
        with (folder / "mails").open("a") as mails:
            mails.write(json.dumps(record) + "\n")
        while reply == "stall" == order():
            await asyncio.sleep(0.01)
        return "250 OK" if reply == "stall" else reply


def authenticate(server: Any, session: Any, envelope: Any, mechanism: str, given: Any) -> Any:
    return AuthResult(success=b":".join(given).decode() == login, handled=False)


async def serve() -> None:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    if security != "none":
        tls.load_cert_chain(folder / "server.pem", folder / "server.key")

    def session() -> Any:
        return SMTP(Handler(), hostname="mail.example.org", authenticator=authenticate,
                    auth_required=bool(login), auth_require_tls=security == "starttls",
                    tls_context=tls if security == "starttls" else None)

    server = await asyncio.get_running_loop().create_server(
        session, "127.0.0.1", port, ssl=tls if security == "tls" else None)
    (folder / "mails").touch()
    await server.serve_forever()


asyncio.run(serve())
