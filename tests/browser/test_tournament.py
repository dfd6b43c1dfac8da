"""Tournaments as a class, a club with real boards and a league play them."""

import csv
import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    Server,
    assert_accessible,
    assert_no_sideways_scroll,
    board,
    play,
    press,
    take_turns,
)
from tests.server.harness import Client, eventually, ok

WHITE_WINS = ["a1", "a2", "b1", "b2", "c1"]
GUEST = PHONE | {"extra_http_headers": {}}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def open_tournament(organiser, **wish):
    """Its page, and its address in the API."""
    made = organiser.request.post("/api/v1/tournaments", data={"variant": "three", **wish}).json()
    organiser.goto(f"/t/{made['code']}")
    return f"/t/{made['code']}", f"/api/v1/tournaments/{made['id']}"


def entered(visitor, address, *names):
    pupils = {name: visitor(**GUEST) for name in names}
    for name, page in pupils.items():
        page.goto(address)
        join(page, name)
        expect(page.get_by_role("status")).to_contain_text("You are in")
    return pupils


def paste(organiser, text, count):
    organiser.get_by_role("textbox", name="Names, one a line").fill(text)
    press(organiser, f"Enter {count} players")
    expect(organiser.get_by_role("button", name="Enter them")).to_be_visible()


def join(page, name):
    page.get_by_role("textbox", name="Nickname").fill(name)
    press(page, "Join")


def start_round(organiser, number):
    """The games of the round, each as the names of White and Black."""
    press(organiser, f"Start round {number}")
    expect(organiser.get_by_role("heading", name=f"Round {number}")).to_be_visible()
    rows = organiser.locator(".pairings").first.locator("[data-game]").all()
    return {row.get_attribute("data-game"): row.locator("bdi").all_text_contents() for row in rows}


def sit(pupils, game, names):
    """Both players' screens go to their board by themselves."""
    pages = [pupils[name] for name in names]
    for page in pages:
        expect(page).to_have_url(re.compile(f"/game/{game}$"))
        expect(board(page)).to_be_visible()
    return pages


def test_a_class_plays_a_tournament(visitor):
    organiser = visitor()
    organiser.goto("/tournaments")
    organiser.get_by_role("textbox", name="Name of the tournament").fill("<b>4B</b>")
    organiser.get_by_role("combobox", name="Game").select_option("three")
    organiser.locator("[name=rounds]").fill("2")
    assert_accessible(organiser)
    press(organiser, "Open the tournament")
    expect(organiser.get_by_role("heading", level=1)).to_have_text("<b>4B</b>")
    expect(organiser.get_by_role("button", name="Let this network join")).to_be_visible()
    code = organiser.locator(".code").text_content()

    pupils = {name: visitor(**GUEST, tolerate=["409"]) for name in ("Ada", "Bo", "Cy", "Dee")}
    for name in ("Ada", "Bo", "Cy"):
        pupils[name].goto(f"/t/{code}")
        join(pupils[name], name)
        expect(organiser.locator(".ranking")).to_contain_text(name)
    pupils["Bo"].get_by_role("link", name="Merels").first.click()
    ((game, names),) = start_round(organiser, 1).items()
    white, black = sit(pupils, game, names)

    late = pupils["Dee"]
    late.goto("/tournaments")
    late.get_by_role("textbox", name="Code").fill(code.lower())
    press(late, "Go")
    join(late, "ada")
    expect(late.locator("#toasts")).to_contain_text("already called")
    join(late, "Dee")
    expect(late.get_by_role("status")).to_contain_text("You are in")

    projector = organiser.context.new_page()
    projector.goto(f"/t/{code}/screen")
    take_turns(white, black, WHITE_WINS)
    expect(projector.locator(".boards")).to_contain_text("White wins")
    expect(white.get_by_role("button", name="Rematch")).to_have_count(0)
    assert_accessible(projector)

    (game, names), (other, (leaver, stayer)) = start_round(organiser, 2).items()
    white, black = sit(pupils, game, names)
    sit(pupils, other, [leaver, stayer])
    play(white, "a1", touch=True)
    pupils[leaver].goto(f"/t/{code}")
    assert_no_sideways_scroll(pupils[leaver])
    press(pupils[leaver], "Leave")
    press(pupils[leaver], "Leave")
    expect(board(pupils[stayer])).to_have_attribute("data-result", "black")
    organiser.locator(f'[data-game="{game}"]').get_by_role("button").click()
    organiser.get_by_role("radio", name="½–½").check()
    press(organiser, "Save")
    expect(board(black)).to_have_attribute("data-result", "draw")

    black.get_by_role("link", name="Back to the tournament").click()
    expect(black.locator("header .tag")).to_have_text("Finished")
    expect(black.get_by_role("link", name="Review")).to_have_count(2)
    for page in (black, organiser):
        assert_accessible(page)
    with organiser.expect_download() as download:
        press(organiser, "Table as CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["name"]: row["points"] for row in rows} == {
        names[0]: "1.5",
        names[1]: "1.5",
        stayer: "1",
        leaver: "0",
    }


def test_a_pupil_who_joined_twice_plays_a_match_and_sees_its_first_result(visitor):
    organiser = visitor()
    address, _ = open_tournament(organiser, games_a_round=2)
    pupils = entered(visitor, address, "Ada", "Ben")
    ((game, names),) = start_round(organiser, 1).items()
    pupils["Ben"].close()
    pupils["Ben"] = entered(visitor, address, "Ben 2")["Ben 2"]
    organiser.get_by_role("button", name=re.compile("take out Ben$")).click()
    organiser.get_by_role("checkbox", name="Needs another device").check()
    press(organiser, "Save")
    pupils["Ben"].get_by_role("button", name="I am").click()
    pupils["Ben"].get_by_role("dialog").get_by_role("button", name="I am").click()
    white, black = sit(pupils, game, names)
    white.clock.install()
    press(black, "Resign")
    press(black, "Resign")
    for page in (white, black):
        expect(board(page)).to_have_attribute("data-result", "white")
    black.get_by_role("link", name="To the second game").click()
    expect(black).not_to_have_url(re.compile(game))
    white.clock.run_for(5000)
    expect(white).to_have_url(black.url)


def test_names_are_read_from_lists_and_spreadsheets(page):
    page.goto("/tournaments")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    lists = [
        "Ada\nBo Lee\n王五",
        "\ufeffName\r\nAda \r\n\r\nBo\u00a0Lee\t\r\n王五\r\n",
        "1. Ada\n2) Bo Lee\n3、王五",
        '1\tAda\n2\tBo\tLee\n3\t"王五"',
        "- Ada,\n• Bo Lee;\n* 王五",
        "Ada, Bo Lee，王五",
        "Ada\tBo Lee\t王五\n",
        'Class 4B\nNo.,Name,Remarks\n1,Ada,"late, again"\n2,Bo Lee,\n3,王五,new',
        "First name\tSurname\tRating\nAda\t\t1500\nBo\tLee\t900\n王五",
    ]
    read = """async (all) => {
        await (await import("/static/core/i18n.js")).loadAreas(["tournament"]);
        return all.map((await import("/static/tournament/entrants.js")).readNames);
    }"""
    assert page.evaluate(read, lists) == [["Ada", "Bo Lee", "王五"]] * len(lists)
    assert page.evaluate(read, ["Lee, Bo\n007\n2.0 Tom"]) == [["Lee, Bo", "007", "2.0 Tom"]]


def test_a_club_plays_on_real_boards_and_prints_its_sheets(visitor):
    organiser = visitor(tolerate=["409"])
    address, _ = open_tournament(organiser, rounds=2)
    (phone,) = entered(visitor, address, "Dee").values()
    names = organiser.get_by_role("textbox", name="Names, one a line")
    names.fill("Ada\ndee")
    press(organiser, "Enter 2 players")
    twice = "Two players would be called “dee”. Tell them apart."
    expect(names).to_have_js_property("validationMessage", twice)
    paste(organiser, "Ada\nBo\nCy", 3)
    games = start_round(organiser, 1)
    expect(phone.get_by_role("status")).to_contain_text("on real board")
    assert_accessible(organiser)
    organiser.evaluate("window.print = () => {}")
    press(organiser, "Print: Round 1")
    organiser.emulate_media(media="print")
    expect(organiser.locator(".pairings")).to_be_visible()
    expect(organiser.locator(".ranking:visible, button:visible")).to_have_count(0)
    organiser.emulate_media(media="screen")
    organiser.set_viewport_size(PHONE["viewport"])
    assert_no_sideways_scroll(organiser)
    for game in games:
        organiser.locator(f'[data-game="{game}"]').get_by_role("button", name="0–1").click()
    expect(organiser.get_by_role("button", name="Start round 2")).to_be_visible()
    leaders = organiser.locator(".ranking bdi").all_text_contents()[:2]
    assert set(leaders) == {black for _, black in games.values()}


def test_the_projector_shows_a_whole_class_and_its_code_on_one_screen(visitor):
    screen = visitor(**PROJECTOR, extra_http_headers={})
    address, api = open_tournament(screen, variant="nine")
    names = [f"Pupil number {number}" for number in range(28)]
    with ExitStack() as stack:
        for name in names:
            pupil = stack.enter_context(Client(screen.url.removesuffix(address)))
            ok(pupil.post(f"{api}/join", json={"nickname": name}))
    screen.goto(f"{address}/screen")
    for step in ("entering", "playing"):
        expect(screen.locator(".projector")).to_have_attribute("data-status", step)
        lines = screen.locator(".standings bdi")
        expect(lines).to_have_count(28)
        expect(screen.locator(".boards li")).to_have_count(14 * (step == "playing"))
        assert screen.locator(".code").evaluate("code => code.getClientRects().length") == 1
        assert screen.locator(".standings bdi, .boards li, .code").evaluate_all(
            """(all) => all.map((one) => one.getBoundingClientRect())
                .every(({ bottom, right }) => bottom <= innerHeight && right <= innerWidth)"""
        )
        screen.request.post(f"{api}/rounds")


def test_a_slow_league_shows_each_player_where_it_is_their_turn(visitor):
    organiser = visitor()
    organiser.goto("/tournaments")
    organiser.get_by_role("radio", name="League").check()
    press(organiser, "Open the tournament")
    expect(organiser.locator("header.stack")).to_contain_text("3 days a move")
    ada = entered(visitor, organiser.url, "Ada", "Bo", "Cy")["Ada"]
    press(organiser, "Open all games")
    expect(organiser.locator("[data-game]")).to_have_count(3)
    expect(ada.get_by_role("link", name="Play", exact=True).locator("visible=true")).to_have_count(
        2
    )
    assert_accessible(ada)
    ada.goto("/games")
    expect(ada).to_have_title(re.compile(r"^\(1\) "))
    expect(ada.get_by_text("Your turn · 3 d 0 h")).to_be_visible()
    ada.goto("/")
    ada.get_by_role("link", name="Your turn").click()
    expect(ada.get_by_role("timer")).to_have_text(["3 d 0 h"] * 2)
    play(ada, "d2", touch=True)
    expect(ada).to_have_title("Nine Men's Morris · Merels")


def test_the_host_is_asked_after_a_restart_whether_to_open_the_network_again(visitor, make_home):
    prelude = "from merels._server.http import addresses as a\n"
    prelude += "a.network_addresses = lambda: ['127.0.0.2']"
    with Server(make_home(), prelude) as server:
        host = visitor(base_url=server.url, tolerate=["ERR_", "WebSocket"])
        open_tournament(host)
        press(host, "Let this network join")
        expect(host.get_by_role("button", name="Close to the network")).to_be_visible()
        server.kill()
        server.start()
        host.get_by_role("dialog").get_by_role("button", name="Let this network join").click()
        expect(host.get_by_role("dialog")).to_have_count(0)
        eventually(lambda: host.request.get("/api/page/network").json()["open"])
        with Client(server.url.replace("0.0.1", "0.0.2")) as pupil:
            ok(pupil.get("/health"))


def test_the_host_takes_over_a_tournament_from_its_list(visitor):
    lost, host = visitor(**GUEST), visitor()
    open_tournament(lost, name="Orphan")
    host.goto("/tournaments")
    host.get_by_role("link", name="Orphan").click()
    press(host, "Take over as organiser")
    press(host, "Take over as organiser")
    expect(host.get_by_role("button", name="Start round 1")).to_be_visible()
    expect(lost.get_by_role("button", name="Start round 1")).to_have_count(0)
