"""The solver's values: against independent counts, and against the pure-Python rules."""

from contextlib import closing

import numpy as np
import pytest

import merels
from merels import tables
from merels._rules import find_ruleset
from merels._tables import availability, open_tables
from merels._tables.format import sectors
from merels._tables.format.pool import KernelPool
from merels._tables.format.scores import DRAW, LOSS, VERDICTS, WIN
from merels._tables.format.sectors import Keeps, Sector, SectorPlan
from merels._tables.format.unpacking import load
from merels._tables.probe.disk import SolvedFiles
from merels._tables.probe.openfiles import OpenFiles
from merels._tables.probe.plain import PlainReader
from merels._tables.solve.estimates import array_room
from merels._tables.solve.planes.solver import PlaneSolver
from merels._tables.solve.planes.suitability import fits_planes
from merels._tables.solve.run import solve
from merels._tables.solve.solver import Solver
from merels._tables.solve.workspace import Workspace
from tests.tables.helpers import counts, digests, samples

GRID = "a1 b1 c1,a2 b2 c2,a3 b3 c3,a1 a2 a3,b1 b2 b3,c1 c2 c3,a1 b2 c3,a3 b2 c1"
RING = "a1 b1 c1,c1 c2 c3,a3 b3 c3,a1 a2 a3"
LOPSIDED = "a1 b1 c1,a1 a2 a3,a2 b2 c2,c1 c2,b1 b2 b3,b3 c3"


@pytest.mark.parametrize(
    ("captures", "totals", "longest"),
    [
        ("all", [12262280, 1302913, 7181715], 53),
        ("two-against-one", [11065583, 2240784, 7440541], 64),
    ],
)
def test_liuziqi_has_the_reference_counts_and_starts_drawn(captures, totals, longest):
    rules = {"captures": captures}
    assert tables.verdict(merels.Board("liuziqi", rules=rules)) == ("draw", None)
    found = counts("liuziqi", rules).values()
    assert [sum(s[name] for s in found) for name in ("wins", "draws", "losses")] == totals
    assert max(s[name] or 0 for s in found for name in ("longest_win", "longest_loss")) == longest


def test_every_ending_with_a_lone_piece_follows_from_its_moves():
    rules = {"captures": "pincer,two-against-two", "lone-piece": "carries"}
    tables.solve("liuziqi", rules, max_stones=4)
    assert tables.verify("liuziqi", rules, samples=None) == []


def test_where_pieces_are_marked_only_the_moving_phase_is_solved():
    rules = {"placing-mill": "marks"}
    assert tables.verdict(merels.Board("six", rules=rules)) is None
    assert availability(find_ruleset("six", rules)) == "impossible"
    assert tables.verdict(merels.Board("six", "W:Wa3,c2,e5:Ba1,c1,e1:H0,0", rules)) == ("win", 1)


def test_three_is_won_by_the_first_player_and_six_is_drawn():
    assert tables.probe(merels.Board("three")) == ("win", 9, [merels.Move.parse("b2")])
    assert tables.verdict(merels.Board("six")) == ("draw", None)


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (GRID, {"pieces": 3, "first_mill_wins": True}),
        (GRID, {"pieces": 3, "first_mill_wins": True, "slide_while_placing": True}),
        (GRID, {"pieces": 4, "rules": {"removals": "per-mill", "flying": "no"}}),
        (RING, {"pieces": 4}),
        (RING, {"pieces": 4, "rules": {"full-board": "loss", "remove-from-mills": "yes"}}),
        (RING, {"pieces": 4, "slide_while_placing": True}),
        (LOPSIDED, {"pieces": 4, "rules": {"flying": "no"}}),
    ],
)
def test_every_position_of_a_small_board_follows_from_its_moves(own_board, lines, options):
    own_board(lines, **options)
    tables.solve("own")
    assert tables.verify("own", samples=None) == []
    plan = SectorPlan(find_ruleset("own"))
    plain, compiled = PlainReader(plan, SolvedFiles()), OpenFiles(plan)
    for position in samples(plan, 10):
        assert plain.score(*position.pieces) == compiled.score(*position.pieces)


@pytest.mark.parametrize(
    ("variant", "rules", "max_stones"),
    [
        ("liuziqi", {"captures": "pincer,insertion"}, None),
        ("liuziqi", {"captures": "two-against-one", "lone-piece": "carries"}, None),
        ("liuziqi", {"captures": "two-against-one,two-against-two"}, None),
        ("chengsan", {}, 8),
        ("chamgonu", {}, 8),
        ("nine", {"flying": "no"}, 8),
        ("nine", {"remove-from-mills": "yes"}, 8),
        ("lasker", {}, 7),
        ("morabaraba", {"removals": "per-mill"}, 8),
        ("twelve", {}, 8),
        ("six", {"flying": "yes", "flying-pieces": "4"}, None),
        ("six", {"placing-mill": "from-hand", "first-slide": "second"}, None),
    ],
)
def test_a_sample_of_each_game_follows_from_its_moves(variant, rules, max_stones):
    tables.solve(variant, rules, max_stones=max_stones)
    assert tables.verify(variant, rules, samples=30) == []


@pytest.mark.parametrize(
    ("rules", "slides"),
    [
        ({"flying": "no"}, False),
        ({"remove-from-mills": "yes"}, False),
        ({"removals": "per-mill"}, False),
        ({"remove-from-mills": "yes"}, True),
    ],
)
def test_what_large_sectors_leave_out_is_restored(own_board, make_home, monkeypatch, rules, slides):
    lines = ",".join(map(" ".join, find_ruleset("six").geometry.lines))
    own_board(lines, pieces=5, rules=rules, slide_while_placing=slides)
    tables.solve("own")
    whole = open_tables(find_ruleset("own"))
    positions = samples(whole.plan, 25)
    truth = [whole.probe(position) for position in positions]

    monkeypatch.setenv("MERELS_HOME", str(make_home()))
    for name, value in {"SMALL_BOARD": 0, "EXACT_STONES": 6, "SEARCHED_SIZE": 1}.items():
        monkeypatch.setattr(sectors, name, value)
    for max_stones in (8, None):  # The second solve starts from files that lack their wins.
        tables.solve("own", max_stones=max_stones)
    thin = open_tables(find_ruleset("own"))
    # With no room to spare, each input is read back or worked out again, to the same bytes.
    groups, tight = thin.plan.groups(), SectorPlan(thin.plan.ruleset, make_home())
    tight.folder.mkdir(parents=True)
    planes, blank = [0], PlaneSolver._blank

    def measured(*arguments):
        planes.append(len(made := blank(*arguments)))
        return made

    monkeypatch.setattr(PlaneSolver, "_blank", measured)
    with closing(Workspace(tight, groups, 1, room=0)) as builder:
        for group in groups:
            builder.build(group)
    assert digests(tight) == digests(thin.plan)
    # A step on planes holds six: two inputs, both transposed, and its result both ways. Their rows
    # are padded to 64 bits, which on so small a board makes each as large as a sector's scores.
    assert builder.peak <= max(array_room(tight, groups), 6 * max(planes))
    kept = [thin.plan.keeps(Sector.of(position)) for position in positions]
    assert set(kept) == ({Keeps.LOSS_DISTANCES, Keeps.ALL_DISTANCES} if slides else set(Keeps))
    expected = [
        verdict if keeps > Keeps.VALUES else (verdict.value, None)
        for verdict, keeps in zip(truth, kept, strict=True)
    ]
    fields = np.array([position.pieces for position in positions]).T
    assert list(thin.label(*fields)) == [("loss", "draw", "win").index(v[0]) - 1 for v in truth]
    assert [thin.probe(position) for position in positions] == expected
    plain = PlainReader(thin.plan, SolvedFiles())
    assert [VERDICTS[plain.score(*position.pieces)] for position in positions] == expected


@pytest.mark.parametrize(
    ("lines", "pieces"),
    [
        (",".join(map(" ".join, find_ruleset("twelve").geometry.lines)), 4),
        ("a1 b1 c1,a2 b2 c2,a3 b3 c3,a1 a2 a3,b1 b2 b3,c1 c2 c3,a1 b2 c3,c3 d4", 5),
        ("a1 b1 c1,a2 b2 c2,a3 b3 c3,a1 a2 a3,b1 b2 b3,c3 d4 e5,c2 d2,d2 d4,c1 d1", 6),
    ],
    ids=["sixteen symmetries", "two symmetries", "no symmetry, and the board fills"],
)
def test_planes_write_the_same_files_as_scores(own_board, make_home, monkeypatch, lines, pieces):
    own_board(lines, pieces=pieces)
    for name, value in {"SMALL_BOARD": 0, "EXACT_STONES": 6, "SEARCHED_SIZE": 500}.items():
        monkeypatch.setattr(sectors, name, value)
    by_planes, by_scores = (SectorPlan(find_ruleset("own"), make_home()) for _ in range(2))
    assert fits_planes(by_planes)
    solve(by_planes)
    monkeypatch.setattr("merels._tables.solve.workspace.fits_planes", lambda plan: False)
    solve(by_scores)
    assert digests(by_planes) == digests(by_scores)


def test_a_win_too_long_for_a_score_is_still_a_win(solved):
    plan, pool, delay = SectorPlan(find_ruleset("six")), KernelPool(), 120

    def delayed(scores):
        """The scores if the game had so many more moves."""
        lost, won = np.minimum(scores + delay, LOSS), np.maximum(scores.astype(int) - delay, WIN)
        return np.select([scores < DRAW, scores > DRAW], [lost, won], DRAW).astype(np.uint8)

    def stored(sector):
        return load(plan, sector, Keeps.ALL_DISTANCES, pool)[1]

    sector = Sector(5, 5, 0, 0)
    (scores,) = Solver(plan, pool).solve((sector,), lambda after: delayed(stored(after)))
    assert {LOSS, WIN} <= set(scores)
    assert (np.clip(scores, LOSS, WIN) == np.clip(stored(sector), LOSS, WIN)).all()
