import re
from types import SimpleNamespace

import pytest
from django.test import Client

from synthesis import Options, Stage, find_style
from tests.toonsite.pictures import UPRIGHT
from tests.toonsite.studio.steps import ask
from toonsite.jobs.models import Status, Worker
from toonsite.studio import waiting
from toonsite.studio.models import Drawing, Rendition


def status(client, drawing):
    return client.get(f"/drawings/{drawing.id}/").context["state"].status


def news(client, drawing, since):
    [seen] = re.findall(r'name="seen" value="([^"]*)"', since)
    return client.get(f"/drawings/{drawing.id}/progress", {"seen": seen}).text


def test_a_queued_drawing_says_why_it_waits(owner, upload):
    first, second = upload(), upload()
    assert status(owner, first) == "Waiting for the server to warm up"
    Worker.check_in()
    assert status(owner, first) == "Next in the queue"
    assert status(owner, second) == "In the queue, 1 ahead of you"


def test_each_stage_of_the_engine_has_words(owner, running):
    steps = []
    for stage in Stage:
        running.report(stage)
        steps.append(status(owner, running))
    assert steps == ["Finding the face", "Sketching the draft", "Drawing in the style"]


def test_the_page_is_sent_only_what_has_changed(owner, running):
    page = owner.get(f"/drawings/{running.id}/").text
    assert "hx-swap-oob" not in news(owner, running, page)
    running.report(Stage.DRAWING)
    assert re.findall(r'id="(\w+)" hx-swap-oob', news(owner, running, page)) == ["status"]
    running.show("quick_preview", UPRIGHT)
    assert f'data-picture="/drawings/{running.id}/quick-preview"' in news(owner, running, page)
    assert not Rendition.objects.exists()
    running.store(UPRIGHT)
    assert f'data-picture="/drawings/{running.id}/picture"' in news(owner, running, page)
    assert Rendition.objects.exists()


def test_when_too_many_requests_are_held_the_page_is_told_to_pause(owner, running, monkeypatch):
    url = f"/drawings/{running.id}/progress"
    assert "delay:" not in owner.get(url).text
    monkeypatch.setattr(waiting, "PLACES", waiting.threading.Semaphore(0))
    assert "delay:" in owner.get(url).text


def test_a_page_whose_thumbnails_have_not_moved_is_sent_nothing(owner, done):
    page = owner.get(f"/drawings/{done.id}/")
    url = page.context["state"].progress_url
    assert owner.get(url).status_code == 204
    assert Client().get(url).status_code == 404
    Rendition.objects.filter(options__style="ink").update(status=Status.DONE)
    answer = owner.get(url)
    assert 'id="thumbnail-ink" hx-swap-oob' in answer.text
    assert owner.get(answer.context["state"].progress_url).status_code == 204


def test_a_page_asks_again_for_thumbnails_that_another_tab_has_dropped(owner, done):
    url = owner.get(f"/drawings/{done.id}/").context["state"].progress_url
    Rendition.objects.all().delete()
    assert owner.get(url).status_code == 200
    assert Rendition.objects.exists()


def test_pages_that_wait_for_thumbnails_leave_places_for_those_that_wait_for_a_picture(owner, done, monkeypatch):
    monkeypatch.setattr(waiting, "PLACES_FOR_THUMBNAILS", waiting.threading.Semaphore(0))
    url = owner.get(f"/drawings/{done.id}/").context["state"].progress_url
    Rendition.objects.filter(options__style="ink").update(status=Status.DONE)
    assert "delay:" in owner.get(url).text
    assert "delay:" not in owner.get(f"/drawings/{ask(owner, done, style='comic').id}/progress").text


def test_a_held_request_ends_at_the_first_look_that_finds_news(running, monkeypatch):
    pauses = []

    def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 3:
            running.finish()

    monkeypatch.setattr(waiting, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: len(pauses)))
    assert waiting.wait_while(Drawing.objects.filter(id=running.id, status=Status.RUNNING), 10)
    assert pauses == [waiting.LEAST_PAUSE, waiting.SHARE_OF_WAIT, waiting.MOST_PAUSE]


@pytest.mark.parametrize("refused", [True, False])
def test_a_failure_offers_another_go_only_if_one_could_help(owner, running, refused):
    running.fail("the reason", refused=refused)
    page = owner.get(f"/drawings/{running.id}/").text
    assert "The reason." in page
    assert "Choose another photo" in page
    assert ("Try again" in page) is not refused


def test_every_option_reaches_the_job_and_comes_back_in_the_form(owner, done):
    chosen = {
        "style": "ink",
        "frame": "original",
        "colours": "own",
        "face": 2,
        "caricature": 1.5,
        "variant": 3,
        "shapes": "anime",
    }
    chosen |= {"zoom": 1.25, "move_x": -0.1, "move_y": 0.2, "turn": 10}
    drawing = ask(owner, done, **chosen, background="plain", plain_colour="#102030")
    assert drawing.engine_options == Options(**chosen, background="#102030")
    shown = owner.get(f"/drawings/{drawing.id}/").context["form"].initial
    assert ask(owner, done, **shown) == drawing


@pytest.mark.parametrize(
    "options",
    [
        {"style": "draft"},
        {"style": "ink", "shapes": "comic"},
        {"style": "ink", "shapes": str(find_style("toon"))},
        {"backdrop": "<b>"},
        {"artist": "/etc/hostname", "caricature": 1},
        {"caricature": 2.1},
        {"caricature": "nan"},
        {"zoom": 0},
        {"variant": 4},
        {"face": "0"},
        {"face": "<b>"},
        {"background": "plain", "plain_colour": "<b>red</b>"},
    ],
)
def test_options_that_are_not_offered_are_refused_as_text(owner, done, options):
    response = owner.post(f"/photos/{done.photo_id}/draw", options)
    assert response.status_code == 400
    assert "<b>" not in response.text
    assert Drawing.objects.count() == 1


@pytest.mark.parametrize("retired", [{"style": "gone"}, {"style": "ink", "caricature": 1, "artist": "gone"}])
def test_a_drawing_outlives_its_style_or_artist_and_no_other_is_used_unasked(owner, done, retired):
    Drawing.objects.update(options=retired, status=Status.DONE)
    response = owner.get(f"/drawings/{done.id}/")
    assert "has been retired" in response.text
    assert re.search('value="gone"[^>]* checked', response.text)
    assert not re.search('value="(toon|autotoon)"[^>]* checked', response.text)
    refusal = owner.post(f"/photos/{done.photo_id}/draw", response.context["form"].initial | {"zoom": 2})
    assert "no longer offered" in refusal.text
    assert Drawing.objects.count() == 1
    assert owner.get(f"/drawings/{done.id}/download").getvalue() == done.file.read()


def test_a_retired_artist_does_not_stop_the_caricature_from_being_turned_off(owner, done):
    assert ask(owner, done, artist="gone", caricature=0) == done
