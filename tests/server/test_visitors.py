import pytest

from merels._app.data.games import wall_time
from merels._app.play.glicko import Rating
from merels._server.store import schema, visitors
from tests.server.harness import code, ok


def free_nicknames(site):
    """The tests share their servers, on which no two visitors have one name."""
    site.sql(lambda c: c.execute(schema.visitors.update().values(nickname_key=None)))


def everything_stored(site):
    tables = schema.metadata.sorted_tables
    return site.sql(lambda c: str([c.execute(table.select()).all() for table in tables]))


def play_rated(site, variant, ranked=(True, True), **wish):
    """Black resigns after a move each."""
    free_nicknames(site)
    white, black = site.visitor(), site.visitor()
    ok(white.choose(nickname="Winner", ranked=ranked[0]))
    ok(black.choose(nickname="Loser", ranked=ranked[1]))
    game = white.create(variant=variant, opponent="online", **wish)
    ok(black.join(game))
    for player in (white, black):
        ok(player.move(game, player.game(game)["legal"][0]["notation"]))
    return ok(black.do(game, "resign")), white, black


def claim(client, text):
    return client.post("/api/v1/me/claim", json={"code": text})


def test_the_secret_is_in_an_httponly_cookie_and_stored_hashed(each_site):
    visitor = each_site.visitor()
    cookie = visitor.get("/api/v1/me").headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Secure" not in cookie
    secret = visitor.cookies[each_site.services.cookie]
    assert len(secret) >= 43
    assert secret not in everything_stored(each_site)


@pytest.mark.parametrize("name", ["<script>x</script>", "'; DROP TABLE games;--", "棋圣 👩‍👩‍👧"])
def test_a_nickname_stays_text(each_site, name):
    game, white, black = each_site.pair()
    ok(white.choose(nickname=name))
    assert black.game(game)["players"]["white"]["nickname"] == name


@pytest.mark.parametrize("name", ["x" * 25, "a\x00b", "a\u202eb", "\x1b[31m"])
def test_a_long_or_invisible_nickname_is_refused(site, name):
    assert code(site.visitor().choose(nickname=name)) == "bad-nickname"


def test_glicko_agrees_with_glickmans_worked_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = Rating(1500, 200, 0.06).after(games)
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_an_upset_raises_volatility_and_rest_raises_doubt():
    settled = Rating(1500, 50)
    assert settled.after([(Rating(2400, 50), 1)]).volatility > settled.volatility
    assert 50 < settled.rested(10).deviation < settled.rested(10**6).deviation == 350


def test_a_rated_game_moves_both_ratings_and_fills_the_leaderboard(each_site):
    def leaders():
        players = ok(white.get("/api/v1/leaderboard/six"))["players"]
        return [(p["nickname"], p["rating"], p["you"]) for p in players]

    game, white, black = play_rated(each_site, "six")
    assert [player["rating_change"] for player in game["players"].values()] == [162, -162]
    assert leaders() == [("Winner", 1662, True), ("Loser", 1338, False)]
    assert list(ok(white.get("/api/v1/me"))["ratings"]) == ["six"]
    ok(black.choose(ranked=False))
    assert leaders() == [("Winner", 1662, True)]


@pytest.mark.parametrize(
    "wish", [{"ranked": (True, False)}, {"rated": False}, {"rules": {"flying": "no"}}]
)
def test_a_game_is_not_rated_without_consent_or_under_other_rules(site, wish):
    game, white, _ = play_rated(site, "nine", **wish)
    assert not game["rated"]
    assert ok(white.get("/api/v1/me"))["ratings"] == {}


def test_an_identity_is_carried_to_another_device_once(each_site):
    laptop = each_site.visitor()
    ok(laptop.choose(nickname="Ada"))
    on_laptop = laptop.create()
    on_phone, phone, _ = play_rated(each_site, "nine")
    typed = ok(laptop.post("/api/v1/me/transfer"))["code"].lower().replace("-", " ")
    me = ok(claim(phone, typed))
    assert (me["nickname"], me["ratings"]["nine"]["games"]) == ("Ada", 1)
    assert set(phone.games()) == set(laptop.games()) == {on_laptop, on_phone["id"]}
    assert code(claim(each_site.visitor(), typed)) == "bad-code"


def test_a_transfer_says_what_it_will_do_and_loses_nothing(each_site):
    _, laptop, phone = play_rated(each_site, "nine")
    running = laptop.create(opponent="online")
    ok(phone.join(running))
    ok(laptop.move(running, "d2"))
    for device, state in ((laptop, "tried"), (phone, "solved")):
        done = {"variant": "nine", "kind": "lesson", "item": "mill", "state": state}
        ok(device.post("/api/page/progress", json=done))
    typed = ok(laptop.post("/api/v1/me/transfer"))["code"]
    assert ok(phone.post("/api/v1/me/claim/preview", json={"code": typed})) == {
        "nickname": "Winner",
        "recovers": False,
        "same": False,
        "merges": True,
        "games": 2,
        "shared": 1,
        "ratings": [{"variant": "nine", "rating": 1500}],
        "progress": 1,
    }
    rating = ok(claim(phone, typed))["ratings"]["nine"]
    assert (rating["rating"], rating["games"], len(phone.games())) == (1500, 2, 2)
    shown = ok(laptop.move(running, "d6"))
    assert (shown["you"], shown["online"], shown["rated"]) == (["white", "black"], False, False)
    assert ok(laptop.get("/api/v1/me/export"))["progress"][0]["state"] == "solved"


def test_visitors_who_stored_nothing_are_forgotten_in_time(each_site, monkeypatch):
    _, named, player, back = everyone = [each_site.visitor() for _ in range(4)]
    for one in everyone:
        ok(one.get("/api/v1/me"))
    ok(named.choose(nickname="Named"))
    player.create(clock=None)
    secrets = [one.cookies[each_site.services.cookie] for one in everyone]

    def kept_after(days):
        monkeypatch.setattr(visitors, "wall_time", lambda: wall_time() + days * 86_400_000)
        ok(back.get("/api/v1/me"))
        each_site.sql(visitors.forget_passers_by)
        return each_site.sql(lambda c: [bool(visitors.find(c, secret)) for secret in secrets])

    assert kept_after(29) == [True, True, True, True]
    assert kept_after(31) == [False, True, True, True]
    assert kept_after(401) == [False, False, True, True]


def test_a_transfer_code_expires(site, monkeypatch):
    monkeypatch.setattr(visitors, "TRANSFER_SECONDS", -1)
    expired = ok(site.visitor().post("/api/v1/me/transfer"))["code"]
    assert code(claim(site.visitor(), expired)) == "bad-code"


def test_an_export_holds_games_and_ratings_and_no_secret(each_site):
    game, white, _ = play_rated(each_site, "nine")
    answer = white.get("/api/v1/me/export")
    data = ok(answer)
    assert "attachment" in answer.headers["content-disposition"]
    assert [(g["id"], len(g["moves"])) for g in data["games"]] == [(game["id"], 2)]
    assert (data["nickname"], data["ratings"][0]["variant"]) == ("Winner", "nine")
    assert "hash" not in answer.text


def test_erasing_leaves_no_trace_and_the_opponent_keeps_the_game(each_site):
    game, white, black = each_site.pair()
    ok(white.choose(nickname="Forget me"))
    local = white.create()
    secret = white.cookies[each_site.services.cookie]
    who = each_site.sql(lambda connection: visitors.find(connection, secret)).id
    ok(white.delete("/api/v1/me"))
    stored = everything_stored(each_site)
    assert [trace for trace in ("Forget me", who, local) if trace in stored] == []
    assert black.game(game)["result"] == {"winner": "black", "reason": "resignation"}
    assert code(black.do(game, "rematch")) == "opponent-gone"
