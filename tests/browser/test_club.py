"""A club by invitation: its host at a desk, and a member who loses a phone."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    press,
)
from tests.server.processes import KEY

REFUSALS = ["403 (Forbidden)", "409 (Conflict)", "400 (Bad Request)"]


@pytest.fixture(autouse=True)
def open_the_club_again(server):
    yield
    plain = {"name": "", "privacy": "", "by_invitation": False}
    key = {"authorization": f"Bearer {KEY}"}
    answer = httpx.patch(f"{server.url}/api/page/club", json=plain, headers=key, trust_env=False)
    assert answer.is_success


def test_a_member_joins_loses_their_phone_and_is_kept_in_order(visitor):
    guest = {"extra_http_headers": {}, "tolerate": REFUSALS}
    host, phone, spare = (
        visitor(),
        visitor(**guest, **PHONE),
        visitor(**guest),
    )
    host.goto("/settings")
    host.get_by_role("link", name="Host").click()
    host.get_by_label("Name", exact=True).fill("<i>Mill</i> club")
    host.get_by_label("Privacy").fill("We keep <b>games</b>.\nNothing else.")
    press(host, "Save")
    host.get_by_label("Ask for an invitation code").check()
    invitation = host.locator(".secret").inner_text()

    phone.goto("/profile")
    expect(phone.get_by_role("heading", level=1)).to_have_text("<i>Mill</i> club")
    phone.get_by_role("link", name="Privacy").click()
    expect(phone.locator(".club-text")).to_have_text("We keep <b>games</b>.\nNothing else.")
    phone.go_back()
    phone.get_by_label("Invitation code").fill(invitation.lower())
    press(phone, "Join")
    phone.get_by_label("Nickname").fill("Adaeze")
    press(phone, "Save")
    expect(phone.get_by_text("Saved.")).to_be_visible()
    phone.goto("/games")
    expect(phone.get_by_role("link", name="Recovery code")).to_be_visible()
    phone.get_by_role("link", name="Recovery code").click()
    press(phone, "Make a code")
    code = phone.locator(".secret").inner_text()
    assert_no_sideways_scroll(phone)

    spare.goto("/")
    spare.get_by_role("link", name="recovery code").click()
    spare.get_by_label("Link or code").fill(code)
    press(spare, "Next")
    expect(spare.get_by_label("Sign out every other device")).to_be_checked()
    press(spare, "Continue")
    expect(spare.get_by_label("Nickname")).to_have_value("Adaeze")
    phone.reload()
    expect(phone.get_by_label("Invitation code")).to_be_visible()

    host.get_by_label("Find a nickname").fill("adae")
    host.locator(".member summary", has_text="Adaeze").click()
    press(host, "Suspend")
    host.get_by_role("dialog").get_by_role("button", name="Suspend").click()
    expect(host.get_by_role("button", name="Let in again")).to_be_visible()
    assert_accessible(host)
    spare.reload()
    expect(spare.get_by_text("has suspended you")).to_be_visible()
