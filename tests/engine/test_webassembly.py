"""The same Python and the same search give the same answers under Pyodide."""

import pytest

import merels
from tests.games import SETTINGS, random_boards, setting_id
from tools.wasm.cache import MODULE, RELAXED_MODULE
from tools.wasm.chromium import in_chromium

pytestmark = pytest.mark.site

PRELUDE = """
import merels
import asyncio
from merels._engine.bench import run_bench
from merels._engine.levels import choose_move
from merels._engine.perfect import sound_moves
from merels._engine.searcher import Searcher
from merels._engine.settings import Limits
from merels._study.oracle import Oracle

def replayed(variant, rules, moves):
    board = merels.Board(variant, rules=rules)
    for move in moves:
        board.push(move)
    return board

def outcome(report):
    return report.nodes, [([str(m) for m in l.moves], l.score, l.depth) for l in report.lines]

async def cancelled(work):
    task = asyncio.ensure_future(finish(work))
    await asyncio.sleep(0.2)
    was_running = task.cancel()
    await asyncio.wait([task])
    return repr(was_running)
"""
BENCH = "[outcome(report) for _, report in run_bench(14, 1)]"


@pytest.fixture(scope="module")
def run():
    with in_chromium() as running:
        running(PRELUDE)
        yield running


@pytest.fixture
def there(run):
    return lambda expression: run(f"repr(await finish(lambda: {expression}))")


@pytest.fixture(scope="module")
def here():
    names = {}
    exec(PRELUDE, names)
    return lambda expression: repr(eval(expression, names))


@pytest.mark.parametrize("module", [MODULE, RELAXED_MODULE])
def test_the_bench_counts_the_same_nodes(here, there, run, module):
    run(f"await use({module!r})")
    assert there(BENCH) == here(BENCH)


@pytest.mark.parametrize(("variant", "rules"), SETTINGS, ids=setting_id)
def test_searches_agree_under_every_rule(here, there, variant, rules):
    *_, last = random_boards(variant, rules, games=1)
    moves = [str(move) for move in last.moves]
    for plies in (len(moves) // 3, max(len(moves) - 4, 0)):
        board = f"replayed({variant!r}, {rules}, {moves[:plies]})"
        search = f"outcome(Searcher(1).search({board}, Limits(nodes=10_000), lines=2, seed=1))"
        assert there(search) == here(search)


@pytest.mark.parametrize("variant", merels.variants())
def test_every_level_chooses_the_same_move(here, there, variant):
    board = f"merels.Board({variant!r})"
    moves = f"[str(choose_move({board}, level, 60, 1)) for level in merels.levels()[:-2]]"
    assert there(moves) == here(moves)


@pytest.mark.parametrize("variant", ["liuziqi", "three", "nine"])
def test_perfect_plays_from_the_tables_that_are_shipped(there, variant):
    board = f"merels.Board({variant!r})"
    assert there(f"choose_move({board}, 'perfect', 0.2) in sound_moves({board})") == "True"


def test_the_oracle_estimates_what_the_tables_lack(here, there):
    board = "merels.Board('twelve')"
    weighed = f"Oracle({board}.ruleset).weigh({board}, Limits(nodes=10_000))"
    assert there(weighed) == here(weighed)


def test_the_search_keeps_its_own_time(there):
    # With no limit but the clock's, this would never return if the clock were not watched.
    move = "choose_move(merels.Board(), 'hard', 0.05, wait=False) in merels.Board().legal_moves()"
    assert there(move) == "True"


def test_python_goes_on_during_an_endless_search_and_can_cancel_it(here, there, run):
    run("searcher, board = Searcher(1), merels.Board()")
    assert run("await cancelled(lambda: searcher.search(board, Limits()))") == "True"
    search = "outcome({}.search(merels.Board(), Limits(nodes=10_000)))"
    assert there(search.format("searcher")) == here(search.format("Searcher(1)"))
