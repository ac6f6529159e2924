import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.running_site import PASSWORD
from tests.toonsite.booth.steps import AS_A_PAGE, Station
from tests.toonsite.pictures import encoded
from toonsite.booth.devices import COOKIE
from toonsite.booth.models import Device
from toonsite.photos.models import Photo


def test_opening_the_booth_ends_the_log_in_on_the_server(host, event):
    session = host.cookies["toonsite_session"].value
    assert host.post(f"/booth/{event.id}/open").url == "/booth/screen/"
    copy = Client()
    copy.cookies["toonsite_session"] = session
    assert "/login/" in copy.get(f"/booth/{event.id}/").url
    assert host.cookies[COOKIE]["httponly"]
    assert host.cookies[COOKIE].value not in str(Device.objects.values())


def test_a_booth_can_open_nothing_else(event, booth):
    picture = booth.make_picture()
    host_pages = ["/", "/drawings/", "/accounts/export", "/admin/", "/booth/", f"/booth/{event.id}/"]
    for path in [*host_pages, f"/j/{event.join_key}/", f"/p/{picture.key}/", f"/p/{picture.key}/card"]:
        assert booth.client.get(path, headers=AS_A_PAGE).url == "/booth/screen/"
        assert booth.client.get(path).status_code == 404
    assert booth.client.post("/", {"photo": encoded()}).status_code == 404
    assert booth.client.get(f"/w/{event.wall_key}/").status_code == 200


def test_the_host_revokes_one_booth_with_its_guests_photo(host, event, booth, no_strays):
    booth.send()
    first, other = Device.objects.get(), Station.booth(event)
    assert host.get(f"/booth/{event.id}/").text.count("Close this booth") == 2
    host.post(f"/booth/{event.id}/devices/{first.id}/revoke")
    assert [each.client.get("/booth/screen/pulse").status_code for each in (booth, other)] == [403, 200]
    assert booth.send().status_code == 403
    assert not Photo.objects.exists()
    assert no_strays()


def test_logging_in_takes_the_device_back(event, booth):
    booth.client.post("/accounts/login/", {"login": "ada", "password": "wrong"})
    assert Device.objects.exists()
    booth.client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert booth.client.get(f"/booth/{event.id}/").status_code == 200
    assert booth.client.get("/booth/screen/").status_code == 403


def test_a_booth_hears_of_the_hosts_changes(host, event, booth):
    before = booth.client.get("/booth/screen/pulse").json()["edition"]
    assert f'data-edition="{before}"' in booth.client.get("/booth/screen/").text
    host.post(f"/booth/{event.id}/renew-code")
    assert booth.client.get("/booth/screen/pulse").json()["edition"] != before


def test_an_account_that_is_switched_off_has_no_event(event, booth):
    picture = booth.make_picture(wall=True)
    User.objects.update(is_active=False)
    assert booth.send().status_code == 403
    for path in (f"/p/{picture.key}/", f"/j/{event.join_key}/", f"/w/{event.wall_key}/"):
        assert Client().get(path).status_code == 404


@pytest.mark.parametrize(("action", "path"), [("renew-code", "/j/{0.join_key}/"), ("renew-wall", "/w/{0.wall_key}/")])
def test_a_link_can_be_replaced(host, event, action, path):
    old = path.format(event)
    host.post(f"/booth/{event.id}/{action}")
    event.refresh_from_db()
    assert [Client().get(each).status_code for each in (old, path.format(event))] == [404, 200]
