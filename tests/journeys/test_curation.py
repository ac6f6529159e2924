"""A curator takes a ZIP of drawings to a published style, a user draws with it, and the curator rolls back."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from synthesis.face.landmarks import CHIN, LEFT_EYE, RIGHT_EYE
from tests.journeys.checks import SCREENS, press
from tests.journeys.curation_steps import check_at_both_widths, click, make_style, open_curation, send_import
from tests.journeys.studio_steps import draw
from tests.toonsite.curation.sets import faceless, file_of, pairs, photo, sketch, zip_of

RED = (200, 30, 30)


@pytest.fixture
def curator(new_user):
    page = new_user("curator", viewport=SCREENS["desktop"], color_scheme="dark")
    open_curation(page)
    return page


def import_zip(page, files):
    zipped = {"name": "set.zip", "mimeType": "application/zip", "buffer": zip_of(files).read()}
    page.get_by_label("A ZIP").set_input_files(zipped)
    send_import(page)


def train_and_publish(page, number, look=lambda name: None):
    page.get_by_role("link", name="Train", exact=True).click()
    look("train")
    click(page, "button", "Train")
    expect(page.get_by_role("heading", name=f"Version {number}")).to_be_visible()
    page.get_by_label("We have the right").check()  # which must outlast the end of the judging
    expect(page.get_by_alt_text(f"Ours, version {number}")).to_be_visible()
    look("version")
    click(page, "button", f"Publish version {number}")
    expect(page.get_by_text(f"Version {number} is live. Users can choose")).to_be_visible()


def landmarks(site, path, column):
    [(rows,)] = site.query(f"SELECT {column} FROM curation_picture WHERE path = '{path}'")
    return np.array(json.loads(rows))[:, :2]


def picture_drawn(user, site, portrait_file):
    user.goto(f"{site.url}?style=red-chalk")
    return user.request.get(draw(user, portrait_file).evaluate("picture => picture.src")).body()


def test_from_a_zip_to_a_users_drawing_and_back(curator, new_user, site, portrait_file):
    page = curator
    check_at_both_widths(page, "home")
    make_style(page, "Red chalk")
    check_at_both_widths(page, "import")
    misnamed = {"photos/third.png": photo(2), "sketches/3rd.png": sketch(2, RED), ".DS_Store": b"litter"}
    import_zip(page, {f"Set/{path}": content for path, content in (pairs(2) | misnamed).items()})
    check_at_both_widths(page, "imported")

    click(page, "link", "Pair the rest by hand")
    check_at_both_widths(page, "unpaired")
    page.goto(page.url.replace("unpaired", "pair-in-order"))
    expect(page.get_by_role("checkbox", name="third.png with Set/sketches/3rd.png")).to_be_checked()
    check_at_both_widths(page, "in-order")
    page.go_back()
    page.get_by_label("Photo: Set/photos/third.png").check()
    page.get_by_label("Drawing: Set/sketches/3rd.png").check()
    click(page, "button", "Pair the marked two")

    # By keyboard: each verdict leaves the focus on the next example.
    press(page.get_by_role("checkbox", name="00"), "a")
    expect(page.get_by_role("checkbox", name="01")).to_be_focused()
    press(page.get_by_role("checkbox", name="01"), "h")
    expect(page.get_by_text("Held out 01.")).to_be_visible()
    expect(page.get_by_role("checkbox", name="3rd")).to_be_focused()
    check_at_both_widths(page, "examples")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)

    click(page, "button", "Blink")
    expect(page.locator("#laid-on")).to_have_css("opacity", "0")
    check_at_both_widths(page, "example")
    chin = page.get_by_role("group", name="Landmarks of the drawing").get_by_role("button", name="Chin", exact=True)
    chin.hover()
    page.mouse.down()
    box = chin.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 25, steps=3)
    page.mouse.up()
    click(page, "button", "Save the landmarks")
    expect(page.get_by_text("The landmarks are saved.")).to_be_visible()
    moved = landmarks(site, "Set/drawings/00.png", "corrected") - landmarks(site, "Set/drawings/00.png", "detected")
    assert moved[CHIN, 1] > moved[148, 1] > 3
    assert np.abs(moved[LEFT_EYE.outline]).max() < 1
    expect(page.get_by_role("heading", name="Alignment")).to_be_visible()

    train_and_publish(page, 1)
    user = new_user()
    first = picture_drawn(user, site, portrait_file)

    click(page, "link", "Examples")
    press(page.get_by_role("checkbox", name="00"), "r")
    expect(page.get_by_role("checkbox", name="01")).to_be_focused()
    press(page.get_by_role("checkbox", name="3rd"), "a")
    expect(page.get_by_text("Approved 3rd.")).to_be_visible()
    train_and_publish(page, 2, look=lambda name: check_at_both_widths(page, name))
    assert picture_drawn(user, site, portrait_file) != first

    check_at_both_widths(page, "versions")
    click(page, "button", "Roll back to version 1")
    expect(page.get_by_text("Version 1 is live again.")).to_be_visible()
    assert picture_drawn(user, site, portrait_file) == first

    click(page, "button", "Retire")
    for tab, name in (("More", "manage"), ("Log", "log")):
        click(page, "link", tab)
        check_at_both_widths(page, name)
    expect(page.get_by_role("row", name="Rolled back to version 1")).to_contain_text(page.user)
    assert user.goto(page.url).status == 403

    click(page, "link", "Examples")
    click(page, "link", "Open 3rd")
    click(page, "button", "Take apart")
    check_at_both_widths(page, "take-apart")
    click(page, "link", "Keep it as it is")
    click(page, "button", "Delete…")
    expect(page.get_by_role("radio", name="Purge")).to_be_checked()
    expect(page.get_by_role("checkbox", name="00 in Red chalk")).to_be_checked()  # the same photo, framed otherwise
    check_at_both_widths(page, "purge")
    page.get_by_role("button", name="Delete", exact=True).click()
    click(page, "link", "Versions")
    expect(page.get_by_text("There are no versions yet.")).to_be_visible()


def test_a_folder_is_imported_and_a_face_placed_with_three_clicks(curator, site, tmp_path):
    page = curator
    (tmp_path / "cubist" / "drawings").mkdir(parents=True)
    blocks = faceless().repeat(40, axis=0).repeat(40, axis=1)
    (tmp_path / "cubist" / "drawings" / "blocks.png").write_bytes(file_of(blocks).read())
    make_style(page, "Cubist")
    page.get_by_label("A whole folder").set_input_files(tmp_path / "cubist")
    send_import(page)
    click(page, "link", "Review the examples")
    click(page, "link", "Open blocks")
    expect(page.get_by_text("No face was found. Click the left eye.")).to_be_visible()

    picture = page.get_by_role("group", name="Landmarks of the drawing")
    side = picture.bounding_box()["width"]
    for x, y in ((0.35, 0.4), (0.65, 0.4), (0.5, 0.7)):
        picture.click(position={"x": x * side, "y": y * side})
    press(picture.get_by_role("button", name="Chin", exact=True), "Shift+ArrowDown")
    click(page, "button", "Save the landmarks")
    expect(page.get_by_text("The automatic checks found nothing wrong.")).to_be_visible()
    eyes = landmarks(site, "cubist/drawings/blocks.png", "corrected")[[LEFT_EYE.iris_centre, RIGHT_EYE.iris_centre]]
    assert np.allclose(eyes / 480, [(0.35, 0.4), (0.65, 0.4)], atol=0.01)

    click(page, "button", "Delete…")
    check_at_both_widths(page, "delete")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("There are no examples yet.")).to_be_visible()
