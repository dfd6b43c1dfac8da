"""`merels backup`."""

from pathlib import Path
from typing import Annotated

import typer

from .._rules import MerelsError
from .options import DatabaseOption


def command(
    file: Annotated[Path, typer.Argument(help="The file to write, such as club.sqlite3.")],
    database: DatabaseOption = None,
) -> None:
    """Copy a whole server into one file, also while it runs."""
    from contextlib import closing

    from .._server.store.backups import back_up
    from .._server.store.database import open_backend

    with closing(open_backend(database)) as backend:
        own = Path(backend.engine.url.database or "")
        if backend.engine.dialect.name == "sqlite" and not own.exists():
            raise MerelsError("bad-database", f"there is no database at {own}")
        if file.resolve() == own or file.is_dir() or not file.parent.is_dir():
            raise MerelsError("bad-option", f"{file} is no place for a copy: name a new file")
        back_up(backend, file)
    print(f"Saved {file} ({file.stat().st_size / 1e6:.1f} MB).")
