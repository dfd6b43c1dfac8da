"""Tests never touch the user's own games and tables, but share compiled code between runs."""

import os
from pathlib import Path

import pytest

_COMPILED = Path(__file__).parent.parent / ".pytest_cache" / "compiled-home"


def pytest_configure():
    # Kernels choose their cache folder when imported, which is before any fixture runs.
    (_COMPILED / "cache").mkdir(parents=True, exist_ok=True)
    os.environ["MERELS_HOME"] = str(_COMPILED)
    os.environ["MERELS_BACKGROUND_SOLVES"] = "0"
    # Or each of the many processes that the tests start would compile all the source anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Its threads spin while they wait, and other test processes have the cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        edition = item.callspec.params.get("edition") if hasattr(item, "callspec") else None
        if edition == "site" or item.path.parent.name == "site" or "site_host" in item.fixturenames:
            item.add_marker("site")


@pytest.fixture(scope="session")
def make_home(tmp_path_factory):
    """Makes an empty MERELS_HOME that holds nothing but the compiled code."""

    def make():
        folder = tmp_path_factory.mktemp("home")
        (folder / "cache").symlink_to(_COMPILED / "cache")
        return folder

    return make


@pytest.fixture(autouse=True)
def home(make_home, monkeypatch):
    folder = make_home()
    monkeypatch.setenv("MERELS_HOME", str(folder))
    return folder
