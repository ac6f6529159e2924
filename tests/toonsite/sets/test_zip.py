from io import BytesIO

import pytest
from PIL import Image

from tests.toonsite.sets.steps import ask_for_zip, claim, numbered, photo, send, set_of, work_without_drawing, zip_of
from toonsite.curation.models import Collection
from toonsite.curation.starters import create_starter_rows
from toonsite.jobs.models import Status, Worker
from toonsite.jobs.recovery import recover_abandoned
from toonsite.jobs.running import run
from toonsite.sets.models import Archive, Bust, Export
from toonsite.sets.tasks import archives, exports


def test_it_holds_each_size_and_format_under_safe_names(ada):
    matching_set = set_of(ada, *numbered(4), title='Größe/"1"')
    for person, name in zip(matching_set.people.all(), ["Zoë", "ZOË", "../aux", "李 雷?"], strict=True):
        ada.post(f"/sets/people/{person.id}/name", {"name": name})
    ask_for_zip(ada, matching_set, sizes=[512, 256], formats=["jpg", "png"])
    work_without_drawing()
    archive = zip_of(ada, matching_set)
    expected = {
        f"{size}/{stem}.{suffix}": (size, kind)
        for stem in ("Zoë", "ZOË-2", "aux_", "李 雷")
        for size in (256, 512)
        for suffix, kind in (("png", "PNG"), ("jpg", "JPEG"))
    }
    pictures = {name: Image.open(BytesIO(archive.read(name))) for name in archive.namelist()}
    assert {name: (each.width, each.format) for name, each in pictures.items()} == expected
    disposition = ada.get(f"/sets/{matching_set.id}/download")["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''Gr%C3%B6%C3%9Fe%201.zip"


def test_a_new_name_needs_a_new_zip_but_no_new_files(ada, team):
    made = set(Export.objects.values_list("id"))
    ada.post(f"/sets/people/{team.people.first().id}/name", {"name": "Hopper"})
    assert ada.get(f"/sets/{team.id}/download").url == f"/sets/{team.id}/"
    ask_for_zip(ada, team)
    work_without_drawing()
    assert zip_of(ada, team).namelist() == ["Hopper.png", "Alan.png"]
    assert set(Export.objects.values_list("id")) == made


def test_asking_again_makes_nothing_and_other_choices_replace_it(ada, team):
    ask_for_zip(ada, team)
    assert claim() is None
    ask_for_zip(ada, team, formats=["webp"], shape="avatar")
    work_without_drawing()
    archive = zip_of(ada, team)
    assert archive.namelist() == ["Grace.webp", "Alan.webp"]
    assert Image.open(BytesIO(archive.read("Alan.webp"))).getpixel((0, 0))[3] == 0
    assert Export.objects.count() == 2


def test_files_are_queued_a_batch_at_a_time_and_waiting_spends_no_attempt(ada, team, monkeypatch):
    monkeypatch.setattr(archives, "MOST_PEOPLE", 2)
    ask_for_zip(ada, team, sizes=[256, 512], formats=["png", "jpg", "webp"])
    order = []
    while job := claim():
        order.append(type(job))
        run(job)
    assert order == [Archive, Export, Export] * 5 + [Archive]
    assert (len(zip_of(ada, team).namelist()), Archive.objects.get().attempts) == (12, 1)


@pytest.mark.parametrize("survived", range(4))
def test_a_worker_that_dies_at_any_step_loses_and_doubles_nothing(ada, team, survived):
    ask_for_zip(ada, team, formats=["jpg"])
    for _ in range(survived):
        run(claim())
    lost = claim()
    Worker.objects.all().delete()
    recover_abandoned()
    work_without_drawing()
    run(lost)  # It was only slow, and comes back.
    assert zip_of(ada, team).namelist() == ["Grace.jpg", "Alan.jpg"]
    assert list(Export.objects.values_list("status", flat=True)) == [Status.DONE] * 2


def test_a_file_that_fails_is_listed_and_is_tried_again_when_asked(ada, team):
    ask_for_zip(ada, team, formats=["jpg"])
    run(claim())
    claim().fail("it took too long")
    work_without_drawing()
    archive = zip_of(ada, team)
    assert archive.namelist() == ["Alan.jpg", "MISSING.txt"]
    assert archive.read("MISSING.txt") == b"Grace.jpg: it took too long\n"
    ask_for_zip(ada, team, formats=["jpg"])
    work_without_drawing()
    assert zip_of(ada, team).namelist() == ["Grace.jpg", "Alan.jpg"]


def test_one_that_would_be_too_heavy_says_so_after_its_first_file_and_keeps_none(ada, team, monkeypatch):
    ask_for_zip(ada, team, formats=["jpg"])
    run(claim())
    run(first := claim())
    monkeypatch.setattr(exports, "MOST_MEGABYTES", 1.5 * first.byte_count / 10**6)
    run(second := claim())
    assert second.status == Status.FAILED
    work_without_drawing()
    assert "choose fewer or smaller sizes" in Archive.objects.get().failure
    assert not Export.objects.exists()


def test_one_that_is_awaited_follows_the_changes_to_its_set(ada, team):
    ask_for_zip(ada, team, formats=["jpg"])
    run(claim())
    run(claim())
    ada.post(f"/sets/people/{team.people.first().id}/remove")
    send(ada, team, photo("Ida.png"))
    work_without_drawing()
    assert zip_of(ada, team).namelist() == ["Alan.jpg", "Ida.jpg"]


def test_it_can_be_stopped(ada, team):
    ask_for_zip(ada, team, formats=["png", "jpg"])
    run(claim())
    ada.post(f"/sets/{team.id}/delete-zip")
    assert (claim(), Archive.objects.count(), Export.objects.count()) == (None, 0, 0)


@pytest.mark.parametrize("choices", [{"sizes": []}, {"formats": []}, {"sizes": [9999]}, {"formats": ["svg"]}])
def test_choices_that_cannot_be_met_are_refused(ada, choices):
    assert ask_for_zip(ada, set_of(ada, "Grace", style="pencil"), **choices).status_code == 400
    assert not Archive.objects.exists()


def test_a_retired_style_still_gives_its_pictures_but_draws_no_more(ada, team):
    create_starter_rows()
    Collection.objects.filter(slug="toon").update(live=None)
    assert "has been retired" in ada.get(f"/sets/{team.id}/").text
    assert ask_for_zip(ada, team, sizes=[2048]).status_code == 400
    assert ada.post(f"/sets/people/{team.people.first().id}/draw", {"1-glasses": "without"}).status_code == 429
    assert Bust.objects.filter(status=Status.DONE).count() == 2
    ask_for_zip(ada, team, sizes=[512])
    work_without_drawing()
    assert zip_of(ada, team).namelist() == ["Grace.png", "Alan.png"]
