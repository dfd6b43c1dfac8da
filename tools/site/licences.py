"""The notices that must travel with the site, taken from its sources where they have any."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from tools.wasm.cache import ROOT

from .page import WEB
from .python import DEPENDENCIES, PYODIDE

_NOTICES = Path(__file__).with_name("notices")
"""Those of compiled code, and of code that Pyodide ships without its notice."""


def licences() -> str:
    """The text of licences.txt."""
    release = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    texts = {
        "Merels": _read([ROOT / "LICENSE"]),
        "Fonts": _read([WEB / "assets" / "FONTS-LICENSE.txt"]),
        f"Pyodide {release}": _read([_NOTICES / "pyodide.txt", _NOTICES / "MPL-2.0.txt"]),
        **{f"{name}, in Pyodide": _read([_NOTICES / f"{name}.txt"]) for name in _vendored()},
        "Python": _read([_NOTICES / "python.txt"]),
        "Software that Python incorporates": _read([_NOTICES / "python-incorporated.txt"]),
        "Python's standard library": "\n".join(_library_notices()),
    }
    for name in DEPENDENCIES:
        entries = distribution(name).files or ()
        texts[name] = _read(
            Path(one.locate()) for one in entries if one.name.upper().startswith("LICEN")
        )
        if not texts[name]:
            raise FileNotFoundError(f"{name} comes with no licence file")
    return "\n\n".join(
        f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}" for title, text in texts.items()
    )


def _read(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


def _vendored() -> list[str]:
    """The packages that Pyodide's script was made from. One without a notice fails the build."""
    sources = json.loads((PYODIDE / "pyodide.mjs.map").read_bytes())["sources"]
    return [Path(one).stem for one in sources if re.search("/(vendor|node_modules)/", one)]


def _library_notices() -> Iterator[str]:
    """Each comment that states a copyright, under the names of the files that have it."""
    found = defaultdict(list)
    with ZipFile(PYODIDE / "python_stdlib.zip") as library:
        for name in library.namelist():
            source = library.read(name).decode()
            for comment in re.findall(r"(?:^#.*\n)+", source, re.MULTILINE):
                if re.search(r"copyright (\(c\)|©|\d)", comment, re.IGNORECASE):
                    found[comment].append(name)
    for comment, names in found.items():
        yield f"{', '.join(names)}:\n{comment}"
