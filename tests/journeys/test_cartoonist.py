"""A curator takes a cartoonist's plain pictures to a published style, and a user draws with it."""

import json

import numpy as np
from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page, press
from tests.journeys.curation_steps import check_at_both_widths, click, make_style, open_curation, send_import
from tests.journeys.studio_steps import draw, redrawn
from tests.synthesis.cartoonist import drawing, key_points
from tests.toonsite.curation.sets import faceless, file_of


def import_pictures(page, title, pictures):
    open_curation(page)
    make_style(page, title)
    files = [{"name": name, "mimeType": "image/png", "buffer": file_of(each).read()} for name, each in pictures.items()]
    page.get_by_label("A ZIP").set_input_files(files)
    send_import(page)
    click(page, "link", "Review the examples")


def notes(site, name):
    [(stored,)] = site.query(f"SELECT notes FROM curation_picture WHERE path = '{name}'")
    return json.loads(stored)


def point(page, name):
    return page.get_by_role("group", name="Key points").get_by_role("button", name=name, exact=True)


def middle_of(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def save(page):
    click(page, "button", "Save the points and parts")
    expect(page.get_by_text("The key points and parts are saved.")).to_be_visible()
    expect(point(page, "Chin")).to_be_visible()


def test_from_plain_cartoons_to_a_users_drawing(new_user, site, portrait_file):
    page = new_user("curator", viewport=SCREENS["desktop"], color_scheme="dark")
    import_pictures(page, "Rounded", {f"face{seed}.png": drawing(seed, ground=None) for seed in range(3)})
    expect(page.get_by_role("link", name="No flags (3)")).to_be_visible()
    page.get_by_label("Select all").check()
    check_at_both_widths(page, "cartoons")
    click(page, "button", "Approve")
    click(page, "link", "Open face0")
    check_at_both_widths(page, "cartoon")

    x, y = middle_of(point(page, "Chin"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y, steps=3)
    page.mouse.up()
    page.get_by_role("checkbox", name="Nose").uncheck()
    page.get_by_label("Expression of the mouth").select_option("smile")
    page.context.set_offline(True)
    click(page, "button", "Save the points and parts")
    expect(page.get_by_role("alert")).to_contain_text("could not be saved")
    page.context.set_offline(False)
    save(page)
    said = notes(site, "face0.png")
    assert (said["dropped"], said["expressions"]) == (["nose"], {"mouth": "smile"})
    assert said["points"][4][0] > key_points()[4, 0] + 10

    page.get_by_role("checkbox", name="Nose").check()
    click(page, "button", "Back to what was detected")
    expect(page.get_by_role("button", name="Back to what was detected")).to_have_count(0)
    expect(page.get_by_role("checkbox", name="Nose")).to_be_checked()
    assert notes(site, "face0.png") == {"expressions": {"mouth": "smile"}}

    page.get_by_role("link", name="Train", exact=True).click()
    expect(page.get_by_role("radio", name="Auto.")).to_be_checked()
    check_at_both_widths(page, "cartoon-train")
    click(page, "button", "Train")
    expect(page.get_by_text("Training took the artist for a cartoonist")).to_be_visible()
    expect(page.locator("#publish")).to_contain_text("With fewer than 4 drawings")
    check_at_both_widths(page, "cartoon-version")
    page.get_by_label("We have the right").check()
    page.get_by_label("Let users see the examples").check()
    click(page, "button", "Publish version 1")
    expect(page.get_by_text("Version 1 is live. Users can choose")).to_be_visible()

    user = new_user(viewport=SCREENS["phone"])
    user.goto(f"{site.url}?style=rounded")
    draw(user, portrait_file)
    expect(user.get_by_text("Adapted from the work of Program-drawn")).to_be_visible()
    user.get_by_text("How was this drawn?").click()
    user.get_by_label("Down", exact=True).fill("97")
    expect(user.get_by_text("came from this drawing of the artist")).to_be_visible()
    check_page(user, "cartoon-part")

    click(page, "button", "Retire")


def test_a_cartoon_that_nothing_finds_is_marked_by_touch_and_by_keyboard(new_user, site):
    page = new_user("curator", viewport=SCREENS["phone"], has_touch=True)
    import_pictures(page, "Blocks", {"mosaic.png": faceless(1).repeat(40, axis=0).repeat(40, axis=1)})
    click(page, "link", "Open mosaic")
    click(page, "button", "No, it is a cartoon")
    expect(page.get_by_text("They are cut out once you have placed")).to_be_visible()
    picture = page.get_by_role("group", name="Key points")
    side = picture.bounding_box()["width"]
    places = np.array([(0.35, 0.4), (0.65, 0.4), (0.5, 0.5), (0.5, 0.65), (0.5, 0.85)])
    for (x, y), name in zip(places, ("left eye", "right eye", "nose", "mouth", "chin"), strict=True):
        expect(page.get_by_text(f"Click the {name}.")).to_be_visible()
        picture.tap(position={"x": x * side, "y": y * side})
    press(point(page, "Chin"), "Shift+ArrowDown")
    x, y = middle_of(point(page, "Nose"))
    screen = page.context.new_cdp_session(page)
    for kind, fingers in (("Start", [(x, y)]), ("Move", [(x + 20, y)]), ("Move", [(x + 30, y)]), ("End", [])):
        touches = [{"x": across, "y": down} for across, down in fingers]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    save(page)
    moved = np.array(notes(site, "mosaic.png")["points"]) / 480 - places
    assert np.abs(moved[[0, 1, 3]]).max() < 0.015
    assert moved[2, 0] > 0.05
    assert moved[4, 1] > 0.015


def test_an_illustrators_style_is_credited_and_takes_the_photos_colours(new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    expect(page.get_by_text("Flat: art by Johan Melin")).to_be_visible()
    check_page(page, "credits-home")
    page.get_by_role("radio", name="Line", exact=True).check()
    draw(page, portrait_file)
    expect(page.get_by_text("Adapted from Lorelei by Lisa Wischofsky")).to_be_visible()
    page.get_by_text("Background and colours").click()
    with redrawn(page):
        page.get_by_role("group", name="Colours").get_by_role("radio", name="My photo's").check()
    with redrawn(page):
        page.get_by_role("radio", name="Pencil").check()
    expect(page.get_by_text("Adapted from")).to_have_count(0)
    with redrawn(page):
        page.get_by_role("group", name="Shapes").get_by_role("radio", name="Flat").check()
    expect(page.get_by_role("link", name="CC BY 4.0")).to_be_visible()
    check_page(page, "credits-studio")
