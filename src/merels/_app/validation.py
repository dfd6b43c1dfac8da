"""From what a client sent to a value of the type that an operation asks for, on every host.

A misspelled field is refused, not ignored, and no value is converted to another type.
"""

import json
import re
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from .._rules import MerelsError, clip
from .refusals import refuse
from .requests import require

_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_SURROGATE = re.compile("[\ud800-\udfff]")
"""JSON can spell half a character, which no store or socket can carry."""


def parse(body: bytes | str) -> Any:
    """The value of a JSON text."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise refuse("bad-request", field="body") from None


def read(kind: Any, value: Any, name: str = "") -> Any:
    """A JSON value as one of this type, or the refusal that names the outermost field at fault."""
    origin, parts = get_origin(kind), get_args(kind)
    at_fault = name or "body"
    if origin in (Union, UnionType):
        for part in parts:
            with suppress(MerelsError):
                return read(part, value, name)
        raise refuse("bad-request", field=at_fault)
    if origin is Literal:
        require(any(value == part and type(value) is type(part) for part in parts), at_fault)
    elif origin is list:
        require(type(value) is list, at_fault)
        return [read(parts[0], item, name) for item in value]
    elif origin is dict:
        require(type(value) is dict, at_fault)
        return {read(parts[0], key, name): read(parts[1], v, name) for key, v in value.items()}
    elif shape := _shape(kind):
        types, needed = shape
        require(type(value) is dict, at_fault)
        if odd := [*(k for k in needed if k not in value), *(k for k in value if k not in types)]:
            raise refuse("bad-request", field=name or _SURROGATE.sub("?", clip(odd[0])))
        return kind(**{key: read(types[key], item, name or key) for key, item in value.items()})
    elif kind is not Any:
        require(type(value) is kind or (kind is float and type(value) is int), at_fault)
        require(kind is not str or not _SURROGATE.search(value), at_fault)
    return value


def read_text(kind: Any, text: str, name: str) -> object:
    """A part of an address as the first of its readings that is of this type."""
    readings: list[object] = [text]
    if re.fullmatch(r"-?\d{1,18}(\.\d+)?", text, re.ASCII):
        readings.append(float(text) if "." in text else int(text))
    if text.lower() in _FLAGS:
        readings.append(_FLAGS[text.lower()])
    for reading in readings:
        with suppress(MerelsError):
            return read(kind, reading, name)
    raise refuse("bad-request", field=name)


@cache
def _shape(kind: Any) -> tuple[dict[str, Any], list[str]] | None:
    """The type of each field of a dataclass or a TypedDict, and the fields that must be given."""
    if is_typeddict(kind):
        return get_type_hints(kind), sorted(kind.__required_keys__)
    if not is_dataclass(kind):
        return None
    hints, own = get_type_hints(kind), fields(kind)
    needed = [one.name for one in own if one.default is one.default_factory is MISSING]
    return {one.name: hints[one.name] for one in own}, needed
