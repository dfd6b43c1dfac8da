"""Compiled code on disk.

Numba's own cache runs a damaged file, and misses a change in anything that a function imports.
Here a file begins with its checksum, and is named for all that went into it.
"""

import hashlib
import inspect
import pickle
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from .._home import cache_dir

_CHECKSUM_BYTES = 32
_PLAIN_DATA = (int, float, str, bytes, tuple, np.generic)


def _uses_numba(module: ModuleType) -> bool:
    """Whether it holds a compiled function or a module of Numba's."""
    homes = (
        value.__name__ if isinstance(value, ModuleType) else type(value).__module__
        for value in list(vars(module).values())
    )
    return any(home.partition(".")[0] == "numba" for home in homes)


def _modules(start: ModuleType) -> list[ModuleType]:
    """`start`, and the modules of ours whose functions or attributes its compiled code can use."""
    found = [start]
    for module in found:
        for value in list(vars(module).values()):
            whole = isinstance(value, ModuleType)
            name = value.__name__ if whole else str(getattr(value, "__module__", ""))
            home = sys.modules[name] if name.startswith("merels.") else start
            if home not in found and (whole or _uses_numba(home)):
                found.append(home)
    return found


def _constants(start: ModuleType) -> Iterator[object]:
    """The values that compiled code may freeze, wherever they were defined."""
    for module in _modules(start):
        for name, value in list(vars(module).items()):
            if isinstance(value, np.ndarray):
                yield name, value.dtype, value.shape, value.tobytes()
            elif isinstance(value, _PLAIN_DATA) and not name.startswith("__"):
                yield name, value


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


@cache
def folder_of(module: ModuleType) -> Path:
    """Where a module's compiled code is kept. It is there once any of that has been compiled."""
    # The code names its modules, so a file that has only moved is another source.
    sources = {each.__name__: Path(inspect.getfile(each)).read_bytes() for each in _modules(module)}
    name = module.__name__.rpartition(".")[2]
    return cache_dir() / "compiled" / f"{name}-{_digest([numba.__version__, sys.version, sources])}"


class CodeCache(NullCache):  # type: ignore[misc]
    """The files of one function. What cannot be read or written is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name, self._module = function.__name__, sys.modules[function.__module__]
        self._folder = folder_of(self._module)  # Now, while the sources are those in use.

    def _file(self, signature: Any, codegen: Any) -> Path:
        key = _digest([signature, codegen.magic_tuple(), *_constants(self._module)])
        return self._folder / f"{self._name}-{key}.bin"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError):
            stored = self._file(signature, context.codegen()).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                return CompileResult._rebuild(context, *pickle.loads(code))  # noqa: SLF001
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            raise TypeError(f"{self._name} holds an address, which no other process can use")
        code, file = dumps(result._reduce()), self._file(signature, result.codegen)  # noqa: SLF001
        draft = file.with_suffix(f".{uuid.uuid4().hex[:8]}")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(hashlib.sha256(code).digest() + code)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
