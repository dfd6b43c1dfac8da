"""The Caddyfile and the command of deploy/, run on loopback with Caddy's own certificates."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
import yaml
from websockets.sync.client import connect

from merels._app.api import OPERATIONS
from tests.server.harness import Tab, code, eventually, ok
from tests.server.processes import Serving

DEPLOY = Path(__file__).parents[2] / "deploy"


def caddy_config(domain, merels):
    """The Caddyfile, with Merels at this port, and nothing that reaches past loopback."""
    adapt = ["caddy", "adapt", "--config", DEPLOY / "Caddyfile"]
    text = subprocess.check_output(adapt, env=os.environ | {"DOMAIN": domain}, text=True)
    config = json.loads(text.replace("merels:8765", f"127.0.0.1:{merels}"))
    (server,) = config["apps"]["http"]["servers"].values()
    server["listen"] = [domain.replace("localhost", "127.0.0.1")]
    server["automatic_https"] = {"disable_redirects": True}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    return json.dumps(config | {"admin": {"disabled": True}})


@pytest.fixture(scope="module")
def club(make_home):
    """Makes a browser at an address of its own, and gives it with what it needs for a socket."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        domain = f"localhost:{free.getsockname()[1]}"
    home, service = make_home(), yaml.safe_load((DEPLOY / "compose.yaml").read_text())
    service = service["services"]["merels"]
    options = [re.sub(r"\$\{DOMAIN.*\}", domain, word) for word in service["command"][1:]]
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        folders = dict.fromkeys(["MERELS_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(home))
        for name, value in (service["environment"] | folders).items():
            patch.setenv(name, value)
        merels = stack.enter_context(Serving(*options, "--host=127.0.0.1"))
        (config := home / "caddy.json").write_text(caddy_config(domain, merels.port))
        run = ["caddy", "run", "--config", config]
        stack.callback(stack.enter_context(subprocess.Popen(run, stderr=subprocess.DEVNULL)).kill)
        root = home / "caddy/pki/authorities/local/root.crt"
        eventually(lambda: root.exists() and root.read_text())
        trust = ssl.create_default_context(cafile=root)

        def browser(address="127.0.0.1"):
            line = httpx.HTTPTransport(verify=trust, local_address=address)
            client = httpx.Client(base_url=f"https://{domain}", transport=line, timeout=60)
            return stack.enter_context(client)

        def answers():
            with suppress(httpx.TransportError):
                return browser().get("/health").is_success

        eventually(answers)
        browser.trust = trust
        yield browser


def test_a_game_goes_over_wss_with_secure_cookies(club):
    white, black = club(), club()
    first = white.get("/api/v1/me")
    assert "; Secure" in first.headers["set-cookie"] and not first.json()["host"]
    game = ok(white.post("/api/v1/games", json={"opponent": "online"}))["id"]
    ok(black.post(f"/api/v1/games/{game}/join"))
    site = str(white.base_url).rstrip("/")
    assert ok(white.get(f"/api/page/games/{game}/invite"))["url"] == f"{site}/game/{game}"
    address = f"wss://{white.base_url.netloc.decode()}/api/v1/games/{game}/socket"
    with ExitStack() as stack:
        tabs = []
        for player in (white, black):
            cookie = {"cookie": "; ".join(f"{k}={v}" for k, v in player.cookies.items())}
            way = {"ssl": club.trust, "origin": site, "additional_headers": cookie, "proxy": None}
            tabs.append(Tab(stack.enter_context(connect(address, **way))))
        assert tabs[0].do("move", move="d2", seq=0) == "ack"
        assert tabs[1].until(lambda seen: seen["seq"] == 1)["frames"][1]["move"]["target"] == "d2"


def test_limits_go_by_the_true_address_whatever_a_visitor_claims(club):
    greedy, other = club("127.0.0.2"), club("127.0.0.3")
    for number in range(2000):
        greedy.cookies.clear()
        answer = greedy.get("/api/v1/me", headers={"x-forwarded-for": f"127.1.0.{number % 250}"})
        if not answer.is_success:
            break
    assert code(answer) == "too-fast"
    for _ in range(5):
        other.cookies.clear()
        ok(other.get("/api/v1/me"))


def test_a_backup_of_the_largest_size_gets_through(club):
    (most,) = (one.most_bytes for one in OPERATIONS if one.path == "/api/v1/me/restore")
    old, new = club(), club()
    ok(old.post("/api/v1/games", json={}))
    padded = old.get("/api/v1/me/export").content.ljust(most)
    assert new.post("/api/v1/me/restore", content=padded).is_success
    assert len(ok(new.get("/api/v1/games"))["games"]) == 1
