"""From a method, an address and a body to a call of an operation, as `_app.api` lays down."""

import inspect
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, unquote

from .._app.api import Operation
from .._app.host import Host
from .._app.refusals import refuse
from .._app.requests import require
from .._app.validation import parse, read, read_text


async def call(
    operations: Iterable[Operation], host: Host, method: str, address: str, body: bytes
) -> Any:
    """What the operation at an address answers."""
    path, _, query = address.partition("?")
    operation, named = _find(operations, method, path)
    texts = dict(parse_qsl(query, keep_blank_values=True)) | named
    arguments: dict[str, Any] = {}
    for name, parameter in inspect.signature(operation.function).parameters.items():
        if name == "host":
            arguments[name] = host
        elif name == "file":
            arguments[name] = body
        elif name == "request":
            arguments[name] = read(parameter.annotation, parse(body))
        elif name in texts:
            arguments[name] = read_text(parameter.annotation, texts[name], name)
        else:
            require(parameter.default is not parameter.empty, name)
    return await operation.function(**arguments)


def _find(
    operations: Iterable[Operation], method: str, path: str
) -> tuple[Operation, dict[str, str]]:
    for operation in operations:
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", operation.path)
        if operation.method == method and (found := re.fullmatch(pattern, path)):
            return operation, {name: unquote(text) for name, text in found.groupdict().items()}
    raise refuse("not-found")
