"""Alembic migrations. A revision's id is the number that begins its file's name."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from ...._rules import MerelsError

_FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Every revision, oldest first."""
    return sorted(path.name[:4] for path in (_FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    """The revision that a database is at, or None if it is new."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def migrate(connection: Connection, target: str | None = None) -> None:
    """Bring a database up to date, inside the caller's transaction."""
    known = revisions()
    current = revision_of(connection)
    if current == known[-1]:
        return
    if current is not None and current not in known:
        message = "the database was written by a newer release of Merels: upgrade to it"
        raise MerelsError("bad-database", message)
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, target or "head")
