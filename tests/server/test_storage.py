import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from merels._rules import VARIANTS
from merels._server.store import games
from merels._server.store.database import Database
from merels._server.store.schema import metadata
from tests.server.harness import code, eventually, moves_of, ok, running

FIRST_RELEASE = Path(__file__).with_name("schema_0001.sql")


def test_the_migrations_make_the_schema(each_site):
    differences = each_site.sql(lambda c: compare_metadata(MigrationContext.configure(c), metadata))
    assert differences == []


def test_a_game_comes_back_from_its_row_unchanged(each_site):
    game, white, black = each_site.pair(clock={"total_seconds": 300, "increment_seconds": 2})
    white.open(game)
    ok(white.move(game, "d2"))
    ok(black.do(game, "draw"))
    in_memory = each_site.services.runner.rooms[game].stored
    assert each_site.sql(lambda connection: games.load(connection, game)) == in_memory


def test_a_database_of_the_first_release_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as old:
        old.executescript(FIRST_RELEASE.read_text())
    with running(tmp_path) as site:
        player = site.visitor()
        player.cookies.set(site.services.cookie, "first-release")
        (game,) = player.games()
        assert moves_of(ok(player.move(game, "a1"))) == ["d2", "d6", "a1"]


def test_a_game_on_a_board_that_is_gone_harms_no_other(site, monkeypatch):
    player = site.visitor()
    # The last one, since it comes back at the end of the list.
    *_, last = VARIANTS
    gone, kept = player.create(variant=last), player.create()
    monkeypatch.delitem(VARIANTS, last)
    site.skip(62)
    eventually(lambda: site.sql(lambda connection: games.load(connection, gone)).game.result)
    assert player.games() == [kept]
    assert len(ok(player.get("/api/v1/me/export"))["games"]) == 2
    ok(player.delete("/api/v1/me"))


def test_a_damaged_page_is_named_and_hides_no_other_game(tmp_path):
    with running(tmp_path) as site:
        player = site.visitor()
        ids = [player.create(clock=None) for _ in range(30)]
    path = tmp_path / "games.sqlite3"
    data = bytearray(path.read_bytes())
    # In the table, a game's id is followed by its status.
    page = data.rindex(ids[15].encode() + b"playing") // 4096 * 4096
    lost = {game for game in ids if game.encode() in data[page : page + 4096]}
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)
    with running(tmp_path) as site:
        player = site.visitor(like=player)
        assert code(eventually(lambda: (r := player.get("/health")).is_error and r)) == "damaged"
        assert code(player.get(f"/api/v1/games/{ids[15]}")) == "damaged"
        assert set(player.games()) == set(ids) - lost > set()
        ok(player.move(ids[0], "d2"))
        ok(player.move(player.create(), "d2"))
        assert len(ok(player.get("/api/v1/me/export"))["games"]) == 31 - len(lost)


def test_a_newer_or_damaged_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "games.sqlite3"
    Database(f"sqlite:///{path}").close()
    with closing(sqlite3.connect(path)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ValueError, match="newer release"):
        Database(f"sqlite:///{path}")
    damaged = tmp_path / "damaged"
    damaged.write_text("not a database " * 100)
    with pytest.raises(ValueError, match=r"cannot open the database .*damaged"):
        Database(f"sqlite:///{damaged}")
    assert damaged.read_text() == "not a database " * 100


@pytest.mark.parametrize("url", ["games.db", "oracle:///x", "sqlite://"])
def test_an_unknown_kind_of_database_is_refused(url):
    with pytest.raises(ValueError, match="--database takes"):
        Database(url)


def test_an_absent_postgresql_is_named_without_its_password(tmp_path):
    with pytest.raises(ValueError, match="cannot open the database club") as refused:
        Database(f"postgresql://ada:hunter2@/club?host={tmp_path}")
    assert "hunter2" not in str(refused.value)
