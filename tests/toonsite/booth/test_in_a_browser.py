"""A party on the real server and worker, in Chromium, with a camera that shows a face."""

import os
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pypdfium2
import pytest
import skimage.data
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import servers
from tests.journeys.checks import SCREENS, check_page, log_in
from tests.running_site import PATIENCE, RunningSite
from tests.toonsite.booth.steps import decoded, pixels_of
from tests.waiting import wait_for

pytestmark = pytest.mark.slow

# The browser finds it on loopback, but as on a home network it is no secure context.
NAME = "party.test"
TABLET = {"width": 1180, "height": 820}
# A loaded machine must not look like an idle guest, so time stands still until a test moves it on.
HELD_CLOCK = "window.now = 1e12; Date.now = () => window.now"
GUESTS_PICTURES = "img[src^='blob:']"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (chromium := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    film = tmp_path_factory.mktemp("camera") / "face.mjpeg"
    Image.fromarray(skimage.data.astronaut()[:288]).resize((1280, 720)).save(film, "JPEG")
    flags = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
        f"--host-resolver-rules=MAP {NAME} 127.0.0.1",
        "--no-proxy-server",
    ]
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its `site` can be stopped, and started again on the same port."""
    folder = tmp_path_factory.mktemp("party")
    with servers.started(*servers.CHOSEN) as environment, ExitStack() as running:

        def start(port=0):
            arguments = ("--port", str(port), "--only", "web", "drawings")
            site = RunningSite(folder, *arguments, environment={**environment, "TOONSITE_ALLOWED_HOSTS": NAME})
            server.site = running.enter_context(site).wait_until_ready()

        server = SimpleNamespace(start=start, stop=running.close)
        start()
        yield server


@pytest.fixture
def new_page(browser):
    contexts, errors = [], []

    def new_page(viewport=SCREENS["phone"]):
        contexts.append(browser.new_context(viewport=viewport))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        contexts[-1].add_init_script(HELD_CLOCK)
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def host(server, new_page):
    """At the set-up page of a new event."""
    page, site = new_page(TABLET), server.site
    log_in(page, site, site.make_user())
    page.get_by_role("link", name="Booth").click()
    page.get_by_role("link", name="Make an event").click()
    page.get_by_label("Name of the event").fill("Ada & Grace")
    for style in ("Clay", "Comic"):
        page.get_by_label(style).uncheck()
    page.get_by_label("Show a wall").check()
    press(page, "Make the event")
    expect(page.get_by_text("Phones cannot reach this site")).to_be_visible()
    page.get_by_text("My phone cannot open that address").click()
    page.get_by_label("address on the network").fill(f"{NAME}:{site.port}")
    with page.expect_navigation():  # or the next press could overtake it
        press(page, "Use this address")
    page.wall_url = page.get_by_label("Link to the wall").input_value()
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def pose(booth):
    press(booth, "Tap to start")
    expect(booth.get_by_role("button", name="the one!")).to_be_enabled()


def scan(page, code):
    """As a phone would, from the whole screen."""
    expect(code).to_be_visible()
    code.evaluate("image => image.decode()")
    return decoded(page.screenshot())


def assert_nobody_is_left(booth):
    expect(booth.get_by_role("button", name="Tap to start")).to_be_visible()
    assert booth.locator(GUESTS_PICTURES).count() == 0
    assert booth.url.endswith("/booth/screen/")


def test_a_guest_takes_their_picture_home_and_the_next_finds_nothing(server, host, new_page):
    booth, phone, wall, asked = host, new_page(), new_page(SCREENS["desktop"]), []
    check_page(host, "booth-set-up")
    wall.goto(host.wall_url)
    booth.on("request", lambda request: "/visits/" in request.url and request.method == "GET" and asked.append(request))
    press(host, "Open the booth here")
    pose(booth)
    expect(booth.get_by_label("Show it on the wall")).not_to_be_checked()
    booth.get_by_label("Anime").check()
    booth.get_by_label("Show it on the wall").check()
    check_page(booth, "booth-pick")
    booth.get_by_role("button", name="the one!").dblclick()
    address = scan(booth, booth.locator("#code"))
    assert address.startswith(f"http://{NAME}:{server.site.port}/p/")
    check_page(booth, "booth-done")
    [sheet] = pypdfium2.PdfDocument(booth.pdf(prefer_css_page_size=True))
    assert sheet.get_size() == (4 * 72, 6 * 72)

    phone.goto(address)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Save picture").click()
    saved = pixels_of(download.value.path().read_bytes())
    printed = sheet.render(scale=300 / 72).to_pil().convert("RGB").resize(saved.shape[1::-1])
    assert np.abs(np.asarray(printed, int) - saved).mean() < 6
    check_page(phone, "booth-picture")
    assert server.site.query("SELECT id FROM photos_photo") == []
    expect(wall.get_by_alt_text("drawing")).to_be_visible()
    press(phone, "Take it off the wall")
    expect(wall.get_by_alt_text("drawing")).to_have_count(0)

    with booth.expect_response("**/end"):
        press(booth, "Done")
    assert {booth.request.get(request.url).status for request in asked} == {404}
    set_up_page = booth.evaluate("document.referrer")
    for move in (booth.go_back, booth.go_forward, booth.reload, lambda: booth.goto(set_up_page)):
        move()
        assert_nobody_is_left(booth)
    booth.goto(address.replace(NAME, "127.0.0.1"))
    assert_nobody_is_left(booth)


def test_the_booth_outlasts_a_dropped_connection_a_restart_and_a_guest_who_leaves(server, host, new_page):
    booth, phone, uploads = host, new_page(), []

    def cut_off_the_first(route):
        uploads.append(route.request.url)
        route.continue_() if len(uploads) > 1 else route.abort()

    # Not while a page is opening: Playwright can then lose sight of all its requests.
    booth.route("**/photo", cut_off_the_first)
    press(host, "Open the booth here")
    with booth.expect_response("**/visits/*/code") as code:
        pose(booth)
    code.value.finished()
    assert uploads[0] == uploads[1]

    server.stop()
    press(booth, "the one!")
    address = scan(booth, booth.locator("#code"))
    expect(booth.get_by_text("Reconnecting")).to_be_visible()
    press(booth, "Done")
    assert_nobody_is_left(booth)
    with booth.expect_response("**/end"):
        server.start(server.site.port)
    phone.goto(address)
    expect(phone.get_by_role("link", name="Save picture")).to_be_visible()

    pose(booth)
    booth.reload()
    expect(booth.get_by_alt_text("Your cartoon in this look")).to_be_visible()
    booth.evaluate("now += 40_000")
    expect(booth.get_by_text("Still there?")).to_be_visible()
    with booth.expect_response("**/end"):
        booth.evaluate("now += 6_000")
    assert_nobody_is_left(booth)
    wait_for(lambda: not list((server.site.data / "pictures").glob("photos/*")))


def test_a_guest_joins_from_their_phone_without_https(host, new_page, portrait_file, faceless_file):
    phone = new_page()
    host.get_by_role("link", name="Print a sign").click()
    phone.goto(join := scan(host, host.get_by_alt_text("QR code to join")))
    assert not phone.evaluate("isSecureContext")
    check_page(phone, "booth-join")
    phone.get_by_label("Take a selfie").set_input_files(faceless_file)
    expect(phone.get_by_text("We could not find a face")).to_be_visible()
    press(phone, "Try again")
    phone.get_by_label("Take a selfie").set_input_files(portrait_file)
    press(phone, "the one!")
    phone.get_by_role("link", name="Make another").click()
    expect(phone.get_by_alt_text("Your picture from")).to_have_count(1)
    assert phone.url == join
