"""The two promises: what release 79f1d2d stored still opens, and its callers still work.

The data in this folder, but for 3ae5bee/, was written by that release. Never write it again.
"""

import inspect
import json
import pickle
import pkgutil
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import typer

import merels
from merels import records, tables
from merels._cli import app
from tests.server.harness import ok, running

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_bytes())


def holds(new, old):
    """Whether an answer has all that the old one had. It may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture
def players(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as old:
        old.executescript((HERE / "database.sql").read_text("utf-8"))
    with running(tmp_path) as site:
        both = site.visitor(), site.visitor()
        for player, secret in zip(both, (ANSWERS["cookie"], ANSWERS["opponent"]), strict=True):
            player.cookies.set(site.services.cookie, secret)
        yield both


def test_its_database_gives_the_same_answers_and_its_games_go_on(players):
    ada, bo = players
    for path, old in ANSWERS["answers"].items():
        assert holds(ok(ada.get(path)), old), path
    assert records.loads(ada.get("/api/page/records/export").text) == records.read(
        HERE / "games.pgn"
    )
    assert ok(bo.do(ANSWERS["running"], "draw"))["result"]["reason"] == "agreement"


def test_its_game_files_are_read_whole():
    games = records.read(HERE / "games.pgn")
    assert games == records.read(HERE / "games.json")
    assert holds(
        json.loads(records.dumps(games, "json")), json.loads((HERE / "games.json").read_bytes())
    )
    assert [game.variant for game in games] == ["nine", "morabaraba", "liuziqi", "nine"]


def test_its_tables_give_the_same_values(home):
    shutil.copytree(HERE / "tables", home / "tables")
    for old in map(json.loads, (HERE / "probes.jsonl").read_text().splitlines()):
        found = tables.probe(merels.Board("nine", old["position"], {"flying": "no"}))
        assert old["value"] and (found.value, found.plies) == (old["value"], old["plies"])
        assert list(map(str, found.best)) == old["best"]


def test_its_pickles_open():
    board, move, outcome = pickle.loads((HERE / "board.pickle").read_bytes())
    assert (board.position(), board.rules["flying"]) == ("W:Wa1,d1,g1:Ba7,d2:H4,4", "no")
    assert (board.pop().target, board.pop(), outcome.reason) == ("a7", move, "blockade")


def test_its_public_names_take_the_same_arguments():
    for name, old in json.loads((HERE / "signatures.json").read_bytes()).items():
        found = pkgutil.resolve_name(name)
        if old is not None:
            new = list(inspect.signature(found).parameters)
            assert new[: len(old["positional"])] == old["positional"], name
            assert set(old["keyword"]) <= set(new), name


def test_its_commands_take_the_same_flags():
    commands = typer.main.get_command(app).commands
    for name, flags in json.loads((HERE / "flags.json").read_bytes()).items():
        taken = {flag for one in commands[name].params for flag in one.opts + one.secondary_opts}
        assert set(flags) <= taken, name
