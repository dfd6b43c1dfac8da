"""`Letter`: what the link of a game by link says, and its form in an address.

That is `1`, the game's key, the rest in URL-safe base64, and a checksum. Each move is written as
its place among the legal ones, which takes about four bits.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Literal, NamedTuple, get_args

from ..._play import MAX_PLIES
from ..._rules import OPPONENT, PRESETS, Board, Colour
from ..data.copies import ORIGIN
from ..data.games import StoredGame
from ..refusals import refuse

Ending = Literal["", "white resigned", "black resigned", "agreed"]
"""How a game ended, where the board does not say."""
_FORM = re.compile(rf"1([\w-]{{{ORIGIN}}})([\w-]{{1,25000}})([0-9a-f]{{8}})", re.ASCII)
_FLAGS = [(c, o, e) for c in OPPONENT for o in (False, True) for e in get_args(Ending)]


class Letter(NamedTuple):
    """A whole game as one of its players has it. They offer a draw, or at its end a rematch."""

    key: str
    board: Board
    sender: Colour
    offers: bool
    ending: Ending


def letter_of(stored: StoredGame) -> Letter | None:
    """What the visitor has to tell their friend, if the friend is waiting for anything."""
    game = stored.game
    own = next(colour for colour, seat in game.seats.items() if seat.visitor)
    offers = game.offer is not None and game.offer.by == own
    if game.result and game.offer and not offers:
        return None  # A friend who asks for a rematch knows how the game ended.
    ending: Ending = ""
    if game.result and game.result.reason == "resignation":
        ending = "white resigned" if game.result.winner == "black" else "black resigned"
    elif game.result and game.result.reason == "agreement":
        ending = "agreed"
    news = ending in ("agreed", f"{own} resigned") if ending else game.turn != own
    return Letter(stored.id[:ORIGIN], game.board, own, offers, ending) if news or offers else None


def pack(letter: Letter) -> str:
    """A letter as a piece of an address."""
    played = letter.board
    board, places = Board(played.variant, played.start, played.rules), []
    rules, usual = board.ruleset.changed, board.state == board.ruleset.start
    for move in played.moves:
        legal = sorted(board.legal_moves(), key=str)
        places.append((legal.index(move), len(legal)))
        board.push(move)
    number = 0
    for place, choices in reversed(places):
        number = number * choices + place
    number = (number * (MAX_PLIES + 1) + len(places)) * len(_FLAGS) + _FLAGS.index(letter[2:])
    named = [p.name for p in PRESETS if (p.variant, dict(p.rules)) == (board.variant, rules)]
    words = [board.variant, "" if usual else played.start]
    words += named[:1] or [f"{key}={value}" for key, value in rules.items()]
    # To JSON the escape is a semicolon.
    words += [f"{k}={v}".replace(";", "\\u003b") for k, v in board.ruleset.variant.defining.items()]
    body = ";".join(words).encode() + b"\0" + number.to_bytes(number.bit_length() // 8 + 1)
    return f"1{letter.key}{urlsafe_b64encode(body).decode().rstrip('=')}{_checksum(letter)}"


def unpack(packed: str) -> Letter:
    """The letter in a link, which a chat may have followed with a full stop or a bracket."""
    try:
        found = _FORM.match(packed)
        if not found:
            raise ValueError
        key, body, checksum = found.groups()
        head, _, digits = urlsafe_b64decode(body + "==").partition(b"\0")
        variant, start, *words = head.decode().split(";")
        presets = {p.name: dict(p.rules) for p in PRESETS if p.variant == variant}
        rules = presets.get("".join(words)) or dict(word.split("=", 1) for word in words)
        board = Board(variant, start or None, rules)
        number, flags = divmod(int.from_bytes(digits), len(_FLAGS))
        number, plies = divmod(number, MAX_PLIES + 1)
        for _ in range(plies):
            legal = sorted(board.legal_moves(), key=str)
            number, place = divmod(number, len(legal))
            board.push(legal[place])
        letter = Letter(key, board, *_FLAGS[flags])
        if number or _checksum(letter) != checksum:
            raise ValueError
    except (ValueError, ZeroDivisionError):
        raise refuse("bad-link") from None
    return letter


def next_key(key: str, step: int = 1) -> str:
    """The key of a game's rematch, which both players' browsers thus agree on without a word."""
    size = ORIGIN * 3 // 4
    number = (int.from_bytes(urlsafe_b64decode(key[:ORIGIN])) + step) % 256**size
    return urlsafe_b64encode(number.to_bytes(size)).decode()


def _checksum(letter: Letter) -> str:
    """Of the game spelled out, so that a release with other legal moves cannot misread it."""
    board = letter.board
    rules = sorted((board.ruleset.changed | board.ruleset.variant.defining).items())
    said = [letter.key, board.variant, rules, board.start, *board.moves, *letter[2:]]
    return f"{zlib.crc32(' '.join(map(str, said)).encode()):08x}"
