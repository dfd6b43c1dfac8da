import shutil

import pytest

import merels
from merels._rules import VARIANTS, find_ruleset
from merels._tables.format.sectors import SectorPlan
from merels._tables.solve.run import solve
from tests.once import made_once


@pytest.fixture(autouse=True)
def unshipped(home, monkeypatch):
    """Hides the tables that come with Merels, so that the solver has work to do."""
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", str(home / "nothing"))


@pytest.fixture(scope="session")
def solved_home(make_home, tmp_path_factory):
    """Holds the three small games, and nine up to nine pieces. Tests only read it."""

    def fill(folder):
        (folder / "cache").symlink_to(make_home() / "cache")
        for variant in ("three", "six", "liuziqi", "nine"):
            plan = SectorPlan(find_ruleset(variant), folder)
            solve(plan, 9 if variant == "nine" else None, from_shipped=False)

    return made_once(tmp_path_factory.getbasetemp(), "solved", fill)


@pytest.fixture
def solved(solved_home, monkeypatch):
    monkeypatch.setenv("MERELS_HOME", str(solved_home))


@pytest.fixture
def six(solved_home, home):
    """The game of six, with a copy of its tables that the test may harm."""
    plan = SectorPlan(find_ruleset("six"), home)
    shutil.copytree(SectorPlan(plan.ruleset, solved_home).folder, plan.folder)
    return plan


@pytest.fixture
def own_board():
    """Adds a variant named "own" for one test."""
    yield lambda lines, **options: merels.add_variant("own", lines=lines.split(","), **options)
    VARIANTS.pop("own", None)
