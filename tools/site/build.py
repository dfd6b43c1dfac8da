"""Putting the site together: one folder that holds a version, and the few files at the top."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from .licences import licences
from .page import VERSION, WEB, copy_page, digest
from .python import build_python
from .tables import add_tables

_AT_THE_TOP = ("index.html", "embed.html", "manifest.json")
_MARK = "serviceWorker.js"


def build(
    site: Path, alter: Callable[[Path], object] = lambda folder: None, tables: str = ""
) -> str:
    """Replace a folder by the site, and give its version. `alter` may change its files first.

    `tables` is a folder of published tables, or the address of one.
    """
    if site.exists() and any(site.iterdir()) and not (site / _MARK).exists():
        raise FileExistsError(f"{site} holds something other than a site of Merels")
    site.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=site.parent) as scratch:
        top = Path(scratch, "site").resolve()
        folder = top / "version"
        shutil.copytree(build_python(), folder / "python")
        prepared = folder / "python" / "prepared.json"
        for name, content in json.loads(prepared.read_bytes()).items():
            (folder / name).write_text(json.dumps(content, separators=(",", ":")))
        prepared.unlink()
        copy_page(folder)
        (folder / "licences.txt").write_text(licences(), "utf-8-sig")
        add_tables(top, folder, tables)
        alter(folder)
        worker = (WEB / "offline" / _MARK).read_text("utf-8")
        version = hashlib.sha256((json.dumps(_digests(folder)) + worker).encode()).hexdigest()[:12]
        for name in _AT_THE_TOP:
            text = (folder / name).read_text("utf-8").replace(VERSION, version)
            for place in (folder, top):
                (place / name).write_text(text, "utf-8")
        described = json.dumps({"version": version, "files": _digests(folder)})
        (top / _MARK).write_text(f"const BUILD = {described};\n{worker}", "utf-8")
        (top / ".nojekyll").touch()
        folder.rename(top / version)
        shutil.rmtree(site, ignore_errors=True)
        top.rename(site)
    return version


def _digests(folder: Path) -> dict[str, str]:
    return {
        file.relative_to(folder).as_posix(): digest(file.read_bytes())
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
