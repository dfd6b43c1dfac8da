"""What every request passes before it reaches a route, and what every answer carries."""

import hashlib
import hmac
import json
import logging
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..._app.refusals import refuse, show_error, status_of
from ..._rules import MerelsError, clip
from ..services import Services
from .addresses import answers_to, host_name

_log = logging.getLogger("merels")
_COOKIE_SECONDS = 400 * 86_400
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


def counted_refusal(services: Services, error: Exception, what: str = "a request") -> MerelsError:
    """What a client is told of an error. A fault's cause is for the log alone."""
    if not isinstance(error, MerelsError):
        _log.error("%s failed", what, exc_info=error)
        error = refuse("internal")
    services.metrics.refusals.labels(error.code).inc()
    return error


def refusal_response(services: Services, fault: Exception, what: str = "a request") -> Response:
    """A refusal over HTTP."""
    error = counted_refusal(services, fault, what)
    status = status_of(error)
    wait = {"retry-after": str(error.details.get("seconds", 1))} if status in (429, 503) else None
    return Response(json.dumps(show_error(error)), status, wait, "application/json")


def set_cookie(request: HTTPConnection, name: str, value: str | None) -> None:
    """Set a cookie, or with None delete it, on whatever answer this request gets."""
    request.state.cookies[name] = value


def address_of(request: HTTPConnection) -> str:
    """Where a request comes from."""
    return request.client.host if request.client else ""


def host_token(key: str) -> str:
    """What the host's cookie holds in place of the key."""
    return hashlib.sha256(b"merels host " + key.encode(errors="replace")).hexdigest()


def knows_key(services: Services, token: str) -> bool:
    """Whether this is the `host_token` of the server's key."""
    return token.isascii() and hmac.compare_digest(token, host_token(services.settings.host_key))


class Guard:
    """Checks Host, Origin, size and rate, and settles whether a request is the host's."""

    def __init__(self, app: ASGIApp, services: Services, body_limits: Mapping[str, int]) -> None:
        self._app, self._services = app, services
        self._body_limits = [(compile_path(path)[0], size) for path, size in body_limits.items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        request.state.cookies = {}
        if scope["type"] == "websocket":
            try:
                self._admit(request)
            except MerelsError as error:
                counted_refusal(self._services, error)
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)
        answered = False

        async def answer(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                self._dress(request, MutableHeaders(scope=message))
            await send(message)

        try:
            self._admit(request)
            with ExitStack() as held:
                await self._app(scope, await self._read_body(request, receive, held), answer)
        except Exception as error:
            if answered:
                raise
            what = f"{scope['method']} {clip(scope['path'], 80)!r}"
            await refusal_response(self._services, error, what)(scope, receive, answer)

    def _admit(self, request: HTTPConnection) -> None:
        settings, headers = self._services.settings, request.headers
        host = headers.get("host", "").lower()
        if not answers_to(settings, host_name(host)):
            raise refuse("bad-host", host=clip(host))
        origin = headers.get("origin", "").lower()
        own = origin in ("", f"http://{host}", f"https://{host}", settings.public_url)
        # The solved tables are the same for everybody, so any site may read them.
        if not own and not request.scope["path"].startswith("/tables/"):
            raise refuse("bad-origin")
        # Another site's image or link carries no Origin, and must not replace a visitor's cookie.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        path = request.scope["path"]
        if foreign and path.startswith("/api/") and path != "/api/v1/host":
            raise refuse("bad-origin")
        request.state.is_owner = self._holds_key(request)
        if not request.state.is_owner:
            self._services.meters.address.take(address_of(request))

    def _holds_key(self, request: HTTPConnection) -> bool:
        """Where a request comes from proves nothing: behind a tunnel, everybody looks local."""
        services = self._services
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        tokens = host_token(bearer), request.cookies.get(services.host_cookie, "")
        return any(knows_key(services, token) for token in tokens)

    async def _read_body(
        self, request: HTTPConnection, receive: Receive, held: ExitStack
    ) -> Receive:
        usual = self._services.settings.limits.body_bytes
        path = request.scope["path"]
        most = next((size for route, size in self._body_limits if route.fullmatch(path)), usual)
        if most != usual and request.state.is_owner:
            most = sys.maxsize  # Their backup is as large as they have let it grow.
        declared = request.headers.get("content-length", "")
        if declared.isdecimal() and (len(declared) > 18 or int(declared) > most):
            raise refuse("too-large", most=most)
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise refuse("bad-request", field="body")
            body += (piece := message.get("body", b""))
            more = message.get("more_body", False)
            if len(body) > most:
                raise refuse("too-large", most=most)
            if len(body) > usual and not request.state.is_owner:
                held.enter_context(self._services.meters.uploads.hold("", len(piece)))
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay

    def _dress(self, request: HTTPConnection, headers: MutableHeaders) -> None:
        headers.update(_HEADERS)
        private = request.scope["path"].startswith("/api/")
        headers.setdefault("cache-control", "no-store" if private else "no-cache")
        public = urlsplit(self._services.settings.public_url or "")
        name = host_name(request.headers.get("host", "").lower())
        secure = request.scope["scheme"] == "https" or (
            public.scheme == "https" and public.hostname == name
        )
        for cookie, value in request.state.cookies.items():
            age = _COOKIE_SECONDS if value else 0
            flags = f"Max-Age={age}; Path=/; HttpOnly; SameSite=Lax" + "; Secure" * secure
            headers.append("set-cookie", f"{cookie}={value or ''}; {flags}")
