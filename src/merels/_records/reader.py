"""From text to games: settles each one's variant, rules and start, and then replays it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from .._rules import (
    KEYS,
    VARIANTS,
    Board,
    MerelsError,
    find_ruleset,
    preset_named,
    sanmill,
    variant_named,
)
from .drafts import Draft, drafts, read_result
from .endings import from_pgn_tags, result_of
from .errors import CAUSES, RecordError
from .escapes import unescape
from .foreign import after_removal
from .model import GameRecord
from .movetext import REMOVAL, Written, gather, join
from .numbering import check_numbers
from .regrouping import has_stepless_turns, regroup
from .replay import play
from .settings import SETTINGS, read_settings
from .tags import DERIVED, ROSTER, spell, stated_rules, stated_variant
from .tokens import Cut, Token
from .words import plain

_DRAW_KEYS = ("repetition", "quiet-limit", "ending-limit")
_CUTS: tuple[Cut, ...] = ("line", "paragraph")
_SAMPLE = 40
_SAMPLE_LETTERS = 20_000
_TELLING = 6
"""Fewer plies than this fit another variant by chance."""


class Assumed(NamedTuple):
    """The variant and the rules of games that do not name their own."""

    variant: str | None
    rules: Mapping[str, object]


def read_text(text: str, assumed: Assumed) -> Iterator[GameRecord | RecordError]:
    """Each game of a text, or its fault."""
    for draft in drafts(text, _cut_of(text, assumed)):
        yield _attempt(draft, assumed)


def _attempt(draft: Draft, assumed: Assumed) -> GameRecord | RecordError:
    try:
        return _build(draft, assumed)
    except MerelsError as error:
        return RecordError.of(error).at(line=draft.line).with_traceback(None)


def _build(draft: Draft, assumed: Assumed) -> GameRecord:
    if draft.fault:
        raise draft.fault
    tags = dict(draft.tags)
    titles = list(takewhile(lambda token: token.kind == "prose", draft.tokens))
    rest = [title for title in titles if not _becomes_tag(title, tags) or title.doubt]
    tokens = rest + draft.tokens[len(titles) :]
    titled = next(filter(None, (_game_named(title.text) for title in titles[:_SAMPLE])), None)
    if "Rules" not in tags and (settings := read_settings(tags)):
        tags = {name: value for name, value in tags.items() if name not in SETTINGS}
        tags["Rules"] = " ".join(f"{key}={value}" for key, value in settings[1].items())
        tags["Variant"] = stated_variant(tags) or settings[0]
    named = stated_variant(tags) or assumed.variant or titled
    start = plain(tags.get("Position") or tags.get("FEN") or "") or None
    given = {} if "Rules" in tags else assumed.rules
    variant = named or _likely_variant(start, gather(tokens, draft.lettered)[1])
    rules = {**given, **stated_rules(tags, variant)}
    ruleset = find_ruleset(variant, rules)
    # Only the 24-point boards have PlayOK's numbers. On another, x1 may be a point.
    on_file_x = any(point[0] == "x" for point in ruleset.geometry.points)
    comment, line = gather(tokens, draft.lettered or on_file_x, has_stepless_turns(ruleset))
    try:
        record, board = _replay(variant, start, rules, line)
    except RecordError as error:
        # A slip can make one game look like another, so the user is asked and nothing is guessed.
        if error.code not in (*CAUSES, "move-syntax"):
            hint = _rule_hint(variant, start, rules, line)
            error.args = (error.args[0] + hint + ("" if named else _variant_hint(start, line)),)
        raise
    stated = [read_result(plain(text)) for text in (tags.get("Result"), draft.result) if text]
    known = [result for result in stated if result != "*"]
    record.result = (known or stated or [result_of(board.outcome())])[0]
    record.tags = from_pgn_tags({name: tags[name] for name in tags if name not in DERIVED})
    record.comment = join([comment, record.comment])
    return record


def _game_named(text: str) -> str | None:
    return text if preset_named(text) else variant_named(text)


def _becomes_tag(title: Token, tags: dict[str, str]) -> bool:
    """Take a line such as "White: Ann" for that tag, and another for the `Event`, if it is free."""
    label, _, value = title.text.replace("：", ":", 1).partition(":")
    name = spell(label.strip())
    known = name in ROSTER or (name == "Variant" and _game_named(value.strip()))
    if not (known and value.strip()):
        name, value = "Event", title.text
    if name in tags or (name == "Event" and "Result" in tags):
        return False
    tags[name] = unescape(value.strip())
    return True


def _replay(
    variant: str, start: str | None, rules: Mapping[str, object], line: list[Written]
) -> tuple[GameRecord, Board]:
    position, removing = sanmill.translate(start or "")
    board = Board(variant, position or None, rules)
    black_begins, moves, opening = board.turn == "black", line, []
    stepless = has_stepless_turns(board.ruleset)
    if not stepless:
        check_numbers(line, black_begins=black_begins, set_up=bool(start))
    if removing and line and line[0].text.startswith("x") and not line[0].variations:
        board = Board(variant, after_removal(board, line[0].text), rules)
        moves, opening = line[1:], line[0].comments
    elif removing:
        board = Board(variant, start, rules)
    if stepless:
        moves = regroup(board, moves)
        # Programs differ on how to number such turns, so the check ends at the first.
        usual = takewhile(lambda move: not re.match(f"pass|{REMOVAL}", move.text), moves)
        check_numbers(
            [] if removing else list(usual), black_begins=black_begins, set_up=bool(start)
        )
    try:
        turns, note = play(board, moves)
    except RecordError:
        # Elsewhere a draw may have to be claimed, so people play on where we would stop.
        outcome = board.outcome()
        if outcome and outcome.reason in _DRAW_KEYS and outcome.reason not in rules:
            return _replay(variant, start, {**rules, outcome.reason: 0}, line)
        raise
    comment = join([*opening, note])
    return GameRecord(board.variant, board.rules, board.start, turns, comment=comment), board


def _fits(
    variant: str, start: str | None, rules: Mapping[str, object], line: list[Written]
) -> bool:
    try:
        _replay(variant, start, rules, line)
    except MerelsError:
        return False
    return True


def _likely_variant(start: str | None, line: list[Written]) -> str:
    """Nine Men's Morris, unless the very beginning is impossible there and fine elsewhere."""
    if start:
        position = sanmill.translate(start).position
        return next((name for name in VARIANTS if _fits(name, position, {}, [])), "nine")
    slides = line and re.match("[a-d][1-4]-[a-d][1-4]", line[0].text)
    return "liuziqi" if slides else "nine"


def _rule_hint(
    variant: str, start: str | None, rules: Mapping[str, object], line: list[Written]
) -> str:
    """The one change of a rule that would make a game legal, if there is one."""
    for key, value in find_ruleset(variant, rules).values.items():
        others = KEYS[key].values if KEYS[key].kind == "choice" and key not in rules else ()
        for other in others:
            if other != value and _fits(variant, start, {**rules, key: other}, line):
                return f" (the game is legal with --rule {key}={other})"
    return ""


def _variant_hint(start: str | None, line: list[Written]) -> str:
    fitting = [name for name in VARIANTS if len(line) >= _TELLING and _fits(name, start, {}, line)]
    return f" (if this is {' or '.join(fitting)}, name the variant)" if fitting else ""


def _cut_of(text: str, assumed: Assumed) -> Cut:
    """Whether each line or each paragraph is a game, in a list without tags and move numbers.

    It is if the lines make no sense as one game, and nearly all of them begin as a game does.
    """

    def sample(cut: Cut) -> list[Draft]:
        games = islice(drafts(head, cut), _SAMPLE)
        return [replace(g, tokens=[t for t in g.tokens if not t.doubt]) for g in games]

    def share_legal(games: list[Draft]) -> float:
        return sum(isinstance(_attempt(game, assumed), GameRecord) for game in games) / len(games)

    def merit(games: list[Draft]) -> float:
        moves = [[token for token in game.tokens if token.kind == "move"] for game in games]
        if len(games) < 2 or max(map(len, moves)) <= 2:
            return 0
        openings = [Draft(tokens=own[:2], lettered=True) for own in moves]
        return 1 + share_legal(games) if share_legal(openings) > 0.75 else 0

    head = "\n".join(
        line[:_SAMPLE_LETTERS] for line in text.split("\n", _SAMPLE * 10)[: _SAMPLE * 10]
    )
    if re.search(r'\[\s*+\w++\s*+"|^[^({\n]*?[0-9]\.', plain(text), re.M):
        return None
    whole = sample(None)
    if not whole or share_legal(whole) == 1:
        return None
    merits = {cut: merit(sample(cut)) for cut in _CUTS}
    return max(merits, key=merits.__getitem__) if any(merits.values()) else None
