from io import BytesIO

import pypdf
from PIL import Image
from playwright.sync_api import expect

from benchmarks.vectors import error
from tests.journeys.checks import check_page
from tests.journeys.studio_steps import download, draw, redrawn, wait_for_choices


def saved_after_waiting(site, page, button):
    with site.worker_paused():
        page.get_by_role("button", name=button).click()
        expect(page.locator("#preparing")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("link", name="It is ready").click()
    return started.value


def test_a_page_is_printed_and_a_vector_is_saved(site, new_visitor, screen, portrait_file, tmp_path):
    page = new_visitor(**screen)
    page.get_by_role("radio", name="Comic").check()
    draw(page, portrait_file)
    page.get_by_text("Stickers and other downloads").click()
    expect(page.get_by_text("cannot be a vector")).to_be_visible()
    page.get_by_role("radio", name="Letter").check()
    page.get_by_label("Caption").fill("Γειά 猫")
    with redrawn(page):
        page.get_by_role("radio", name="Toon").first.check()
    wait_for_choices(page)
    png, studio = download(page), page.url
    check_page(page, "files")

    page.get_by_role("button", name="Get the PDF").click()
    expect(page.get_by_role("alert").filter(has_text="U+732B")).to_be_visible()
    check_page(page, "caption")
    page.get_by_label("Caption").fill("Γειά <b>")
    [printed] = pypdf.PdfReader(saved_after_waiting(site, page, "Get the PDF").path()).pages
    assert (printed.mediabox.width, printed.extract_text().strip(), len(printed.images)) == (612, "Γειά <b>", 0)

    page.goto(studio)
    page.get_by_text("Stickers and other downloads").click()
    saved_after_waiting(site, page, "Get the SVG").save_as(tmp_path / "me.svg")
    viewer = page.context.browser.new_page(viewport={"width": 1024, "height": 1024})
    viewer.goto((tmp_path / "me.svg").as_uri())
    assert error(png, Image.open(BytesIO(viewer.screenshot()))) < 2
    viewer.close()
