"""A mail server on loopback. It prints its port, and then each login and mail as JSON, read as a mail program would."""

import asyncio
import json
import ssl
import sys
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP, AuthResult

options = json.loads(sys.argv[1])
put_off = set()
taken = []


def report(**fields):
    print(json.dumps(fields), flush=True)


def is_secure(server):
    return server.transport.get_extra_info("ssl_object") is not None


def authenticate(server, session, envelope, mechanism, login):
    password = login.password.decode()
    report(login={"user": login.login.decode(), "password": password, "isSecure": is_secure(server)})
    if password == options.get("password"):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False, message=f"535 5.7.8 {password} is wrong")


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, _):
        if address.startswith("nobody@"):
            return "550 5.1.1 No such mailbox"
        if address.startswith("later@") and address not in put_off:
            put_off.add(address)
            return "451 4.7.1 Try again later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = message_from_bytes(envelope.content, policy=policy.default)
        report(
            mail={
                "recipients": envelope.rcpt_tos,
                "headers": [[name.lower(), str(value)] for name, value in mail.items()],
                "text": mail.get_body(["plain"]).get_content(),
                "html": mail.get_body(["html"]).get_content(),
                "isSecure": is_secure(server),
            }
        )
        taken.append(mail)
        if len(taken) <= options.get("unanswered", 0):
            await asyncio.Future()
        return "250 OK"


async def main():
    context = None
    if options.get("tls"):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(options["certificate"], options["key"])
    starttls = context if options.get("tls") == "starttls" else None
    server = await asyncio.get_running_loop().create_server(
        lambda: SMTP(
            Handler(), hostname="mail.test", tls_context=starttls, authenticator=authenticate, auth_require_tls=False
        ),
        "127.0.0.1",
        0,
        ssl=None if starttls else context,
    )
    report(port=server.sockets[0].getsockname()[1])
    await server.serve_forever()


asyncio.run(main())
