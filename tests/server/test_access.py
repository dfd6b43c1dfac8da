"""Who may use each route. A route that is missing from `ACCESS` fails the first test."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from merels._server.http.app import routers
from tests.server.harness import code, ok, running

ACCESS = {
    "GET /health": "anyone",
    "GET /metrics": "host",
    "GET /api/v1/host": "key",
    "GET /api/v1/variants": "anyone",
    "GET /api/page/variants": "self",
    "POST /api/page/variants": "self",
    "POST /api/page/variants/draft": "anyone",
    "POST /api/page/variants/file": "self",
    "DELETE /api/page/variants/{variant}": "self",
    "GET /api/v1/lobby": "anyone",
    "GET /api/v1/leaderboard/{variant}": "anyone",
    "POST /api/page/links": "self",
    "PUT /api/page/games/{game_id}/friend": "player",
    "GET /api/page/qr": "anyone",
    "POST /api/page/describe": "anyone",
    "POST /api/page/tables": "anyone",
    "GET /tables/tables.json": "anyone",
    "GET /tables/{folder}/{file}": "anyone",
    "POST /api/page/tables/start": "host",
    "POST /api/page/tables/stop": "host",
    "POST /api/page/records/write": "anyone",
    "POST /api/page/records/replay": "anyone",
    "POST /api/page/records/import": "self",
    "GET /api/page/records/export": "self",
    "GET /api/page/games/{game_id}/record": "viewer",
    "GET /api/v1/me": "self",
    "PATCH /api/v1/me": "self",
    "DELETE /api/v1/me": "self",
    "POST /api/v1/me/transfer": "self",
    "POST /api/v1/me/recovery": "self",
    "POST /api/v1/me/recover": "self",
    "POST /api/v1/me/join": "self",
    "GET /api/page/club": "anyone",
    "PATCH /api/page/club": "host",
    "GET /api/page/club/backup": "host",
    "GET /api/page/club/members": "host",
    "PATCH /api/page/club/members/{member}": "host",
    "DELETE /api/page/club/members/{member}": "host",
    "POST /api/page/club/members/{member}/recovery": "host",
    "DELETE /api/page/club/challenges/{challenge}": "host",
    "POST /api/v1/me/claim": "self",
    "POST /api/v1/me/claim/preview": "self",
    "GET /api/v1/games/{game_id}/export": "viewer",
    "POST /api/v1/analysis": "anyone",
    "POST /api/v1/review": "anyone",
    "GET /api/page/network": "host",
    "PUT /api/page/network": "host",
    "GET /api/v1/tournaments": "self",
    "POST /api/v1/tournaments": "self",
    "GET /api/v1/tournaments/{tournament_id}": "onlooker",
    "GET /api/v1/tournaments/{tournament_id}/export": "onlooker",
    "POST /api/v1/tournaments/{tournament_id}/join": "onlooker",
    "GET /api/page/tournaments/{tournament_id}/boards": "onlooker",
    "GET /api/page/tournaments/{tournament_id}/invite": "onlooker",
    "WS /api/page/tournaments/{tournament_id}/socket": "onlooker",
    "POST /api/v1/tournaments/{tournament_id}/leave": "entrant",
    "POST /api/v1/tournaments/{tournament_id}/rounds": "organiser",
    "PATCH /api/v1/tournaments/{tournament_id}": "organiser",
    "DELETE /api/v1/tournaments/{tournament_id}": "organiser",
    "POST /api/v1/tournaments/{tournament_id}/players": "organiser",
    "POST /api/v1/tournaments/{tournament_id}/organiser": "heir",
    "PATCH /api/v1/tournaments/{tournament_id}/players/{player}": "organiser",
    "PUT /api/v1/tournaments/{tournament_id}/results/{game}": "organiser",
    "GET /api/page/notes": "self",
    "GET /api/page/notes/{key}": "self",
    "PUT /api/page/notes/{key}": "self",
    "DELETE /api/page/notes/{key}": "self",
    "POST /api/page/studies": "self",
    "POST /api/page/studies/open": "self",
    "GET /api/page/studies/{key}": "self",
    "PUT /api/page/studies/{key}": "self",
    "DELETE /api/page/studies/{key}": "self",
    "GET /api/page/studies/{key}/export": "self",
    "POST /api/v1/me/restore": "self",
    "POST /api/page/restore": "self",
    "GET /api/v1/me/export": "self",
    "GET /api/v1/games": "self",
    "POST /api/v1/games": "self",
    "GET /api/v1/games/{game_id}": "viewer",
    "POST /api/v1/games/{game_id}/join": "viewer",
    "GET /api/page/games/{game_id}/invite": "viewer",
    "WS /api/v1/games/{game_id}/socket": "viewer",
    "DELETE /api/v1/games/{game_id}": "player",
    "POST /api/v1/games/{game_id}/actions": "player",
    "POST /api/v1/games/{game_id}/hint": "player",
    "GET /api/page/games/{game_id}/study": "viewer",
    "POST /api/page/coach": "anyone",
    "POST /api/page/picture": "anyone",
    "POST /api/page/openings/{variant}": "self",
    "GET /api/page/lines/{variant}": "self",
    "POST /api/page/lines/{variant}": "self",
    "GET /api/page/lines/{variant}/{item}": "self",
    "DELETE /api/page/lines/{variant}/{item}": "self",
    "POST /api/page/lines/{variant}/{item}/tries": "self",
    "GET /api/page/endings/{variant}": "self",
    "POST /api/page/endings/{variant}/{item}": "anyone",
    "POST /api/page/endings/{variant}/{item}/tries": "self",
    "GET /api/page/puzzles/{variant}": "self",
    "GET /api/page/puzzles/{variant}/{puzzle_id}": "anyone",
    "GET /api/page/course/{variant}": "self",
    "POST /api/page/progress": "self",
    "POST /api/page/games/{game_id}/help": "player",
    "PUT /api/page/games/{game_id}/side": "player",
    "POST /api/page/games/{game_id}/review": "viewer",
    "POST /api/page/reviews/next": "self",
    "GET /api/page/progress/{variant}": "self",
    "GET /api/page/mistakes/{variant}": "self",
    "POST /api/page/mistakes/{variant}/{drill_id}": "self",
}
BODIES = {
    "PUT /api/page/games/{game_id}/friend": {"nickname": "Bo"},
    "POST /api/v1/tournaments/{tournament_id}/players": {"nicknames": ["Bo"]},
    "POST /api/v1/tournaments/{tournament_id}/join": {"nickname": "Bo"},
    "PUT /api/v1/tournaments/{tournament_id}/results/{game}": {"result": "1-0"},
    "PUT /api/page/games/{game_id}/side": {"colour": "white"},
    "POST /api/v1/games/{game_id}/actions": {"type": "resign"},
    "POST /api/v1/review": {"position": "W:Wa1,d1:Bb2,d2,f2:H0,0"},
    "POST /api/v1/analysis": {"position": "W:Wa1,d1:Bb2,d2,f2:H0,0"},
}
ACTIONS = ["resign", "draw", "takeback", "rematch", "decline", "claim", "abort", "pause", "resume"]


def routes(*kinds):
    return [r for r, kind in ACCESS.items() if kind in kinds and not r.startswith("WS")]


def call(client, route, game="", **options):
    method, path = route.split()
    path = path.replace("{player}", "0")
    path = re.sub(r"\{\w+\}", "nine", re.sub(r"\{(game|tournament)_id\}", game, path))
    body = None if method == "GET" else BODIES.get(route, {})
    return client.request(method, path, json=body, **options)


def strangers(site):
    """One without a cookie, one with a forged cookie, one with their own, and the host."""
    forger, known = site.visitor(), site.visitor()
    forger.cookies.set(site.services.cookie, "A" * 43)
    ok(known.get("/api/v1/me"))
    return site.visitor(), forger, known, site.visitor(host=True)


def test_every_route_has_a_rule():
    served = {
        f"{method} {route.path}"
        for router in routers()
        for route in router.routes
        for method in getattr(route, "methods", ["WS"])
    }
    assert served == set(ACCESS)
    assert all(ACCESS[route] in ("viewer", "player") for route in served if "{game_id}" in route)


@pytest.mark.parametrize("route", routes("viewer", "player"))
def test_a_local_game_does_not_exist_for_strangers(site, route):
    owner = site.visitor()
    game = owner.create()
    assert {code(call(stranger, route, game)) for stranger in strangers(site)} == {"no-such-game"}
    assert owner.game(game)["version"] == 1


@pytest.mark.parametrize("route", routes("player"))
def test_a_spectator_is_no_player(site, route):
    game, white, _ = site.pair()
    assert {code(call(stranger, route, game)) for stranger in strangers(site)} == {"not-a-player"}
    assert white.game(game)["version"] == 2


def test_a_strangers_socket_sees_no_local_game_and_changes_no_online_one(site):
    game, white, _ = site.pair()
    local = white.create()
    for stranger in strangers(site):
        assert stranger.socket(local).receive()["error"]["code"] == "no-such-game"
        tab = stranger.open(game)
        answers = {tab.do(kind) for kind in ACTIONS} | {tab.do("move", move="d2", seq=0)}
        assert answers == {"not-a-player"}
    assert white.game(game)["version"] == 2


@pytest.mark.parametrize("route", routes("anyone", "self"))
def test_an_open_route_neither_shows_nor_touches_anothers_data(site, route):
    owner = site.visitor()
    ok(owner.choose(nickname=f"Private {len(site.clients)}"))
    games = {owner.create(), owner.create(opponent="online")}
    answer = call(site.visitor(), route)
    assert answer.status_code not in (403, 500)
    assert not any(secret in answer.text for secret in ("Private", *games))
    assert set(owner.games()) == games


@pytest.mark.parametrize("route", routes("onlooker", "entrant", "organiser", "heir"))
def test_a_tournament_lets_strangers_and_players_do_no_more_than_their_part(site, route):
    organiser, player = site.visitor(), site.visitor()
    made = ok(organiser.post("/api/v1/tournaments", json={}))["id"]
    ok(player.post(f"/api/v1/tournaments/{made}/join", json={"nickname": "Ada"}))
    assert code(call(organiser, route, "unknown")) == "no-such-tournament"
    *others, host = strangers(site)
    barred = {call(stranger, route, made).status_code == 403 for stranger in others}
    assert barred == {ACCESS[route] != "onlooker"}
    assert ok(organiser.get(f"/api/v1/tournaments/{made}"))["version"] == 2 + route.endswith(
        "/join"
    )
    assert (call(player, route, made).status_code == 403) == (
        ACCESS[route] in ("organiser", "heir")
    )
    assert (call(host, route, made).status_code == 403) == (ACCESS[route] == "entrant")


@pytest.mark.parametrize("route", routes("host", "key"))
def test_only_the_host_may_use_a_hosts_route(site, route):
    assert code(call(site.visitor(), route)) == "host-only"
    for wrong in ({"authorization": "Bearer wrong"}, {"cookie": f"{site.services.host_cookie}="}):
        assert code(call(site.visitor(), route, headers=wrong)) == "host-only"


def test_cookies_are_secure_behind_a_proxy_with_tls(tmp_path):
    with running(tmp_path, public_url="https://club.example") as site:
        proxied = {"host": "club.example", "origin": "https://club.example"}
        assert "Secure" in site.visitor().get("/api/v1/me", headers=proxied).headers["set-cookie"]


@pytest.mark.parametrize("route", routes(*ACCESS.values()))
def test_another_sites_host_or_origin_is_refused(site, route):
    browser = site.visitor(host=True)
    for host in ("rebound.example", "localhost@rebound.example", "localhost:x", "[", ""):
        assert code(call(browser, route, headers={"host": host})) == "bad-host"
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        answer = call(browser, route, headers={"origin": origin})
        assert ("bad-origin" in answer.text) != route.startswith("GET /tables/")


def test_another_site_can_open_no_socket_and_replace_no_cookie(site):
    owner = site.visitor()
    game = owner.create()
    with pytest.raises(InvalidStatus, match="403"):
        owner.socket(game, origin="http://other.example")
    assert owner.socket(game, origin=site.url).receive()["type"] == "state"
    foreign = {"sec-fetch-site": "cross-site"}
    assert code(site.visitor().get("/api/v1/me", headers=foreign)) == "bad-origin"
    assert site.visitor().get(f"/game/{game}", headers=foreign).is_success


def test_pages_get_the_shell_under_a_strict_policy(site):
    browser = site.visitor()
    for path in ("/", "/game/abc", "/rules/nine", "/?variant=nine"):
        page = browser.get(path)
        assert 'id="main"' in page.text
        policy = page.headers["content-security-policy"]
        assert policy.startswith("default-src 'self'") and "unsafe" not in policy
    for path in ("/api/v1/nothing", "/static/nothing.js", "/static/%2e%2e/_home.py", "/static/%00"):
        assert code(browser.get(path)) == "not-found"
    assert code(browser.put("/api/v1/me")) == "bad-method"
