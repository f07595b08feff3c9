"""Who may talk to the server, and the headers that keep its page to itself."""

import hmac

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rollwrite.language import built_in, languages

LOOPBACK = "127.0.0.1"
_FOLLOWED_LINK = ("GET", "document")
HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """Refuses other sites' requests. From the network, the path must start with /KEY/."""

    def __init__(self, app: ASGIApp, key: str) -> None:
        self._app = app
        self._prefix = f"/{key}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif refusal := self._refusal(scope):
            await refusal(scope, receive, send_guarded)
        else:
            root = "" if scope["server"][0] == LOOPBACK else self._prefix
            await self._app({**scope, "root_path": root}, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, (address, port) = Headers(scope=scope), scope["server"]
        names = (address, "localhost") if address == LOOPBACK else (address,)
        host = headers.get("host", "").lower()
        # Another name for this address is how a stranger's site would reach it.
        if host not in [name if port == 80 else f"{name}:{port}" for name in names]:
            return _refused("other_host")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return _refused("other_origin")
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if from_elsewhere and (scope["method"], headers.get("sec-fetch-dest")) != _FOLLOWED_LINK:
            return _refused("other_origin")
        if address == LOOPBACK:
            return None
        first, slash, _ = scope["path"][1:].partition("/")
        if not hmac.compare_digest(f"/{first}".encode(errors="replace"), self._prefix.encode()):
            return _refused("no_key")
        return None if slash else RedirectResponse(f"{self._prefix}/")


def _refused(key: str) -> Response:
    return PlainTextResponse("\n\n".join(built_in(c)(f"web.{key}") for c in languages()), 403)
