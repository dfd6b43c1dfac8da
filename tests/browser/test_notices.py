"""The player is told what has happened, and is never left stuck."""

import json

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    Cable,
    Server,
    assert_accessible,
    click,
    invite,
    play,
    press,
    start,
    status,
    written_moves,
)


def test_a_seat_is_taken_by_a_press_and_the_others_are_told(visitor):
    host, slow, quick = visitor(), visitor(**PHONE), visitor()
    start(host, opponent="online")
    link = host.url
    host.get_by_role("link", name="My games").click()
    for guest in (slow, quick):
        guest.goto(link)
        expect(guest.get_by_role("heading", name="invites you to play")).to_be_visible()
    assert_accessible(slow)
    press(quick, "Join")
    expect(slow.locator(".toast")).to_have_text("Both seats are taken, so you are watching.")
    expect(host.locator(".banner")).to_contain_text("Your game has begun.")
    host.get_by_role("link", name="To the game").click()
    expect(status(host)).to_contain_text("Your turn")
    expect(host.locator(".banner")).to_have_count(0)


def test_an_unsent_move_outlives_a_reload_unless_the_game_moves_on(visitor):
    white, black = visitor(), visitor()
    cable = Cable(white)
    invite(white, black)
    cable.pull()
    expect(status(white)).to_contain_text("Reconnecting")
    click(white, "d2")
    expect(status(white)).to_contain_text("Your move d2 is not sent yet.")
    expect(white.locator(".unsent .stone.entered")).to_be_visible()
    white.reload()
    expect(white.get_by_role("main")).to_contain_text("Your move d2 is not sent yet.")
    cable.plugged = True
    expect(written_moves(black)).to_have_text(["d2"])

    play(black, "d6")
    expect(written_moves(white)).to_have_count(2)
    cable.pull()
    click(white, "f4")
    press(black, "Resign")
    press(black, "Resign")
    expect(status(black)).to_contain_text("White wins")
    cable.plugged = True
    expect(status(white)).to_contain_text("Your move f4 was not played")


def test_the_player_who_stays_claims_a_deserted_game(visitor, make_home, bundled):
    hasty = "from merels._app.play import presence; presence.CLAIM_SECONDS = 2"
    with Server(make_home(), f"{bundled}\n{hasty}") as server:
        white, black = visitor(base_url=server.url), visitor(base_url=server.url)
        invite(white, black, clock=0)
        play(white, "d2")
        black.close()
        expect(white.get_by_role("button", name="Claim the win in 0:0")).to_be_disabled()
        press(white, "Claim the win")
        expect(status(white)).to_contain_text(
            "You won! White wins. Black left the game and did not"
        )
        white.close()


def test_a_third_pass_is_warned_of(visitor):
    white, black = visitor(), visitor()
    invite(white, black, "liuziqi", clock=1)
    # Black answers each of White's passes the moment that it is made.
    black.evaluate("""() => {
        const replies = [["b4", "b3"], ["b3", "b4"]];
        const tap = (name) => document.querySelector(`[data-point=${name}]`).click();
        const board = document.querySelector("[data-turn]");
        let answered = 0;
        setInterval(() => {
            const plies = document.querySelectorAll(".moves button").length;
            if (board.dataset.turn !== "black" || plies === answered) return;
            answered = plies;
            replies.shift()?.forEach(tap);
        }, 20);
    }""")
    expect(status(white)).to_contain_text("A third time loses the game.")
    expect(status(white)).to_contain_text("White ran out of time three turns in a row.")


def test_players_who_both_stay_idle_are_not_said_to_have_left(visitor):
    white, black = visitor(), visitor()
    invite(white, black, "liuziqi", clock=1)
    expect(status(white)).to_have_text("Draw Neither side moved in time.")


def test_opting_out_of_ratings_reaches_a_waiting_challenge(page):
    page.request.patch("/api/v1/me", data={"ranked": True})
    start(page, opponent="online")
    expect(page.locator(".about")).to_contain_text("Rated")
    page.request.patch("/api/v1/me", data={"ranked": False})
    expect(page.locator(".about")).to_contain_text("Casual")


def test_reading_the_rules_stops_the_clock_of_a_local_game(page):
    start(page, clock=60)
    with page.context.expect_page() as rules:
        page.locator(".about").get_by_role("link", name="Nine Men's Morris").click()
    expect(rules.value.get_by_role("heading", name="Winning")).to_be_visible()
    expect(status(page)).to_contain_text("Paused")


def test_a_pause_on_the_computers_turn_does_not_ask_for_a_move(page):
    def stopped(message):
        """As if the server had been stopped while the computer thought."""
        message = json.loads(message)
        message["game"] |= {"status": "paused", "paused": "server"}
        message["game"]["frames"][-1]["turn"] = "white"
        return json.dumps(message)

    def connect(near):
        far = near.connect_to_server()
        far.on_message(lambda message: (near.send(stopped(message)), far.on_message(id)))

    page.route_web_socket("**/socket", connect)
    start(page, "nine", "easy", colour="black")
    expect(status(page)).to_contain_text("The server was stopped. Resume when you are ready.")


def test_a_link_is_called_copied_only_if_it_was(page):
    start(page, opponent="online")
    page.evaluate("() => { navigator.clipboard.writeText = async () => {} }")
    press(page, "Copy")
    expect(page.locator(".toast")).to_have_text("Link copied.")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    press(page, "Copy")
    expect(page.locator(".toast")).to_contain_text("did not allow copying")


def test_sound_resumes_after_an_interruption(page):
    page.add_init_script("""
        Object.defineProperty(AudioContext.prototype, "state", {get: () => "interrupted"});
        AudioContext.prototype.resume = async () => { window.resumed = true };
    """)
    start(page)
    play(page, "d2")
    page.wait_for_function("() => window.resumed")


def test_a_browser_that_is_too_old_is_told_so_even_if_no_module_runs(visitor):
    page = visitor(locale="ja")
    page.goto("/rules")
    expect(page.locator("#outdated")).to_be_hidden()
    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.get_by_text("このブラウザは古い")).to_be_visible()
    page.route("**/main.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_the_language_is_chosen_by_script_among_the_folders(page):
    tags = {"en": "en", "zh": "zh-Hans", "zh-hant": "zh-Hant", "pt": "pt-PT", "br": "pt-BR"}
    folders = {code: {"name": code, "tag": tag} for code, tag in tags.items()}
    page.route("**/languages.json", lambda route: route.fulfill(json=folders))
    page.goto("/rules")
    expect(page.locator("header option")).to_have_text(list(tags))
    wishes = {"zh-TW": "zh-hant", "zh-HK": "zh-hant", "zh-SG": "zh", "zh": "zh", "en-AU": "en"}
    wishes |= {"pt-BR": "br", "pt-PT": "pt", "fi": None, "not a tag": None, "": None}
    choose = "async all => all.map((await import('/static/core/languages.js')).languageFor)"
    assert page.evaluate(choose, list(wishes)) == list(wishes.values())
