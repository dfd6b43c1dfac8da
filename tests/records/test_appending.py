"""Adding a game to a file spoils neither."""

import subprocess
import sys

import pytest

from merels import MerelsError, records
from merels._records import appender

[OLD] = records.loads('[White "Ольга Иванова"]\n1. d2 d6 *')
[NEW] = records.loads('[White "李四"]\n1. b1-b2 *')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251"])
@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n", "\n%a note"])
def test_games_are_added_to_pgn_however_it_was_saved(tmp_path, encoding, end):
    (path := tmp_path / "games").write_bytes((records.dumps(OLD).strip() + end).encode(encoding))
    append = appender(path)
    append(NEW)
    append(OLD)
    assert records.read(path, encoding=encoding) == [OLD, NEW, OLD]


@pytest.mark.parametrize(
    "held",
    [
        records.dumps(OLD, "json").encode(),
        b'{"moves": [], "comment": "1. d2"}',
        records.dumps(OLD).encode("utf-16"),
        b"d2 d6 f4\nd2 a1 g7\n",
        b"Dear Ann,",
    ],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, held):
    (path := tmp_path / "games").write_bytes(held)
    with pytest.raises(MerelsError, match="only to PGN in UTF-8"):
        appender(path)
    assert path.read_bytes() == held


def test_a_match_that_runs_out_of_room_says_so_and_leaves_whole_games(tmp_path):
    resource, path = pytest.importorskip("resource"), tmp_path / "games.pgn"
    done = subprocess.run(
        [sys.executable, "-Bm", "merels", "match", "three", "random", "random", f"--save={path}"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and f"merels: {path}: File too large" in done.stderr
    assert {game.result for game in records.read(path)} <= {"1-0", "0-1", "1/2-1/2"}
    assert path.read_text().endswith("\n\n")
