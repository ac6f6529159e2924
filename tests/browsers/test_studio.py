"""The main journey, and what these browsers do differently from Chromium."""

import base64
from io import BytesIO

from PIL import Image
from selenium.webdriver import Keys

from tests.running_site import PASSWORD
from tests.toonsite.large_photo import assert_as_the_site_would_reduce, save_large_photo

DOWNLOAD = """
const form = document.getElementById("download-as");
fetch(`${form.action}?${new URLSearchParams(new FormData(form))}`)
    .then((answer) => answer.arrayBuffer()).then((content) => arguments[0]([...new Uint8Array(content)]));
"""
NOTE_WHAT_IS_SENT = """
window.fetch = (address, { body }) => new Promise(() => {
    const reader = new FileReader();
    reader.onload = () => (window.sent = reader.result);
    reader.readAsDataURL(body.get("photo"));
});
"""


def test_from_upload_to_download_to_deletion(tab, portrait_file):
    assert tab.fits("home")
    tab.choose(portrait_file)
    tab.sees_drawing("Toon cartoon")
    tab.sees_thumbnails()
    tab.click("#correcting summary")
    tab.click("[data-trait=hair][title=Ginger]")
    tab.until("document.querySelector('[data-corrections*=hair]')")
    assert tab.fits("corrections")
    tab.click("[name=style][value=ink]")
    tab.sees_drawing("Ink cartoon")
    tab.click("[name=variant][value='']")
    tab.sees_drawing("Ink caricature")
    assert tab.fits("studio")

    tab.click("#explaining summary")
    tab.click("#point button")
    tab.find(".patches li")
    parts = "[...document.querySelectorAll('.controls, .patches *:not(svg *)')]"
    column, *inside = tab.until(f"{parts}.map((each) => each.getBoundingClientRect().right)")
    assert tab.fits("explanation")
    assert max(inside) <= column + 1

    tab.click("#downloading summary")
    tab.click("[name=shape][value=avatar]")
    tab.click("[name=size][value='512']")
    avatar = Image.open(BytesIO(bytes(tab.driver.execute_async_script(DOWNLOAD))))
    assert (avatar.size, avatar.getpixel((5, 5))[3]) == ((512, 512), 0)

    tab.click(".heading a")
    tab.click("[name=drawings][value=delete]")
    tab.sees("The photo and its drawings have been deleted")


def test_a_large_photo_is_reduced_as_the_site_would_reduce_it(tab, tmp_path):
    tab.find("#photo")
    tab.driver.execute_script(NOTE_WHAT_IS_SENT)
    tab.choose(original := save_large_photo(tmp_path / "me.jpg"))
    assert_as_the_site_would_reduce(BytesIO(base64.b64decode(tab.until("window.sent").partition(",")[2])), original)


def test_back_brings_the_options_as_they_were(tab, portrait_file):
    tab.choose(portrait_file)
    tab.sees_drawing("Toon cartoon")
    tab.click("[name=style][value=pencil]")
    tab.sees_drawing("Pencil cartoon")
    tab.click(".heading a")
    tab.sees("Delete the drawing")
    tab.driver.back()
    tab.sees("What to exaggerate")
    tab.click("[name=variant][value='1']")
    tab.sees_drawing("Pencil caricature")


def test_after_back_the_same_photo_can_be_chosen_again_even_after_a_refusal(tab, portrait_file, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    tab.choose(tmp_path / "notes.jpg")
    tab.sees("not an image")
    drawings = set()
    for _ in range(2):
        tab.choose(portrait_file)
        tab.sees_drawing("Toon cartoon")
        drawings.add(tab.driver.current_url)
        tab.driver.back()
        tab.sees("Choose a photo")
    assert len(drawings) == 2


def test_back_after_logging_out_shows_nothing_private(tab, site, portrait_file):
    tab.click(".masthead > a.button")
    tab.find("[name=login]").send_keys(site.make_user())
    tab.find("[name=password]").send_keys("mistyped", Keys.ENTER)
    tab.sees("not correct")
    tab.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    tab.choose(portrait_file)
    tab.sees_drawing("Toon cartoon")
    tab.sees_thumbnails()
    tab.click(".menu summary")
    tab.click(".menu button")
    tab.sees("Log in")
    tab.driver.back()
    tab.sees("Nothing here")
    # On to the answer to the refused form, which is no error page either.
    tab.driver.back()
    tab.sees("Choose a photo")
    tab.driver.back()
    tab.find("[name=login]")


def test_a_download_does_not_stop_the_page_from_updating(tab, site, portrait_file):
    tab.choose(portrait_file)
    tab.sees_drawing("Toon cartoon")
    tab.sees_thumbnails()
    with site.worker_paused():
        site.query("DELETE FROM studio_rendition")
        tab.driver.refresh()
        tab.find(".undrawn")
        tab.click("#get")
    tab.sees_thumbnails()
    tab.click("[name=style][value=ink]")
    tab.sees_drawing("Ink cartoon")
