"""Sets drawn by the real engine."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.toonsite.sets.steps import ask_for_zip, claim, names_in, photo, portrait, send, start_set, zip_of
from tests.toonsite.studio.sitters import two_people
from tests.toonsite.studio.steps import work
from toonsite.jobs.models import Status, Worker
from toonsite.jobs.recovery import recover_abandoned
from toonsite.jobs.running import run
from toonsite.sets import changing
from toonsite.sets.models import Bust
from toonsite.sets.tasks import busts
from toonsite.studio.swatches import PALETTES


def pixels_of(person):
    with Bust.objects.get(person=person).file.open("rb") as file:
        return np.asarray(Image.open(file))


@pytest.fixture
def group(ada):
    matching_set = start_set(ada, background="plain", plain_colour="#102030")
    send(ada, matching_set, photo("class.png", two_people()))
    return matching_set


def test_a_failure_has_its_reason_and_costs_nobody_else(ada):
    matching_set = start_set(ada, style="flat")
    send(ada, matching_set, photo("notes.jpg", b"no picture"), photo("wall.png"), portrait("Eileen.png"))
    ask_for_zip(ada, matching_set, sizes=[256, 2048], formats=["webp", "svg", "pdf"], paper="4x6")
    work()
    page = ada.get(f"/sets/{matching_set.id}/").text
    assert "1 of 3 drawn; 2 could not be" in page
    assert "The file is not an image" in page
    assert "No face found" in page
    assert "Eileen" not in ada.get("/drawings/").text

    archive = zip_of(ada, matching_set)
    pictures = ["256/Eileen.webp", "2048/Eileen.webp"]
    assert archive.namelist() == [*pictures, "Eileen.svg", "Eileen.pdf", "CREDITS.txt", "MISSING.txt"]
    assert [Image.open(BytesIO(archive.read(name))).size for name in pictures] == [(256, 256), (2048, 2048)]
    assert b"<path" in archive.read("Eileen.svg")
    assert archive.read("Eileen.pdf").startswith(b"%PDF")
    assert "Johan Melin (CC BY 4.0, https://" in archive.read("CREDITS.txt").decode()
    assert [line.split(":")[0] for line in archive.read("MISSING.txt").decode().splitlines()] == ["notes", "wall"]


def test_an_only_photo_gives_everyone_and_a_correction_redraws_one(ada, group):
    work()
    left, right = group.people.all()
    assert [(each.name, each.face) for each in (left, right)] == [("Person 1", 1), ("Person 2", 2)]
    before, untouched = pixels_of(right), left.bust.id
    assert before.shape == (1024, 1024, 3)
    assert before[5, 5].tolist() == [0x10, 0x20, 0x30]
    assert np.abs(before.astype(int) - pixels_of(left)).mean() > 3

    darkest = min(PALETTES["skin"].names)
    assert 'name="2-skin"' in ada.get(f"/sets/people/{right.id}/").text
    ada.post(f"/sets/people/{right.id}/draw", {"2-skin": darkest, "1-skin": darkest})
    work()
    cheek = np.s_[530:570, 420:450]
    assert pixels_of(right)[cheek].mean() < before[cheek].mean() - 50
    assert Bust.objects.get(person=left).id == untouched

    ada.post(f"/sets/people/{right.id}/remove")
    assert not left.photo.corrections.exists()


def test_one_of_several_photos_gives_its_largest_face_and_offers_the_rest(ada):
    matching_set = start_set(ada)
    send(ada, matching_set, photo("Grace.png", two_people()), chosen=2)
    work()
    [grace] = matching_set.people.all()
    assert (grace.name, grace.face) == ("Grace", 2)
    assert "This photo has 1 more face." in ada.get(f"/sets/{matching_set.id}/").text
    for _ in range(2):
        ada.post(f"/sets/people/{grace.id}/others")
    assert names_in(matching_set) == ["Person 1", "Grace"]
    assert Bust.objects.filter(status=Status.QUEUED).count() == 1


def test_a_group_too_large_for_the_set_gives_its_largest_faces(group, monkeypatch):
    monkeypatch.setattr(changing, "MOST_PEOPLE", 1)
    work()
    assert list(group.people.values_list("name", "other_faces")) == [("Person 2", [1])]


def test_a_worker_that_dies_after_finding_a_group_doubles_nobody(group, monkeypatch):
    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(busts, "_take_snapshot", die)
        run(claim())
    assert group.people.count() == 2
    Worker.objects.all().delete()
    recover_abandoned()
    work()
    assert list(group.people.values_list("face", "bust__status")) == [(1, Status.DONE), (2, Status.DONE)]


def test_a_person_removed_while_being_drawn_leaves_no_file(ada, stored_files, caplog):
    matching_set = start_set(ada)
    send(ada, matching_set, portrait("Eileen.png"))
    job = claim()
    ada.post(f"/sets/people/{job.person.id}/remove")
    run(job)
    assert stored_files() == []
    assert not caplog.records
