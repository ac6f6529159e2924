import socket
from io import BytesIO

import numpy as np
import pytest

from tests.toonsite.booth.steps import SETTINGS, decoded, make_event
from tests.toonsite.pictures import encoded
from toonsite.booth.models import Event
from toonsite.configuration.address import ANY_ADDRESS, LOOPBACK_NAMES


@pytest.fixture
def on_a_network(settings):
    """As with `--host 0.0.0.0`."""
    settings.HOST_NAMES, settings.ALLOWED_HOSTS = [*LOOPBACK_NAMES, ANY_ADDRESS, "testserver"], ["*"]


def seen_from(address, host, event):
    """The set-up page, and where the event's QR code leads."""
    page, code = (host.get(f"/booth/{event.id}/{part}", headers={"Host": address}) for part in ("", "code"))
    return page.text, code.status_code == 200 and decoded(code.content).removesuffix(f"/j/{event.join_key}/")


@pytest.mark.parametrize("address", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_a_site_on_loopback_says_so_and_makes_no_code(host, event, address):
    page, target = seen_from(address, host, event)
    assert "Phones cannot reach this site" in page
    assert "--host 0.0.0.0" in page
    assert "The camera works on this computer" in page
    assert not target


def test_on_a_network_without_https_the_code_works_and_the_camera_does_not(host, event, on_a_network):
    page, target = seen_from("192.168.1.20:8000", host, event)
    assert target == "http://192.168.1.20:8000"
    assert "The camera needs HTTPS" in page


@pytest.mark.parametrize(("found", "name"), [(["127.0.1.1", "10.0.0.7"], "10.0.0.7"), (["127.0.1.1"], "lap.local")])
def test_at_localhost_the_computers_own_address_is_guessed(host, event, on_a_network, monkeypatch, found, name):
    monkeypatch.setattr(socket, "gethostname", lambda: "lap")
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], found))
    page, target = seen_from("localhost:8000", host, event)
    assert target == f"http://{name}:8000"
    assert "which is a guess" in page


def test_the_host_can_give_an_address_but_not_another_sites(host, event, on_a_network):
    for wrong in ("localhost:8000", "0.0.0.0", "example.org", "javascript://x", "no address", "http://[::1"):
        assert host.post(f"/booth/{event.id}/", {"address": wrong}).status_code == 400
    host.post(f"/booth/{event.id}/", {"address": "192.168.1.9:8000/booth/"})
    assert seen_from("localhost:8000", host, event)[1] == "http://192.168.1.9:8000"


def test_the_public_address_comes_first(host, event, settings):
    settings.PUBLIC_URL = "https://toons.example.org"
    assert seen_from("localhost:8000", host, event)[1] == "https://toons.example.org"


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"name": " "}, "required"),
        ({"name": "x" * 81}, "at most 80"),
        ({"caption": "派对"}, "the font cannot set"),
        ({"styles": []}, "at least one"),
        ({"styles": ["photo"]}, "no longer offered"),
        ({"styles": ["toon", "anime", "clay", "comic", "ink", "cel", "flat"]}, "at most 6"),
        ({"keep_hours": 9999}, "valid choice"),
        ({"logo": BytesIO(b"<svg/>")}, "cannot be the logo"),
        ({"logo": encoded(np.zeros((9, 9, 4), np.uint8))}, "wholly transparent"),
    ],
)
def test_bad_settings_are_named(host, wrong, words):
    answer = host.post("/booth/new/", SETTINGS | wrong)
    assert answer.status_code == 400
    assert words in answer.text
    assert not Event.objects.exists()


def test_a_logo_is_kept_replaced_and_removed(host, stored_files):
    event = make_event(host, logo=encoded())
    first = stored_files()
    host.post(f"/booth/{event.id}/edit/", SETTINGS)
    assert stored_files() == first
    host.post(f"/booth/{event.id}/edit/", SETTINGS | {"logo": encoded()})
    assert len(stored_files()) == 1
    assert stored_files() != first
    host.post(f"/booth/{event.id}/edit/", SETTINGS | {"without_logo": "on"})
    assert (stored_files(), Event.objects.get().byte_count) == ([], 0)


def test_a_name_stays_text(host):
    event = make_event(host, name='<b>"Ω"/..</b>')
    for path in ("/booth/", f"/booth/{event.id}/", f"/j/{event.join_key}/", f"/w/{event.wall_key}/"):
        assert "<b>" not in host.get(path).text
    assert "/" not in host.get(f"/booth/{event.id}/download")["Content-Disposition"]
