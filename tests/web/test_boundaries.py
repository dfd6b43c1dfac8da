"""One module knows the API and one knows the address bar, so that either can be exchanged."""

import re

import pytest

from tests.web.families import WEB

_KEEPERS = {
    r"/api/(v1|page)/": {"api/backend.js", "offline/transport.js"},
    r"^import .*transport\.js": {"api/backend.js"},
    r"WebSocket\(": {"api/transport.js"},
    r"\bfetch\((?!fileUrl\()": {
        "api/transport.js",
        "early.js",
        "offline/downloads.js",
        "offline/packs.js",
        "offline/python.js",
        "offline/serviceWorker.js",
        "offline/tables.js",
    },
    r"\blocation\.\w": {
        "api/transport.js",
        "core/addresses.js",
        "early.js",
        "offline/serviceWorker.js",
    },
    r"\bhistory[.\[]\S": {"core/router.js"},
    r"""/static|href(: | = )["`]/""": set(),
}


@pytest.mark.parametrize("pattern", _KEEPERS)
def test_only_its_keeper_knows(pattern):
    scripts = {
        path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in WEB.rglob("*.js")
    }
    found = {name for name, text in scripts.items() if re.search(pattern, text, re.M)}
    assert found == _KEEPERS[pattern]
