from zipfile import ZipFile

from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page, loaded
from tests.journeys.studio_steps import draw

# Chromium has no share sheet on Linux. This one records what it is handed.
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => (window.sent = files.map(({ name, type, size }) => [name, type, size > 9000]));
"""


def wait_for_pack(page):
    loaded(page.get_by_role("link", name="Download them all"))
    page.wait_for_function("() => [...document.images].every(image => image.complete && image.naturalWidth)")


def test_stickers_are_made_reworded_saved_and_deleted(new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    draw(page, portrait_file)
    expect(page.get_by_role("button", name="Send to an app")).to_be_hidden()
    page.get_by_role("button", name="Make stickers").dblclick()
    wait_for_pack(page)
    check_page(page, "stickers")
    address = page.url

    page.get_by_label("Words on “Hello”").fill("你好")
    page.keyboard.press("Enter")
    expect(page.get_by_text("U+4F60")).to_be_visible()
    check_page(page, "stickers-refused")
    page.get_by_label("Words on “Hello”").fill("Привет!")
    with page.expect_navigation():
        page.get_by_role("button", name="Use these words").click()
    wait_for_pack(page)
    assert page.url == address
    expect(page.get_by_label("Words on “Hello”")).to_have_value("Привет!")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download them all").click()
    assert {"hello.webp", "hello-loop.webp", "hello-128.png", "tray.png"} <= {*ZipFile(started.value.path()).namelist()}

    page.get_by_role("main").get_by_role("link", name="My drawings").click()
    page.get_by_role("link", name="My stickers").click()
    expect(page.locator(".card")).to_have_count(1)
    check_page(page, "my-stickers")
    page.get_by_role("link", name="Toon stickers").click()
    wait_for_pack(page)
    page.get_by_text("Delete these stickers").click()
    page.get_by_role("button", name="Delete them for good").click()
    expect(page.get_by_text("No stickers yet")).to_be_visible()


def test_one_tap_hands_a_picture_or_a_sticker_to_the_share_sheet(new_visitor, portrait_file):
    page = new_visitor(viewport=SCREENS["phone"])
    page.add_init_script(SHARE_SHEET)
    page.reload()
    draw(page, portrait_file)
    check_page(page, "studio-sending")
    page.get_by_role("button", name="Send to an app").click()
    assert page.wait_for_function("() => window.sent").json_value() == [["Cartoon.png", "image/png", True]]

    page.get_by_role("button", name="Make stickers").click()
    wait_for_pack(page)
    check_page(page, "stickers-sending")
    page.context.set_offline(True)
    page.get_by_role("button", name="Send Laugh").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Send Laugh").click()
    assert page.wait_for_function("() => window.sent").json_value() == [["laugh.webp", "image/webp", True]]
    expect(page.get_by_text("The server cannot be reached")).to_be_hidden()
