"""A join loses nothing, and gives the same result in either order and when repeated."""

import random
from dataclasses import replace
from functools import reduce
from itertools import permutations

import pytest

from merels import Board, records
from merels._app.data import copies
from merels._app.data.kind import join_texts
from merels._app.data.kinds import KINDS
from merels._app.data.movetree import as_played, merge
from merels._app.data.notes import Notes, Source
from merels._app.data.practice import Progress, SavedLine, Schedule, Tally
from merels._app.data.records import to_stored
from merels._app.data.reviews import Drill, Findings
from merels._app.data.store import Document
from merels._app.data.variants import OwnVariant
from merels._records import from_json, to_json
from merels._rules import Outcome

WORDS = ["", "", "good", "not good", "good, since", "中央", "two\nlines"]


def random_line(rng, board, depth=0):
    """Few moves to choose from, so that lines often begin alike."""
    board, line = board.copy(), []
    for _ in range(rng.randint(1, 4)):
        turn = {"comment": rng.choice(WORDS), "nags": rng.choice([[], [], [1], [2, 14]])}
        if depth < 2:
            turn["variations"] = [
                random_line(rng, board, depth + 1) for _ in range(rng.randint(0, 2))
            ]
        turn["clock"] = rng.choice([None, None, 5, 7])
        line.append(turn | {"move": str(board.push(rng.choice(board.legal_moves()[::9])))})
    return line


def random_sheet(rng):
    tags = {"Event": rng.choice(WORDS[2:6])}
    sheet = {"moves": random_line(rng, Board()), "comment": rng.choice(WORDS), "tags": tags}
    return to_json(from_json(sheet | {"result": rng.choice(["*", "1-0"])}))


def remarks(sheet):
    """Each move and each remark, with the moves that lead to it."""
    found = {((), part) for part in sheet["comment"].split(" ‖ ")}

    def walk(line, path):
        for turn in line:
            for variation in turn.get("variations", []):
                walk(variation, path)
            path += (turn["move"],)
            said = ["", *turn.get("comment", "").split(" ‖ "), *map(str, turn.get("nags", []))]
            found.update((path, part) for part in said)

    walk(sheet["moves"], ())
    return found


def holds(whole, part):
    return all(any(p == path and t.startswith(text) for p, t in whole) for path, text in part)


def times(rng):
    return sorted(rng.sample(range(1, 9), rng.randint(0, 4)))


MAKERS = {
    OwnVariant: lambda rng: OwnVariant("own", rng.choice("ab"), rng.randint(1, 3)),
    Notes: lambda rng: Notes.of(random_sheet(rng), rng.choice([None, 7]), rng.randint(1, 2)),
    Source: lambda rng: Source("1. d2 *", rng.choice([None, "ab"])),
    Progress: lambda rng: Progress(
        "nine",
        "puzzle",
        "x",
        rng.choice(["tried", "helped", "solved"]),
        rng.randint(0, 3),
        sorted(rng.sample(["2030-01-01", "2030-01-02"], rng.randint(0, 2))),
    ),
    SavedLine: lambda rng: SavedLine.of(
        "nine", rng.choice(WORDS[:6]), "white", [rng.choice(["a1", "g7"])]
    ),
    Tally: lambda rng: Tally(
        "nine", "x", times(rng), times(rng), {rng.choice("ab"): [rng.randint(2, 9), 2, 1]}
    ),
    Schedule: lambda rng: Schedule(
        rng.randint(3, 5), rng.randint(6, 8), 1.5, 2.5, rng.randint(0, 3)
    ),
    Findings: lambda rng: Findings(
        1, [], [Drill("a", "", "", "win", "")] * rng.randint(0, 2), rng.random() < 0.5
    ),
}
KEEPS = {
    OwnVariant: lambda whole, part: whole.made >= part.made,
    Notes: lambda whole, part: holds(remarks(whole.record), remarks(part.record)),
    Source: lambda whole, part: whole.pgn == part.pgn,
    Progress: lambda whole, part: (
        (whole.state == "solved" or part.state in (whole.state, "tried"))
        and {*part.days} <= {*whole.days}
    ),
    SavedLine: lambda whole, part: part.name in whole.name and part.id == whole.id,
    Tally: lambda whole, part: (
        whole.totals()[:2] >= part.totals()[:2] and {*part.clean} <= {*whole.clean}
    ),
    Schedule: lambda whole, part: whole.first <= part.first and whole.last >= part.last,
    Findings: lambda whole, part: whole.solved >= part.solved,
}


def test_every_kind_that_a_backup_holds_is_tested_here():
    assert {kind for kind in KINDS.values() if not kind.CACHE} == MAKERS.keys() == KEEPS.keys()


@pytest.mark.parametrize("kind", MAKERS, ids=lambda kind: kind.KIND)
def test_the_laws_of_a_join(kind):
    rng = random.Random(kind.KIND)
    for _ in range(15 if kind is Notes else 200):
        a, b, c = (MAKERS[kind](rng) for _ in range(3))
        both = a.join(b)
        assert both == b.join(a) == both.join(a) == both.join(b) == both.join(both)
        assert a.join(a) == a
        assert KEEPS[kind](both, a) and KEEPS[kind](both, b)
        left, right = both.join(c), a.join(b.join(c))
        # Of three sets of notes, only the order of the variations may depend on the grouping.
        assert remarks(left.record) == remarks(right.record) if kind is Notes else left == right
        assert kind.load(Document(kind.KIND, "k", 1, 0, both.dump())) == both


def test_texts_are_joined_whole():
    assert join_texts("good", "not good") == "good ‖ not good"
    assert join_texts("good", "good, since") == "good, since"


def test_tries_in_two_places_add_up_and_count_once():
    here = reduce(lambda tally, now: tally.after(True, now), [5] * 10, Tally("nine", "x"))
    there = Tally("nine", "x").after(False, 7)
    assert here.join(there).join(there).totals() == (11, 10, 7)


def test_two_tabs_keep_what_either_added_and_drop_what_either_deleted():
    rng = random.Random(1)
    for _ in range(40):
        base = merge(random_sheet(rng))
        mine, theirs = (merge(base, random_sheet(rng)) for _ in range(2))
        merged = remarks(merge(mine, theirs, base))
        assert holds(merged, remarks(mine) | remarks(theirs))
        cut = base | {"moves": base["moves"][:1]}
        assert merge(cut, base, base)["moves"] == merge(base, cut, base)["moves"] == cut["moves"]
        assert holds(remarks(merge(cut, theirs, base)), remarks(theirs) - remarks(base))


def test_notes_never_change_the_moves_of_their_game():
    rng = random.Random(2)
    for _ in range(40):
        game, notes = random_sheet(rng), random_sheet(rng)
        shown = as_played(game, notes)
        assert from_json(shown).moves == from_json(game).moves
        assert holds(remarks(shown), remarks(notes))


@pytest.mark.parametrize(
    ("text", "merged"),
    [
        (
            "1. d2 d6 2. f4 (2. b4 f6 {A} 3. b6) (2. b4 f4 {B} 3. f6) 2... b4 *",
            "1. d2 d6 2. f4 (2. b4 f6 {A} (2... f4 {B} 3. f6) 3. b6) 2... b4 *",
        ),
        ("1. d2 d6 2. f4 (2. f4 f6) 2... b4 *", "1. d2 d6 2. f4 b4 (2... f6) *"),
    ],
)
def test_lines_that_begin_alike_are_one_up_to_where_they_part(text, merged):
    assert Notes.of(to_json(records.loads(text)[0])).record == to_json(records.loads(merged)[0])


def test_a_main_line_may_be_longer_than_calls_may_nest():
    sheet = {"moves": [{"move": "pass"}] * 2000, "tags": {}}
    assert len(merge(sheet, sheet, sheet)["moves"]) == 2000


def random_copy(rng):
    board = Board()
    for _ in range(rng.randint(0, 3)):
        board.push(rng.choice(board.legal_moves()[:2]))
    result = rng.choice([None, None, Outcome("white", "resignation"), Outcome(None, "agreement")])
    copy = to_stored(board, {"white": "", "black": ""}, result, "me")
    return replace(copy, updated=rng.randint(1, 9), aided=rng.choice([True, False, None]))


def joined(games):
    own = []
    for copy in games:
        if home := copies.home_of(copy, own):
            copies.absorb(copy, home)
        else:
            own.append(copy.copy())
    return own


def test_copies_of_a_game_are_joined_by_their_moves():
    rng = random.Random(3)
    for _ in range(200):
        games = [random_copy(rng) for _ in range(3)]
        results = [joined(order) for order in (*permutations(games), games * 2)]
        assert (
            len({frozenset((s.game.moves, s.game.result, s.aided) for s in r) for r in results})
            == 1
        )
        assert all(any(copies.leads_to(game, own) for own in results[0]) for game in games)


def test_a_pause_for_a_player_who_left_does_not_count_as_playing():
    old = replace(to_stored(Board(), {"white": "", "black": ""}, None, "me"), updated=1)
    for reason, played in [("away", False), ("player", True)]:
        draft = old.copy()
        draft.game.pause(reason, 0)
        draft.succeed(old)
        assert (draft.updated > 1) is played
