"""The switch that lets the local network join, and the clocks of those whom it shuts out."""

from contextlib import closing

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from merels._server.http import addresses
from tests.server.harness import Client, code, eventually, ok, running

SWITCH = "/api/page/network"


@pytest.fixture(autouse=True)
def network(monkeypatch):
    """Another loopback address stands for the network's."""
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["127.0.0.2"])


def test_the_host_opens_the_server_to_the_network_and_closes_it(tmp_path):
    with running(tmp_path) as site, closing(Client(site.url.replace("0.0.1", "0.0.2"))) as pupil:
        host = site.visitor(host=True)
        for _ in ("once", "again"):
            assert not ok(host.get(SWITCH))["open"]
            with pytest.raises(httpx.TransportError):
                pupil.get("/health")
            for _ in ("tap", "tap"):
                shown = ok(host.put(SWITCH, json={"open": True}))
            assert shown["link"]["url"] == f"{pupil.base_url}/"
            assert code(pupil.put(SWITCH, json={"open": False})) == "host-only"
            tab = pupil.open(pupil.create())
            ok(host.put(SWITCH, json={"open": False}))
            with pytest.raises(ConnectionClosed):
                tab.until(lambda _: False)
        ok(host.put(SWITCH, json={"open": True}))


def begin(site, seconds=60):
    """A game whose clock runs: its id, White and Black."""
    game, white, black = site.pair(clock={"move_seconds": seconds})
    ok(white.move(game, "d2"))
    ok(black.move(game, "d6"))
    assert white.game(game)["clock"]["running"] == "white"
    return game, white, black


def test_after_a_restart_the_host_is_asked_and_clocks_wait_for_both_players(tmp_path):
    with running(tmp_path) as site:
        ok(site.visitor(host=True).put(SWITCH, json={"open": True}))
        game, white, black = begin(site)
    with running(tmp_path, return_seconds=0) as site:
        white, black = site.visitor(like=white), site.visitor(like=black)
        assert ok(site.visitor(host=True).get(SWITCH))["interrupted"]
        site.skip(600)
        tab = white.open(game)
        assert (tab.game["result"], tab.game["clock"]["running"]) == (None, None)
        assert tab.game["awaited"] == ["black"] and tab.game["clock"]["white"] > 30_000
        assert black.open(game).game["clock"]["running"] == "white"


def test_a_clock_goes_on_once_its_players_have_had_time_to_come_back(tmp_path):
    with running(tmp_path, return_seconds=0.2) as site:
        host = site.visitor(host=True)
        game, *_ = begin(site)
        ok(host.put(SWITCH, json={"open": False}))
        assert host.game(game)["awaited"] == ["black", "white"]
        ok(host.put(SWITCH, json={"open": True}))
        eventually(lambda: host.game(game)["clock"]["running"])
        ok(host.put(SWITCH, json={"open": False}))
    with running(tmp_path, return_seconds=0.2) as site:
        host = site.visitor(host=True)
        assert not ok(host.get(SWITCH))["interrupted"]
        eventually(lambda: host.game(game)["clock"]["running"])
