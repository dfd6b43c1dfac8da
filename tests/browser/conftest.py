"""One real server, one site and one real Chromium, and a fresh visitor for each test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from merels._engine import readiness
from tests.browser.bundled import bundle
from tests.browser.driver import Server
from tests.once import made_once
from tests.server.processes import KEY
from tests.site.hosting import PATH, hosting

_OFF_THE_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_WITHOUT_A_GRAPHICS_CARD = ["--disable-gpu", "--in-process-gpu", "--disable-software-rasterizer"]
_PATIENCE = 20_000


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_hosts"):
        metafunc.parametrize("edition", ["server", "site"], indirect=True)


def launch_options(*, whole=False):
    """The headless shell builds no toolbars for each visitor, but cannot install an app."""
    shell = not whole and shutil.which("chromium-headless-shell")
    path = os.environ.get("MERELS_CHROMIUM") or shell or shutil.which("chromium")
    return {"executable_path": path, "args": _OFF_THE_NETWORK + _WITHOUT_A_GRAPHICS_CARD}


@pytest.fixture(scope="session")
def bundled(tmp_path_factory):
    """The prelude with which a `Server` sends the page as a bundle."""
    return bundle(tmp_path_factory.mktemp("page"))


@pytest.fixture(scope="session")
def server(make_home, bundled, tmp_path_factory):
    # Compiling the engine can take longer than a test waits.
    made_once(tmp_path_factory.getbasetemp(), "engine", lambda _: readiness.load_all())
    with Server(make_home(), bundled) as running:
        yield running


@pytest.fixture(scope="session")
def site_host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("site"), redirect=True) as running:
        yield running


@pytest.fixture
def edition(request):
    """What a visitor's browser needs to reach the server, or the edition without one."""
    if getattr(request, "param", "server") == "server":
        # Each visitor is a host, unless a test gives it `extra_http_headers={}`.
        headers = {"authorization": f"Bearer {KEY}"}
        return {"base_url": request.getfixturevalue("server").url, "extra_http_headers": headers}
    # Each visitor's service worker would copy the whole site. tests/site has it do so.
    url = request.getfixturevalue("site_host").url.removesuffix(PATH)
    return {"base_url": url, "service_workers": "block"}


# Not for the whole session: while Playwright lives it holds this thread's event loop, and the tests
# of other folders need that.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**launch_options())
        yield chromium
        chromium.close()


@pytest.fixture
def visitor(browser, edition):
    """Makes a page in a browser context of its own. Any error in its console fails the test.

    `tolerate` lists words of the errors that the test provokes. The rest goes to `new_context`.
    """
    contexts, errors = [], []

    def make(*, tolerate=(), **options):
        def note(text):
            if not any(words in text for words in tolerate):
                errors.append(text)

        usual = edition | {"locale": "en-GB", "reduced_motion": "reduce"}
        context = browser.new_context(**usual | options)
        context.set_default_timeout(_PATIENCE)
        context.on("console", lambda message: message.type == "error" and note(message.text))
        context.on("weberror", lambda failure: note(f"{failure.error}\n{failure.error.stack}"))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(visitor):
    return visitor()
