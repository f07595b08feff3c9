"""The server's three routes: the page's own files, the ready files, and the requests."""

import asyncio
import hashlib
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from rollwrite import __version__
from rollwrite.browser.packets import pack, unpack
from rollwrite.browser.ready import PAGE, ready_files
from rollwrite.browser.server.asking import Dispatcher, Limits
from rollwrite.browser.server.guard import Guard
from rollwrite.core.templates import read_template, template_names

# Our own table, since Windows may say that a script is plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff": "font/woff",
}


def _edition() -> str:
    """Make an ETag that changes whenever the package or its templates do."""
    package = Path(PAGE).parents[1]
    files = [path for path in package.rglob("*") if path.suffix in (".py", ".toml", ".ttf")]
    facts = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(files)]
    texts = [read_template(name).text for name in template_names()]
    return hashlib.sha256(repr((__version__, facts, texts)).encode()).hexdigest()[:16]


class Files:
    """Serves only the names that were listed at the start, so no path can lead elsewhere."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._own = {
            path.relative_to(PAGE).as_posix(): path
            for path in Path(PAGE).rglob("*")
            if path.suffix in _TYPES
        }
        self._edition = _edition()
        self._ready = set(ready_files())
        self._made: dict[str, asyncio.Future[bytes | None]] = {}

    async def serve(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in self._own and name not in self._ready:
            return Response(status_code=404)
        # A ready file that the browser has from an earlier run need not be made again.
        stamp = self._own[name].stat().st_mtime_ns if name in self._own else 0
        headers = {"etag": f'"{self._edition}-{stamp}"', "cache-control": "no-cache"}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(None, 304, headers)
        if name in self._own:
            content: bytes | None = self._own[name].read_bytes()
        else:
            if name not in self._made:
                self._made[name] = asyncio.ensure_future(self._make(name))
            content = await asyncio.shield(self._made[name])
        if content is None:
            self._made.pop(name, None)
            return Response(status_code=500)
        return Response(content, 200, headers, _TYPES[os.path.splitext(name)[1]])

    async def _make(self, name: str) -> bytes | None:
        async def ignore(_: bytes) -> None:
            pass

        lane = self._dispatcher.quick if name.endswith((".json", ".svg")) else self._dispatcher.slow
        packet = pack({"values": {"name": name}})
        _, files = unpack(await lane.answer("ready.file", packet, ignore, asyncio.Event()))
        return files.get(name)


def make_app(key: str, limits: Limits) -> ASGIApp:
    dispatcher = Dispatcher(limits)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            await dispatcher.quick.keep_one_ready()
            yield
        finally:
            await asyncio.gather(dispatcher.quick.close(), dispatcher.slow.close())

    routes = [
        Route("/ask/{name}", dispatcher, methods=["POST"]),
        Route("/{name:path}", Files(dispatcher).serve),
    ]
    return Guard(Starlette(routes=routes, lifespan=lifespan), key)
