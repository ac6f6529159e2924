"""Steering a caricature by its traits, and giving it a body."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page, press
from tests.journeys.studio_steps import download, draw, finished_picture, redrawn, wait_for_choices
from tests.journeys.test_studio import difference
from tests.toonsite.studio.sitters import two_people


def hopper(page):
    page.get_by_role("button", name="Grace Hopper").click()
    finished_picture(page)
    wait_for_choices(page)
    return page


def slider(page, name):
    return page.get_by_role("slider", name=name)


@pytest.fixture
def studio(new_visitor):
    return hopper(new_visitor(viewport=SCREENS["phone"]))


def test_each_trait_is_named_and_steered_and_a_body_is_added(new_visitor, screen):
    page = hopper(new_visitor(**screen))
    assert page.locator("#traits").get_by_role("slider").count() in (2, 3)
    with redrawn(page):
        press(slider(page, "Big glasses"), "End")
    expect(slider(page, "Strength")).to_have_value("1")
    pushed = download(page)
    with redrawn(page):
        press(slider(page, "Big glasses"), "Home")
    left_alone = download(page)
    wait_for_choices(page)
    expect(slider(page, "Big glasses")).to_have_value("0")
    check_page(page, "traits")
    with redrawn(page):
        page.get_by_role("radio", name="Waving").check()
    assert min(difference(left_alone, pushed), difference(left_alone, download(page))) > 1
    wait_for_choices(page)
    check_page(page, "body")

    with redrawn(page):
        page.get_by_role("radio", name="Photo", exact=True).check()
    expect(page.get_by_role("radio", name="Waving")).to_be_hidden()
    with redrawn(page):
        page.locator("[name=variant][value='1']").check()
    expect(slider(page, "Big glasses")).to_be_hidden()


def test_the_steering_survives_a_second_tab_back_and_a_lost_connection(site, studio):
    with redrawn(studio):
        slider(studio, "Big glasses").fill("1.5")
    with redrawn(studio):
        studio.get_by_role("radio", name="Thumbs up").dblclick()
    wait_for_choices(studio)
    second_tab = studio.context.new_page()
    second_tab.goto(studio.url)
    studio.get_by_role("link", name="My drawings").click()
    studio.go_back()
    for page in (second_tab, studio):
        finished_picture(page)
        expect(slider(page, "Big glasses")).to_have_value("1.5")
        expect(page.get_by_role("radio", name="Thumbs up")).to_be_checked()

    wait_for_choices(studio)
    studio.context.set_offline(True)
    slider(studio, "Big glasses").fill("0.5")
    expect(studio.get_by_role("alert")).to_contain_text("The server cannot be reached")
    expect(slider(studio, "Big glasses")).to_have_value("1.5")
    studio.context.set_offline(False)
    with redrawn(studio):
        slider(studio, "Big glasses").fill("0.5")
    studio.reload()
    expect(slider(studio, "Big glasses")).to_have_value("0.5")


def test_one_faces_steering_does_not_pass_to_the_next(new_visitor, tmp_path):
    Image.fromarray(two_people()).save(tmp_path / "two.jpg", quality=92)
    page = new_visitor()
    draw(page, tmp_path / "two.jpg")
    wait_for_choices(page)
    sliders = page.locator("#traits").get_by_role("slider")
    with redrawn(page):
        sliders.first.fill("2")
    wait_for_choices(page)
    with redrawn(page):
        page.locator("[name=face]:not(:checked)").first.check()
    wait_for_choices(page)
    assert {each.input_value() for each in sliders.all()} == {"1"}
    with redrawn(page):
        page.get_by_role("radio", name="Everyone").check()
    with redrawn(page):
        page.get_by_role("radio", name="With a cup").check()
    wait_for_choices(page)
    expect(page.get_by_text("What stands out in these faces")).to_be_visible()
    check_page(page, "couple")
