"""The published tables that a site asks: a folder that it takes in, or another address."""

import json
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from merels._tables.format import manifest

_PLACE = '"%TABLES%"'


def add_tables(top: Path, version: Path, tables: str) -> None:
    """Tell the worker where to ask. A folder lies beside the version, so that it outlasts that."""
    address = tables
    if tables and urlsplit(tables).scheme not in ("http", "https"):
        listed = manifest.read(Path(tables))
        if not listed:
            advice = "`merels tables VARIANT --publish FOLDER` writes one"
            raise FileNotFoundError(f"{tables} is no address and no folder of tables: {advice}")
        for name in [manifest.NAME, *(e.path for game in listed.values() for e in game.values())]:
            (top / "tables" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(Path(tables, name), top / "tables" / name)
        address = "../tables/"
    worker = version / "offline" / "worker.js"
    before, after = worker.read_text("utf-8").split(_PLACE)
    worker.write_text(before + json.dumps(address) + after, "utf-8")
