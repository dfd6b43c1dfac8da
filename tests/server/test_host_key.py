"""The host is whoever holds the key, and the link that carries it leads to their games."""

import os

import pytest

from merels._server.hostkey import host_key
from merels._server.run import _announce
from merels._server.settings import Settings
from tests.server.harness import code, ok, running


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as site:
        yield site


def open_link(site, browser=None):
    browser = browser or site.visitor()
    assert browser.get("/api/v1/host", params={"key": site.services.settings.host_key}).is_redirect
    return browser


def test_a_browser_on_the_same_machine_is_nobody_until_it_shows_the_key(site):
    browser = site.visitor()
    assert not ok(browser.get("/api/v1/me"))["host"]
    assert code(browser.get("/api/v1/host?key=wrong")) == "host-only"
    assert ok(open_link(site, browser).get("/api/v1/me"))["host"]
    assert browser.get("/metrics").is_success


def test_the_link_brings_back_the_games_after_cookies_are_cleared(site):
    browser = site.visitor()
    before = browser.create()
    open_link(site, open_link(site, browser))
    browser.cookies.clear()
    since = browser.create()
    assert set(open_link(site, browser).games()) == {before, since}
    assert set(open_link(site).games()) == {before, since}


def test_opening_the_link_in_an_empty_browser_first_loses_nothing(site):
    laptop, phone = site.visitor(), site.visitor()
    ok(laptop.choose(nickname="Ada"))
    game = laptop.create()
    ok(
        phone.post(
            "/api/v1/me/claim", json={"code": ok(laptop.post("/api/v1/me/transfer"))["code"]}
        )
    )
    empty = open_link(site)
    for browser in (open_link(site, laptop), phone, open_link(site, empty)):
        assert (ok(browser.get("/api/v1/me"))["nickname"], browser.games()) == ("Ada", [game])
    assert not ok(phone.get("/api/v1/me"))["host"]


def test_the_mark_of_the_hosts_visitor_is_no_cookie(site):
    open_link(site).create()
    forger = site.visitor()
    forger.cookies.set(site.services.cookie, "owner")
    assert forger.games() == []


def test_the_key_is_made_once_and_only_its_owner_can_read_it(home):
    key, file = host_key(), home / "host-key"
    file.chmod(0o644)
    assert host_key() == key == file.read_text().strip()
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    file.unlink()
    assert host_key() != key
    file.write_text("short")
    with pytest.raises(ValueError, match="host-key must have at least 16"):
        host_key()


@pytest.mark.parametrize("chosen", [None, "a key of sufficient length"])
def test_the_link_is_printed_unless_the_host_chose_the_key(monkeypatch, capsys, chosen):
    monkeypatch.setattr("merels._server.run.warm_up", lambda: None)
    monkeypatch.setenv("MERELS_HOST_KEY", chosen or "")
    _announce(Settings(port=9, host_key=host_key()), browser=False)
    shown = "$MERELS_HOST_KEY" if chosen else host_key()
    assert f"http://127.0.0.1:9/api/v1/host?key={shown}" in capsys.readouterr().out.splitlines()
