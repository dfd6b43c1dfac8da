"""The ASGI application: every route, the static files and the page's shell."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import JSONResponse, Response

from ..._app.api import OPERATIONS
from ..._app.refusals import refuse
from ..services import Services
from ..settings import Settings
from . import club, hosting, lobby, me, network, socket, tables, tournaments
from .guard import Guard, refusal_response
from .page import Page
from .routing import app_routes, malformed


@cache
def routers() -> list[APIRouter]:
    """All routes of the API."""
    own = me, club, lobby, tournaments, tables, hosting, network
    return [socket.router, app_routes().router, *(module.routes.router for module in own)]


@cache
def openapi(prefix: str) -> dict[str, Any]:
    """The description of the routes under a path."""
    found = [
        r for one in routers() for r in one.routes if getattr(r, "path", "").startswith(prefix)
    ]
    return get_openapi(title="Merels", version="1", routes=found)


def create_app(settings: Settings) -> FastAPI:
    """Open the database and make the application."""
    services = Services(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await services.start()
        await app.state.network.start()
        yield
        await services.stop()

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.services, app.state.network = services, network.NetworkSwitch(services, app)
    for router in routers():
        app.include_router(router)
    app.add_route("/api/v1/openapi.json", lambda _: JSONResponse(openapi("/api/v1/")))
    body_limits = {one.path: one.most_bytes for one in OPERATIONS if one.most_bytes}
    app.add_middleware(Guard, services=services, body_limits=body_limits)
    page = Page()
    app.mount("/static", GZipMiddleware(page, compresslevel=6))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return refusal_response(services, malformed(error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        is_page = request.scope["path"].split("/")[1:2] not in (["api"], ["static"])
        if error.status_code == 404 and is_page and request.method in ("GET", "HEAD"):
            return page.shell(request.scope["path"], request.url.query)
        code = {404: "not-found", 405: "bad-method"}.get(error.status_code)
        return refusal_response(
            services, refuse(code) if code else refuse("bad-request", field="body")
        )

    return app
