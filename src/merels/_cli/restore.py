"""`merels restore`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import DatabaseOption


def command(
    file: Annotated[Path, typer.Argument(help="A copy that a server or merels backup made.")],
    database: DatabaseOption = None,
) -> None:
    """Put a copy in the place of all that a server has stored, also while it runs."""
    from .._server.store.database import restore_database

    print(f"Restored {file}. What it replaced is in {restore_database(database, file)}")
