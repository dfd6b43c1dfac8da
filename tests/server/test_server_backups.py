"""Copies of a whole server: made, kept and put back while it runs."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from merels._cli import backup, restore
from merels._server.store import backups, schema
from tests.server.harness import eventually, moves_of, ok, running


def ids_in(copy):
    with closing(sqlite3.connect(copy)) as connection:
        return {game for (game,) in connection.execute("SELECT id FROM games")}


def test_a_running_server_goes_back_to_its_copy_and_keeps_what_it_replaced(
    each_site, database, tmp_path, home
):
    game, white, black = each_site.pair()
    tab = black.open(game)
    ok(white.move(game, "d2"))
    backup.command(tmp_path / "club", database)
    ok(black.move(game, "d6"))
    later = white.create()
    tab.until(lambda seen: len(seen["frames"]) == 3)

    restore.command(tmp_path / "club", database)
    assert moves_of(tab.until(lambda seen: len(seen["frames"]) == 2)) == ["d2"]
    assert tab.do("move", move="f4", seq=1) == "ack"
    assert white.games() == [game]
    (replaced,) = (home / "backups").iterdir()
    assert {game, later} <= ids_in(replaced)


def test_a_restore_leaves_running_clocks_the_time_that_they_had(site, tmp_path):
    day, database = 86_400, site.services.settings.database
    game, white, _ = site.pair(clock={"move_seconds": day})
    backup.command(tmp_path / "club", database)
    site.pair(clock={"move_seconds": 14 * day})
    site.skip(2 * day)
    served = site.services.clock.now()
    restore.command(tmp_path / "club", database)
    # A process that runs goes by its last reading of the time, which must stay true.
    assert site.sql(lambda c: c.scalar(select(schema.site.c.served))) >= served - 2000
    shown = eventually(lambda: (one := white.game(game)) and not one["result"] and one)
    assert (day - 600) * 1000 < shown["clock"]["white"] <= day * 1000


def test_the_hosts_download_moves_a_club_to_another_running_server(each_site, tmp_path, home):
    game, white, _ = each_site.pair()
    (own := home / "variants" / "five.toml").parent.mkdir()
    own.write_text("pieces = 5")
    (file := tmp_path / "club").write_bytes(
        each_site.visitor(host=True).get("/api/page/club/backup").content
    )
    own.unlink()
    with running(tmp_path) as new:
        restore.command(file, new.services.settings.database)
        assert eventually(new.visitor(like=white).games) == [game]
    assert own.read_text() == "pieces = 5"


@pytest.mark.parametrize("fault", ["empty", "text", "cut", "foreign", "newer"])
def test_a_bad_copy_is_refused_and_changes_nothing(site, tmp_path, fault):
    game, database, file = site.visitor().create(), site.services.settings.database, tmp_path / "f"
    backup.command(file, database)
    if fault in ("empty", "text", "cut"):
        whole = file.read_bytes()
        file.write_bytes({"empty": b"", "text": b'{"games": []}', "cut": whole[:20_000]}[fault])
    else:
        with closing(sqlite3.connect(file)) as connection, connection:
            newer = "UPDATE alembic_version SET version_num = '9999'"
            connection.execute(newer if fault == "newer" else "DROP TABLE alembic_version")
    with pytest.raises(ValueError, match="newer release" if fault == "newer" else "not a whole"):
        restore.command(file, database)
    assert game in ids_in(database.removeprefix("sqlite:///"))


def test_a_ruined_database_is_set_aside_for_its_copy(tmp_path, home):
    with running(home) as site:
        game = site.visitor().create()
    backup.command(tmp_path / "club")
    (home / "games.sqlite3").write_bytes(b"ruined" * 1000)
    restore.command(tmp_path / "club")
    assert ids_in(home / "games.sqlite3") == {game}
    (kept,) = home.glob("backups/unusable-*/games.sqlite3")
    assert kept.read_bytes() == b"ruined" * 1000


def test_a_copy_never_takes_the_place_of_its_database(home):
    with pytest.raises(ValueError, match="there is no database"):
        backup.command(home / "copy")
    with running(home), pytest.raises(ValueError, match="no place for a copy"):
        backup.command(home / "games.sqlite3")


def test_a_server_keeps_its_newest_daily_copies(tmp_path):
    with running(tmp_path) as site:
        game, name = site.visitor().create(), site.services.database.site
    old = [backups.folder() / f"daily-2020-01-0{day}-{name}.sqlite3" for day in (1, 2)]
    for file in old:
        file.touch()
    with running(tmp_path, daily_copies=2):
        eventually(lambda: not old[0].exists())
    kept, today = sorted(backups.folder().iterdir())
    assert (kept, ids_in(today)) == (old[1], {game})
