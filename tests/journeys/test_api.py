"""A developer makes a token, reads the reference, and revokes the token."""

from playwright.sync_api import expect

from tests.journeys.checks import check_page, press, type_into
from tests.running_site import PASSWORD
from tests.visitor import Visitor


def test_a_token_from_making_to_revoking(new_user, site, screen):
    page = new_user(**screen)
    page.goto(f"{site.url}accounts/")
    type_into(page.get_by_label("Name of a new token"), "My shop")
    page.get_by_role("button", name="Make a token").dblclick()
    type_into(page.locator("[name=password]"), PASSWORD)
    page.get_by_role("button", name="Go on").dblclick()
    secret = page.get_by_label("My shop").input_value()
    check_page(page, "token")
    page.reload()
    expect(page.get_by_label("My shop")).to_have_value(secret)
    program = Visitor(site.port, {"Authorization": f"Bearer {secret}"})
    assert program.get("/api/v1/styles").status == 200

    press(page.get_by_role("link", name="Back to my account"))
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    check_page(page, "account-with-token")
    page.go_back()
    expect(page.get_by_text("cannot be shown again")).to_be_visible()
    page.goto(f"{site.url}accounts/")
    press(page.get_by_role("button", name="Revoke My shop"))
    expect(page.get_by_text("has been revoked")).to_be_visible()
    assert program.get("/api/v1/styles").status == 401

    page.get_by_role("link", name="the API").click()
    expect(page.locator("#draw")).to_contain_text("move_x")
    check_page(page, "api-reference")
