"""The same Python and the same search give the same answers under Pyodide."""

import pytest

import merels
from tests.games import SETTINGS, random_boards, setting_id
from tools.wasm.hosts import in_chromium, in_node

PRELUDE = """
import merels
from merels._engine import runtime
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

class After:
    def __init__(self, calls, answer=lambda: True):
        self.calls, self.answer = calls, answer

    def is_set(self):
        self.calls -= 1
        return self.calls < 0 and self.answer()
"""
START = "from merels._engine import readiness; readiness.load_webassembly()"
BENCH = "[outcome(report) for _, report in run_bench(14, 1)]"


def started(run):
    run(START)
    run(PRELUDE)
    return lambda expression: run(f"repr({expression})")


@pytest.fixture(scope="module")
def there():
    with in_node() as run:
        yield started(run)


@pytest.fixture(scope="module")
def here():
    names = {}
    exec(PRELUDE, names)
    return lambda expression: repr(eval(expression, names))


def test_the_bench_counts_the_same_nodes(here, there):
    assert there(BENCH) == here(BENCH)


def test_chromium_takes_the_faster_library_and_counts_the_same_nodes(here):
    with in_chromium() as run:
        there = started(run)
        assert there("runtime.current().library.name") == "'search-relaxed.wasm'"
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


def test_the_search_stops_when_told(there):
    report = "Searcher(1).search(merels.Board(), Limits(nodes=10**6), stop=After(10))"
    assert 40_000 < int(there(f"{report}.nodes")) < 45_000


def test_an_error_while_watching_ends_the_search_and_is_raised(there):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        there("Searcher(1).search(merels.Board(), Limits(), stop=After(1, lambda: 1 / 0))")
