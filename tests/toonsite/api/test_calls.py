"""What `POST draw` leaves behind, with the worker's part done in this process while the request waits."""

import gc
import os
from datetime import timedelta

import numpy as np
import pytest
from django.apps import apps
from django.utils import timezone

import synthesis
from tests.toonsite.api.steps import V1, refusal
from tests.toonsite.pictures import CAMERA, encoded, exif_with_location
from tests.toonsite.studio.steps import picture_in, work
from toonsite.api import calls, waiting
from toonsite.api.models import Call
from toonsite.backup.selection import kept_rows
from toonsite.ops import doctor
from toonsite.photos.decoding import read_photo
from toonsite.photos.storing import store


@pytest.fixture
def while_it_waits(monkeypatch):
    def while_it_waits(step):
        def wait_for(*arguments, **keywords):
            step()
            waiting.wait_for(*arguments, **keywords)

        monkeypatch.setattr(calls, "wait_for", wait_for)

    return while_it_waits


def tables_with_rows():
    return {model._meta.label for model in apps.get_models() if model._meta.managed and model._base_manager.exists()}


def analyses_in_memory():
    return sum(type(each) is synthesis.Analysis for each in gc.get_objects())


@pytest.mark.parametrize("file_format", ["JPEG", "PNG"])
def test_only_the_pixels_wait_for_the_worker(api, while_it_waits, stored_files, portrait_file, file_format):
    def look_and_work():
        [waiting_file] = stored_files()
        assert CAMERA.encode() not in waiting_file.read_bytes()
        work()

    while_it_waits(look_and_work)
    upload = encoded(read_photo(portrait_file), file_format, exif=exif_with_location())
    response = api.post(f"{V1}/draw", {"photo": upload, "style": "toon", "size": 64})
    assert np.array_equal(picture_in(response), synthesis.draw(read_photo(upload), "toon", 64))


def test_it_gives_the_engines_picture_and_keeps_nothing(api, while_it_waits, stored_files, portrait_file):
    def look_and_work():
        assert Call.objects.exists()
        assert not kept_rows(Call).exists()
        assert api.get(f"{V1}/photos").json()["items"] == api.get(f"{V1}/drawings").json()["items"] == []
        assert "all present" in doctor.files()
        work()

    while_it_waits(look_and_work)
    gc.collect()
    tables, analyses = tables_with_rows(), analyses_in_memory()
    with portrait_file.open("rb") as file:
        response = api.post(f"{V1}/draw", {"photo": file, "style": "toon", "size": 256, "move-x": 0.1, "caricature": 1})
    assert analyses_in_memory() == analyses
    assert (tables_with_rows() - {"jobs.Worker"}, stored_files()) == (tables, [])
    expected = synthesis.draw(read_photo(portrait_file), "toon", 256, move_x=0.1, caricature=1)
    assert np.array_equal(picture_in(response), expected)


def test_a_refused_photo_is_not_kept_either(api, while_it_waits, stored_files):
    while_it_waits(work)
    gc.collect()
    analyses = analyses_in_memory()
    response = api.post(f"{V1}/draw", {"photo": encoded()})
    assert analyses_in_memory() == analyses
    assert refusal(response) == (422, "no_face")
    assert response.json()["message"] == str(synthesis.NoFaceError())
    assert (Call.objects.count(), stored_files()) == (0, [])


def test_it_gives_up_when_no_worker_comes(api, settings, stored_files):
    settings.JOB_SECONDS = {"drawings": 0}
    response = api.post(f"{V1}/draw", {"photo": encoded()})
    assert (*refusal(response), response["Retry-After"]) == (503, "busy", "2")
    assert (Call.objects.count(), stored_files()) == (0, [])


def test_housekeeping_clears_up_after_a_killed_process(stored_files):
    def call(ends_in):
        photo = {"pixels": store("calls/a.pixels", b"rgb"), "pixels_shape": [1, 1, 3]}
        return Call.objects.create(options={}, output={}, **photo, expires_at=timezone.now() + ends_in)

    call(timedelta(seconds=-1))
    awaited = call(timedelta(hours=1))
    store("calls/no-row.pixels", b"x")
    for path in stored_files():
        os.utime(path, (0, 0))
    on_its_way = store("calls/young.pixels", b"x")
    calls.forget_abandoned_calls()
    assert list(Call.objects.all()) == [awaited]
    assert {f"calls/{path.name}" for path in stored_files()} == {awaited.pixels.name, on_its_way}


def test_a_waiting_request_keeps_its_call_alive(api, monkeypatch):
    ends = []

    def has_left():
        ends.append(Call.objects.get().expires_at)
        return len(ends) == 2

    monkeypatch.setattr(calls, "RENEW_EVERY", timedelta())
    api.post(f"{V1}/draw", {"photo": encoded()}, **{"waitress.client_disconnected": has_left})
    assert ends[1] > ends[0]
