import argparse
import errno
from dataclasses import replace
from pathlib import Path

import pytest
from django.db import OperationalError
from django.test import Client

from tests.toonsite.api.steps import V1, refusal, upload
from tests.toonsite.pictures import encoded
from toonsite.api.errors import CODES
from toonsite.api.models import Call
from toonsite.cli import draw
from toonsite.photos import formats
from toonsite.storage import space

JSON = "application/json"


def test_draw_takes_every_option_of_the_command(api):
    draw.add_arguments(parser := argparse.ArgumentParser(add_help=False))
    options = {name[2:].replace("-", "_") for action in parser._actions for name in action.option_strings}
    body = api.get(f"{V1}/openapi.json").json()["paths"][f"{V1}/draw"]["post"]["requestBody"]
    assert set(body["content"]["multipart/form-data"]["schema"]["properties"]) == options - {"out", "jobs"} | {"photo"}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"stlye": "toon"}, "'stlye'"),
        ({"corrections_by_face": "x"}, "'corrections_by_face'"),
        ({"style": "synthesis/styles/starters/toon.toonstyle"}, "style must be one of"),
        ({"style": "draft"}, "style must be one of"),
        ({"shapes": "/tmp/a.toonstyle"}, "shapes must be one of"),
        ({"artist": "../autotoon"}, "artist must be one of"),
        ({"size": "9000"}, "size must be a whole number from 64 to 4096"),
        ({"size": "big"}, "size"),
        ({"zoom": "nan"}, "zoom"),
        ({"move-x": "2"}, "move_x must be"),
        ({"move-x": "0", "move_x": "0"}, "twice"),
        ({"variant": "1"}, "needs a strength"),
        ({"style": "photo", "body": "cup"}, "takes no body"),
        ({"style": "comic", "expression": "wink"}, "expression"),
        ({"backdrop": "a\0"}, "backdrop"),
        ({"style": "paint", "format": "svg"}, "cannot be a vector"),
        ({"caption": "Hello"}, "only a PDF"),
        ({"format": "pdf", "caption": "x" * 201}, "the most is 200"),
    ],
)
def test_a_bad_option_is_named_before_any_work(api, stored_files, fields, words):
    response = api.post(f"{V1}/draw", {"photo": encoded(), **fields})
    assert refusal(response) == (422, "invalid_option")
    assert words in response.json()["message"]
    assert not stored_files()


@pytest.mark.parametrize("path", ["draw", "photos"])
def test_what_is_no_photo_is_refused(api, stored_files, monkeypatch, path):
    with Path(__file__).open("rb") as text:
        for fields in ({}, {"photo": "me.jpg"}, {"photo": text}, {"photo": [encoded(), encoded()]}):
            assert refusal(api.post(f"{V1}/{path}", fields)) == (422, "invalid_photo")
    monkeypatch.setattr(formats, "MAX_BYTES", 10)
    assert refusal(api.post(f"{V1}/{path}", {"photo": encoded()})) == (413, "too_large")
    assert not stored_files()
    assert not Call.objects.exists()


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ("{", JSON, (400, "bad_request")),
        ("[]", JSON, (400, "bad_request")),
        ("[" * 10**5, JSON, (400, "bad_request")),
        ("x", "multipart/form-data", (400, "bad_request")),
        ("a=b", "application/x-www-form-urlencoded; charset=latin-1", (400, "bad_request")),
        ("x", "image/png", (415, "unsupported_media_type")),
        (" " * 3 * 10**6, JSON, (413, "too_large")),
        ('{"face": true}', JSON, (422, "invalid_option")),
        ('{"style": "\\ud800"}', JSON, (422, "invalid_option")),
        ('{"\\ud800": 1}', JSON, (422, "invalid_option")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_body_is_refused(api, body, content_type, expected):
    assert refusal(api.post(f"{upload(api)}/drawings", body, content_type)) == expected


def test_what_never_reaches_a_view_is_json_too(api, settings):
    for path in ("nothing", "styles/", "drawings/not-an-id"):
        assert refusal(api.get(f"{V1}/{path}", headers={"Accept": "text/html"})) == (404, "not_found")
    response = api.get(f"{V1}/draw", headers={"Accept": "text/html"})
    assert (*refusal(response), response["Allow"]) == (405, "method_not_allowed", "POST")
    assert refusal(api.get(f"{V1}/styles", headers={"Host": "other.example"})) == (400, "bad_request")
    settings.HOST_NAMES, settings.ALLOWED_HOSTS = ["any-address"], ["*"]
    assert refusal(api.get(f"{V1}/styles", headers={"Host": "other.example"})) == (400, "bad_request")


@pytest.mark.parametrize(
    ("limit", "path", "code"),
    [
        ({"uploads_an_hour": 0}, "draw", "too_many_uploads"),
        ({"uploads_an_hour": 0}, "photos", "too_many_uploads"),
        ({"queued_jobs": 0}, "draw", "too_many_jobs"),
        ({"megabytes": 0}, "photos", "out_of_room"),
    ],
)
def test_the_sites_limits_hold(api, settings, limit, path, code):
    settings.LIMITS = settings.LIMITS | {"person": replace(settings.LIMITS["person"], **limit)}
    response = api.post(f"{V1}/{path}", {"photo": encoded()})
    assert refusal(response) == (429, code)
    assert 0 < int(response["Retry-After"]) <= 3600


def test_a_full_disk_still_lets_things_be_deleted(api, monkeypatch):
    photo = upload(api)
    monkeypatch.setattr(space, "RESERVE_BYTES", 10**18)
    assert refusal(api.post(f"{V1}/draw", {"photo": encoded()})) == (503, "disk_full")
    assert api.delete(photo).status_code == 204


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (RuntimeError("inner detail"), (500, "server_error")),
        (OperationalError("inner detail"), (503, "unavailable")),
        (OSError(errno.ENOSPC, "inner detail"), (503, "disk_full")),
    ],
)
def test_a_fault_is_logged_without_the_token_and_not_told(api, monkeypatch, caplog, error, expected):
    def fail():
        raise error

    monkeypatch.setattr("toonsite.studio.catalogue.styles", fail)
    response = api.get(f"{V1}/styles", {"token": api.secret})
    assert refusal(response) == expected
    assert "inner detail" not in response.text
    assert "inner detail" in caplog.text
    assert api.secret not in caplog.text


def test_a_page_on_another_origin_may_call_without_cookies(api):
    asking = {"Origin": "https://app.example", "Access-Control-Request-Method": "POST"}
    allowed = Client().options(f"{V1}/draw", headers=asking)
    assert allowed.status_code == 204
    assert "Authorization" in allowed["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in allowed
    assert Client().get(f"{V1}/styles")["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in Client().get("/privacy/")


def test_the_manual_and_the_reference_list_every_code(db):
    manual = (Path(__file__).parents[3] / "docs" / "using" / "api.md").read_text()
    reference = Client().get(f"{V1}/", follow=True).text
    for code, kind in CODES.items():
        assert f"| {kind.status} | `{code}` |" in manual
        assert f"{kind.status} <code>{code}</code>" in reference
