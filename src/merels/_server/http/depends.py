"""What a route asks for by annotating a parameter, as in `visitor: CurrentVisitor`."""

import hmac
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from ..._app.host import Visitor
from ..._app.refusals import refuse
from ..players.host import ServerHost
from ..services import Services
from ..store import club, visitors
from ..store.codes import read_code
from .guard import address_of, set_cookie


async def get_services(request: HTTPConnection) -> Services:
    services: Services = request.app.state.services
    return services


Server = Annotated[Services, Depends(get_services)]


async def find_visitor(request: HTTPConnection, server: Server) -> Visitor:
    """Who is asking, which counts toward their rate limit, or else a stranger."""
    secret = request.cookies.get(server.cookie)
    visitor = (
        await server.database.read(visitors.find, secret, request.state.is_owner)
        if secret
        else None
    )
    if visitor:
        server.meters.visitor.take(visitor.id)
    return (visitor or Visitor())._replace(is_owner=request.state.is_owner)


MaybeVisitor = Annotated[Visitor, Depends(find_visitor)]


async def _current_visitor(request: HTTPConnection, server: Server, known: MaybeVisitor) -> Visitor:
    return known if known.id else await enrol(request, server)


async def enrol(request: HTTPConnection, server: Server, code: str | None = None) -> Visitor:
    """Make a stranger a visitor, unless the club asks for an invitation that they lack."""
    if not request.state.is_owner:
        server.meters.newcomers.take(address_of(request))
        wanted = read_code((await server.database.read(club.load)).invitation)
        if wanted and not hmac.compare_digest(read_code(code or "").encode(), wanted.encode()):
            raise refuse("invitation-needed" if code is None else "bad-code")
    visitor, secret = await server.database.write(visitors.create)
    set_cookie(request, server.cookie, secret)
    return visitor._replace(is_owner=request.state.is_owner)


CurrentVisitor = Annotated[Visitor, Depends(_current_visitor)]
"""Who is asking. A newcomer is given a cookie."""


async def _any_host(request: HTTPConnection, server: Server, visitor: MaybeVisitor) -> ServerHost:
    return ServerHost(server, visitor, address_of(request))


async def _own_host(request: HTTPConnection, server: Server, visitor: CurrentVisitor) -> ServerHost:
    return ServerHost(server, visitor, address_of(request))


ForAnyone = Annotated[ServerHost, Depends(_any_host)]
ForVisitor = Annotated[ServerHost, Depends(_own_host)]
"""What `_app` works with, for a `MaybeVisitor` and for a `CurrentVisitor`."""


async def _require_host(request: HTTPConnection) -> None:
    if not request.state.is_owner:
        raise refuse("host-only")


HOST_ONLY = Depends(_require_host)
"""For a route's or a router's `dependencies`."""
