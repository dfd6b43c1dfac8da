"""The catalogue keys that code builds from a prefix and a name, and where the names come from."""

import ast
import inspect
import json
import re
from pathlib import Path
from typing import get_args, get_type_hints

import merels
from merels._app.play.games import Against, Result
from merels._app.play.gameviews import HeadingView
from merels._app.play.variants import VariantView
from merels._app.refusals import CODES
from merels._app.tournaments.views import TournamentSummaryView
from merels._engine.levels import levels
from merels._play import OfferKind, Pause
from merels._records import ENCODINGS
from merels._records.errors import CAUSES as FILE_CAUSES
from merels._rules import KEYS, PRESETS, Colour
from merels._rules.captures import PATTERNS
from merels._rules.refusal import CAUSES as MOVE_CAUSES
from merels._study.course import courses
from merels._study.puzzles import Goal, collections
from merels._study.reasons import Stance
from merels._study.summary import PHASES, TOPICS
from merels._study.values import RANK
from merels._tables import availability
from merels._tables.solve.estimates import check_room
from merels._tournament.model import Player
from merels._tournament.standings import TIE_BREAKS, TieBreak

PACKAGE = Path(merels.__file__).parent
WEB = PACKAGE / "_web"
SCRIPTS = "\n".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))


def calls(pattern, *packages):
    """The calls in these packages of a function or class whose name matches."""
    for package in packages:
        for path in (PACKAGE / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and re.fullmatch(pattern, ast.unparse(node.func)):
                    yield node


def _argument(at, pattern, *packages):
    """The strings that such calls are given in this place."""
    given = (node for call in calls(pattern, *packages) for node in call.args[at : at + 1])
    return {node.value for node in given if isinstance(node, ast.Constant)}


def _in_script(name, pattern, words=r'"([\w-]+)"'):
    """The strings in the part of a script that the pattern's group marks."""
    return set(re.findall(words, re.search(pattern, (WEB / name).read_text("utf-8"), re.S)[1]))


def _choices(owner, field):
    return set(get_args(get_type_hints(owner)[field]))


def _lessons():
    for variant, lessons in courses().items():
        for name, lesson in lessons.items():
            steps = range(1, len(lesson["steps"]) + 1)
            yield from (
                f"{variant}.{name}{end}" for end in ["", ".done", *(f".{n}" for n in steps)]
            )


def _refusals():
    raised = _argument(0, r"(Merels|IllegalMove|Invalid\w+)Error", "_rules", "_play", "_app")
    # Only a program can give a function a bad option.
    raised.discard("bad-option")
    on_the_page = re.findall(r'new ApiError\("([\w-]+)"', SCRIPTS)
    no_room = re.findall(r'\("(no-\w+)",', inspect.getsource(check_room))
    return {*raised, *on_the_page, *no_room, *CODES, *MOVE_CAUSES, *FILE_CAUSES}


def _reasons():
    """tests/study/test_reasons.py holds these equal to the sentences that the coach does say."""
    keys = json.loads((WEB / "locales" / "en" / "reason.json").read_bytes())
    return {key for key in keys if re.match(r"(allows|misses|now|near|far)\.", key)}


_DIAGRAMS = json.loads((WEB / "rules" / "diagrams.json").read_bytes())
_VARIANTS = set(_DIAGRAMS)
_CHAPTERS = {chapter for chapters in _DIAGRAMS.values() for chapter in chapters}
_TOPICS = {one["topic"] for game in _DIAGRAMS.values() for part in game.values() for one in part}
_THEMES = {puzzle.theme for puzzles in collections().values() for puzzle in puzzles.values()}
_COLOURS = set(get_args(Colour))
_LEVELS = {level for level in levels() if not level[-1].isdigit()}
_STRIKES = {"mill", *PATTERNS}
_VALUES = set(RANK)
_HELD = _VALUES - {"loss"}
_HELD_OR_GUESSED = _HELD | {f"{value}-guess" for value in _HELD}
_SOLVES = _in_script("pages/tables.js", r"const kind = (.*?);")
_SOURCES = _in_script("study/words.js", r"const kind = (exact.*?);")
_SIDES = _in_script("study/reviewer.js", r"@typedef \{([^}]*)\} Side")
_FILTERS = _in_script("club/filters.js", r"const offered = (.*?)\};", r"(\w+):")
_PLACES = _in_script("progress/cards.js", r"const paths = (.*?)\};", r"(\w+):")
_SURE = _in_script("club/members.js", r"\(question: (.*?)\)")

FAMILIES = {
    "club.against.": set(get_args(Against)),
    "club.any.": _FILTERS,
    "club.filter.": _FILTERS,
    "club.result.": set(get_args(Result)),
    "club.status.": _choices(HeadingView, "status") - {"over"},
    "common.colour.": _COLOURS | {"marked"},
    "common.differs.": {preset.name for preset in PRESETS},
    "common.level.": _LEVELS,
    "common.piece.": _COLOURS | {"none", "marked"},
    "common.point.": _in_script("board/board.js", r"const states = \{(.*?)\};", r"(\w+):"),
    "common.preset.": {preset.name for preset in PRESETS},
    "common.reason.": _argument(1, "Outcome", "_rules", "_play", "_app", "_tournament")
    | {"recorded"},
    "common.rule.": set(KEYS),
    "common.strike.": _STRIKES,
    "common.value.": {
        v for key in KEYS.values() if key.kind == "choice" for v in key.values if not v.isdigit()
    },
    "common.variant.": _VARIANTS,
    "course.": set(_lessons()),
    "error.": _refusals(),
    "files.encoding.": set(ENCODINGS),
    "game.declined.": set(get_args(OfferKind)),
    "game.lapsed.": set(get_args(OfferKind)),
    "game.offer.": set(get_args(OfferKind)),
    "game.pause.": set(get_args(Pause)),
    # The server says why a point is unreachable.
    "game.refusal.": _in_script("board/entry.js", r"\{([^{]*)\} cause") - {"unreachable"},
    "game.withdrawn.": set(get_args(OfferKind)),
    "host.do.": _SURE,
    "host.how.": _SURE,
    "home.clock.": _in_script("home/fields.js", r"const kinds = (\[[^\n]*?\])"),
    "home.level.": _LEVELS,
    "home.pitch.": set(merels.variants()[:2]),
    "home.timeout.": _choices(VariantView, "timeout"),
    "home.unit.": _in_script("home/fields.js", r"@param \{([^{]*\|[^{]*)\} name"),
    "learn.about.": _THEMES,
    "learn.goal.": set(get_args(Goal)),
    "learn.theme.": _THEMES,
    "learn.wrong.": set(get_args(Goal)),
    "progress.about.": _PLACES,
    "progress.advice.": set(TOPICS),
    "progress.drill.": _HELD,
    "progress.phase.": set(PHASES),
    "progress.place.": _PLACES,
    "progress.result.": set(get_args(Result)) - {"unfinished"},
    "progress.share.": set(PHASES),
    "progress.topic.": set(TOPICS),
    "reason.": _reasons(),
    "reason.after.": set(get_args(Stance)),
    "reason.strike.": _STRIKES,
    "review.find.": _HELD | {"guess"},
    "review.keepers.": _HELD,
    "review.line.": _SIDES,
    "review.tried.": _HELD_OR_GUESSED | {"no"},
    "review.until.": _HELD_OR_GUESSED,
    "review.watch.": _SIDES,
    "rules.about.": _VARIANTS,
    "rules.chapter.": _CHAPTERS,
    "rules.key.": set(KEYS),
    "rules.lead.": _CHAPTERS,
    "rules.names.": _VARIANTS,
    "rules.text.": _TOPICS,
    "rules.timeout.": _choices(VariantView, "timeout"),
    "rules.topic.": _TOPICS,
    # The games that are won in another way than Nine Men's Morris.
    "rules.win.": {"liuziqi", "three"},
    "settings.look.": _in_script("pages/settings.js", r"(const BOARDS.*?)const SCENE"),
    "settings.theme.": _in_script("pages/settings.js", r"const THEMES(.*?);"),
    "study.": {f"{form}.{value}" for form in ("in", "value") for value in _VALUES - {"draw"}},
    "study.guess.": _VALUES,
    "study.in.": _VALUES - {"draw"},
    "study.letter.": _VALUES,
    "study.means.": _SOURCES,
    "study.notes.": _in_script("study/notes.js", r"\(state: (.*?),"),
    "study.source.": _SOURCES,
    "study.tables.": _choices(availability, "return"),
    "study.value.": _VALUES,
    "tournament.about.": {*TIE_BREAKS, "league"},
    "tournament.gone.": _choices(Player, "status") - {"playing"},
    "tournament.short.": set(get_args(TieBreak)),
    "tournament.status.": _choices(TournamentSummaryView, "status"),
    "tournament.system.": {*TIE_BREAKS, "league"},
    "tournament.tie.": set(get_args(TieBreak)),
    "tournament.unplayed.": set(TIE_BREAKS),
    "tournament.you.": _choices(Player, "status") - {"playing"},
    "tables.": _SOLVES,
    "tables.build.": _SOLVES,
    "tables.failure.": _argument(0, "MerelsError", "_tables") & {"disk-full"} | {"other"},
}
