"""The compiled search, built again only when what it is made from has changed."""

import hashlib
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import merels

ROOT = Path(__file__).parents[2]
PACKAGE = Path(merels.__file__).parent
MODULE, RELAXED_MODULE = "search.wasm", "search-relaxed.wasm"
_SOURCES = "_kernels/*.py", "_engine/compiled/*.py", "_engine/runtime/webassembly.py"


def search_modules() -> list[Path]:
    """The built files."""
    digest = hashlib.sha256(" ".join(map(version, ("numba", "llvmlite", "ziglang"))).encode())
    recipe = [Path(__file__).with_name(name) for name in ("__main__.py", "layer.py")]
    for source in (*sorted(one for some in _SOURCES for one in PACKAGE.glob(some)), *recipe):
        digest.update(source.read_bytes())
    folder = ROOT / "build" / "wasm" / digest.hexdigest()[:16]
    files = [folder / MODULE, folder / RELAXED_MODULE]
    if not all(file.exists() for file in files):
        subprocess.run([sys.executable, "-m", "tools.wasm", folder], cwd=ROOT, check=True)
    return files
