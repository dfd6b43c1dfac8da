"""A review as text, in the page's own sentences."""

from collections.abc import Iterator, Mapping, Sequence

from .._rules import OPPONENT, Board, Move
from .._study.review import Review
from .._study.sentences import reason_text
from .._study.summary import MistakesView, ScoreView, faults_of, sum_up
from .._study.values import Exact, Worth, winning_moves
from .words import Words

_COURSE = {"win": "▔", "draw": "─", "loss": "▁"}
_WIDTH = 72


class Reporter(Words):
    """Writes in one language."""

    def report(self, game: Board, review: Review, whole_lines: bool = False) -> Iterator[str]:
        """A game's review. Each line of play ends at its point, unless it is wanted whole."""
        mistakes = review.mistakes
        exact = all(isinstance(value, Exact) for value in review.values)
        sides = zip(review.values, game.frames, strict=True)
        course = "".join(
            _COURSE[(value if frame.position.turn == "white" else value.before()).value]
            for value, frame in sides
        )
        yield f"{self('review.graph')} [{self._source(exact)}]"
        yield from (course[at : at + _WIDTH] for at in range(0, len(course), _WIDTH))
        if mistakes:
            yield self("review.changed" if exact else "review.changedGuess", count=len(mistakes))
        else:
            yield self("review.flawless" if exact else "review.noneFound")
        for colour in OPPONENT:
            name = self(f"common.colour.{colour}")
            yield self(
                "common.pair", name=name, value=self._brief(sum_up([faults_of(review, colour)]))
            )
        for mistake in mistakes:
            half = mistake.ply + (game.frames[0].position.turn == "black")
            number = f"{half // 2 + 1}{'...' if half % 2 else '.'}"
            change = f"{self._worth(mistake.before)} → {self._worth(mistake.after)}"
            yield ""
            yield f"{number} {mistake.move}  {change}  [{self._source(mistake.exact)}]"
            yield f"  {reason_text(self, mistake)}"
            played, better = (None, None) if whole_lines else mistake.shown
            yield self._line("played", (mistake.move, *mistake.refutation), played)
            yield self._line("better", mistake.better, better)
        if any(isinstance(v, Exact) and v.limited for m in mistakes for v in (m.before, m.after)):
            yield ""
            yield self("study.limited")

    def _brief(self, summary: MistakesView) -> str:
        count, thrown, focus = summary["mistakes"], summary["wins_thrown"], summary["focus"]
        facts = [self("review.count", count=count) if count else self("review.clean")]
        if guessed := count - summary["proved"]:
            facts = [self("review.guessed", mistakes=facts[0], count=guessed)]
        facts += [self("review.thrown", count=thrown)] if thrown else []
        facts += [self(f"progress.topic.{focus['topic']}")] if focus else []
        return " · ".join(facts)

    def career(self, results: Mapping[str, ScoreView], summary: MistakesView) -> Iterator[str]:
        """One player's results by opponent, their mistakes, and the one thing to work on."""

        def item(name: str, value: object) -> str:
            return "  " + self("common.pair", name=name, value=value)

        yield self("progress.byOpponent")
        yield from (item(name, self("progress.score", **score)) for name, score in results.items())
        yield self("common.pair", name=self("progress.mistakes"), value=self._brief(summary))
        if focus := summary["focus"]:
            yield self("progress.byPhase")
            yield from (item(self(f"progress.phase.{k}"), n) for k, n in summary["phases"].items())
            yield self("progress.byTopic")
            yield from (item(self(f"progress.topic.{k}"), n) for k, n in summary["topics"].items())
            counts = {"mistakes": summary["mistakes"], "proved": summary["proved"]}
            yield self("progress.basis", count=summary["games"], **counts)
            topic = focus["topic"]
            yield self("progress.focus")
            yield item(self(f"progress.topic.{topic}"), self(f"progress.advice.{topic}"))
            share = self(f"progress.share.{focus['phase']}", count=focus["count"], all=focus["of"])
            yield f"  {share}"

    def _line(self, side: str, moves: Sequence[Move], plies: int | None) -> str:
        name, shown = self(f"review.line.{side}"), moves[:plies]
        value = " ".join(map(str, shown)) + " …" * (len(shown) < len(moves))
        return "  " + self("common.pair", name=name, value=value)

    def _source(self, exact: bool) -> str:
        return self("study.source.exact" if exact else "study.source.estimate")

    def _worth(self, worth: Worth) -> str:
        if not isinstance(worth, Exact):
            return self(f"study.guess.{worth.value}")
        key = f"study.{'in' if worth.plies else 'value'}.{worth.value}"
        if worth.rule:
            key = "study.by.repetition" if worth.rule == "repetition" else "study.by.limit"
        return self(key, count=winning_moves(worth.plies or 0)) + "*" * worth.limited
