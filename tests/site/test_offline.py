"""With no network, after a restart, and from one version to the next."""

import random
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import launch_options
from tests.browser.driver import PHONE, board, play, press, replayed, status, written_moves
from tests.server.harness import eventually
from tests.site.hosting import PATH

ENDINGS = {
    "nine": ("hard", "W:Wa1,c3,e5:Bb2,b4,d2,d6,f2,f4,f6,g1:H0,0"),
    "liuziqi": ("perfect", "W:Wa1,d1:Ba3,b3,c3,d3,b2,c2:H0,0"),
}
UPDATE = """navigator.serviceWorker.ready.then(async (registration) => {
    const { installing } = await registration.update();
    const over = () => ["activated", "redundant"].includes(installing.state);
    while (!over()) await new Promise((go) => (installing.onstatechange = go));
    return installing.state;
})"""


@pytest.fixture
def phone(browser, host, tmp_path):
    """Starts a browser whose profile lasts. It may ask no other host, and show no error."""
    errors, origin = [], host.url.removesuffix(f"/{PATH}")

    @contextmanager
    def start():
        options = (
            launch_options(whole=True) | PHONE | {"locale": "en-GB", "reduced_motion": "reduce"}
        )
        context = browser.browser_type.launch_persistent_context(tmp_path / "profile", **options)
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        context.on("request", lambda asked: origin in asked.url or errors.append(asked.url))
        try:
            yield context.pages[0]
        finally:
            context.close()

    yield start
    host.cut = False
    assert errors == []


def await_ready(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=90_000)


def lose(page, host, variant):
    level, position = ENDINGS[variant]
    page.goto(f"{host.url}?variant={variant}&opponent={level}&position={position}&clock=0")
    choose = random.Random(1).choice
    while True:
        page.locator("[data-turn=white], [data-result]").wait_for()
        if board(page).get_attribute("data-result"):
            return
        play(page, str(choose(replayed(page, variant, position).legal_moves())))


def rename(folder):
    file = folder / "locales" / "en.json"
    file.write_text(file.read_text("utf-8").replace('":"Rules"', '":"New rules"'), "utf-8")


def test_both_games_are_finished_reviewed_and_found_again_with_no_network(phone, host):
    with phone() as page:
        page.goto(host.url)
        await_ready(page)
        expect(page.get_by_text("Ready to play offline")).to_be_visible()
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        host.cut = True
        page.context.set_offline(True)
        # The page that was there before the service worker is served by it too.
        page.get_by_role("button", name="Play", exact=True).click()
        press(page, "Hint")
        expect(status(page)).to_contain_text("Hint: try")
        page.reload()
        for variant in ENDINGS:
            lose(page, host, variant)
            expect(board(page)).to_have_attribute("data-result", "black")
            page.get_by_role("link", name="Review the game").click()
            expect(page.locator(".graph")).to_be_visible(timeout=90_000)
    with phone() as page:
        page.goto(f"{host.url}#/games")
        expect(page.locator(".entry .tag")).to_have_text(["Lost", "Lost", "Paused"])
        await_ready(page)


def test_an_update_fetches_only_what_it_lacks_and_waits_for_the_next_load(phone, host):
    def versions_loaded(page):
        names = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
        return {name.removeprefix(host.url).split("/")[0] for name in names} - {"manifest.json"}

    def kept(page):
        return {name.split()[-1] for name in page.evaluate("caches.keys()")}

    with phone() as page:
        old = host.publish()
        page.goto(f"{host.url}?variant=liuziqi&opponent=perfect&clock=0")
        await_ready(page)
        play(page, "b1-b2")
        expect(written_moves(page)).to_have_count(2)
        new = host.publish(rename)
        host.sent.clear()
        last = host.folder / new / "embed.html"
        away = last.rename(last.with_suffix(".away"))
        assert page.evaluate(UPDATE) == "redundant"
        # Each load has the service worker clear away the versions that are of no more use.
        page.evaluate("navigator.serviceWorker.controller.postMessage('check')")
        page.wait_for_timeout(300)
        away.rename(last)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        assert page.evaluate(UPDATE) == "activated"
        sent = [name.split("/")[-1] for name in host.sent]
        changed = {"index.html", "embed.html", "manifest.json", "en.json"}
        assert set(sent) == {"serviceWorker.js", *changed} and sent.count("en.json") == 1

        # The old files are gone from the host, and the open page goes on with them all the same.
        play(page, str(replayed(page, "liuziqi").legal_moves()[0]))
        expect(written_moves(page)).to_have_count(4)
        game = page.url
        page.evaluate("location.hash = '/rules/three'")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Three Men's Morris")
        assert (versions_loaded(page), kept(page)) == ({old}, {old, new})

        page.goto(game)
        page.reload()
        expect(written_moves(page)).to_have_count(4)
        expect(page.locator("#header")).to_contain_text("New rules")
        await_ready(page)
        assert versions_loaded(page) == {new}
        eventually(lambda: kept(page) == {new})


def test_a_page_whose_version_has_left_the_host_loads_the_new_one(visitor, host):
    host.publish()
    page = visitor(base_url=host.url, service_workers="block", tolerate=["404"])
    page.goto("#/settings")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    host.publish(rename)
    page.evaluate("location.hash = '/rules/three'")
    expect(page.locator("#header")).to_contain_text("New rules")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Three Men's Morris")
