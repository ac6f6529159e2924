"""Wall time from a visitor's action to the picture on their screen, as a ratio to `cv2.stylization`'s CPU time.

It starts the site on loopback with its default set-up, and drives Chromium. Run it on an idle machine.

An upload is timed from choosing the file to the first frame that shows the 1024 px picture, and to the first that shows
every style's thumbnail. A change is timed from the control's `change` event to the first frame that shows a picture
with that change. The uploads are JPEGs stored on their side, with added grain and no colour profile; a phone's Display
P3 profile would add to the time. One photo is drawn first and not counted, so the styles have been opened.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence

from playwright.sync_api import FilePayload, Locator, Page, expect, sync_playwright

from benchmarks.scratch_site import running_site
from benchmarks.timing import Figures, as_from_a_phone, yardstick
from synthesis.imaging.arrays import Image

PATIENCE_MS = 120_000
UPLOAD, THUMBNAILS = "Upload of 12 megapixels to the picture", "Upload of 12 megapixels to every style's thumbnail"
# The clock starts with the change, even on the page before, so the upload itself is counted too. It stops after the
# frame that shows a picture which is neither the photo nor the one from before the change.
STOPWATCH = """
let started = sessionStorage.started - performance.timeOrigin, stale = "preview.webp";
addEventListener("change", ({ timeStamp }) => {
  [started, stale, window.elapsed] = [timeStamp, document.getElementById("picture")?.src, undefined];
  sessionStorage.started = performance.timeOrigin + timeStamp;
}, true);
new MutationObserver(async () => {
  const picture = document.getElementById("picture");
  if (!picture || picture.src.endsWith(stale) || window.elapsed) return;
  await picture.decode();
  requestAnimationFrame(() => setTimeout(() => (window.elapsed ??= performance.now() - started)));
}).observe(document, { childList: true, subtree: true });
new MutationObserver(async () => {
  const thumbnails = [...document.querySelectorAll("[id^=thumbnail-]")];
  if (!thumbnails.length || !thumbnails.every(({ src }) => src.includes("/renditions/"))) return;
  await Promise.all(thumbnails.map((thumbnail) => thumbnail.decode()));
  requestAnimationFrame(() => setTimeout(() => (window.untilThumbnails ??= performance.now() - started)));
}).observe(document, { childList: true, subtree: true });
"""


def measure(photos: Sequence[Image]) -> Figures:
    """For each action, its ratio on each photo."""
    units = [yardstick(photo) for photo in photos]
    ratios = defaultdict(list)
    with running_site() as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(STOPWATCH)
        dict(visit(page, url, photos[0]))  # to warm the web process, the workers' styles and the browser's cache
        for photo, unit in zip(photos, units, strict=True):
            for name, seconds in visit(page, url, photo):
                ratios[name].append(seconds / unit)
    return dict(ratios)


def visit(page: Page, url: str, photo: Image) -> Iterator[tuple[str, float]]:
    """In the site's first style. Each change is made once the page has everything for the one before."""
    page.goto(url)
    jpeg = FilePayload(name="me.jpg", mimeType="image/jpeg", buffer=as_from_a_phone(photo, 12))
    page.get_by_label("Choose a photo").set_input_files(jpeg)
    page.wait_for_url("**/drawings/*/")
    yield UPLOAD, _seconds(page, "elapsed")
    yield THUMBNAILS, _seconds(page, "untilThumbnails")
    page.get_by_text("Skin, hair and other corrections").click()
    changes = {
        "A correction": page.locator(".swatches [data-trait=hair]").last,
        "An expression": page.get_by_role("radio", name="Wink"),
        "The caricature's slider": page.get_by_label("Strength"),
        "A trait's slider": page.locator("#traits [type=range]").first,
        "A caricature's style, which has no thumbnail,": page.get_by_role("radio", name="Anime").first,
    }
    for name, control in changes.items():
        _let_workers_finish(page)
        _change(control)
        yield f"{name} to its preview", _seconds(page, "elapsed")
    _let_workers_finish(page)


def _change(control: Locator) -> None:
    if control.get_attribute("type") == "range":
        control.fill("1.5")
    else:
        control.check()


def _seconds(page: Page, name: str) -> float:
    return float(page.wait_for_function(f"() => window.{name}", polling=250).json_value()) / 1000


def _let_workers_finish(page: Page) -> None:
    expect(page.locator("#watch [hx-get]")).to_have_count(0, timeout=PATIENCE_MS)
