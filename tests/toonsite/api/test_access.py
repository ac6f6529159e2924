"""Every call of the schema, with each kind of credentials."""

import pytest
from django.test import Client

from tests.people import logged_in
from tests.toonsite.api.steps import V1, caller, refusal
from tests.toonsite.drawings import drawing_of, pack_of


def every_call():
    paths = Client().get(f"{V1}/openapi.json").json()["paths"]
    return [(method, path) for path, methods in paths.items() for method in methods]


@pytest.fixture
def ids(api):
    drawing = drawing_of(api)
    return {"photo_id": drawing.photo_id, "drawing_id": drawing.id, "pack_id": pack_of(drawing).id}


def test_no_call_works_without_a_token_and_none_sets_a_cookie(api, ids):
    browser = Client()
    browser.force_login(api.user)
    wrong = [Client(headers={"Authorization": each}) for each in ("Bearer toon_x", "Bearer", api.secret, "Bearer é")]
    assert len(every_call()) > 20
    for method, path in every_call():
        for client in (Client(), browser, *wrong):
            response = getattr(client, method)(path.format(**ids), query_params={"token": api.secret})
            assert refusal(response) == (401, "unauthorized")
            assert response["WWW-Authenticate"] == "Bearer"
            assert not response.cookies


def test_anothers_things_are_not_there_even_with_their_cookie(api, ids, stored_files):
    stranger, before = caller("eve"), stored_files()
    stranger.user.is_superuser = stranger.user.is_staff = True
    stranger.user.save()
    stranger.force_login(api.user)
    for method, path in every_call():
        if "{" in path:
            assert refusal(getattr(stranger, method)(path.format(**ids))) == (404, "not_found"), path
    for things in ("photos", "drawings", "packs"):
        assert stranger.get(f"{V1}/{things}").json()["items"] == []
        assert len(api.get(f"{V1}/{things}").json()["items"]) == 1
    assert stored_files() == before


def test_a_token_opens_no_page(api, ids):
    assert api.get(f"/drawings/{ids['drawing_id']}/").status_code == 404
    assert api.get("/accounts/").status_code == 302
    assert logged_in("bob").get("/accounts/").status_code == 200
