"""Our Python and the WebAssembly search under Pyodide in Chromium, for tests and benchmarks."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

from .cache import PACKAGE, ROOT, search_modules

Run = Callable[[str], str]

_PYODIDE = ROOT / "node_modules" / "pyodide"
_DEPENDENCIES = ("filelock", "platformdirs", "typing_extensions")

_START = """async () => {
  window.pyodide = await (await import("/pyodide.mjs")).loadPyodide();
  pyodide.unpackArchive(await (await fetch("/merels.zip")).arrayBuffer(), "zip");
  const { loadSearch } = await import("/search.js");
  const hire = (hiring) => new Worker(hiring.url).postMessage(hiring, [hiring.line]);
  window.loadSearch = (module) => loadSearch((name) => fetch(name.replace(/.*wasm/, module)), hire);
}"""
_PRELUDE = """
import js
from merels._engine.readiness import load_webassembly
from merels._waiting import finish

async def use(module):
    load_webassembly(await js.loadSearch(module))

await use("search-relaxed.wasm")
"""


@contextmanager
def _archive() -> Iterator[Path]:
    """The package with what it imports, as one file."""
    with tempfile.TemporaryDirectory() as folder:
        with ZipFile(file := Path(folder, "merels.zip"), "w") as archive:
            for name in ("merels", *_DEPENDENCIES):
                module = Path(str(import_module(name).__file__))
                top = module.parent if module.stem == "__init__" else module
                for source in (top, *top.rglob("*")):
                    if "__pycache__" not in source.parts:
                        archive.write(source, source.relative_to(top.parent))
        yield file


@contextmanager
def in_chromium() -> Iterator[Run]:
    """A function that runs Python there, and gives the text that its last expression comes to.

    Code that searches goes in `await finish(lambda: …)`. `await use(NAME)` changes the module.
    """
    from playwright.sync_api import Route, sync_playwright

    with _archive() as archive, sync_playwright() as playwright:
        scripts = (PACKAGE / "_web" / "offline").glob("search*.js")
        files = {file.name: file for file in (archive, *search_modules(), *scripts)}

        def answer(route: Route) -> None:
            if name := urlsplit(route.request.url).path.lstrip("/"):
                route.fulfill(path=files.get(name, _PYODIDE / name))
            else:
                route.fulfill(content_type="text/html", body="<!doctype html>")

        chromium = os.environ.get("MERELS_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.route("**/*", answer)
        page.goto("http://localhost/")
        page.evaluate(_START)

        def run(code: str) -> str:
            return str(page.evaluate("(code) => pyodide.runPythonAsync(code)", code) or "")

        run(_PRELUDE)
        yield run
