"""From a plain function to a route: its requests are checked, and its views sent and documented."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Annotated, Any, TypeVar, get_args, get_origin

from fastapi import APIRouter, Depends, Request, Response
from pydantic import WrapValidator
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import StreamingResponse

from ..._app.api import OPERATIONS
from ..._app.files.downloads import Download
from ..._app.refusals import ErrorView, refuse, show_error
from ..._app.tournaments.api import OPERATIONS as TOURNAMENT_OPERATIONS
from ..._app.validation import read, read_text
from ..._rules import MerelsError
from .depends import ForAnyone, ForVisitor

Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])


class _Lines(StreamingResponse):
    media_type = "application/x-ndjson"


async def _raw_body(request: Request) -> bytes:
    return await request.body()


class Routes:
    """Routes whose functions follow the conventions of `_app.api`."""

    def __init__(self) -> None:
        self.router = APIRouter(responses={"default": {"model": ErrorView}})

    def add(
        self, method: str, path: str, *, status: int = 200, host: Any = ForAnyone, **options: Any
    ) -> Callable[[Function], Function]:
        """A decorator that serves a function. The other options are FastAPI's."""

        def serve(function: Function) -> Function:
            async def endpoint(**arguments: Any) -> Response:
                return _response(await function(**arguments), status)

            signature = inspect.signature(function)
            parameters = [_declared(one, host) for one in signature.parameters.values()]
            vars(endpoint)["__signature__"] = inspect.Signature(parameters)
            described = _documented(signature.return_annotation) | options
            described |= {"name": function.__name__, "description": inspect.getdoc(function)}
            self.router.add_api_route(
                path, endpoint, methods=[method], status_code=status, **described
            )
            return function

        return serve


def app_routes() -> Routes:
    """The operations of `_app`."""
    routes = Routes()
    for one in (*OPERATIONS, *TOURNAMENT_OPERATIONS):
        host = ForVisitor if one.enrols else ForAnyone
        routes.add(one.method, one.path, status=one.status, host=host)(one.function)
    return routes


def _declared(parameter: inspect.Parameter, host: Any) -> inspect.Parameter:
    """Pydantic describes a parameter, and `_app` reads it."""
    name, kind = parameter.name, parameter.annotation
    declared = kind
    if name == "host":
        declared = host
    elif name == "file":
        declared = Annotated[bytes, Depends(_raw_body)]
    elif name == "request":
        declared = Annotated[kind, WrapValidator(lambda value, _: read(kind, value))]
    elif get_origin(kind) is not Annotated and kind is not HTTPConnection:
        declared = Annotated[kind, WrapValidator(lambda text, _: _from_address(kind, text, name))]
    return parameter.replace(annotation=declared, kind=parameter.KEYWORD_ONLY)


def _from_address(kind: Any, given: object, name: str) -> object:
    """What is no text is the parameter's default."""
    return read_text(kind, given, name) if isinstance(given, str) else given


def _documented(answer: Any) -> dict[str, Any]:
    if get_origin(answer) is AsyncIterator:
        return {"response_model": get_args(answer)[0], "response_class": _Lines}
    if answer in (None, Download, Response):
        return {"response_class": Response}
    return {"response_model": answer}


async def _lines(messages: AsyncIterator[object]) -> AsyncIterator[bytes]:
    try:
        async for message in messages:
            yield to_json(message) + b"\n"
    except MerelsError as error:  # The status has been sent.
        yield to_json({"error": show_error(error)}) + b"\n"


def _response(answer: Any, status: int) -> Response:
    """A view is sent as it is, since FastAPI would walk it first, slowly."""
    if isinstance(answer, Response):
        return answer
    if answer is None:
        return Response(status_code=status)
    if isinstance(answer, Download):
        headers = {"content-disposition": f'attachment; filename="{answer.name}"'}
        return StreamingResponse(answer.pieces, status, headers, answer.media_type)
    if isinstance(answer, AsyncIterator):
        return _Lines(_lines(answer), status, {"x-accel-buffering": "no"})
    return Response(to_json(answer), status, media_type="application/json")


def malformed(problems: Sequence[Mapping[str, Any]]) -> MerelsError:
    """The refusal of a request that `_app` refused, or that is no JSON or lacks a parameter."""
    first = problems[0]
    if isinstance(own := first.get("ctx", {}).get("error"), MerelsError):
        return own
    return refuse("bad-request", field=first["loc"][-1] if first["loc"][0] == "query" else "body")
