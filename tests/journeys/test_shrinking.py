"""What the browser does to a large photo before it sends it."""

import base64
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.journeys.checks import loaded
from tests.toonsite.large_photo import assert_as_the_site_would_reduce, save_large_photo

# It notes the file of each request, and lets the request go on.
WATCHING = """
const send = fetch;
window.fetch = async (address, options) => {
  const file = options?.body?.get("photo");
  if (!file) return send(address, options);
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => (reader.onload = resolve));
  await noteSent(reader.result);
  return send(address, options);
};
"""
NOISY_CANVAS = "CanvasRenderingContext2D.prototype.getImageData = () => ({ data: [255, 255, 255, 255] });"


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    return save_large_photo(tmp_path_factory.mktemp("large") / "me.jpg")


def sent_for(page, file, script=""):
    sent = []
    page.expose_function("noteSent", sent.append)
    page.evaluate(f"() => {{ {WATCHING} {script} }}")
    with page.expect_response(lambda response: response.request.method == "POST"):
        loaded(page.get_by_label("Choose a photo")).set_input_files(file)
    return base64.b64decode(sent[0].partition(",")[2])


def test_a_large_jpeg_is_reduced_and_keeps_its_way_up_and_its_colours(new_visitor, large_file):
    page = new_visitor()
    sent = sent_for(page, large_file)
    page.wait_for_url("**/drawings/*/")
    assert len(sent) < large_file.stat().st_size / 2
    assert_as_the_site_would_reduce(BytesIO(sent), large_file)


def test_it_goes_as_it_is_if_the_browser_hides_what_a_canvas_holds(new_visitor, large_file):
    assert sent_for(new_visitor(), large_file, NOISY_CANVAS) == large_file.read_bytes()


def test_one_that_is_cut_short_is_still_refused(new_visitor, large_file, tmp_path):
    (cut := tmp_path / "cut.jpg").write_bytes(large_file.read_bytes()[:-500_000])
    page = new_visitor()
    assert sent_for(page, cut) == cut.read_bytes()
    expect(page.locator("#problem")).to_contain_text("truncated")


def test_one_in_print_colours_goes_as_it_is(new_visitor, large_file, tmp_path):
    Image.open(large_file).convert("CMYK").save(file := tmp_path / "print.jpg", quality=92)
    assert sent_for(new_visitor(), file) == file.read_bytes()
