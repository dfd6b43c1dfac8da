"""The site reads published tables by ranges, and goes on when their host fails."""

import pytest
from playwright.sync_api import expect

from merels._rules import find_ruleset
from merels._tables.format.sectors import SectorPlan
from merels._tables.publish.folder import publish
from merels._tables.solve.run import solve
from tests.tables.hosts import hosting
from tools.site.build import build

RULES = {"captures": "pincer"}
"""No tables ship for these rules."""
ANALYSIS = "#/analysis?variant=liuziqi&captures=pincer"
REVIEW = "#/review?variant=liuziqi&captures=pincer&moves=b1-b2,b4-b3,c1-c2,c4-c3"
AWAY = "The solved tables cannot be fetched just now"


@pytest.fixture(scope="module")
def host(make_home, tmp_path_factory):
    plan, folder = SectorPlan(find_ruleset("liuziqi", RULES), make_home()), make_home() / "tables"
    solve(plan)
    publish(plan, folder, 400_000)
    build(site := tmp_path_factory.mktemp("host") / "club", tables=str(folder))
    with hosting(site.parent, delay=6) as running:
        yield running


@pytest.fixture
def page(visitor, host):
    host.fault = None
    return visitor(
        base_url=host.url + "club/", service_workers="block", tolerate=["Failed to load"]
    )


def test_a_review_is_exact_and_stays_so_while_the_host_refuses(page, host):
    for host.fault in None, "refusing":
        page.goto("about:blank")
        page.goto(REVIEW)
        expect(page.locator(".graph")).to_be_visible()
        expect(page.locator(".review .aside > .note")).to_have_count(0)
    assert all(span for path, span in host.asked if path.endswith(".gz"))


def test_the_explorer_estimates_where_the_host_has_no_tables(page):
    page.goto("#/train/openings/nine?moves=e4,d2,d3,f4,b2,d6,b4,b6,f6,c3,d7,c5,c4,a4")
    expect(page.locator(".rows .worth.guess")).to_have_count(10)
    expect(page.get_by_text("since no table covers that move")).to_be_visible()


@pytest.mark.parametrize("fault", ["ignoring", "compressing", "redirecting", "slow"])
def test_a_failing_host_gives_estimates_and_one_sentence(page, host, fault):
    host.fault = fault
    page.goto(ANALYSIS)
    expect(page.get_by_text(AWAY)).to_be_visible()
    expect(page.locator(".source.estimate")).to_be_visible()
    expect(page.locator(".worth:not(.guess)")).to_have_count(0)
    assert not any("elsewhere" in path for path, _ in host.asked)
