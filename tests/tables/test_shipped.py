"""The tables that come with Merels, read in plain Python and beside a user's own."""

import random
import shutil
import subprocess
import sys
import threading
import time

import pytest

from merels import Board, tables
from merels._engine.perfect import perfect_move, sound_moves
from merels._rules import find_ruleset
from merels._tables import availability, open_tables, shipping, supply
from merels._tables.format.files import own_path, shipped_path
from merels._tables.format.sectors import Sector, SectorPlan, shipped_dir
from merels._tables.probe import reader
from merels._tables.probe.disk import SolvedFiles
from merels._tables.probe.openfiles import OpenFiles
from merels._tables.probe.plain import PlainReader
from merels._tables.probe.verifying import every_position, sample
from merels._tables.solve import jobs
from tests.tables.helpers import HARMS, counts, digests, harm, wait_until

GAMES = list(shipping.SHIPPED)
TEN_PIECES = "W:Wd2,d3,e3,e4,f4,f6:Bd5,e5,g1,g7:H0,0"
NINE = {
    (3, 3, 0, 0): (2232160, 4112, 455648, 25, 26),
    (3, 4, 0, 0): (1629336, 10484304, 0, 33, None),
    (4, 3, 0, 0): (1201560, 10863360, 48720, 1, 32),
    (4, 4, 0, 0): (2456, 51480175, 339, 9, 8),
    (5, 3, 0, 0): (9271288, 31915088, 0, 3, None),
    (3, 5, 0, 0): (100512, 40933248, 152616, 31, 2),
    (6, 3, 0, 0): (43986576, 65843760, 0, 7, None),
    (3, 6, 0, 0): (0, 106770792, 3059544, None, 6),
    (4, 5, 0, 0): (776, 164721316, 23412, 5, 28),
    (5, 4, 0, 0): (156868, 164588540, 96, 29, 4),
    (7, 3, 0, 0): (214359080, 20991640, 0, 31, None),
    (3, 7, 0, 0): (0, 124024740, 111325980, None, 30),
    (6, 4, 0, 0): (95680104, 316183620, 36, 157, 2),
    (4, 6, 0, 0): (336, 385515740, 26347684, 3, 156),
    (5, 5, 0, 0): (460176, 493708108, 68228, 57, 56),
    (2, 3, 1, 0): (294876, 2976, 127188, 27, 26),
    (3, 3, 1, 0): (1056096, 1626680, 9144, 1, 30),
    (4, 4, 1, 0): (74603, 51408367, 0, 29, None),
    (2, 3, 1, 1): (64748, 344068, 16224, 31, 4),
    (4, 4, 1, 1): (6800, 51474266, 1904, 51, 52),
}
"""From an independent program: wins, draws, losses, the longest win and the longest loss."""


@pytest.fixture(autouse=True)
def fresh_install(unshipped, monkeypatch):
    """The shipped tables, in a process that has not loaded the compiled probe."""
    monkeypatch.delenv("MERELS_SHIPPED_TABLES")
    monkeypatch.setattr(reader, "_compiled", threading.Event())


def test_the_small_games_are_whole_and_nine_has_its_opening_and_endings(home):
    assert [availability(find_ruleset(v)) for v in ("liuziqi", "three", "six")] == ["complete"] * 3
    board, rng = Board("nine"), random.Random(1)
    for _ in range(9):
        verdicts = tables.moves(board)
        assert all(verdicts.values())
        board.push(rng.choice(list(verdicts)))
    assert tables.verdict(board)
    assert tables.summary("nine")["max_stones"] == 9
    assert not (home / "tables").exists()
    assert sum(path.stat().st_size for path in shipped_dir().glob("*/*")) < 12e6


@pytest.mark.parametrize("variant", GAMES)
def test_they_are_the_listed_files_and_follow_from_the_rules(variant):
    plan = SectorPlan(find_ruleset(variant))
    listed = shipping.files_to_ship(plan, shipping.SHIPPED[variant])
    assert set(plan.shipped.iterdir()) == {shipped_path(plan, sector) for sector in listed}
    assert tables.verify(variant, samples=4) == []


@pytest.mark.parametrize("variant", ["liuziqi", "three", "six", "nine"])
def test_they_are_what_the_solver_makes(solved_home, variant):
    plan = SectorPlan(find_ruleset(variant), solved_home)
    assert digests(plan).items() <= digests(plan, plan.shipped).items()


@pytest.mark.parametrize("variant", GAMES)
def test_plain_python_and_compiled_code_read_the_same_scores(variant):
    known, rng = open_tables(find_ruleset(variant)), random.Random(1)
    plan, covered = known.plan, sorted(filter(known.covers, known.plan.sectors))
    positions = [sample(plan, sector, rng) for sector in covered for _ in range(25)]
    positions += [p for s in covered if plan.size(s) < 2000 for p in every_position(plan, s)]
    plain, compiled = PlainReader(plan, SolvedFiles()), OpenFiles(plan)
    scores = [plain.score(*position.pieces) for position in positions]
    assert scores == [compiled.score(*position.pieces) for position in positions]
    assert None not in scores


def test_a_browser_needs_only_the_standard_library_and_is_told_that_it_cannot_solve():
    code = """if True:
        import random, sys
        sys.modules.update(dict.fromkeys(["numpy", "numba", "psutil", "filelock", "platformdirs"]))
        from merels import Board
        from merels._engine.perfect import perfect_move
        from merels._tables import availability, ensure_small, open_tables
        from merels._tables.probe import reader
        reader.NATIVE = False
        print(perfect_move(Board("three"), random.Random(), 1))
        for board in Board("six"), Board("nine"), Board("liuziqi", rules={"captures": "pincer"}):
            rules, tables = board.ruleset, open_tables(board.ruleset)
            print(availability(rules), ensure_small(rules, True), tables.probe(board.state))
            assert tables.resident() is None
    """
    said = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert said == ["b2", "complete True draw", "impossible False draw", "impossible False None"]


def test_a_solve_copies_them_and_mends_damage_in_either_place(home, tmp_path, monkeypatch):
    sound = SectorPlan(find_ruleset("three")).shipped
    shutil.copytree(sound, tmp_path / sound.name)
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", str(tmp_path))
    known, sector = open_tables(find_ruleset("three")), Sector(3, 3, 0, 0)
    for damaged in shipped_path, own_path:
        harm(known.plan, sector, "cut")
        assert not known.complete
        assert [e.details["file"] for e in known.damage] == [str(damaged(known.plan, sector))]
        tables.solve("three")
        assert known.complete
        assert digests(known.plan) == digests(known.plan, sound)


@pytest.mark.parametrize("kind", HARMS)
def test_plain_python_believes_no_damaged_file(tmp_path, monkeypatch, caplog, kind):
    plan, sector = SectorPlan(find_ruleset("six")), Sector(3, 3, 0, 0)
    positions = list(every_position(plan, sector))[::50]
    truth = list(map(open_tables(plan.ruleset).probe, positions))
    (tmp_path / plan.shipped.name).mkdir()
    shutil.copy(shipped_path(plan, sector), tmp_path / plan.shipped.name)
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", str(tmp_path))
    known = open_tables(plan.ruleset)
    path = harm(known.plan, sector, kind)
    found = list(map(known.probe, positions))
    assert None in found
    assert all(verdict in (None, true) for verdict, true in zip(found, truth, strict=True))
    assert str(path) in caplog.text
    assert not reader._compiled.is_set()


def test_the_command_makes_them_and_says_what_it_lacks(tmp_path, monkeypatch, capsys):
    plan = SectorPlan(find_ruleset("three"))
    (tmp_path / plan.shipped.name).mkdir()
    (tmp_path / plan.shipped.name / "9-9-9-9.mtb").write_bytes(b"stale")
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", str(tmp_path))
    assert shipping.main(["three", "twelve"]) == 1
    assert digests(plan, tmp_path / plan.shipped.name) == digests(plan, plan.shipped)
    assert "needs `merels solve twelve` first" in capsys.readouterr().err


def test_in_the_opening_perfect_leaves_a_search_the_moves_that_keep_the_value():
    board = Board("nine")
    for move in "d2", "a1", "d6", "a4":
        board.push(move)
    assert perfect_move(board, random.Random(1), 1) is None
    assert set(sound_moves(board)) == set(tables.probe(board).best) != set(board.legal_moves())


def test_a_host_builds_ten_piece_endings_when_wanted_with_the_reference_counts(home, monkeypatch):
    ending, start = Board("nine", TEN_PIECES), Board("nine")
    rules, known = ending.ruleset, open_tables(ending.ruleset)
    monkeypatch.setattr(supply, "_long_lived", False)
    assert availability(rules, [ending.state]) == "missing"
    monkeypatch.setenv("MERELS_BACKGROUND_SOLVES", "0")
    supply.allow_background_solves()
    assert availability(rules, [ending.state]) == "missing"
    monkeypatch.delenv("MERELS_BACKGROUND_SOLVES")
    supply.allow_background_solves()
    assert availability(rules, [start.state]) == "impossible"
    assert availability(find_ruleset("nine", {"flying": "no"}), [ending.state]) == "missing"
    assert not (home / "tables").exists()

    assert availability(rules, [start.state, ending.state]) == "building"
    wait_until(lambda: time.sleep(0.2) or availability(rules) != "building")
    assert (known.probe(ending.state), known.probe(start.state)) == (("win", 21), ("draw", None))
    wait_until(lambda: not jobs.status(known.plan).running)
    found, names = counts("nine"), ("wins", "draws", "losses", "longest_win", "longest_loss")
    assert {key: tuple(found[key][name] for name in names) for key in NINE} == NINE


@pytest.mark.parametrize(
    ("variant", "position", "offer"),
    [
        ("nine", "W:Wa1,d1,b2,f2,c4:Ba7,d7,b6,f6,e4:H4,4", "missing"),
        ("nine", "W:Wa1,d1,b2,f2,c4:Ba7,d7,b6,f6,e4:H3,0", "impossible"),
        ("chengsan", "W:Wa1,d1,b2,f2,c4:Ba7,d7,b6,f6,e4:H0,0", "missing"),
        ("chengsan", "W:Wa1,d1,b2,f2,c4:Ba7,d7,b6,f6,e4:H4,4", "impossible"),
    ],
)
def test_a_solve_is_offered_only_where_it_would_cover_the_position(variant, position, offer):
    board = Board(variant, position)
    assert availability(board.ruleset, [board.state]) == offer


def test_the_solved_opening_is_counted_in_plies():
    games = "nine", "morabaraba", "twelve", "lasker", "chengsan"
    assert [open_tables(find_ruleset(game)).opening for game in games] == [9, 6, 6, 0, 0]


def test_endings_that_the_host_stopped_are_not_begun_again(monkeypatch):
    monkeypatch.setattr(supply, "_long_lived", True)
    ending = Board("nine", TEN_PIECES)
    perfect_move(ending, random.Random(1), 1)
    assert availability(ending.ruleset) == "building"
    jobs.stop(open_tables(ending.ruleset).plan)
    assert availability(ending.ruleset, [ending.state]) == "missing"
