"""The site's `python` folder: Pyodide, a snapshot with Merels imported, and packs of files."""

import gzip
import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from tools.wasm.cache import PACKAGE, ROOT

PYODIDE = ROOT / "node_modules" / "pyodide"
DEPENDENCIES = (
    "chardet",
    "fsrs",
    "segno",
    "typing-extensions",
)
"""The distributions that `_app` imports. Only their Python files and models are taken."""

_OTHER_HOSTS = {"_batch", "_cli", "_env", "_server", "_terminal", "_web"}
_PACK_BYTES = 100_000
"""The files of a folder share packs of up to this size. A larger file has one to itself."""
_RECIPE = Path(__file__).parent, PACKAGE / "_web" / "offline" / "snapshot.js"


def build_python() -> Path:
    """The folder, which also holds `prepared.json`. It is built again only after a change."""
    files = dict(_app_files())
    digest = hashlib.sha256((PYODIDE / "package.json").read_bytes())
    recipe = [_RECIPE[0] / name for name in ("python.py", "compiling.py", "snapshot.mjs")]
    for file in (*files.values(), *recipe, _RECIPE[1]):
        digest.update(file.name.encode() + file.read_bytes())
    folder = ROOT / "build" / "site" / digest.hexdigest()[:16]
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = _build(files, Path(scratch))
            # Another process may have built the same meanwhile.
            if not folder.exists():
                made.rename(folder)
    return folder


def _app_files() -> Iterator[tuple[str, Path]]:
    """Each file that Python may read, by its path under /app."""
    for file in sorted(PACKAGE.rglob("*")):
        parts = file.relative_to(PACKAGE).parts
        if file.is_file() and parts[0] not in _OTHER_HOSTS and "__pycache__" not in parts:
            yield file.relative_to(PACKAGE.parent).as_posix(), file
    for name in DEPENDENCIES:
        for entry in distribution(name).files or ():
            if entry.suffix in (".py", ".bin") and ".." not in entry.parts:
                yield entry.as_posix(), Path(entry.locate())


def _build(files: dict[str, Path], scratch: Path) -> Path:
    app, out = scratch / "app", scratch / "python"
    for path, file in files.items():
        (app / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, app / path)
    subprocess.run(["node", _RECIPE[0] / "snapshot.mjs", app, scratch], check=True)
    out.mkdir()
    shutil.copyfile(scratch / "prepared.json", out / "prepared.json")
    # Not every host knows that .mjs is JavaScript, and some would mark a .gz file as encoded.
    shutil.copyfile(PYODIDE / "pyodide.mjs", out / "pyodide.js")
    compressed = {
        "script.bin": PYODIDE / "pyodide.asm.mjs",
        "runtime.bin": PYODIDE / "pyodide.asm.wasm",
        "memory.bin": scratch / "memory",
    }
    size = sum(
        (out / name).write_bytes(gzip.compress(file.read_bytes(), 7, mtime=0))
        for name, file in compressed.items()
    )
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    library = "/lib/python{}{}.zip".format(*info["python"].split("."))
    placed = {f"/app/{path}": file for path, file in files.items()}
    packs = _pack(placed | {library: PYODIDE / "python_stdlib.zip"}, out)
    memory = json.loads((scratch / "memory.json").read_bytes())
    lock = {"info": info, "packages": {}}
    contents = {"lock": lock, "size": size, "memory": memory, "packs": packs}
    (out / "contents.json").write_text(json.dumps(contents, separators=(",", ":")))
    return out


def _pack(files: dict[str, Path], out: Path) -> dict[str, list[tuple[str, int]]]:
    """Write the packs, and say which files of which sizes follow each other in each."""
    packs: dict[str, list[tuple[str, int]]] = {}
    filling: dict[str, str] = {}
    for path, file in files.items():
        content, folder = file.read_bytes(), path.rpartition("/")[0]
        name = filling.get(folder)
        if not name or sum(size for _, size in packs[name]) + len(content) > _PACK_BYTES:
            name = path.strip("/").replace("/", "-") + ".bin"
            if len(content) < _PACK_BYTES:
                filling[folder] = name
        packs.setdefault(name, []).append((path, len(content)))
        with (out / name).open("ab") as pack:
            pack.write(content)
    return packs
