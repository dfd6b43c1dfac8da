"""The site on a plain host, and Chromium with no service worker unless a test asks for one."""

import pytest

from tests.browser.conftest import browser, bundled, edition, server, visitor  # noqa: F401
from tests.site.hosting import hosting


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("host")) as running:
        yield running


@pytest.fixture
def page(visitor, host):  # noqa: F811
    return visitor(base_url=host.url, service_workers="block")
