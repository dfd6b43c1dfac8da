"""For whoever runs the server."""

from fastapi import Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse

from ..._app.refusals import refuse
from ..store import visitors
from .depends import HOST_ONLY, Server, find_visitor
from .guard import host_token, knows_key, set_cookie
from .me import become
from .routing import Routes

routes = Routes()


@routes.add("GET", "/health")
async def health(server: Server) -> dict[str, str]:
    """Whether the database answers, and is whole."""
    if server.database.damaged:
        raise refuse("damaged")
    if not server.clock.healthy:
        raise refuse("unavailable")
    return {"status": "ok"}


@routes.add("GET", "/metrics", dependencies=[HOST_ONLY])
async def metrics(server: Server) -> Response:
    """This process's figures, for Prometheus."""
    return Response(generate_latest(server.metrics.registry), media_type=CONTENT_TYPE_LATEST)


@routes.add("GET", "/api/v1/host", status=303)
async def become_host(connection: HTTPConnection, server: Server, key: str = "") -> Response:
    """Mark this browser as the host's, and give it the host's own games."""
    if not knows_key(server, host_token(key)):
        raise refuse("host-only")
    set_cookie(connection, server.host_cookie, host_token(key))
    # Only now, since a browser that is suspended is let in by the key alone.
    connection.state.is_owner = True
    old = await find_visitor(connection, server)
    if claimed := await server.database.write(visitors.claim_owner, old):
        await become(connection, server, old, claimed)
    return RedirectResponse("/", 303)
