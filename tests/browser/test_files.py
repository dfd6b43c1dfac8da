"""Importing and exporting games on the page."""

import pytest
from playwright.sync_api import expect

from merels import records
from tests.browser.driver import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    play,
    press,
    start,
    written_moves,
)

NAME = "<img src=x onerror=alert(1)>"
FILE = f"""[White "{NAME}"]
[Black "李四"]

1. d2 {{</textarea><b>好棋 [%clk 0:00:58]}} d6 (1... f4 $2) 2. f4 1-0

1. a1 d1 2. d1 g1
"""


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return records.read(download.value.path())


def test_a_pasted_file_keeps_its_good_games_and_names_the_bad_move(page):
    page.goto("/games")
    page.locator("main").get_by_role("link", name="Import").click()
    page.locator("textarea").fill(FILE)
    press(page, "Import")
    expect(page.locator("main [role=status]")).to_have_text("1 game was added to your games.")
    expect(page.locator(".problems li")).to_contain_text("Game 2 · move 2 (White) · line 6 · d1")
    expect(page.locator(".entry bdi")).to_have_text([NAME, "李四"])
    assert_accessible(page)
    with page.context.new_page() as study:
        study.goto(
            page.locator(".entry").get_by_role("link", name="Analysis").get_attribute("href")
        )
        expect(study.locator("main")).to_contain_text("</textarea><b>好棋")
    page.get_by_role("link", name="Open").click()
    expect(written_moves(page)).to_have_text(["d2", "d6", "f4"])
    assert downloaded(page, "Download the game as PGN") == records.loads(FILE, on_error=id)


@pytest.mark.both_hosts
def test_a_gbk_file_is_uploaded_on_a_phone_in_chinese(visitor):
    page = visitor(locale="zh-CN", tolerate=["status of 400"], **PHONE)
    page.goto("/import")
    upload = {"name": "棋谱.txt", "mimeType": "text/plain", "buffer": FILE.encode("gbk")}
    page.locator("[type=file]").set_input_files(upload)
    expect(page.locator(".entry bdi").last).to_have_text("李四")
    expect(page.locator(".problems h2")).to_have_text("有 1 局未能导入")
    assert_no_sideways_scroll(page)
    page.locator("[type=file]").set_input_files(upload | {"buffer": b"\x89PNG\r\n\x1a\n\0\0\0\1"})
    expect(page.locator("main [role=status]")).to_have_text("这不是文本文件。")


def test_each_of_several_files_is_imported_and_reported(visitor):
    page = visitor(tolerate=["status of 400"])
    page.goto("/import")
    files = {
        "a.txt": b"1. d2 d6",
        "b.png": b"\x89PNG\r\n\x1a\n\0\0\0\1",
        "c.txt": b"1. a1 1-0 1. g7",
    }
    page.locator("[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": files[name]} for name in files]
    )
    expect(page.locator("main [role=status]")).to_contain_text(["1 game", "not a text", "2 games"])
    expect(page.locator("main h2")).to_have_text(list(files))


def test_a_corrected_paste_adds_only_the_game_that_was_missing(page):
    page.goto("/import")
    told = page.locator("main [role=status]")
    page.locator("textarea").fill(FILE)
    press(page, "Import")
    expect(told).to_have_text("1 game was added to your games.")
    page.locator("textarea").fill(FILE.replace("2. d1 g1", "2. d2 g1"))
    press(page, "Import")
    expect(told).to_contain_text("1 game was already there")
    page.goto("/games")
    expect(page.locator(".entry")).to_have_count(2)


def test_an_assumed_encoding_is_named_and_can_be_changed(page):
    page.goto("/import")
    text = '[White "Иван"]\n[Black "Пётр"]\n\n1. d2 d6 *'
    upload = {"name": "games.pgn", "mimeType": "text/plain", "buffer": text.encode("cp1251")}
    page.locator("[type=file]").set_input_files(upload)
    choice = page.get_by_label("Encoding")
    expect(page.get_by_text(f"({choice.input_value()}) was assumed")).to_be_visible()
    assert_accessible(page)
    for encoding in ("cp1252", "cp1251"):
        choice.select_option(encoding)
        name = "Иван".encode("cp1251").decode(encoding)
        expect(page.locator(".entry bdi").first).to_have_text(name)
    page.goto("/games")
    expect(page.locator(".entry bdi")).to_have_text(["Иван", "Пётр"])


@pytest.mark.both_hosts
def test_all_of_ones_games_are_exported_at_once(page):
    start(page, "liuziqi", clock=60)
    play(page, "b1-b2")
    start(page, "nine")
    play(page, "d2 d6")
    page.goto("/games")
    nine, liuziqi = downloaded(page, "Export all")
    assert records.dumps([nine, liuziqi], "moves") == "d2 d6\nb1-b2\n"
    assert 0 < liuziqi.turns[0].clock <= 60
