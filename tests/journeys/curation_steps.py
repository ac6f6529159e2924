"""Steps in curation that several journeys take."""

from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page


def open_curation(page):
    page.locator(".menu summary").click()
    page.get_by_role("link", name="Curation").click()


def check_at_both_widths(page, name):
    for screen in ("phone", "desktop"):
        page.set_viewport_size(SCREENS[screen])
        check_page(page, f"curation-{name}")


def click(page, role, name):
    page.get_by_role(role, name=name).first.click()


def make_style(page, title):
    page.get_by_label("Title of a new style").fill(title)
    click(page, "button", "Make the style")


def send_import(page):
    page.get_by_label("Source").fill("Program-drawn")
    page.get_by_label("Licence").fill("CC0")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="Imported")).to_be_visible()
