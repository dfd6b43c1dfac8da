"""What a phone does to a page: sleep, a bad line, and storage that is full or forbidden."""

import json
import random
import re

from playwright.sync_api import expect

from tests.browser.conftest import launch_options
from tests.browser.driver import play, press, status, written_moves
from tests.site.hosting import PATH

NEW_GAME = "?variant=nine&opponent=easy&clock=600"


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_deep_address_opens_on_a_first_visit_and_a_servers_page_says_what_it_needs(page, host):
    page.goto("#/puzzles/liuziqi?lang=ja")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.locator("main .tabs [aria-current]")).to_contain_text("六子棋")
    page.goto("?lang=en")
    page.evaluate("location.hash = '/lobby'")
    expect(page.get_by_role("main")).to_contain_text("This needs a Merels server.")


def test_a_move_is_kept_while_python_cannot_be_fetched_and_played_once_it_can(visitor, host):
    page = visitor(base_url=host.url, service_workers="block", tolerate=["ERR_FAILED"])
    page.context.route("**/runtime.bin", lambda route: route.abort())
    page.goto(NEW_GAME)
    page.locator("[data-point=d2]").click()
    expect(status(page)).to_contain_text("Reconnecting")
    page.context.unroute("**/runtime.bin")
    expect(written_moves(page)).to_have_count(2)


def test_python_starts_in_a_browser_without_wasm_gc(page, host):
    """Such a browser refuses Pyodide's small modules, whose instructions begin with 0xfb."""
    hiding = """
        WebAssembly.Module = new Proxy(WebAssembly.Module, {
          construct(Module, [bytes]) {
            if (!new Uint8Array(bytes).includes(0xfb)) return new Module(bytes);
            console.info("refused");
            throw new WebAssembly.CompileError();
          },
        });
    """
    script = hiding + next(host.folder.glob("*/offline/worker.js")).read_text("utf-8")
    page.context.route(
        "**/worker.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    said = []
    page.on("console", lambda message: said.append(message.text))
    page.goto(NEW_GAME)
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    assert "refused" in said


def test_an_older_copy_on_the_same_host_leads_to_the_newer(page, host):
    newer = host.url.replace(PATH, "next/")
    page.goto("embed.html")
    page.evaluate(
        """(newer) => new Promise((done) => {
            localStorage["merels.ableCopy"] = JSON.stringify(newer);
            indexedDB.open("merels", 999).onsuccess = ({ target }) => done(target.result.close());
        })""",
        newer,
    )
    page.goto("#/games")
    expect(page.locator(".unsaved a")).to_have_attribute("href", newer)
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".unsaved")).to_contain_text("Reload this one")


def test_a_hidden_page_pauses_its_game_unless_another_tab_shows_it(page):
    page.goto(NEW_GAME)
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(written_moves(tab)).to_have_count(2)
    set_hidden(page, True)
    play(tab, next(p for p in ("f4", "b4") if p not in written_moves(tab).all_text_contents()))
    expect(written_moves(page)).to_have_count(4)
    expect(status(page)).to_contain_text("Your turn")
    set_hidden(tab, True)
    expect(status(page)).to_contain_text("Paused")


def test_full_storage_is_named_and_play_goes_on(page, host):
    limit = {"origin": host.url.removesuffix(f"/{PATH}"), "quotaSize": 200_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", limit)
    page.goto(NEW_GAME)
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    expect(page.locator(".unsaved")).to_be_empty()
    page.evaluate("location.hash = '/import'")
    long_game = f"1. d2 {{{random.Random(1).randbytes(300_000).hex(' ', 8)}}} d6 *".encode()
    file = {"name": "long.pgn", "mimeType": "text/plain", "buffer": long_game}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".problems")).to_contain_text("storage is full")
    page.evaluate("location.hash = '/analysis'")
    paste = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')); }"
    page.get_by_label("Add a comment").evaluate(paste, long_game.decode())
    expect(page.locator(".unsaved")).to_contain_text("storage is full")
    page.evaluate("location.hash = '/games'")
    expect(page.locator(".entry")).to_have_count(1)
    page.get_by_role("link", name="Save a backup").click()
    with page.expect_download() as saved:
        press(page, "Save a backup")
    backup = json.loads(saved.value.path().read_bytes())
    assert (len(backup["games"]), len(backup["documents"])) == (1, 1)


def test_an_iphone_is_led_through_a_backup_to_the_home_screen_and_its_empty_storage(visitor, host):
    phone = {"base_url": host.url, "service_workers": "block", "user_agent": "Mozilla/5.0 (iPhone)"}
    safari, app = visitor(**phone), visitor(**phone)
    safari.goto("#/backup")
    expect(safari.locator("main ol li")).to_contain_text(["Save", "Add to Home Screen", "Restore"])
    expect(safari.get_by_role("main")).not_to_contain_text("home screen helps")
    app.add_init_script("navigator.standalone = true")
    app.goto("")
    app.locator(".unsaved").get_by_role("link", name="Bring your games").click()
    expect(app.locator("main ol li")).to_contain_text(["In Safari", "Restore"])
    expect(app.locator(".unsaved")).to_be_empty()


def test_forbidden_storage_is_named_and_play_goes_on(browser, host, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    options = launch_options(whole=True) | {"locale": "en-GB"}
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.pages[0]
        page.goto(host.url + NEW_GAME)
        play(page, "d2")
        expect(written_moves(page)).to_have_count(2)
        expect(page.locator(".unsaved")).to_contain_text("does not let Merels store")
        expect(page.locator("html")).to_have_attribute(
            "data-offline", re.compile("failed|impossible")
        )
