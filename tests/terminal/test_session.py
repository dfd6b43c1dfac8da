"""Games in the terminal, with a keyboard and a time that the test controls."""

import asyncio
import os
import re
import subprocess
import sys

import pytest

import merels
from merels import records
from merels._app.requests import NewGame
from merels._i18n import languages
from merels._terminal.host import TerminalHost
from merels._terminal.session import Session
from merels._terminal.words import Words
from tests.games import random_boards


class Script:
    """A screen whose player types these lines. A number lets so many seconds go by."""

    def __init__(self, lines):
        self.lines, self.time, self.said = iter(lines), 0, []
        self.say = self.prompt = self.update = self.said.append

    def now(self):
        return self.time

    def show(self, board):
        pass

    def read(self):
        line = next(self.lines, "quit")
        if isinstance(line, str):
            return line
        self.time += line * 1000
        return None


def play(lines, variant="nine", language="en", level="human", **setup):
    host = TerminalHost((script := Script(lines)).now, 0.1)
    session = Session(host, script, Words(language))
    asyncio.run(session.run(NewGame(variant, opponent=level, seed=1, **setup)))
    (stored,) = host.games.values()
    return stored.game, script.said


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("variant", merels.variants())
def test_every_game_is_played_to_its_end_in_every_language(variant, language):
    *_, board = random_boards(variant, games=1, longest=1000)
    lines = ["nonsense", "z9", *map(str, board.moves)]
    game, (_title, *said) = play(lines, variant, language)
    assert game.result == board.outcome() is not None
    english = re.compile(r"\b(White|Black|Draw|the|is|move)\b")
    assert any(map(english.search, said)) == (language == "en")


@pytest.mark.parametrize(
    ("variant", "position", "move", "language", "ending"),
    [
        (
            "nine",
            "W:Wa1,d1,g4:Bb2,d2,f6:H0,0",
            "g4-g1xf6",
            "de",
            "Schwarz hat nur noch zwei Steine.",
        ),
        ("liuziqi", "W:Wa2,b1:Bc2,d4:H0,0", "b1-b2", "zh", "黑方只剩一子。"),
        ("liuziqi", "W:Wb1,d1:Ba2,c2:H0,0", "b1-b2", "en", "Black has no pieces left."),
    ],
)
def test_an_ending_tells_how_many_pieces_are_left(variant, position, move, language, ending):
    _, said = play([move], variant, language, position=position)
    assert said[-1].endswith(ending)


def test_the_clock_counts_down_and_running_out_loses():
    _, said = play(["d2", 15, 45])
    assert "Black to move · 45 s left" in said
    assert said[-1] == "White wins: Black ran out of time."


def test_running_out_passes_in_liuziqi():
    game, said = play([60, "b4 b3"], "liuziqi")
    assert game.moves == ("pass", "b4-b3")
    assert "White ran out of time, so the turn passed." in said


def test_a_pause_stops_the_clock():
    game, _ = play([50, "pause", 500, "", 5, "Ｄ２"])
    assert (game.moves, game.clock.readings) == (("d2",), (5000,))


def test_removals_may_be_typed_one_by_one():
    setup = {"position": "W:Wa4,a7,d1,g1:Bb2,d2,f2,f4,g7:H4,4", "rules": {"removals": "per-mill"}}
    game, said = play(["a1", "g7", "b2", "xf4"], **setup)
    assert game.moves == ("a1xf4xg7",)
    assert "A mill! Remove one of: f4 g7" in said
    assert "The piece on b2 is safe: it stands in a mill." in said


def test_undo_takes_back_the_computers_reply_too():
    game, _ = play(["d2", "undo", "a1", "draw", "resign"], level="easy")
    assert (game.moves[0], len(game.moves), game.result) == ("a1", 2, ("black", "resignation"))


def test_the_computer_takes_a_draw_when_it_is_behind():
    game, _ = play(["draw"], level="easy", position="W:Wa1,d1,b2,d2,f4:Bb6,d7,g7,c5:H0,0")
    assert game.result == (None, "agreement")


def merels_command(*arguments, **options):
    command = [sys.executable, "-m", "merels", *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", **{"check": True} | options
    )


def test_the_command_plays_and_adds_the_game_to_a_file(tmp_path):
    (file := tmp_path / "games.pgn").write_text("1. d2 *")
    options = ("three", "--opponent=human", "--lang=en", f"--save={file}")
    done = merels_command("play", *options, input="a1\na2\nb1\nb2\nc1\n")
    assert "White wins: White made the first mill." in done.stdout
    assert [(g.variant, g.result) for g in records.read(file)] == [("nine", "*"), ("three", "1-0")]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full disk")  # noqa: PTH110
def test_a_game_that_finds_the_disk_full_is_printed_and_not_called_saved():
    options = ("three", "--opponent=human", "--lang=en", "--save=/dev/full")
    done = merels_command("play", *options, check=False, input="a1\na2\nb1\nb2\nc1\n")
    [game] = records.loads(done.stdout[done.stdout.index("[Event") :])
    assert (len(game.moves), game.result, game.turns[-1].comment) == (5, "1-0", "")
    assert (done.returncode, done.stderr) == (1, "merels: /dev/full: No space left on device\n")


def test_the_shell_is_offered_the_variants():
    asking = {"_MERELS_COMPLETE": "complete_bash", "COMP_WORDS": "merels play l", "COMP_CWORD": "2"}
    assert merels_command(env=os.environ | asking).stdout.split() == ["liuziqi", "lasker"]
