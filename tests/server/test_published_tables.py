"""A server as a host of tables, and as the reader of another's."""

import json
import random
import time

import pytest

import merels
from merels._rules import find_ruleset
from merels._tables import Tables, open_tables
from merels._tables.format.sectors import SectorPlan
from merels._tables.probe import remote
from merels._tables.publish.fetching import fetch
from merels._tables.publish.folder import publish
from tests.server.harness import code, ok
from tests.server.test_repertoire import explore
from tests.server.test_training import finished
from tests.tables.helpers import digests, samples
from tests.tables.hosts import hosting


def heard(answer):
    return {key: one for text in answer.iter_lines() for key, one in json.loads(text).items()}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A host of 六子棋, whose shipped tables are hidden."""
    publish(SectorPlan(find_ruleset("liuziqi")), tmp_path)
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", str(tmp_path / "nothing"))
    with hosting(tmp_path) as running:
        monkeypatch.setenv("MERELS_TABLES_URL", running.url)
        yield running


def test_a_server_serves_its_tables_to_any_site(site, make_home, monkeypatch):
    visitor, three = site.visitor(), SectorPlan(find_ruleset("three"))
    foreign = {"origin": "https://club.example", "range": "bytes=0-7"}
    files = ok(visitor.get("/tables/tables.json"))["games"][three.folder.name]
    answer = visitor.get(f"/tables/{three.folder.name}/{min(files)}", headers=foreign)
    assert (answer.status_code, answer.content) == (206, b"MERELSTB")
    assert answer.headers["access-control-allow-origin"] == "*"
    assert code(visitor.get("/api/v1/variants", headers=foreign)) == "bad-origin"
    assert code(visitor.get(f"/tables/{three.folder.name}/0-0-3-3.mtb")) == "not-found"

    address, elsewhere = f"{visitor.base_url}/tables", SectorPlan(three.ruleset, make_home())
    elsewhere.shipped = elsewhere.home / "nothing"
    monkeypatch.setenv("MERELS_TABLES_URL", address)
    far, positions = Tables(elsewhere, open_tables(three.ruleset)._remote), samples(three, 3)
    assert far.probe_all(positions) == Tables(three).probe_all(positions)
    fetch(elsewhere, address)
    assert digests(elsewhere) == digests(three, three.shipped)


def test_an_estimate_that_was_stored_becomes_exact(site, host, monkeypatch):
    visitor, host.fault = site.visitor(), "refusing"
    monkeypatch.setattr("merels._study.review._SCAN_NODES", 1)
    game = finished(site, visitor, "black")
    guessed = heard(visitor.post(f"/api/page/games/{game}/review"))
    assert guessed["tables"] == "away"
    assert not any(worth["exact"] for worth in guessed["review"]["values"])
    assert heard(visitor.post(f"/api/page/games/{game}/review"))["tables"] == "away"

    host.fault, later = None, time.monotonic() + remote.REST_SECONDS
    monkeypatch.setattr(remote, "time", type("Clock", (), {"monotonic": lambda: later}))
    assert heard(visitor.post("/api/page/reviews/next"))["left"] == 0
    assert ok(visitor.get("/api/page/mistakes/liuziqi"))["drill"]
    proved = heard(visitor.post(f"/api/page/games/{game}/review"))
    assert proved["tables"] == "complete"
    assert all(worth["exact"] for worth in proved["review"]["values"])


def test_analysis_and_the_coach_ask_the_host(site, host):
    line = {"variant": "liuziqi", "moves": ["b1-b2"]}
    analysis = heard(site.visitor().post("/api/v1/analysis", json=line))
    assert (analysis["covered"], analysis["worth"]["value"]) == (True, "win")
    assert heard(site.visitor().post("/api/page/coach", json=line))["mistake"]["exact"]
    assert ok(site.visitor().post("/api/page/tables", json={"variant": "liuziqi"}))["exact"]


def test_beyond_the_tables_the_explorer_estimates_every_move(site):
    board, rng = merels.Board("nine"), random.Random(1)
    while len(board.moves) < 12:
        board.push(rng.choice([move for move in board.legal_moves() if not move.removals]))
    opening = explore(site.visitor(), " ".join(map(str, board.moves)))
    assert not opening["moves"]
    assert sorted(one["line"][0] for one in opening["lines"]) == sorted(
        group[0] for group in opening["groups"]
    )
    assert not any(one["exact"] for one in opening["lines"])
