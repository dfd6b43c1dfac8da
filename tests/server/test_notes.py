"""A game has one set of notes, wherever it is shown, and two tabs lose nothing of each other's."""

from merels import records
from merels._app.data.notes import Notes
from merels._records import from_json, to_json
from tests.server.harness import code, ok

EXPORT_ALL, IMPORT = "/api/page/records/export", "/api/page/records/import"


def sheet(text):
    return to_json(records.loads(text)[0]) if text else {"moves": []}


def movetext(record):
    return " ".join(records.dumps(record).split("\n\n")[1].split())


def shown(player, key):
    return movetext(from_json(ok(player.get(f"/api/page/notes/{key}"))["record"]))


def edit(player, key, base, text):
    return player.put(f"/api/page/notes/{key}", json={"base": sheet(base), "record": sheet(text)})


def downloaded(player, game):
    return movetext(records.loads(player.get(f"/api/v1/games/{game}/export").content)[0])


def exported(player):
    return sorted(map(movetext, records.loads(player.get(EXPORT_ALL).text)))


def played(player, moves):
    game = player.create(clock=None)
    for move in moves.split():
        ok(player.move(game, move))
    return game


def test_what_two_tabs_change_is_merged(each_site):
    player, base = each_site.visitor(), "1. d2 {old} d6 (1... a1) 2. f4 *"
    assert ok(player.get("/api/page/notes/a")) == {"record": None, "game": False}
    ok(edit(player, "a", "", base))
    ok(edit(player, "a", base, "1. d2 {中央} d6 2. f4 *"))
    ok(edit(player, "a", base, "1. d2 {new} d6 (1... a1) 2. f4 b4 *"))
    assert shown(player, "a") == "1. d2 {new ‖ 中央} 1... d6 2. f4 b4 *"
    assert ok(each_site.visitor().get("/api/page/notes/a"))["record"] is None
    (listed,) = ok(player.get("/api/page/notes"))["notes"]
    assert (listed["key"], listed["game"], listed["plies"]) == ("a", False, 4)


def test_a_comment_on_a_game_is_in_its_link_and_in_every_download(site):
    player = site.visitor()
    game = played(player, "d2 d6")
    ok(edit(player, game, "1. d2 d6 *", "1. d2 {mine} d6 2. f4 *"))
    linked = movetext(from_json(ok(player.get(f"/api/page/games/{game}/record"))))
    assert [linked] == [downloaded(player, game)] == exported(player)
    assert linked == "1. d2 {mine} 1... d6 (1... d6 2. f4) *"
    assert shown(player, game) == "1. d2 {mine} 1... d6 2. f4 *"


def test_the_analysis_of_an_unfinished_game_stays_as_it_was_left_until_the_game_goes_on(site):
    player = site.visitor()
    game = played(player, "d2 d6")
    for base, text in [
        ("1. d2 d6 *", "1. d2 a1 (1... d6) *"),
        ("1. d2 a1 (1... d6) *", "1. d2 a1 *"),
    ]:
        ok(edit(player, game, base, text))
        assert shown(player, game) == text
        assert downloaded(player, game) == "1. d2 d6 (1... a1) *"
    ok(player.move(game, "f4"))
    assert shown(player, game) == "1. d2 d6 (1... a1) 2. f4 *"


def test_an_imported_games_comments_are_its_notes(site):
    player, text = site.visitor(), "1. d2 {one} 1... d6 {two} 1-0"
    [game] = ok(player.post(IMPORT, content=text))["games"]
    assert shown(player, game) == text
    ok(edit(player, game, text, "1. d2 d6 {three} 1-0"))
    assert shown(player, game) == downloaded(player, game) == "1. d2 d6 {three} 1-0"


def test_ones_own_export_doubles_nothing_and_its_analyses_stay_analyses(site):
    player, other = site.visitor(), site.visitor()
    games = [played(player, moves) for moves in ("d2 d6", "d2", "d2")]
    games += ok(player.post(IMPORT, content="1. a1 {file} g7 1-0\n\n1. g1 0-1"))["games"]
    ok(edit(player, games[0], "1. d2 d6 *", "1. d2 {mine} d6 *"))
    ok(edit(player, games[3], "1. a1 {file} g7 1-0", "1. a1 {edited} g7 1-0"))
    ok(edit(player, "line-a", "", "1. b2 {alone} *"))
    file, before = player.get(EXPORT_ALL).content, exported(player)
    again = ok(player.post(IMPORT, content=file))
    assert (again["games"], again["known"], again["analyses"]) == ([], 6, 0)
    there = ok(other.post(IMPORT, content=file))
    assert (len(there["games"]), there["analyses"]) == (5, 1)
    assert exported(player) == exported(other) == before
    assert shown(other, "line-a") == "1. b2 {alone} *"


def test_notes_are_joined_by_a_transfer_and_deleted_with_their_game(each_site):
    phone, laptop = each_site.visitor(), each_site.visitor()
    game = played(phone, "a1")
    ok(laptop.post("/api/v1/me/restore", content=phone.get("/api/v1/me/export").content))
    [copy] = laptop.games()
    ok(phone.move(game, "a4"))
    for player, key, text in [(phone, "a", "one"), (laptop, "a", "two")]:
        ok(edit(player, key, "", f"1. d2 {{{text}}} *"))
    ok(edit(laptop, copy, "1. a1 *", "1. a1 {own} *"))
    transfer = ok(laptop.post("/api/v1/me/transfer"))
    ok(phone.post("/api/v1/me/claim", json={"code": transfer["code"]}))
    assert exported(laptop) == ["1. a1 {own} 1... a4 *", "1. d2 {one ‖ two} *"]
    ok(laptop.delete(f"/api/v1/games/{game}"))
    assert exported(phone) == ["1. d2 {one ‖ two} *"]


def test_an_analysis_of_another_game_under_a_games_key_spoils_no_export(site):
    player = site.visitor()
    game = played(player, "d2")
    ok(player.post(IMPORT, content=f'[Variant "three"]\n[MerelsAnalysis "{game}"]\n\n1. b2 *'))
    assert shown(player, game) == downloaded(player, game) == "1. d2 *"


def test_bad_or_too_many_notes_are_refused(site, monkeypatch):
    player = site.visitor()

    def put(key, **record):
        return player.put(f"/api/page/notes/{key}", json={"base": sheet(""), "record": record})

    assert code(put("a", moves=["d2", "d2"])) == "occupied"
    assert code(put("a b", moves=[])) == "bad-request"
    ok(put("long", moves=[], comment="x" * 100_000))
    assert code(put("long", moves=[], variant="three")) == "bad-request"
    assert code(put("longer", moves=[], comment="x" * Notes.MOST)) == "too-large"
    monkeypatch.setattr(Notes, "ROOM", 100_000)
    assert code(put("more", moves=[])) == "notes-full"
