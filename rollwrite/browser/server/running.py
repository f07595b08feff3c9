"""Finding a port and the computer's addresses, and running until Ctrl-C."""

import asyncio
import errno
import ipaddress
import secrets
import socket
from collections.abc import Sequence
from contextlib import ExitStack

import ifaddr
import uvicorn

from rollwrite.browser.server.app import make_app
from rollwrite.browser.server.asking import Limits
from rollwrite.browser.server.guard import LOOPBACK
from rollwrite.core.errors import RollwriteError
from rollwrite.language import Message

# A browser keeps work apart for each port, so the usual one must never change.
USUAL_PORT = 8642
_PORTS_TRIED = 20
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "vethernet")


def network_addresses() -> list[str]:
    """List this computer's private addresses, the likeliest for a home or a school first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_local_network(ipaddress.IPv4Address(ip.ip))
    ]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def _is_local_network(address: ipaddress.IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local)


class Server:
    """Binds its port when it is created, and serves when `run` is called."""

    def __init__(self, port: int | None, network: Sequence[str], limits: Limits) -> None:
        self._key = secrets.token_hex(8)
        self._limits = limits
        self._sockets = _listen_somewhere(port, network)
        self.port: int = self._sockets[0].getsockname()[1]
        self.address = f"http://{LOOPBACK}:{self.port}/"
        self.network_addresses = [f"http://{name}:{self.port}/{self._key}/" for name in network]

    def run(self) -> None:
        config = uvicorn.Config(
            make_app(self._key, self._limits),
            http="h11",
            ws="none",
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        asyncio.run(uvicorn.Server(config).serve(self._sockets))


def _listen_somewhere(wanted: int | None, network: Sequence[str]) -> list[socket.socket]:
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if wanted is None else [wanted]
    for port in ports:
        try:
            return _listen(port, network)
        except OSError as error:
            busy, cause = error.errno == errno.EADDRINUSE, error.strerror
    if busy:
        raise RollwriteError(Message("web.port_busy", port=str(ports[0])))
    raise RollwriteError(Message("web.cannot_listen", port=str(ports[0]), cause=cause))


def _listen(port: int, network: Sequence[str]) -> list[socket.socket]:
    with ExitStack() as opened:
        sockets = []
        for address in (LOOPBACK, *network):
            listener = opened.enter_context(socket.create_server((address, port), backlog=256))
            # Or a reply's second piece would wait 40 ms for the first to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = listener.getsockname()[1]
            sockets.append(listener)
        opened.pop_all()
    return sockets
