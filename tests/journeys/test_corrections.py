"""Putting the engine's guesses right."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page, press
from tests.journeys.studio_steps import download, draw, finished_picture, redrawn, wait_for_choices
from tests.toonsite.studio.sitters import two_people

TOOL = "Skin, hair and other corrections"


@pytest.fixture
def couple_file(tmp_path):
    Image.fromarray(two_people()).save(tmp_path / "two.jpg", quality=92)
    return tmp_path / "two.jpg"


def swatch(page, trait, name):
    return page.get_by_role("group", name=trait, exact=True).get_by_role("radio", name=name, exact=True)


def darkened(before, after):
    """The share of the left half of a picture, and of the right, that has become much darker."""
    change = np.asarray(before.convert("L"), float) - np.asarray(after.convert("L"))
    return [(half > 40).mean() for half in np.array_split(change, 2, axis=1)]


def test_a_correction_is_one_tap_and_holds_across_styles_and_downloads(site, new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    draw(page, portrait_file)
    guessed, first_page = download(page), page.url
    press(page.get_by_text(TOOL))
    with redrawn(page):
        swatch(page, "Skin", "Tone 8").dblclick()
    assert min(darkened(guessed, download(page))) > 0.03
    with redrawn(page):
        press(swatch(page, "Hair", "Our guess"), "ArrowRight")
    with redrawn(page):
        press(page.get_by_role("switch", name="Age lines"), "Space")
    wait_for_choices(page)
    check_page(page, "corrections")

    page.get_by_role("link", name="My drawings").click()
    expect(page.locator(".card")).to_have_count(3)
    page.go_back()
    with redrawn(page):
        page.get_by_role("radio", name="Paint").check()
    page.get_by_text(TOOL).click()
    for ticked in (swatch(page, "Skin", "Tone 8"), swatch(page, "Hair", "Black"), page.get_by_label("Age lines")):
        expect(ticked).to_be_checked()
    page.goto(first_page)
    expect(page.get_by_text("Your corrections have changed")).to_be_visible()
    check_page(page, "corrected-since")
    with redrawn(page):
        page.get_by_role("button", name="Draw it again").click()
    assert min(darkened(guessed, download(page))) > 0.03
    assert "604134" not in site.output


def test_each_face_of_a_group_has_its_own(new_visitor, screen, couple_file):
    page = new_visitor(**screen)
    draw(page, couple_file)
    with redrawn(page):
        page.get_by_role("radio", name="Everyone").check()
    guessed = download(page)
    page.get_by_text(TOOL).click()
    page.get_by_role("link", name="Face 1").click()
    with redrawn(page):
        swatch(page, "Skin", "Tone 9").check()
    left, right = darkened(guessed, download(page))
    assert (left > 0.005, right < 0.001) == (True, True)
    wait_for_choices(page)
    check_page(page, "group-corrections")
    page.get_by_role("link", name="Face 2").click()
    expect(swatch(page, "Skin", "Our guess")).to_be_checked()
    with redrawn(page):
        page.get_by_role("radio", name="Face 1").check()
    expect(swatch(page, "Skin", "Tone 9")).to_be_checked()
    expect(page.get_by_role("link", name="Face 2")).to_be_hidden()


def test_a_second_tab_and_a_bad_connection_lose_nothing_and_undo_nothing(new_visitor, portrait_file):
    page = new_visitor(viewport=SCREENS["phone"])
    draw(page, portrait_file)
    wait_for_choices(page)
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    page.get_by_text(TOOL).click()
    page.context.set_offline(True)
    swatch(page, "Clothes", "Red").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(swatch(page, "Clothes", "Our guess")).to_be_checked()
    page.context.set_offline(False)

    held = []
    page.route("**/draw", lambda route: held.append(route), times=1)
    wanted = [("Skin", "Tone 7"), ("Hair", "Grey"), ("Eyes", "Green")]
    with redrawn(page):
        for each in wanted:
            swatch(page, *each).check()
        expect(page.locator("#waiting")).to_be_visible()
        held.pop().abort("internetdisconnected")

    second_tab.get_by_text(TOOL).click()
    with redrawn(second_tab):
        second_tab.get_by_label("Earrings").check()
    for each in [*wanted, ("Clothes", "Our guess")]:
        expect(swatch(second_tab, *each)).to_be_checked()


def test_a_group_is_corrected_without_javascript(new_visitor, couple_file):
    page = new_visitor(java_script_enabled=False, viewport=SCREENS["phone"])
    page.get_by_label("Choose a photo").set_input_files(couple_file)
    page.get_by_role("button", name="Draw my cartoon").click()
    finished_picture(page)
    with redrawn(page):
        page.get_by_role("radio", name="Everyone").check()
        page.get_by_role("button", name="Draw it again").click()
    page.get_by_text(TOOL).click()
    page.get_by_role("link", name="Face 1").click()
    with redrawn(page):
        swatch(page, "Hair", "White").check()
        page.get_by_role("switch", name="Glasses").check()
        page.get_by_role("button", name="Draw it again").click()
    with redrawn(page):
        page.get_by_role("switch", name="Glasses").uncheck()
        page.get_by_role("button", name="Draw it again").click()
    expect(swatch(page, "Hair", "White")).to_be_checked()
    expect(page.get_by_role("switch", name="Glasses")).not_to_be_checked()
    page.get_by_role("link", name="Face 2").click()
    expect(swatch(page, "Hair", "Our guess")).to_be_checked()
