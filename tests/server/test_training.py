"""The rating, reviews in the background, and mistakes that come back."""

import json
import random
from datetime import UTC, datetime

import pytest

import merels
from merels import tables
from merels._app.data.games import StoredGame, from_fields, to_fields, wall_time
from merels._app.training import drills, history
from merels._play import Game, Seat
from merels._rules import OPPONENT, Outcome
from merels._server.settings import Limits
from merels._server.store import games, schema
from merels._tables.probe.reader import Tables
from tests.server.harness import code, eventually, ok, running

DAY = 24 * 3600 * 1000
BLUNDER = "b1-b2 a3-b3xb2"
"""In 六子棋, White's first move loses a piece and the game."""


def owner_of(site, visitor):
    game = visitor.create()
    stored = site.sql(lambda connection: games.load(connection, game))
    ok(visitor.delete(f"/api/v1/games/{game}"))
    return stored.game.seats["white"].visitor


def finished(site, visitor, winner, level="easy", moves=BLUNDER, rules=None, **marks):
    """Store a game of 六子棋 that the visitor played as White, and give its id."""
    seats = {"white": Seat(owner_of(site, visitor)), "black": Seat(level=level)}
    game = Game.begin(merels.Board("liuziqi", rules=rules), seats, None, False, 0)
    for move in moves.split():
        game.move([game.turn], move, game.seq, 0)
    game.result = game.result or Outcome(winner, "resignation" if winner else "agreement")
    stored = StoredGame(game, **{"aided": False} | marks)
    site.sql(lambda connection: games.add(connection, stored))
    return stored.id


def progress(visitor, variant="liuziqi"):
    return ok(visitor.get(f"/api/page/progress/{variant}"))


def lines(response):
    *messages, last = map(json.loads, response.text.splitlines())
    assert last == {"done": True}
    return messages


def review_all(visitor):
    while lines(visitor.post("/api/page/reviews/next"))[-1]["left"]:
        pass


def deck(visitor):
    return ok(visitor.get("/api/page/mistakes/liuziqi"))


def answer(visitor, drill, right):
    return ok(visitor.post(f"/api/page/mistakes/liuziqi/{drill['id']}", json={"right": right}))


def documents(visitor):
    return sorted(row["kind"] for row in ok(visitor.get("/api/v1/me/export"))["documents"])


def random_game(seed, plies=14):
    choose, board = random.Random(seed).choice, merels.Board("liuziqi")
    while len(board.moves) < plies and board.legal_moves():
        board.push(choose(board.legal_moves()))
    return " ".join(map(str, board.moves))


@pytest.fixture
def skip_days(monkeypatch):
    def skip(days):
        monkeypatch.setattr(drills, "wall_time", lambda: wall_time() + days * DAY)

    return skip


def test_a_newcomer_is_sent_to_the_course_and_the_weakest_level(site):
    shown = progress(site.visitor())
    assert (shown["next"], shown["suggested"], shown["ratings"]) == ("course", "beginner", [])
    assert [rung["level"] for rung in shown["ladder"]] == list(merels.levels())
    assert code(site.visitor().get("/api/page/progress/chess")) == "unknown-variant"


def test_wins_raise_the_rating_and_the_suggested_level_and_losses_lower_it(site):
    visitor = site.visitor()
    for winner, level in [("white", "easy"), ("white", "medium"), ("black", "level2")]:
        finished(site, visitor, winner, level)
    shown = progress(visitor)
    assert [one["change"] > 0 for one in shown["ratings"]] == [True, True, False]
    assert [rung["level"] for rung in shown["ladder"] if rung["beaten"]] == ["easy", "medium"]
    gaps = {r["level"]: abs(r["rating"] - shown["ratings"][-1]["rating"]) for r in shown["ladder"]}
    assert gaps[shown["suggested"]] == min(gaps.values()) < gaps["easy"]
    assert progress(visitor, "nine")["ratings"] == []


@pytest.mark.parametrize("how", [{"aided": True}, {"aided": None}, {"rules": {"repetition": "2"}}])
def test_a_game_with_help_or_without_marks_or_by_other_rules_is_a_result_but_not_rated(site, how):
    visitor = site.visitor()
    finished(site, visitor, "white", **how)
    shown = progress(visitor)
    easy = next(rung for rung in shown["ladder"] if rung["level"] == "easy")
    assert (shown["ratings"], easy["won"], easy["beaten"]) == ([], 1, False)


def test_a_game_that_the_release_stored_has_no_mark_of_help():
    fields = to_fields(StoredGame(Game.begin(merels.Board(), {}, None, False, 0), aided=False))
    del fields["state"]["aided"]
    assert from_fields(fields).aided is None


@pytest.mark.parametrize("help_", [None, "hint", "takeback", "coach"])
def test_each_kind_of_help_is_noted_and_a_rematch_begins_without(site, help_):
    visitor = site.visitor()
    game = visitor.create(opponent="beginner", clock=None)
    ok(visitor.move(game, "d2"))
    eventually(lambda: visitor.game(game)["seq"] == 2)
    if help_ == "hint":
        ok(visitor.post(f"/api/v1/games/{game}/hint"))
    elif help_ == "takeback":
        ok(visitor.do(game, "takeback"))
    elif help_ == "coach":
        ok(visitor.post(f"/api/page/games/{game}/help"))
    ok(visitor.do(game, "resign"))
    ok(visitor.post(f"/api/page/games/{game}/help"))
    assert visitor.game(game)["aided"] is bool(help_)
    assert progress(visitor, "nine")["rated_games"] == (not help_)
    assert visitor.game(ok(visitor.do(game, "rematch"))["rematch"])["aided"] is False


def test_a_mistake_is_found_in_the_background_and_comes_back_over_days(each_site, skip_days):
    visitor = each_site.visitor()
    game = finished(each_site, visitor, "black")
    assert (progress(visitor)["unreviewed"], deck(visitor)["drill"]) == (1, None)
    review_all(visitor)
    shown, drill = progress(visitor), deck(visitor)["drill"]
    focus = {"topic": "walked-in", "phase": "opening", "count": 1, "of": 1}
    assert (shown["mistakes"]["focus"], shown["theme"]) == (focus, "defence")
    assert (shown["next"], drill["game"], drill["played"]) == ("drills", game, "b1-b2")

    first = answer(visitor, drill, False)
    assert answer(visitor, drill, True) == first
    assert (deck(visitor)["next_due"], progress(visitor)["next"]) == (first["due"], "play")
    dues = [first["due"]]
    for _ in range(4):
        skip_days((dues[-1] - wall_time()) // DAY + 1)
        assert deck(visitor)["drill"] == drill
        dues.append(answer(visitor, drill, True)["due"])
    assert 0 < dues[0] - wall_time() < DAY
    assert dues[4] - dues[3] > dues[2] - dues[1] > DAY


def test_every_drill_is_proved_and_only_a_few_are_new_in_a_day(site, skip_days, monkeypatch):
    monkeypatch.setattr(drills, "_NEW_A_DAY", 3)
    visitor = site.visitor()
    for seed in range(4):
        finished(site, visitor, "black", moves=random_game(seed))
    review_all(visitor)
    asked = []
    while drill := deck(visitor)["drill"]:
        proof = tables.probe(merels.Board("liuziqi", drill["position"]))
        assert (drill["goal"], set(drill["keeps"])) == (proof.value, set(map(str, proof.best)))
        assert drill["played"] not in drill["keeps"]
        asked.append(answer(visitor, drill, True))
    assert len(asked) == 3 < deck(visitor)["total"]
    skip_days(1)
    assert deck(visitor)["due"] == min(3, deck(visitor)["total"] - 3)


def test_a_mistake_is_drilled_only_once_it_is_proved(site, monkeypatch):
    visitor = site.visitor()
    game = finished(site, visitor, "black")

    def counts():
        shown = progress(visitor)
        return shown["mistakes"]["mistakes"], shown["mistakes"]["proved"], shown["drills"]["total"]

    with monkeypatch.context() as no_tables:
        no_tables.setattr(Tables, "probe", lambda *_: None)
        no_tables.setattr(Tables, "reach_the_end", False)
        review_all(visitor)
        assert counts() == (1, 0, 0)
    review_all(visitor)
    assert counts() == (1, 1, 1)
    assert lines(visitor.post(f"/api/page/games/{game}/review"))[-1]["review"]["values"][0]["exact"]


def test_a_kept_review_opens_at_once_with_each_players_summary(site):
    visitor = site.visitor()
    game = finished(site, visitor, "black")
    first, again = (lines(visitor.post(f"/api/page/games/{game}/review")) for _ in range(2))
    assert len(first) > len(again) == 2 and first[-1] == again[-1]
    players = again[-1]["review"]["players"]
    assert [players[colour]["mistakes"] for colour in OPPONENT] == [1, 0]
    assert progress(visitor)["unreviewed"] == 0


def test_a_game_that_is_played_on_is_reviewed_again(site):
    visitor = site.visitor()
    game = finished(site, visitor, "black")
    review_all(visitor)
    for _ in range(2):
        ok(visitor.do(game, "takeback"))
    ok(visitor.move(game, "a2-b2"))
    eventually(lambda: len(visitor.game(game)["frames"]) == 3)
    ok(visitor.do(game, "resign"))
    assert (progress(visitor)["unreviewed"], deck(visitor)["total"]) == (1, 0)
    review = lines(visitor.post(f"/api/page/games/{game}/review"))[-1]["review"]
    assert review["players"]["white"]["mistakes"] == 0


def test_the_stored_sum_of_older_games_follows_every_change_to_them(site, monkeypatch):
    visitor = site.visitor()

    def check():
        monkeypatch.setattr(history, "_UNSETTLED", 1)
        summed = [progress(visitor), deck(visitor)]
        with monkeypatch.context() as anew:
            anew.setattr(history, "_UNSETTLED", 1000)
            anew.setattr(history.History, "KIND", "none")
            assert summed == [progress(visitor), deck(visitor)]
        return summed[0]

    ids = []
    for seed, winner in enumerate(["white", "black", "black", None]):
        ids.append(finished(site, visitor, winner, moves=random_game(seed, 2)))
        assert check()["rated_games"] == seed + 1
    review_all(visitor)
    assert check()["unreviewed"] == 0
    ok(visitor.delete(f"/api/v1/games/{ids[1]}"))
    assert check()["rated_games"] == 3
    ok(visitor.do(ids[0], "takeback"))
    assert check()["rated_games"] == 2


def test_a_deleted_game_takes_its_review_and_its_drills_along(each_site):
    visitor = each_site.visitor()
    game = finished(each_site, visitor, "black")
    review_all(visitor)
    answer(visitor, deck(visitor)["drill"], True)
    assert documents(visitor) == ["drill", "findings"]
    ok(visitor.delete(f"/api/v1/games/{game}"))
    assert (documents(visitor), deck(visitor)["total"]) == (["drill"], 0)
    review_all(visitor)
    assert documents(visitor) == []


def test_after_a_transfer_a_position_that_both_had_is_one_drill(each_site):
    phone, desk = each_site.visitor(), each_site.visitor()
    for visitor, moves in [(desk, BLUNDER), (phone, "c1-c2 d3-c3xc2")]:
        finished(each_site, visitor, "black", moves=moves)
        review_all(visitor)
        last = answer(visitor, deck(visitor)["drill"], visitor is phone)
    ok(phone.post("/api/v1/me/claim", json={"code": ok(desk.post("/api/v1/me/transfer"))["code"]}))
    shown = progress(phone)
    assert (shown["rated_games"], shown["mistakes"]["mistakes"]) == (2, 2)
    assert shown["drills"] == {"total": 1, "due": 0, "next_due": last["due"]}


@pytest.mark.parametrize(
    "damage",
    [
        lambda body: "[",
        lambda body: body.replace('"format":1', '"format":2'),
        lambda body: json.dumps(dict.fromkeys(json.loads(body), 1)),
        lambda body: body.replace("opening", "dawn").replace('"due":', '"due":99'),
    ],
)
def test_damaged_documents_are_passed_over_and_made_again(site, damage):
    visitor = site.visitor()
    game, owner = finished(site, visitor, "black"), owner_of(site, visitor)
    review_all(visitor)
    answer(visitor, deck(visitor)["drill"], True)
    for row in ok(visitor.get("/api/v1/me/export"))["documents"]:
        change = schema.documents.update().filter_by(visitor_id=owner, kind=row["kind"])
        change = change.values(body=damage(row["body"]))
        site.sql(lambda connection, change=change: connection.execute(change))
    assert progress(visitor)["unreviewed"] == 1
    review_all(visitor)
    assert lines(visitor.post(f"/api/page/games/{game}/review"))[-1]["review"]["mistakes"]
    assert answer(visitor, deck(visitor)["drill"], True)["due"] > wall_time()


def test_background_reviews_cost_no_engine_time_and_go_on_during_an_online_game(tmp_path):
    with running(tmp_path, limits=Limits(engine_seconds=0.001, engine_share=1e-9)) as site:
        _, white, _ = site.pair(variant="liuziqi")
        game = finished(site, white, "black")
        messages = lines(white.post("/api/page/reviews/next"))
        assert {name for message in messages for name in message} == {"left"}
        assert progress(white)["unreviewed"] == 0
        assert code(white.post(f"/api/page/games/{game}/review")) == "fair-play"
        assert code(white.get("/api/page/mistakes/liuziqi")) == "fair-play"
        assert "tables" in white.post("/api/v1/analysis", json={"variant": "three"}).text


def pgn(white, black, day, result="0-1"):
    tags = f'[Variant "liuziqi"]\n[White "{white}"]\n[Black "{black}"]\n[Date "{day}"]\n'
    return f'{tags}[Result "{result}"]\n\n1. {BLUNDER} {result}\n\n'


def listed(visitor, **filters):
    return ok(visitor.get("/api/v1/games", params=filters))["games"]


def test_an_imported_game_keeps_its_date_and_counts_once_it_is_marked(site):
    visitor = site.visitor()
    days = ["2019.03.05", "????.??.??", "2021-1-2", "2020.02.30", "1887.06.01"]
    text = "".join(pgn("Ada  Li", "Bo", day) for day in days)
    assert ok(visitor.post("/api/page/records/import", content=text))["mine"] == 0
    shown = listed(visitor)
    assert [one["date"] for one in shown] == [None, None, "2021-01-02", "2019-03-05", "1887-06-01"]
    assert datetime.fromtimestamp(shown[3]["updated"] / 1000, UTC).year == 2019
    assert progress(visitor)["people"] == {"won": 0, "drawn": 0, "lost": 0}

    again = ok(visitor.post("/api/page/records/import?player=ＡＤＡ li", content=text))
    assert (again["known"], again["mine"]) == (5, 5)
    ok(visitor.put(f"/api/page/games/{shown[0]['id']}/side", json={"colour": "black"}))
    ok(visitor.put(f"/api/page/games/{shown[1]['id']}/side", json={"colour": None}))
    assert progress(visitor)["people"] == {"won": 1, "drawn": 0, "lost": 3}
    assert [one["updated"] for one in listed(visitor)] == [one["updated"] for one in shown]
    played = finished(site, visitor, "black")
    assert visitor.put(f"/api/page/games/{played}/side", json={"colour": "black"}).is_error


def test_games_are_filtered_before_they_are_paged(site):
    visitor = site.visitor()
    lost, won, also_won, drawn = (
        finished(site, visitor, winner) for winner in ("black", "white", "white", None)
    )
    unfinished = visitor.create()

    def ids(**filters):
        return [one["id"] for one in listed(visitor, **filters)]

    assert (ids(result="lost"), ids(result="drawn")) == ([lost], [drawn])
    assert ids(variant="nine") == ids(result="unfinished") == ids(against="other") == [unfinished]
    assert ids(result="won", against="computer", limit=1) == [also_won]
    assert ids(result="won", offset=1) == [won]
    assert ids(against="online") == []
    assert code(visitor.get("/api/v1/games?result=best")) == "bad-request"
