from merels import records
from merels._app.study import notes
from tests.server.harness import code, ok


def put(player, key, version, comment):
    record = {"moves": [{"move": "d2", "comment": comment}]}
    return player.put(f"/api/page/notes/{key}", json={"version": version, "record": record})


def comments(player):
    games = records.loads(player.get("/api/page/records/export").text)
    return sorted(game.turns[0].comment for game in games if game.turns)


def test_a_second_tab_cannot_overwrite_notes_that_it_has_not_seen(each_site):
    player = each_site.visitor()
    assert ok(player.get("/api/page/notes/a")) == {"version": 0, "record": None}
    assert ok(put(player, "a", 0, "first")) == {"version": 1}
    assert code(put(player, "a", 0, "blind")) == "stale-notes"
    assert ok(put(player, "a", 1, "中央")) == {"version": 2}
    assert ok(player.get("/api/page/notes/a"))["record"]["moves"][0]["comment"] == "中央"
    assert ok(each_site.visitor().get("/api/page/notes/a"))["record"] is None
    (listed,) = ok(player.get("/api/page/notes"))["notes"]
    assert (listed["key"], listed["position"], listed["plies"]) == ("a", "B:Wd2:B:H8,9", 1)


def test_notes_are_exported_moved_and_deleted_with_the_rest(each_site):
    phone, laptop = each_site.visitor(), each_site.visitor()
    game = phone.create()
    for player, key, comment in ((phone, "a", "one"), (laptop, "a", "two"), (phone, game, "own")):
        ok(put(player, key, 0, comment))
    ok(
        phone.post(
            "/api/v1/me/claim", json={"code": ok(laptop.post("/api/v1/me/transfer"))["code"]}
        )
    )
    assert comments(laptop) == ["one", "own", "two"]
    assert len(ok(laptop.get("/api/v1/me/export"))["documents"]) == 3
    ok(laptop.delete(f"/api/v1/games/{game}"))
    assert comments(phone) == ["one", "two"]


def test_bad_or_too_many_notes_are_refused(site, monkeypatch):
    player = site.visitor()
    illegal = {"version": 0, "record": {"moves": ["d2", "d2"]}}
    assert code(player.put("/api/page/notes/a", json=illegal)) == "occupied"
    assert code(put(player, "a.b", 0, "")) == "bad-request"
    ok(put(player, "long", 0, "x" * 100_000))
    assert code(put(player, "longer", 0, "x" * notes.MOST_BYTES)) == "too-large"
    monkeypatch.setattr(notes, "MOST_STORED", 100_000)
    assert code(put(player, "more", 0, "")) == "notes-full"
