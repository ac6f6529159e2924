import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from synthesis import backdrop_names
from tests.journeys.checks import SCREENS, check_page, press, type_into
from tests.journeys.studio_steps import download, draw, finished_picture, redrawn, wait_for_choices
from tests.toonsite.studio.sitters import two_people

# A worker that stays paused for long enough counts as gone.
WAITING = re.compile("in the queue|warm up", re.IGNORECASE)
HOSTILE = '<img src=x onerror="alert(1)"> & "me"'


def difference(one, other):
    return np.abs(np.asarray(one.convert("RGB"), float) - np.asarray(other.convert("RGB"))).mean()


def test_from_upload_to_download_to_deletion_by_keyboard(site, new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    check_page(page, "home")
    with site.worker_paused():
        with page.expect_file_chooser() as chooser:
            press(page.get_by_label("Choose a photo"), "Space")
        chooser.value.set_files(portrait_file)
        expect(page.locator("#status")).to_contain_text(WAITING)
        check_page(page, "waiting")
    expect(finished_picture(page)).to_have_js_property("naturalWidth", 1024)
    wait_for_choices(page)
    expect(page.locator(".tiles .undrawn")).to_have_count(0)
    expect(page.get_by_role("button", name="Download")).to_be_in_viewport()
    check_page(page, "studio")

    press(page.get_by_label("Before and after"), "End")
    expect(page.locator("#before")).to_have_css("clip-path", "inset(0px 0% 0px 0px)")
    with redrawn(page):
        press(page.get_by_role("radio", name="Toon"), "ArrowRight")
    expect(page).to_have_title(re.compile("Anime cartoon"))
    with page.expect_download() as started:
        press(page.get_by_role("button", name="Download"))
    assert Image.open(started.value.path()).size == (1024, 1024)

    press(page.get_by_role("link", name="Rename or delete"))
    page.get_by_label("Name", exact=True).wait_for()
    check_page(page, "rename-or-delete")
    type_into(page.get_by_label("Name", exact=True), HOSTILE)
    page.keyboard.press("Enter")
    expect(page.locator(".card strong")).to_have_text([HOSTILE, "Toon cartoon"])
    check_page(page, "my-drawings")

    press(page.get_by_role("link", name="Rename or delete Toon cartoon"))
    press(page.get_by_role("button", name="Delete the photo, keep its drawings"))
    press(page.get_by_role("link", name=f"Open {HOSTILE}"))
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    check_page(page, "studio-without-photo")
    assert download(page).size == (1024, 1024)


@pytest.mark.parametrize(
    "event", ["new DragEvent('drop', {dataTransfer: files})", "new ClipboardEvent('paste', {clipboardData: files})"]
)
def test_a_photo_is_dropped_or_pasted(new_visitor, portrait_file, event):
    page = new_visitor()
    page.evaluate(
        f"""bytes => {{
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "me.jpg"));
            document.dispatchEvent({event});
        }}""",
        list(portrait_file.read_bytes()),
    )
    expect(finished_picture(page)).to_have_js_property("naturalWidth", 1024)


def test_the_webcam_takes_a_photo_and_one_without_a_face_is_turned_down(new_visitor):
    page = new_visitor(permissions=["camera"])
    page.get_by_role("button", name="Use the camera").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check_page(page, "camera")
    page.get_by_role("button", name="Take the photo").click()
    expect(page.get_by_role("alert")).to_contain_text("No face found")
    check_page(page, "refused")
    page.get_by_role("button", name="Delete this photo").click()
    expect(page.get_by_text("Nothing here yet")).to_be_visible()


def test_a_group_photo_offers_each_face_and_everyone(new_visitor, screen, tmp_path):
    Image.fromarray(two_people()).save(tmp_path / "two.jpg", quality=92)
    page = new_visitor(**screen)
    draw(page, tmp_path / "two.jpg")
    pictures = [download(page)]
    wait_for_choices(page)
    expect(page.locator("[name=face]")).to_have_count(3)
    for _ in range(2):
        with redrawn(page):
            page.locator("[name=face]:not(:checked)").nth(len(pictures) - 1).check()
        pictures.append(download(page))
    expect(page.get_by_role("radio", name="Everyone")).to_be_checked()
    wait_for_choices(page)
    check_page(page, "group")
    assert min(difference(pictures[0], other) for other in pictures[1:]) > 10


def test_a_caricature_has_a_strength_variants_and_an_animation(site, new_visitor, screen):
    page = new_visitor(**screen)
    page.get_by_role("button", name="Grace Hopper").click()
    finished_picture(page)
    plain = download(page)
    wait_for_choices(page)
    expect(page.locator("#variant-1")).not_to_contain_text("Variant")
    with redrawn(page):
        press(page.get_by_role("radio", name="What stands out"), "ArrowRight")
    expect(page.get_by_label("Strength")).to_have_value("1")
    variant = download(page)
    with redrawn(page):
        press(page.get_by_label("Strength"), "End")
    expect(page.get_by_role("heading", level=1)).to_have_text("Toon caricature")
    assert min(difference(plain, variant), difference(variant, download(page))) > 2
    wait_for_choices(page)
    check_page(page, "caricature")

    page.get_by_text("Stickers and other downloads").click()
    page.get_by_role("radio", name="Animation").check()
    with site.worker_paused():
        page.get_by_role("button", name="Get this file").click()
        expect(page.locator("#preparing")).to_contain_text(WAITING)
    with page.expect_download() as started:
        page.get_by_role("link", name="It is ready").click()
    assert Image.open(started.value.path()).n_frames > 10
    check_page(page, "download")


def test_the_picture_is_framed_by_dragging_and_explained_by_pointing(new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    page.get_by_role("radio", name="Comic").check()  # which has examples to show
    first = draw(page, portrait_file).get_attribute("src")
    canvas = page.locator("#canvas")
    page.get_by_text("Framing", exact=True).click()
    page.get_by_role("button", name="Reset the framing").focus()
    box = canvas.bounding_box()
    with redrawn(page):
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + box["height"] / 2, steps=3)
        expect(page.locator("#picture")).not_to_have_css("transform", "none")
        page.mouse.up()
    expect(page.get_by_label("Left and right")).to_have_value("0.2")
    expect(page.locator("#picture")).to_have_css("transform", "none")
    check_page(page, "framing")
    with redrawn(page):
        page.get_by_role("button", name="Reset the framing").click()
    expect(page.locator("#picture")).to_have_attribute("src", first)

    page.get_by_text("How was this drawn?").click()
    canvas.click(position={"x": box["width"] * 0.5, "y": box["height"] * 0.4})
    expect(page.get_by_label("Down", exact=True)).to_have_value("40")
    expect(page.locator(".patches li").first).to_contain_text("% of the point")
    expect(page.locator(".patches li").first).to_be_in_viewport()
    check_page(page, "explanation")


def test_two_fingers_zoom_and_turn(new_visitor, portrait_file):
    page = new_visitor(viewport=SCREENS["phone"], has_touch=True, is_mobile=True)
    draw(page, portrait_file)
    page.get_by_text("Framing", exact=True).tap()
    box, screen = page.locator("#canvas").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with redrawn(page):
        for kind, across, down in (("touchStart", 50, 0), ("touchMove", 80, 60), ("touchEnd", 80, 60)):
            fingers = [{"id": side + 1, "x": x + side * across, "y": y + side * down} for side in (-1, 1)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.reload()
    assert [page.get_by_label(name, exact=True).input_value() for name in ("Zoom", "Turn")] == ["2", "37"]


def test_a_change_that_fails_says_why_and_the_next_one_works(new_visitor, portrait_file):
    page = new_visitor(viewport=SCREENS["phone"])
    draw(page, portrait_file)
    wait_for_choices(page)
    page.locator("#faces").evaluate("""faces => faces.innerHTML = '<input type="hidden" name="face" value="9">'""")
    page.get_by_role("radio", name="Ink", exact=True).check()
    expect(page.locator("#status")).to_contain_text("There is no face 9")
    wait_for_choices(page)
    check_page(page, "failed")
    page.locator("#faces").evaluate("faces => faces.replaceChildren()")
    with redrawn(page):
        page.get_by_role("button", name="Try again").click()


def test_quick_changes_end_on_the_last_one(site, new_visitor, portrait_file):
    page = new_visitor()
    draw(page, portrait_file)
    with redrawn(page), site.worker_paused():
        for style in ("Ink", "Paint", "Cel", "Pencil"):
            page.get_by_role("radio", name=style, exact=True).check()
        expect(page.get_by_role("heading", level=1)).to_have_text("Pencil cartoon")
    expect(page.locator("#picture")).to_have_attribute("alt", "Pencil cartoon")
    page.get_by_role("link", name="My drawings").click()
    expect(page.locator(".card strong")).to_have_text(["Pencil cartoon", "Toon cartoon"])


def test_it_works_on_a_phone_without_javascript(site, new_visitor, portrait_file):
    page = new_visitor(java_script_enabled=False, viewport=SCREENS["phone"])
    with site.worker_paused():
        page.get_by_label("Choose a photo").set_input_files(portrait_file)
        page.get_by_role("button", name="Draw my cartoon").click()
        expect(page.locator("#status")).to_contain_text(WAITING)
    finished_picture(page)
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(0)
    with redrawn(page):
        page.get_by_role("radio", name="Pencil").check()
        page.get_by_text("Background and colours").click()
        page.get_by_role("radio", name="Transparent").check()
        page.get_by_role("button", name="Draw it again").click()
    page.get_by_text("Stickers and other downloads").click()
    page.get_by_role("radio", name="WebP").check()
    page.get_by_role("radio", name="512 px").check()
    cartoon = download(page, "Get this file")
    assert (cartoon.format, cartoon.mode, cartoon.size) == ("WEBP", "RGBA", (512, 512))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_shapes_and_backdrops_are_offered_where_they_apply(new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    draw(page, portrait_file)
    shapes, backdrops = (page.get_by_role("group", name=name, exact=True) for name in ("Shapes", "Backdrop"))
    expect(shapes).to_be_hidden()
    page.get_by_text("Background and colours").click()
    first = download(page)
    with redrawn(page):
        backdrops.get_by_role("radio").nth(1).dblclick()
    assert difference(first, download(page)) > 10
    wait_for_choices(page)
    check_page(page, "backdrops")
    with redrawn(page):
        page.get_by_role("radio", name="Anime").check()
    expect(backdrops.get_by_role("radio", name=backdrop_names("anime")[0])).to_be_checked()
    with redrawn(page):
        page.get_by_role("radio", name="Transparent").check()
    expect(backdrops).to_be_hidden()

    with redrawn(page):
        page.get_by_role("radio", name="Watercolour").check()
    traced = download(page)
    page.context.set_offline(True)
    shapes.get_by_role("radio", name="Toon").click()
    expect(shapes.get_by_role("radio", name="Realistic")).to_be_checked()
    page.context.set_offline(False)
    with redrawn(page):
        shapes.get_by_role("radio", name="Toon").check()
    assert difference(traced, download(page)) > 2
    page.reload()
    expect(shapes.get_by_role("radio", name="Toon")).to_be_checked()
    wait_for_choices(page)
    check_page(page, "shapes")
