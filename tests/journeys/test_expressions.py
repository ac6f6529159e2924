"""Choosing an expression, and changing style with one chosen."""

from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page
from tests.journeys.studio_steps import download, finished_picture, redrawn, wait_for_choices
from tests.journeys.test_caricature import hopper
from tests.journeys.test_studio import difference


def expression(page, name):
    return page.get_by_role("group", name="Expression").get_by_role("radio", name=name)


def choose_style(page, style):
    with redrawn(page):
        page.locator(f"[name=style][value={style}]").check()


def test_a_style_offers_only_those_that_it_can_show(new_visitor, screen):
    page = hopper(new_visitor(**screen))
    choose_style(page, "ink")
    expect(expression(page, "Smile")).to_be_visible()
    expect(expression(page, "Cry")).to_be_hidden()
    expect(page.get_by_text("choose cartoon shapes above")).to_be_visible()
    check_page(page, "expressions-realistic")
    choose_style(page, "toon")
    own = download(page)
    with redrawn(page):
        expression(page, "Cry").check()
    assert difference(own, download(page)) > 1
    wait_for_choices(page)
    check_page(page, "expressions")

    choose_style(page, "doodle")
    expect(expression(page, "Cry")).to_be_checked()
    choose_style(page, "cel")
    expect(expression(page, "My own")).to_be_checked()
    choose_style(page, "photo")
    expect(expression(page, "Smile")).to_be_hidden()


def test_it_survives_a_double_tap_a_second_tab_back_and_a_lost_connection(new_visitor):
    page = hopper(new_visitor(viewport=SCREENS["phone"]))
    with redrawn(page):
        expression(page, "Wink").dblclick()
    wait_for_choices(page)
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(expression(tab, "Wink")).to_be_checked()
    tab.close()

    page.context.set_offline(True)
    page.locator("[name=style][value=cel]").click()
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    expect(page.locator("[name=style][value=toon]")).to_be_checked()
    expect(expression(page, "Wink")).to_be_checked()
    page.context.set_offline(False)

    page.get_by_role("link", name="My drawings").click()
    page.go_back()
    finished_picture(page)
    expect(expression(page, "Wink")).to_be_checked()
