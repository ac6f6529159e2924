"""A team page: from a handful of photos to one ZIP."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.journeys.checks import SCREENS, check_page, loaded
from tests.running_site import PASSWORD
from toonsite.studio.samples import open_sample


def sample(name, sitter):
    with open_sample(sitter) as file:
        return {"name": name, "mimeType": "image/webp", "buffer": file.read()}


def start_set(page):
    page.get_by_role("link", name="Start a set").click()
    loaded(page.get_by_label("Name of the set")).fill("Our team")
    page.get_by_role("radio", name="Toon", exact=True).check()
    page.get_by_role("radio", name="Coral").check()


def test_a_set_is_made_on_a_phone_with_a_poor_connection(new_user):
    page = new_user(viewport=SCREENS["phone"])
    page.get_by_role("link", name="Sets").click()
    start_set(page)
    check_page(page, "set-new")
    assert len({each.bounding_box()["y"] for each in page.locator(".masthead .tabs a").all()}) == 1
    page.get_by_role("button", name="Next: add the photos").dblclick()
    chooser, names = loaded(page.get_by_label("Add photos")), page.locator("#people [name=name]")

    chooser.set_input_files([{"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": b"?"} for n in range(51)])
    expect(page.locator("#problem")).to_contain_text("at most 50 people, and you chose 51")

    # The first photo arrives, but its answer is lost.
    def lose_the_answer(route):
        page.request.post(
            route.request.url, multipart={"csrfmiddlewaretoken": token, "chosen": "3", "photos": files[0]}
        )
        route.abort("internetdisconnected")

    token = page.locator("#upload [name=csrfmiddlewaretoken]").input_value()
    notes = {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"}
    files = [sample("Grace.webp", "hopper"), notes, sample("IMG_0042.webp", "collins")]
    page.route("**/photos", lose_the_answer, times=1)
    chooser.set_input_files(files)
    expect(page.locator("#tally")).to_contain_text("2 of 3 drawn; 1 could not be")
    assert [each.input_value() for each in names.all()] == ["Grace", "notes", "IMG_0042"]
    expect(page.locator(".reason")).to_contain_text("not an image")
    check_page(page, "set")

    page.get_by_role("button", name="Remove notes").click()
    expect(names).to_have_count(2)
    with page.expect_response("**/name"):
        names.last.fill("Éileen")
        names.last.press("Enter")
    expect(page.get_by_role("link", name="Open Éileen")).to_be_visible()

    page.get_by_role("link", name="Correct or remove Grace").click()
    before = loaded(page.get_by_alt_text("The drawing")).get_attribute("src")
    page.get_by_role("switch", name="Glasses").check()
    page.get_by_role("button", name="Draw with these").click()
    expect(page.get_by_alt_text("The drawing")).not_to_have_attribute("src", before)
    expect(page.get_by_role("switch", name="Glasses")).to_be_checked()
    check_page(page, "set-person")
    page.get_by_role("link", name="Our team").click()

    loaded(page.get_by_role("checkbox", name="JPEG")).check()
    page.get_by_role("button", name="Make the ZIP").dblclick()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the ZIP").click()
    assert download.value.suggested_filename == "Our team.zip"
    assert ZipFile(download.value.path()).namelist() == ["Grace.png", "Grace.jpg", "Éileen.png", "Éileen.jpg"]
    check_page(page, "set-zip")
    page.get_by_role("button", name="Delete the ZIP").click()
    expect(page.get_by_role("link", name="Save the ZIP")).to_have_count(0)

    page.get_by_role("link", name="Sets").click()
    expect(page.get_by_role("link", name="Open Our team")).to_have_count(1)
    check_page(page, "set-list")


def test_a_guest_logs_in_and_makes_a_set_without_script(new_visitor, site):
    page = new_visitor(java_script_enabled=False)
    page.get_by_role("link", name="Sets").click()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    page.locator("[name=login]").fill(site.make_user())
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    start_set(page)
    page.get_by_role("button", name="Next: add the photos").click()
    page.get_by_label("Add photos").set_input_files([sample("Grace.webp", "hopper"), sample("Eileen.webp", "collins")])
    page.get_by_role("button", name="Send the photos").click()
    expect(page.locator("#people > li")).to_have_count(2)
    with page.expect_navigation():
        page.get_by_role("button", name="Make the ZIP").click()
    site.wait_until_idle()
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the ZIP").click()
    assert ZipFile(download.value.path()).namelist() == ["Grace.png", "Eileen.png"]
