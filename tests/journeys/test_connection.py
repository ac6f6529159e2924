"""Double taps, second tabs, Back, and a slow or broken connection."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page, loaded
from tests.journeys.studio_steps import download, draw, finished_picture, redrawn, wait_for_choices
from tests.running_site import PASSWORD
from tests.toonsite.studio.sitters import two_people

UNREACHABLE = "The server cannot be reached"


@pytest.fixture
def studio(new_visitor, portrait_file):
    page = new_visitor(viewport=SCREENS["phone"])
    draw(page, portrait_file)
    wait_for_choices(page)
    return page


def double_tap(button):
    """Each answer takes 400 ms, so the second tap lands on the same page."""
    network = loaded(button).page.context.new_cdp_session(button.page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)
    with button.page.expect_event("load"):
        button.evaluate("button => { button.click(); setTimeout(() => button.click(), 200) }")
    network.detach()


def test_a_double_tap_acts_once_and_loses_nothing(site, new_visitor):
    page = new_visitor()
    double_tap(page.get_by_role("button", name="Grace Hopper"))
    finished_picture(page)
    page.get_by_role("link", name="Share", exact=True).click()
    double_tap(page.get_by_role("button", name="Make a link"))
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    double_tap(page.get_by_role("button", name="Revoke"))
    expect(page.get_by_text("The link no longer works")).to_be_visible()

    page.goto(f"{site.url}accounts/signup/")
    page.get_by_label("Username").fill("double-tapper")
    page.get_by_label("Password").fill(PASSWORD)
    double_tap(page.get_by_role("button", name="Create my account"))
    page.locator("[name=choice][value=keep]").click()
    page.get_by_role("link", name="My drawings").click()
    expect(page.locator(".card")).to_have_count(1)

    page.get_by_role("link", name="Rename or delete").click()
    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    double_tap(page.get_by_role("button", name="Delete this drawing"))
    expect(page.get_by_text("The drawing and its photo have been deleted")).to_be_visible()
    second_tab.get_by_role("button", name="Delete this drawing").click()
    expect(second_tab.get_by_text("That is no longer there")).to_be_visible()


def test_an_upload_survives_a_refusal_a_lost_connection_and_back(new_visitor, portrait_file, tmp_path):
    page = new_visitor()
    chooser = page.get_by_label("Choose a photo")
    (tmp_path / "notes.jpg").write_text("not a picture")
    chooser.set_input_files(tmp_path / "notes.jpg")
    expect(page.get_by_role("alert")).to_contain_text("not an image")
    page.context.set_offline(True)
    chooser.set_input_files(portrait_file)
    expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
    page.context.set_offline(False)
    draw(page, portrait_file)
    page.go_back()
    expect(chooser).to_have_value("")
    draw(page, portrait_file)


def test_a_change_made_offline_is_taken_back_and_can_be_made_again(studio):
    studio.context.set_offline(True)
    studio.get_by_role("radio", name="Ink", exact=True).click()
    expect(studio.get_by_role("alert")).to_contain_text(UNREACHABLE)
    expect(studio.get_by_role("radio", name="Toon")).to_be_checked()
    check_page(studio, "offline")
    studio.context.set_offline(False)
    with redrawn(studio):
        studio.get_by_role("radio", name="Ink", exact=True).click()
    expect(studio.get_by_role("alert")).to_have_count(0)


def test_a_slow_answer_and_a_lost_picture_show_and_are_mended(studio):
    held, pictures = [], re.compile("^[^?]*/(picture|quick-preview|renditions/.*)$")
    studio.route("**/draw", lambda route: held.append(route))
    studio.route(pictures, lambda route: route.abort("internetdisconnected"))
    with redrawn(studio):
        studio.get_by_role("radio", name="Ink", exact=True).check()
        expect(studio.locator("#waiting")).to_have_text("Sending your change")
        check_page(studio, "slow")
        held.pop().continue_()
        expect(studio.get_by_role("heading", level=1)).to_have_text("Ink cartoon")
        wait_for_choices(studio)
        expect(studio.locator("#waiting")).to_have_text("Fetching the picture")
        expect(studio.locator("#picture")).to_have_css("opacity", "0.35")
        studio.unroute(pictures)
    expect(studio.locator("#picture")).to_have_css("opacity", "1")
    expect(studio.locator("#before")).to_be_visible()


def test_what_is_ticked_is_what_is_drawn_and_downloaded(new_visitor, tmp_path):
    Image.fromarray(two_people()).save(tmp_path / "two.jpg", quality=92)
    page = new_visitor(viewport=SCREENS["phone"])
    draw(page, tmp_path / "two.jpg")
    wait_for_choices(page)
    page.get_by_text("Framing", exact=True).click()
    with redrawn(page):
        page.get_by_role("radio", name="Whole photo").check()
    expect(page.get_by_role("radio", name="Everyone")).to_be_checked()
    with redrawn(page):
        page.get_by_role("radio", name="Face 1").check()
    expect(page.get_by_role("radio", name="Head and shoulders")).to_be_checked()

    traits = page.get_by_role("radio", name="What stands out")
    expect(traits).not_to_be_checked()
    with redrawn(page):
        traits.check()
    expect(page.get_by_role("heading", level=1)).to_have_text("Toon caricature")
    page.get_by_text("Stickers and other downloads").click()
    page.get_by_role("radio", name="Round avatar").check()
    page.get_by_role("radio", name="512 px").check()
    with redrawn(page):
        page.get_by_label("Strength").fill("0")
    expect(traits).not_to_be_checked()
    check_page(page, "downloads")
    avatar = download(page, "Download avatar")
    assert (avatar.size, avatar.getpixel((5, 5))[3]) == ((512, 512), 0)


def test_a_like_that_does_not_get_through_says_so(new_user, portrait_file):
    page = new_user("moderator", viewport=SCREENS["phone"])
    draw(page, portrait_file)
    page.get_by_role("link", name="Share", exact=True).click()
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("link", name="Gallery", exact=True).click()
    page.locator(".card > a").first.click()
    like = loaded(page.get_by_role("button", name="Like · 0"))
    page.context.set_offline(True)
    like.click()
    expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
    page.context.set_offline(False)
    like.click()
    expect(page.get_by_role("button", name="Like · 1", pressed=True)).to_be_visible()
    # The other journeys expect a gallery that holds only their own pictures.
    page.goto(page.url.split("gallery/")[0] + "sharing/")
    page.get_by_role("button", name="Unpublish").click()
    expect(page.get_by_text("It is out of the gallery")).to_be_visible()


def test_a_drawing_in_a_retired_style_waits_for_another_to_be_chosen(site, new_visitor, screen, portrait_file):
    page = new_visitor(**screen)
    page.goto(f"{site.url}?style=ink&caricature=1")
    check_page(page, "home-with-caricature")
    draw(page, portrait_file)
    wait_for_choices(page)
    this = f"REPLACE(CAST(id AS TEXT), '-', '') = '{page.url.split('/')[-2].replace('-', '')}'"
    site.query(f"""UPDATE studio_drawing SET options = '{{"style": "gone", "caricature": 1}}' WHERE {this}""")
    page.reload()
    expect(page.get_by_role("radio", name="Ink (retired)")).to_be_checked()
    expect(page.get_by_label("Strength")).to_be_hidden()
    check_page(page, "retired")
    with redrawn(page):
        page.get_by_role("radio", name="Pencil").check()
    expect(page.get_by_role("heading", level=1)).to_have_text("Pencil caricature")
    expect(page.get_by_text("has been retired")).to_have_count(0)
    page.get_by_text("Stickers and other downloads").click()
    expect(page.get_by_role("radio", name="Sticker")).to_be_visible()


def test_a_change_that_waits_behind_a_lost_one_is_still_made(studio):
    held = []
    studio.route("**/draw", lambda route: held.append(route), times=1)
    with redrawn(studio):
        for style in ("Cel", "Ink"):
            studio.get_by_role("radio", name=style, exact=True).check()
        expect(studio.locator("#waiting")).to_be_visible()
        held.pop().abort("internetdisconnected")
    expect(studio.get_by_role("heading", level=1)).to_have_text("Ink cartoon")
