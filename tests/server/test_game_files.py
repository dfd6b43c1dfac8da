"""Games go in and out of the server with nothing lost."""

from merels import records
from merels._app.data.notes import Source
from merels._app.files import import_games
from merels._app.refusals import refuse
from merels._records import to_json
from merels._server.players.store import ServerStore
from tests.server.harness import code, ok

FILE = """[White "Ann"]
[Black "Bob"]
[Annotator "Cy"]

1. d2 {first [%clk 0:00:58]} d6 (1... f4 $2 {worse}) 2. f4 {last} *
"""


def upload(client, text, route="import"):
    return client.post(f"/api/page/records/{route}", content=text)


def exported(client, game):
    return records.loads(client.get(f"/api/v1/games/{game}/export").content)[0]


def test_an_imported_game_comes_back_whole_and_goes_with_its_game(site):
    ann = site.visitor()
    [game] = ok(upload(ann, FILE.encode("utf-16")))["games"]
    ok(ann.choose(nickname="Owner"))
    assert [player["nickname"] for player in ann.game(game)["players"].values()] == ["Ann", "Bob"]
    assert records.loads(ann.get("/api/page/records/export").content) == records.loads(FILE)
    assert len(ok(ann.get("/api/v1/me/export"))["imports"]) == 1
    ok(ann.delete(f"/api/v1/games/{game}"))
    assert ok(ann.get("/api/v1/me/export"))["imports"] == []


def test_moves_taken_back_from_an_imported_game_become_a_variation(site):
    ann = site.visitor()
    [game] = ok(upload(ann, FILE))["games"]
    ok(ann.do(game, "takeback"))
    ok(ann.move(game, "a1"))
    assert exported(ann, game) == records.loads(FILE.replace("2. f4 {last}", "a1 (f4 {last})"))[0]


def test_an_imported_game_that_is_taken_back_and_resigned_is_exported_so(site):
    ann = site.visitor()
    [game] = ok(upload(ann, FILE))["games"]
    ok(ann.do(game, "takeback"))
    ok(ann.do(game, "resign"))
    (record,) = records.loads(ann.get("/api/page/records/export").content)
    assert (list(map(str, record.moves)), record.result) == (["d2", "d6"], "0-1")
    assert record.turns[-1].variations[-1][-1].comment == "last"
    assert records.loads(ok_text(ann, f"/api/v1/games/{game}/export?format=json")) == [record]


def ok_text(client, path):
    return client.get(path).raise_for_status().text


def test_a_corrected_paste_adds_only_the_game_that_was_wrong(each_site):
    ann = each_site.visitor()
    first = ok(upload(ann, "1. d2 d6 1-0\n\n1. d2 d6 1-0\n\n1. a1 a1 0-1\n"))
    again = ok(upload(ann, "1. d2 d6 1-0\n\n1. d2 d6 1-0\n\n1. a1 a7 0-1\n"))
    assert (len(first["games"]), len(again["games"]), again["known"]) == (2, 1, 2)
    assert len(ann.games()) == 3


def test_choosing_another_encoding_replaces_the_misread_names(site):
    ann, file = site.visitor(), FILE.replace('Ann"', '김철수"').encode("cp949")
    for encoding in ("cp1252", "cp949"):
        ok(upload(ann, file, f"import?encoding={encoding}"))
    [game] = ann.games()
    assert ann.game(game)["players"]["white"]["nickname"] == "김철수"


def test_an_export_replays_no_game_that_is_as_it_was_imported(site, monkeypatch):
    ann = site.visitor()
    ok(upload(ann, FILE))
    monkeypatch.setattr("merels._app.data.records.loads", None)
    assert records.loads(ok_text(ann, "/api/page/records/export")) == records.loads(FILE)


def test_a_lone_surrogate_is_no_fault_of_the_servers(site):
    ann, text = site.visitor(), '"\\ud800"'
    fields = ("variant", "start", "result", "comment")
    games = [f'{{"{name}": {text}, "moves": []}}' for name in fields]
    games += [f'{{"{name}": {{{text}: {text}}}, "moves": []}}' for name in ("tags", "rules")]
    json_type = {"content-type": "application/json"}
    for game in [*games, f'{{"moves": [{text}]}}']:
        answers = [
            upload(ann, game),
            ann.post("/api/page/records/write", content=f'{{"game": {game}}}', headers=json_type),
            ann.put(
                "/api/page/notes/a",
                content=f'{{"base": {game}, "record": {game}}}',
                headers=json_type,
            ),
            ann.post("/api/page/describe", content=game, headers=json_type),
        ]
        assert max(answer.status_code for answer in answers) < 500


def test_a_played_game_is_exported_with_clocks_and_result_and_imported_again(site):
    game, white, black = site.pair(clock={"total_seconds": 300, "increment_seconds": 2})
    ok(white.move(game, "d2"))
    ok(black.move(game, "d6"))
    ok(white.do(game, "resign"))
    record = exported(white, game)
    assert (record.result, record.tags["TimeControl"]) == ("0-1", "300+2")
    assert all(240 < turn.clock <= 302 for turn in record.turns)
    [again] = ok(upload(other := site.visitor(), records.dumps(record)))["games"]
    assert other.game(again)["result"] == {"winner": "black", "reason": "resignation"}
    assert exported(other, again) == record


def test_a_tree_becomes_text(site):
    ann, tree = site.visitor(), to_json(records.loads(FILE)[0])
    written = ok(ann.post("/api/page/records/write", json={"game": tree}))
    assert records.loads(written["pgn"]) == records.loads(FILE)
    assert ann.games() == []


def test_an_import_past_a_limit_stores_nothing(site, monkeypatch):
    ann = site.visitor()
    assert code(upload(ann, "d2 *\n" * 201)) == "too-many-unfinished"
    monkeypatch.setattr(import_games, "MOST_GAMES", 2)
    assert code(upload(ann, "d2 1-0\n" * 3)) == "file-too-many-games"
    monkeypatch.setattr(Source, "ROOM", 100)
    assert code(upload(ann, FILE)) == "imports-full"
    assert ann.games() == []


def test_a_large_export_is_imported_again(site):
    ann, bob = site.visitor(), site.visitor()
    for move in ("d2", "a1"):
        ok(upload(ann, f"1. {move} {{{'x' * 2_600_000}}} 1-0"))
    file = ok_text(ann, "/api/page/records/export")
    assert [len(ok(upload(player, file))["games"]) for player in (ann, bob)] == [0, 2]


def test_an_import_whose_store_fills_up_names_the_games_that_it_left_out(site, monkeypatch):
    ann, write = site.visitor(), ServerStore.write

    async def write_once(*arguments, **options):
        if await arguments[0].labels():
            raise refuse("storage-full")
        return await write(*arguments, **options)

    monkeypatch.setattr(import_games, "_A_WRITE", 1)
    monkeypatch.setattr(ServerStore, "write", write_once)
    answer = ok(upload(ann, "d2 1-0\na1 1-0\nb2 1-0"))
    assert answer["games"] == ann.games() != []
    assert [problem["code"] for problem in answer["problems"]] == ["storage-full"] * 2
