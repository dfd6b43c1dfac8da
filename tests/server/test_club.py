"""Recovery codes, unique nicknames, and what the host can do to keep order."""

import pytest
from fastapi import WebSocket, WebSocketDisconnect
from sqlalchemy import create_engine, select, text
from websockets.exceptions import ConnectionClosed

from merels._server.store import schema
from merels._server.store.migrations import migrate
from tests.server.harness import code, ok, running

CLUB = "/api/page/club"


def me(browser):
    return ok(browser.get("/api/v1/me"))


def named(site, nickname):
    ok((browser := site.visitor()).choose(nickname=nickname))
    return browser


def recovery(browser):
    return ok(browser.post("/api/v1/me/recovery"))["code"]


def recover(browser, typed, **more):
    return browser.post("/api/v1/me/recover", json={"code": typed, **more})


def member(host, nickname):
    (found,) = ok(host.get(f"{CLUB}/members", params={"search": nickname}))["members"]
    return f"{CLUB}/members/{found['id']}"


def hear_until_closed(tab):
    with pytest.raises(ConnectionClosed):
        tab.until(lambda _: False)


def test_a_code_brings_a_player_back_on_any_device(each_site):
    site, ada, rival = each_site, each_site.visitor(), each_site.visitor()
    assert me(ada)["recovery"] == "none"
    ok(ada.choose(nickname="Ada", ranked=True))
    ok(rival.choose(ranked=True))
    rated, going = ada.create(opponent="online"), ada.create(opponent="online")
    for game in (rated, going):
        ok(rival.join(game))
    ok(ada.move(rated, "d2")), ok(rival.move(rated, "d6")), ok(rival.do(rated, "resign"))
    cup = ok(rival.post("/api/v1/tournaments", json={}))["id"]
    ok(ada.post(f"/api/v1/tournaments/{cup}/join", json={"nickname": "Ada"}))
    assert me(ada)["recovery"] == "due"
    first, second = recovery(ada), recovery(ada)
    stored = site.sql(lambda connection: connection.execute(select(schema.visitors)).all())
    assert second.replace("-", "") not in str(stored).replace("-", "")

    phone = site.visitor()
    meanwhile = phone.create()
    assert code(recover(phone, first)) == "bad-code"
    assert ok(recover(phone, f" {second.lower().replace('-', ' ')}\n")) == me(ada)
    assert me(phone)["ratings"]["nine"]["games"] == 1
    assert set(phone.games()) == {rated, going, meanwhile}
    assert cup in phone.get("/api/v1/tournaments").text
    ok(phone.move(going, "d2"))


def test_a_lost_device_is_signed_out_even_in_the_middle_of_a_game(each_site):
    game, lost, _ = each_site.pair()
    typed, tab, new = recovery(lost), lost.open(game), each_site.visitor()
    transfer = ok(lost.post("/api/v1/me/transfer"))["code"]
    ok(recover(new, typed, sign_out_others=True))
    hear_until_closed(tab)
    assert code(lost.post("/api/v1/me/claim", json={"code": transfer})) == "bad-code"
    assert (lost.games(), new.games()) == ([], [game])


def test_a_socket_that_has_just_gone_keeps_no_other_signed_in(site, monkeypatch):
    lost, close = site.visitor(), WebSocket.close
    gone, open_still = lost.create(), lost.create()

    async def close_unless_gone(socket, *given):
        if gone in socket.url.path:
            raise WebSocketDisconnect
        await close(socket, *given)

    monkeypatch.setattr(WebSocket, "close", close_unless_gone)
    _, tab = lost.open(gone), lost.open(open_still)
    ok(recover(site.visitor(), recovery(lost), sign_out_others=True))
    hear_until_closed(tab)


@pytest.mark.parametrize("twin", ["STRASSE ゲ", "ｓｔｒａｓｓｅ　ｹﾞ", "Stra\u200dße  ゲ"])
def test_a_nickname_is_one_players_whatever_its_case_or_width(each_site, twin):
    holder, other = named(each_site, "Straße ゲ"), each_site.visitor()
    assert code(other.choose(nickname=twin)) == "nickname-taken"
    ok(holder.choose(nickname=twin))
    ok(holder.choose(nickname=""))
    ok(other.choose(nickname=twin))
    ok(other.delete("/api/v1/me"))


def test_namesakes_of_an_older_release_are_numbered_and_a_copy_is_kept(tmp_path, home):
    long = "A" * 24
    names = ["Ben 2", "ben", "ＢＥＮ", "Ben", "", "", long, long]
    with create_engine(f"sqlite:///{tmp_path}/games.sqlite3").begin() as connection:
        migrate(connection, "0005")
        add = "INSERT INTO visitors (id, nickname, ranked, created) VALUES (:n, :name, 1, :at)"
        rows = [{"n": n, "name": name, "at": 2**50 + n} for n, name in enumerate(names)]
        connection.execute(text(add), rows)
    with running(tmp_path) as site:
        query = select(schema.visitors.c.nickname).order_by(schema.visitors.c.id)
        found = site.sql(lambda connection: connection.scalars(query).all())
    assert found == ["Ben 2", "ben 4", "ＢＥＮ 3", "Ben", "", "", "A" * 22 + " 2", long]
    (copy,) = (home / "backups").glob("before-upgrade-from-0005-*")
    with create_engine(f"sqlite:///{copy}").connect() as connection:
        assert connection.scalars(query).all() == names


def test_the_host_renames_suspends_and_erases(each_site):
    site, host, rude = each_site, each_site.visitor(host=True), named(each_site, "100% rude")
    private, challenge = rude.create(), rude.create(opponent="online", listed=True)
    listed = host.get(f"{CLUB}/members", params={"search": "%"}).text
    assert "100% rude" in listed and private not in listed and challenge not in listed
    path = member(host, "% RUDE")
    ok(host.patch(path, json={"nickname": "Polite"}))
    assert rude.game(challenge)["players"]["white"]["nickname"] == "Polite"

    tab = rude.open(private)
    ok(host.patch(path, json={"suspended": True}))
    hear_until_closed(tab)
    assert code(rude.get("/api/v1/me")) == "suspended"
    assert challenge not in host.get("/api/v1/lobby").text
    ok(host.patch(path, json={"suspended": False}))
    assert private in rude.games()

    ok(recover(new := site.visitor(), ok(host.post(f"{path}/recovery"))["code"]))
    assert me(new)["nickname"] == "Polite"
    ok(host.delete(path))
    assert (new.games(), code(host.delete(path))) == ([], "no-such-member")


def test_the_host_removes_a_challenge_but_no_game(site):
    host, player = site.visitor(host=True), site.visitor()
    challenge, private = player.create(opponent="online", listed=True), player.create()
    going, white, _ = site.pair(listed=True)
    for game in (challenge, private, going):
        ok(host.delete(f"{CLUB}/challenges/{game}"))
    assert player.game(challenge)["result"]["reason"] == "aborted"
    assert player.game(private)["result"] is white.game(going)["result"] is None


def test_without_the_invitation_nobody_joins(tmp_path):
    with running(tmp_path) as site:
        host, old, stranger = site.visitor(host=True), named(site, "Old"), site.visitor()
        wish = {"by_invitation": True, "name": "<b>Mill</b>", "privacy": "One.\nTwo."}
        invitation = ok(host.patch(CLUB, json=wish))["invitation"]["code"]
        face = {"name": "<b>Mill</b>", "legal": "", "privacy": "One.\nTwo.", "invitation": None}
        assert ok(stranger.get(CLUB)) == ok(old.get(CLUB)) == face
        waiting = old.create(opponent="online")
        for asked in (stranger.get("/api/v1/me"), stranger.join(waiting)):
            assert code(asked) == "invitation-needed"
        for wrong in ("", "棋", invitation[:-1]):
            assert code(stranger.post("/api/v1/me/join", json={"code": wrong})) == "bad-code"
        ok(stranger.post("/api/v1/me/join", json={"code": invitation.lower()}))
        ok(stranger.join(waiting))
        assert ok(recover(site.visitor(), recovery(old)))["nickname"] == "Old"
        assert code(host.patch(CLUB, json={"name": "x" * 61})) == "bad-request"
        ok(host.patch(CLUB, json={"by_invitation": False}))
        me(site.visitor())


def test_a_code_typed_on_a_shared_computer_leaves_its_last_user_their_own(site):
    ada, ben = site.visitor(), site.visitor()
    game, adas, bens = ada.create(), recovery(ada), recovery(ben)
    ok(ada.post("/api/v1/me/recover", json={"code": bens}))
    assert ada.games() == []
    ok(ada.post("/api/v1/me/recover", json={"code": adas}))
    assert ada.games() == [game]


def test_the_hosts_link_works_in_a_suspended_browser(site):
    host, browser = site.visitor(host=True), named(site, "Test")
    ok(host.patch(member(host, "Test"), json={"suspended": True}))
    assert code(browser.get("/api/v1/host?key=wrong")) == "host-only"
    assert browser.get("/api/v1/host", params={"key": site.services.settings.host_key}).is_redirect
    assert me(browser)["host"]


def test_an_erased_organisers_tournament_passes_to_the_host(site):
    host, organiser = site.visitor(host=True), named(site, "Olga")
    cup = ok(organiser.post("/api/v1/tournaments", json={}))["id"]
    ok(host.delete(member(host, "Olga")))
    assert ok(host.get(f"/api/v1/tournaments/{cup}"))["you"]["organiser"]
