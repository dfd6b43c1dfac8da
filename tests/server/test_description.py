"""The API is what its description, the page's types and the manual say."""

import re
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from merels._app.api import OPERATIONS
from merels._app.refusals import CODES
from merels._app.study.analysis import StudyMessage
from merels._records.errors import CAUSES as FILE_CAUSES
from merels._rules.refusal import CAUSES as MOVE_CAUSES
from merels._server.http.app import routers
from tests.server.harness import ok
from tools import page_types

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
ID = "(game|tournament)_id"


def test_every_public_route_is_published_and_in_the_manual(site):
    paths = ok(site.visitor().get("/api/v1/openapi.json"))["paths"]
    published = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert {f"{o.method} {o.path}" for o in OPERATIONS if "/v1/" in o.path} < published
    assert [r for r in published if f"`{re.sub(ID, 'id', r)}" not in MANUAL] == []


def test_the_manual_lists_every_error_code():
    listed = set(re.findall(r"`([a-z-]+)`", MANUAL.partition("## Errors")[2]))
    assert {*CODES, *FILE_CAUSES, *MOVE_CAUSES} - listed == set()


def test_the_pages_types_are_those_of_the_api():
    assert page_types.TARGET.read_text("utf-8") == page_types.page_types(), "run `make types`"


@pytest.mark.parametrize(
    "path",
    [
        "/api/v1/variants",
        "/api/v1/games",
        "/api/v1/games/{game_id}",
        "/api/v1/me",
        "/api/v1/lobby",
        "/api/page/course/{variant}",
        "/api/page/puzzles/{variant}",
    ],
)
def test_an_answer_has_the_fields_of_its_model_and_no_more(site, path):
    game, white, _ = site.pair(listed=True)
    ok(white.move(game, "d2"))
    ok(white.do(game, "draw"))
    (model,) = {
        TypeAdapter(route.response_model)
        for router in routers()
        for route in router.routes
        if route.path == path and "GET" in route.methods
    }
    answer = white.get(path.format(game_id=game, variant="nine"))
    checked = model.validate_json(answer.content, strict=True)
    assert model.dump_python(checked, mode="json") == answer.json()


def test_the_public_analysis_streams_its_messages(site):
    line = {"position": "W:Wa1,d1:Bb2,d2,f2:H0,0"}
    lines = site.visitor().post("/api/v1/analysis", json=line).text.splitlines()
    first, *_, last = map(TypeAdapter(StudyMessage).validate_json, lines)
    assert (first["worth"]["value"], last) == ("loss", {"done": True})


def test_static_files_are_compressed_and_keep_their_types(site):
    browser = site.visitor()
    assert browser.get("/static/core/dom.js").headers["content-encoding"] == "gzip"
    assert browser.get("/static/assets/icon.svg").headers["content-type"] == "image/svg+xml"
    assert ok(browser.get("/static/locales/languages.json"))["zh"]["tag"] == "zh-Hans"


def test_the_shell_names_a_pages_modules_ahead_under_a_version_that_is_kept_for_good(site):
    browser = site.visitor()
    shell = browser.get("/game/abc")
    assert shell.headers["cache-control"] == "no-cache"
    named = re.findall(r'(?:href|src)="(/static/\w{12}/)([^"]+)"', shell.text)
    [folder], names = {folder for folder, _ in named}, {name for _, name in named}
    assert {"pages/game.js", "board/entry.js", "study/onGame.js", "styles/board.css"} <= names
    assert "pages/rules.js" not in names
    for name in names:
        answer = browser.get(folder + name)
        assert answer.is_success and "immutable" in answer.headers["cache-control"]
    assert browser.get("/static/main.js").headers["cache-control"] == "no-cache"
    assert browser.get("/static/000000000000/main.js").status_code == 404
