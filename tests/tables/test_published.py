"""Publishing tables, reading them from a web host, and downloading them."""

import json
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import numpy as np
import pytest

import merels
from merels import tables
from merels._engine.drawrules import DrawRules, Exact
from merels._rules import MerelsError, find_ruleset, format_position
from merels._tables import UNCOVERED, Tables, open_tables
from merels._tables.format import manifest, sectors
from merels._tables.format.sectors import Keeps, Sector, SectorPlan
from merels._tables.probe import reader, remote
from merels._tables.probe.network import Network
from merels._tables.publish import folder as publishing
from merels._tables.publish.fetching import fetch
from merels._tables.publish.folder import publish
from merels._tables.solve.run import solve
from tests.tables.helpers import digests, flip, run, samples
from tests.tables.hosts import FAULTS, hosting

SIX = find_ruleset("six")
VALUES_ONLY = 620_000


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def is_played(plan, position):
    """Whether each side with a mill has taken a piece."""
    rules, sides = plan.ruleset, (("white", "black"), ("black", "white"))
    return not any(
        rules.in_mills(position.points(own)) and position.left(other) == plan.variant.pieces
        for own, other in sides
    )


@pytest.fixture(scope="module")
def truth(solved_home):
    """Some positions of six, and their verdicts."""
    known = Tables(SectorPlan(SIX, solved_home))
    return {position: known.probe(position) for position in samples(known.plan, 2)}


@pytest.fixture(scope="module")
def whole(solved_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    publish(SectorPlan(SIX, solved_home), folder)
    return folder


@pytest.fixture(scope="module")
def thin(solved_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("thin")
    publish(SectorPlan(SIX, solved_home), folder, VALUES_ONLY)
    return folder


@pytest.fixture
def ask(monkeypatch):
    """Serves a folder, and has it asked. Gives the host."""
    with ExitStack() as stack:

        def start(folder):
            host = stack.enter_context(hosting(folder, delay=0.6))
            monkeypatch.setenv("MERELS_TABLES_URL", host.url)
            return host

        yield start


def anew(known):
    """The same tables, as the next process finds them."""
    reader._remote_at.cache_clear()
    return Tables(known.plan, reader._remote_at(known._remote.address, known.plan.home))


def test_a_whole_folder_gives_the_verdicts_of_the_solver(whole, truth, ask):
    host, known = ask(whole), open_tables(SIX)
    assert known.probe_all(list(truth)) == list(truth.values())
    assert all(span for path, span in host.asked if path != "/tables.json")
    assert known.reach_the_end
    assert not known.complete


def test_threads_share_no_client_since_one_would_close_the_connection_of_another(tmp_path):
    network = Network(tmp_path / "cache")
    with ThreadPoolExecutor(1) as other:
        assert network.client is network.client is not other.submit(lambda: network.client).result()


def test_a_budget_gives_up_distances_before_values(thin, truth, ask):
    ask(thin)
    known = open_tables(SIX)
    assert size_of(thin) <= VALUES_ONLY
    found = dict(zip(truth, known.probe_all(list(truth)), strict=True))
    played = [position for position in truth if is_played(known.plan, position)]
    assert [found[p].value for p in played] == [truth[p].value for p in played]
    assert all(v in (None, truth[p], (truth[p].value, None)) for p, v in found.items())
    timed = {Sector.of(p).stones for p, verdict in found.items() if verdict and verdict.plies}
    assert 6 in timed
    assert 12 not in timed
    labels = known.label(*np.array([position.pieces for position in truth]).T)
    values = {None: UNCOVERED, "loss": -1, "draw": 0, "win": 1}
    assert list(labels) == [values[verdict and verdict.value] for verdict in found.values()]


def test_a_tight_budget_keeps_what_games_reach(solved_home, whole, tmp_path, truth, ask):
    plan, reached = SectorPlan(SIX, solved_home), Sector(5, 5, 0, 0)
    shutil.copytree(whole, tmp_path, dirs_exist_ok=True)
    assert reached not in publish(plan, tmp_path, 100_000)
    listing = publish(plan, tmp_path, 100_000, lambda: [reached] * 1000)
    assert reached in listing
    assert all(entry.keeps == Keeps.VALUES for entry in listing.values())
    with pytest.raises(MerelsError, match="no table fits"):
        publish(plan, tmp_path, 10)
    assert [*manifest.read(tmp_path).values()] == [listing]
    assert size_of(tmp_path) <= 100_000
    ask(tmp_path)
    found = open_tables(SIX).probe_all(list(truth))
    assert all(
        not v or v.value == true.value for v, true in zip(found, truth.values(), strict=True)
    )
    assert not open_tables(SIX).reach_the_end


@pytest.mark.parametrize("budget", [None, 0.6])
def test_what_large_sectors_leave_out_is_searched(own_board, make_home, monkeypatch, ask, budget):
    own_board(",".join(map(" ".join, SIX.geometry.lines)), pieces=5, rules={"flying": "no"})
    for name, value in {"SMALL_BOARD": 0, "EXACT_STONES": 6, "SEARCHED_SIZE": 1}.items():
        monkeypatch.setattr(sectors, name, value)
    monkeypatch.setattr(publishing, "SEARCHED_SIZE", 1)
    plan, folder = SectorPlan(find_ruleset("own"), make_home()), make_home() / "site"
    solve(plan)
    listing = publish(plan, folder, budget and int(budget * size_of(plan.folder)))
    assert (Sector(4, 5, 0, 0) in listing) == (budget is None)
    ask(folder)
    positions = [position for position in samples(plan, 5) if is_played(plan, position)]
    found, true = (t.probe_all(positions) for t in (open_tables(plan.ruleset), Tables(plan)))
    assert [verdict.value for verdict in found] == [verdict.value for verdict in true]
    assert all(a == b for a, b in zip(found, true, strict=True) if a.plies or not budget)


def test_the_moves_of_a_position_take_one_request_for_offsets_and_one_for_blocks(thin, ask):
    host = ask(thin)
    board = merels.Board("six", "W:Wa1,c1,b2,d4,e5,a3:Be1,c2,d3,b4,c5,a5:H0,0")
    assert all(tables.moves(board).values())
    assert len(host.asked) <= 4  # With the manifest and the header.
    assert not open_tables(SIX).size


def test_perfect_wins_from_values_alone_against_the_longest_defence(solved_home, thin, ask):
    ask(thin)
    solved, known = Tables(SectorPlan(SIX, solved_home)), open_tables(SIX)
    moving = [p for p in samples(solved.plan, 30) if Sector.of(p) == (5, 5, 0, 0)]
    won = [p for p in moving if solved.probe(p).value == "win" and solved.probe(p).plies > 14]
    assert len(won) > 1
    for position in won[:3]:
        assert known.probe(position) == ("win", None)
        board = merels.Board("six", format_position(SIX.variant, position))
        while not board.outcome():
            if board.turn == position.turn:
                board.push(merels.best_move(board, "perfect", 0.1, seed=1))
            else:
                board.push(SIX.move(max(solved.moves(board.state), key=lambda m: m[1].merit())[0]))
        assert board.outcome().winner == position.turn


@pytest.mark.parametrize("rules", [{}, {"quiet-limit": 0}])
def test_a_win_with_no_distance_is_not_called_sure(thin, truth, ask, rules):
    ask(thin)
    won = next(p for p, v in truth.items() if Sector.of(p) == (6, 5, 0, 0) and v.value == "win")
    board = merels.Board("six", format_position(SIX.variant, won), rules)
    assert DrawRules(board.ruleset).value(board) == Exact("win", None, limited=True)


def test_local_tables_are_asked_first(solved, whole, truth, ask):
    host = ask(whole)
    assert open_tables(SIX).probe_all(list(truth)) == list(truth.values())
    assert host.asked == []


def test_what_was_fetched_stays_exact_with_the_host_away(whole, truth, ask):
    host, known, some = ask(whole), open_tables(SIX), list(truth)[::9]
    found = known.probe_all(some)
    host.fault, later = "away", anew(known)
    assert later.probe_all(some) == found == [truth[position] for position in some]
    assert later.misses == 0


def test_the_cache_is_bounded_and_may_be_damaged(whole, truth, ask, home, monkeypatch):
    monkeypatch.setattr(remote, "KEPT_BYTES", 50_000)
    host = ask(whole)
    known, cache = open_tables(SIX), home / "tables" / "blocks.sqlite3"
    cache.parent.mkdir()
    cache.write_bytes(b"no database" * 1000)
    assert known.probe_all(list(truth)) == list(truth.values())
    with closing(sqlite3.connect(cache)) as database, database:
        assert (
            25_000 < database.execute("SELECT sum(length(data)) FROM kept").fetchone()[0] < 70_000
        )
        database.execute("UPDATE kept SET data = zeroblob(length(data))")
    assert anew(known).probe_all(list(truth)) == list(truth.values())
    with closing(sqlite3.connect(cache)) as database, database:
        database.execute(
            "REPLACE INTO kept (key, data) VALUES (?, x'00')", [host.url + "tables.json"]
        )
    host.fault = "away"
    assert anew(known).probe(SIX.start) is None


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_host_gives_no_value_and_one_sentence(
    whole, truth, ask, caplog, monkeypatch, fault
):
    host, some = ask(whole), [p for p, verdict in truth.items() if verdict.plies][::20]
    monkeypatch.setattr(remote, "PATIENCE_SECONDS", 0.3 if fault in ("slow", "dripping") else 30)
    host.fault, known = fault, open_tables(SIX)
    assert known.probe_all(some) == [None] * len(some)
    asked = len(host.asked)
    assert [known.probe(position) for position in some] == [None] * len(some)
    assert len(host.asked) == asked
    assert len(caplog.records) == 1
    assert host.url in caplog.text
    assert known.misses
    assert not any("elsewhere" in path for path, _ in host.asked)

    host.fault, later = None, time.monotonic() + remote.REST_SECONDS
    monkeypatch.setattr(remote, "time", SimpleNamespace(monotonic=lambda: later))
    monkeypatch.setattr(remote, "PATIENCE_SECONDS", 30)
    assert known.probe_all(some) == [truth[position] for position in some]


def test_a_file_in_the_place_of_another_is_not_believed(whole, truth, ask, tmp_path):
    shutil.copytree(whole, tmp_path, dirs_exist_ok=True)
    (listing,) = manifest.read(tmp_path).values()
    own, other = (listing[Sector(*counts, 0, 0)] for counts in ((4, 5), (5, 4)))
    positions = [p for p, verdict in truth.items() if Sector.of(p) == own.sector]
    ask(tmp_path)
    foreign = (whole / other.path).read_bytes()
    for data in foreign, (whole / own.path).read_bytes()[: own.start] + foreign[other.start :]:
        (tmp_path / own.path).write_bytes(data)
        assert anew(open_tables(SIX)).probe_all(positions) == [None, None]


@pytest.mark.parametrize(
    "text",
    [
        "<html>",
        "[]",
        '{"format": 2, "games": {}}',
        '{"format":1,"games":{"../six-0123456789abcdef": {"3-3-0-0.00000000.gz": [0,3,8,84,99]}}}',
        '{"format": 1, "games": {"six-0123456789abcdef": {"../../x": [0, 3, 8, 84, 99]}}}',
        '{"format": 1, "games": {"six-0123456789abcdef": {"3-3-0-0.00000000.gz": [0,3,0,84,99]}}}',
    ],
)
def test_a_manifest_that_makes_no_sense_is_named(tmp_path, ask, caplog, text):
    (tmp_path / "tables.json").write_text(text)
    host = ask(tmp_path)
    assert open_tables(SIX).probe(SIX.start) is None
    assert "tables.json" in caplog.text
    with pytest.raises(MerelsError, match=r"tables\.json"):
        fetch(SectorPlan(SIX), host.url)


def test_a_host_without_this_game_is_no_failure(whole, ask, caplog):
    ask(whole)
    assert tables.verdict(merels.Board("nine")) is None
    assert not caplog.text


@pytest.mark.parametrize("fault", [None, "cutting", "ignoring"])
def test_fetching_gives_the_files_of_a_solve(solved_home, tmp_path, ask, fault):
    three = SectorPlan(find_ruleset("three"), solved_home)
    publish(three, tmp_path)
    host, plan = ask(tmp_path), SectorPlan(three.ruleset)
    host.fault = fault
    fetch(plan, host.url)
    assert digests(plan) == digests(three)
    assert any(span not in (None, "bytes=0-") for _, span in host.asked) == (fault == "cutting")
    host.asked.clear()
    fetch(plan, host.url)
    assert host.asked == [("/tables.json", None)]


def test_fetched_thin_files_answer_offline_and_are_mended(thin, truth, home, caplog):
    plan = SectorPlan(SIX)
    played = [position for position in truth if is_played(plan, position)]
    with hosting(thin) as host:
        host.fault = "damaging"
        with pytest.raises(MerelsError, match="arrived damaged"):
            fetch(plan, host.url)
        host.fault = None
        entry = fetch(plan, host.url)[Sector(5, 5, 0, 0)]
        path, known = manifest.fetched_dir(home) / entry.path, open_tables(SIX)
        path.write_bytes(flip(path.read_bytes(), 40))
        assert None in known.probe_all(played)
        assert str(path) in caplog.text
        fetch(plan, host.url)
    assert [v.value for v in known.probe_all(played)] == [truth[p].value for p in played]
    assert not known.damage
    assert not known.complete


def test_the_commands_publish_probe_and_fetch(solved_home, tmp_path, truth, ask, monkeypatch, home):
    monkeypatch.setenv("MERELS_HOME", str(solved_home))
    assert b"--publish" in run("tables", "six", "--budget", "1").stderr
    assert run("tables", "six", "--publish", tmp_path).returncode == 0
    monkeypatch.setenv("MERELS_HOME", str(home))
    host, position = ask(tmp_path), list(truth)[-1]
    arguments = "probe", "six", "--json", "--position", format_position(SIX.variant, position)
    answer = json.loads(run(*arguments).stdout)
    assert (answer["value"], answer["plies"]) == truth[position]
    assert not list(home.rglob("*.mtb"))
    assert b"verified" in run("tables", "six", "--fetch", host.url).stdout
    assert open_tables(SIX).complete
