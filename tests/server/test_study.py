import json

import pytest

from merels._study.puzzles import collections
from tests.server.harness import code, ok
from tests.study.solved import ENDING

ROUTES = ["/api/v1/analysis", "/api/v1/review", "/api/page/coach"]


def messages(visitor, route, until="done", **line):
    """What a route sends, up to the first message with that key."""
    heard = []
    api = "v1" if route in ("analysis", "review") else "page"
    with visitor.stream("POST", f"/api/{api}/{route}", json=line) as answer:
        assert answer.status_code == 200
        for text in answer.iter_lines():
            heard.append(json.loads(text))
            if until in heard[-1]:
                return heard
    raise AssertionError(heard)


def test_analysis_gives_every_move_and_the_losing_replies_to_each_draw(site):
    first, *rest, _ = messages(site.visitor(), "analysis", variant="liuziqi")
    assert (first["covered"], first["tables"], first["worth"]["value"]) == (
        True,
        "complete",
        "draw",
    )
    assert [(m["move"], m["value"], m["moves"], m["exact"]) for m in first["moves"]] == [
        ("a2-b2", "draw", None, True),
        ("d2-c2", "draw", None, True),
        ("b1-b2", "loss", 17, True),
        ("c1-c2", "loss", 17, True),
    ]
    *replies, last = filter(None, rest)
    assert [list(message["replies"]) for message in replies] == [["a2-b2"], ["d2-c2"]]
    assert last["pressure"]["a2-b2"] == last["pressure"]["d2-c2"] > 0
    assert len(last["pressure"]) == 2


def test_analysis_counts_no_replies_beyond_the_tables(site):
    moves = ["d2", "d6", "f4", "b4", "f2", "f6", "b6", "b2"]
    first, *rest = messages(site.visitor(), "analysis", variant="nine", moves=moves)
    assert first["covered"]
    assert "draw" in {move["value"] for move in first["moves"]}
    assert list(filter(None, rest)) == [{"done": True}]


@pytest.mark.parametrize(
    ("rules", "tables"), [({}, "missing"), ({"reform-mill": "no"}, "impossible")]
)
def test_without_tables_analysis_sends_estimates_only(site, rules, tables, monkeypatch, home):
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", str(home / "none"))
    first, *_, last = messages(site.visitor(), "analysis", "lines", variant="nine", rules=rules)
    assert first == {"tables": tables, "worth": None, "moves": [], "covered": False}
    assert len(last["lines"]) == 4 and not any(line["exact"] for line in last["lines"])


def test_a_reader_who_leaves_frees_the_engine(site):
    visitor = site.visitor()
    for _ in range(2 * site.services.settings.limits.engine_jobs):
        assert "error" not in messages(visitor, "analysis", "lines", variant="lasker")[-1]


def test_a_review_comes_with_progress(site, monkeypatch):
    monkeypatch.setattr("merels._study.review._STEP_SECONDS", -1)
    *steps, last = messages(site.visitor(), "review", "review", position=ENDING, moves=["e5-a1"])
    shares = [step["progress"] for step in steps if "progress" in step]
    assert shares == sorted(shares) and set(shares) == {0, 0.5, 1}
    (mistake,) = last["review"]["mistakes"]
    assert (mistake["exact"], mistake["better"][0]) == (True, "e5-b2")


def test_the_coach_judges_the_last_move(site):
    def judged(move):
        return messages(site.visitor(), "coach", "worth", variant="liuziqi", moves=[move])[-1]

    assert judged("a2-b2")["mistake"] is None
    assert judged("b1-b2")["mistake"]["after"]["value"] == "loss"
    assert code(site.visitor().post("/api/page/coach", json={})) == "bad-request"


@pytest.mark.parametrize("route", [*ROUTES, "/api/page/picture"])
def test_a_bad_line_is_refused_with_its_cause(site, route):
    visitor = site.visitor()
    assert code(visitor.post(route, json={"moves": ["d2", "d2"]})) == "occupied"
    assert code(visitor.post(route, json={"variant": "chess"})) == "unknown-variant"
    assert code(visitor.post(route, json={"moves": ["d2"] * 5000})) == "too-many-moves"


def test_help_is_closed_to_the_players_of_a_running_game_until_it_ends(site):
    puzzle = next(iter(collections()["liuziqi"].values()))
    game, white, black = site.pair(variant="liuziqi", position=puzzle.position)
    line = {"variant": "liuziqi", "position": puzzle.position, "moves": puzzle.solution.split()[:1]}

    def asks(visitor):
        reads = f"/api/page/games/{game}/study", f"/api/page/puzzles/liuziqi/{puzzle.id}"
        return [visitor.post(route, json=line) for route in ROUTES] + [*map(visitor.get, reads)]

    assert {code(answer) for player in (white, black) for answer in asks(player)} == {"fair-play"}
    assert all(answer.is_success for answer in asks(site.visitor()))
    ok(white.do(game, "resign"))
    assert all(answer.is_success for answer in asks(black))


def test_a_running_game_cannot_be_hidden_in_the_middle_of_a_review(site):
    game, white, black = site.pair()
    for player, move in ((white, "d2"), (black, "d6")):
        ok(player.move(game, move))
    longer = {"moves": ["d2", "d6", "b4", "f4", "a1", "g7"]}
    assert code(white.post("/api/v1/review", json=longer)) == "fair-play"


def test_progress_only_improves_and_is_each_visitors_own(each_site):
    visitor, item = each_site.visitor(), next(iter(collections()["liuziqi"]))

    def report(state, **other):
        done = {"variant": "liuziqi", "kind": "puzzle", "item": item, "state": state} | other
        return visitor.post("/api/page/progress", json=done)

    def states(who):
        listed = ok(who.get("/api/page/puzzles/liuziqi"))["puzzles"]
        return {one["id"]: one["state"] for one in listed if one["state"]}

    stood = [ok(report(state))["state"] for state in ("tried", "helped", "tried")]
    assert stood == ["tried", "helped", "helped"]
    assert (states(visitor), states(each_site.visitor())) == ({item: "helped"}, {})
    assert {code(report("solved", item="x")), code(report("solved", variant="six"))} == {
        "not-found"
    }
    ok(report("solved", kind="lesson", item="step"))
    assert ok(visitor.get("/api/page/course/liuziqi"))["lessons"][0]["state"] == "solved"
    assert item in visitor.get("/api/v1/me/export").text


def finish(visitor, puzzle, state, *days, variant="nine"):
    done = {"variant": variant, "kind": "puzzle", "item": puzzle.id, "state": state}
    return visitor.post("/api/page/progress", json=done | {"days": list(days)})


def score_of(visitor, day="2030-01-10", variant="nine"):
    return ok(visitor.get(f"/api/page/puzzles/{variant}", params={"day": day}))["score"]


def test_a_puzzle_is_rated_once_by_its_first_try_and_by_its_difficulty(site):
    by_difficulty = {puzzle.difficulty: puzzle for puzzle in collections()["nine"].values()}
    ada, ben = site.visitor(), site.visitor()
    assert (score_of(ada)["rating"], score_of(ada)["difficulty"]) == (None, 1)
    ok(finish(ada, by_difficulty[5], "solved"))
    ok(finish(ben, by_difficulty[1], "solved"))
    won = score_of(ada)
    assert won["rating"] > score_of(ben)["rating"] > 700 and won["difficulty"] > 1
    ok(finish(ada, by_difficulty[5], "tried"))
    assert score_of(ada) == won
    ok(finish(ada, by_difficulty[1], "tried"))
    slipped = score_of(ada)
    assert slipped["changes"][by_difficulty[1].id] == slipped["rating"] - won["rating"] < 0
    ok(finish(ada, by_difficulty[1], "helped"))
    assert score_of(ada) == slipped
    assert score_of(ada, variant="liuziqi")["rating"] is None


def test_a_streak_counts_the_visitors_own_days_over_both_games(site):
    visitor, (one, *_), (other, *_) = (
        site.visitor(),
        *(collections()[v].values() for v in ("nine", "liuziqi")),
    )
    for day in ("2029-12-29", "2029-12-31", "2030-01-02"):
        ok(finish(visitor, one, "solved", day))
    ok(finish(visitor, other, "helped", "2030-01-01", variant="liuziqi"))
    scores = [score_of(visitor, day) for day in ("2030-01-02", "2030-01-03", "2030-01-04")]
    assert [(s["streak"], s["today"]) for s in scores] == [(3, True), (3, False), (0, False)]
    assert score_of(visitor, "0001-01-01")["streak"] == 0
    assert code(finish(visitor, one, "solved", "today")) == "bad-request"


def test_the_daily_puzzle_follows_the_visitors_date(site):
    def ask(day):
        return site.visitor().get("/api/page/puzzles/nine", params={"day": day})

    one, same, next_ = (ok(ask(day))["daily"] for day in ("2030-01-01", "2030-01-01", "2030-01-02"))
    assert one == same != next_
    assert code(ask("tomorrow")) == "bad-request"
