"""Photos, drawings and packs, with the worker's part done in this process."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.toonsite.api.steps import V1, caller, refusal, upload
from tests.toonsite.drawings import CARTOON, drawing_of, pack_of
from tests.toonsite.pictures import encoded
from tests.toonsite.studio.steps import picture_in, work
from toonsite.api.models import Receipt
from toonsite.photos.models import Photo
from toonsite.privacy.retention import delete_expired
from toonsite.studio.models import Drawing, Pack

JSON = "application/json"
KEY = {"Idempotency-Key": "first"}


def test_drawings_of_one_photo_replace_none_of_each_other(api, portrait_file):
    with portrait_file.open("rb") as file:
        photo = upload(api, file)
    choices = [
        {"size": 200},
        {"size": 300, "hair": "#ff0000", "without": ["glasses"]},
        {"size": 64, "shapes": "traced"},
    ]
    asked = [api.post(f"{photo}/drawings", {"style": "toon", **each}, JSON).json() for each in choices]
    assert refusal(api.get(f"{asked[0]['url']}/file")) == (409, "not_ready")
    work()
    done = api.get(f"{V1}/drawings").json()["items"][::-1]
    assert [picture_in(api.get(each["file_url"])).width for each in done] == [200, 300, 64]
    assert picture_in(api.get(done[0]["file_url"], {"format": "jpg", "as": "avatar"})).format == "JPEG"
    browser = Client()
    browser.force_login(api.user)
    assert [browser.get(f"/drawings/{each['id']}/").status_code for each in done] == [200] * 3


def test_a_failure_has_its_code(api):
    drawing = api.post(f"{upload(api)}/drawings").json()
    work()
    polled = api.get(drawing["url"]).json()
    assert (polled["status"], polled["error"]["code"], polled["file_url"]) == ("failed", "no_face", None)
    assert refusal(api.get(f"{drawing['url']}/file")) == (422, "no_face")


def test_a_pack_takes_words_as_json_or_in_a_form(api):
    photo = upload(api)
    for fields in ({"data": {"words": {"smile": "Hi"}}, "content_type": JSON}, {"data": {"words": '{"smile": "Hi"}'}}):
        assert api.post(f"{photo}/packs", **fields).json()["words"]["smile"] == "Hi"
    for bad in ({"words": {"nod": ""}}, {"words": "{"}, {"face": "all"}, {"style": "photo"}, {"size": 512}):
        assert refusal(api.post(f"{photo}/packs", bad, JSON)) == (422, "invalid_option")
    assert [pack.words for pack in Pack.objects.all()] == [{"smile": "Hi"}] * 2


def test_deleting(api, stored_files):
    drawing = drawing_of(api)
    pack, photo = pack_of(drawing), f"{V1}/photos/{drawing.photo_id}"
    assert api.get(f"{V1}/packs/{pack.id}/file").getvalue()[:2] == b"PK"
    assert api.delete(f"{V1}/drawings/{drawing.id}").status_code == 204
    assert api.get(photo).status_code == 200
    assert api.delete(photo).status_code == 204
    assert api.get(f"{V1}/packs/{pack.id}").json()["photo_id"] is None
    assert api.delete(f"{V1}/packs/{pack.id}").status_code == 204
    assert api.delete(f"{V1}/photos/{drawing_of(api).photo_id}?drawings=delete").status_code == 204
    assert not stored_files()


def test_pages_give_each_thing_once_and_end(api):
    photos = [upload(api) for _ in range(5)]
    Photo.objects.update(uploaded_at=timezone.now())
    seen, addresses = [], [f"{V1}/photos?limit=2"]
    while addresses[-1]:
        page = api.get(addresses[-1]).json()
        seen += [each["url"] for each in page["items"]]
        addresses.append(page["next"])
    assert (sorted(seen), len(addresses)) == (sorted(photos), 4)
    api.delete(seen[-1])
    assert api.get(addresses[-2]).json() == {"items": [], "next": None}
    for query in ("limit=0", "limit=101", "after=x", "page=2"):
        assert refusal(api.get(f"{V1}/photos?{query}")) == (422, "invalid_option")


@pytest.mark.parametrize(("things", "model"), [("drawings", Drawing), ("packs", Pack)])
def test_a_repeat_gets_the_first_job_even_past_the_limit(api, settings, things, model):
    settings.LIMITS = settings.LIMITS | {"person": replace(settings.LIMITS["person"], queued_jobs=1)}
    address = f"{upload(api)}/{things}"
    first = api.post(address, {"style": "toon", "face": 1}, JSON, headers=KEY)
    again = api.post(address, {"face": "1", "style": "toon"}, headers=KEY)
    assert (first.status_code, again.status_code, again.json()) == (202, 202, first.json())
    assert refusal(api.post(address, {"style": "anime"}, headers=KEY)) == (422, "key_reused")
    assert refusal(api.post(address, headers={"Idempotency-Key": "second"})) == (429, "too_many_jobs")
    assert (model.objects.count(), Receipt.objects.count()) == (1, 1)


def test_a_key_is_one_accounts_and_for_one_day(api):
    first = upload(api, headers=KEY)
    assert upload(api, headers=KEY) == first
    assert refusal(api.post(f"{V1}/photos", {"photo": encoded(CARTOON)}, headers=KEY)) == (422, "key_reused")
    assert refusal(api.post(f"{first}/drawings", headers=KEY)) == (422, "key_reused")
    assert upload(caller("bob"), headers=KEY) != first
    api.delete(first)
    assert refusal(api.post(f"{V1}/photos", {"photo": encoded()}, headers=KEY)) == (404, "not_found")
    Receipt.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert upload(api, headers=KEY) != first
    delete_expired()
    assert Receipt.objects.count() == 1
