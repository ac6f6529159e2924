import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from synthesis.corrections import CORRECTABLE_COLOURS, REMOVABLE, Corrections
from tests.people import logged_in
from tests.toonsite.drawings import drawing_of
from tests.toonsite.gallery.steps import share
from tests.toonsite.studio.steps import ask, pretend_to_draw
from toonsite.jobs.models import Status
from toonsite.privacy.retention import delete_expired
from toonsite.studio import correcting
from toonsite.studio.models import Correction, Drawing, Rendition, RenditionKind
from toonsite.studio.swatches import PALETTES, SWITCHES

TONE_8, GINGER = "#604134", "#b95c27"
SAID = {"1-skin": TONE_8, "2-hair": GINGER, "2-glasses": "without"}
FIRST, SECOND = Corrections(skin=TONE_8), Corrections(hair=GINGER, without=("glasses",))
BOTH = {1: FIRST, 2: SECOND}
CHANGED = "Your corrections have changed"


def drawn_with(job):
    return {face: Corrections(**each) for face, each in job.options.get("corrections_by_face", [])}


def page_of_a_couple(client, drawing, **query):
    """Once a worker has found two faces, the larger on the right."""
    client.get(f"/drawings/{drawing.id}/")
    Rendition.objects.filter(kind=RenditionKind.FACES).update(
        status=Status.DONE, answer={"numbers": [1, 2], "automatic": 2}
    )
    return client.get(f"/drawings/{drawing.id}/", query).text


def test_all_that_the_engine_can_correct_is_offered():
    assert (tuple(PALETTES), tuple(SWITCHES)) == (CORRECTABLE_COLOURS, REMOVABLE)
    for trait, palette in PALETTES.items():
        assert len({Corrections(**{trait: colour}) for colour in palette.names}) == len(set(palette.names.values()))
    assert len(PALETTES["skin"].names) == 10


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"style": "ink", "frame": "bust", "caricature": 1}, BOTH),
        ({"frame": "original"}, BOTH),
        ({"face": "all"}, BOTH),
        ({"face": 1}, {1: FIRST}),
        ({"face": 2}, {2: SECOND}),
        ({"style": "photo"}, {}),
    ],
)
def test_a_correction_stays_with_its_face_whatever_is_asked_for_later(owner, done, options, expected):
    ask(owner, done, **SAID)
    assert drawn_with(ask(owner, done, **options)) == expected


def test_another_photo_is_not_corrected(owner, done, upload):
    ask(owner, done, **SAID)
    assert drawn_with(upload(**SAID)) == {}


def test_thumbnails_and_downloads_are_corrected_and_the_photo_is_not(owner, done):
    drawing = pretend_to_draw(owner, done, **SAID)
    owner.get(f"/drawings/{drawing.id}/")
    for wanted in ({"size": 2048}, {"shape": "avatar", "size": 2048}, {"shape": "sticker"}, {"shape": "animation"}):
        owner.get(f"/drawings/{drawing.id}/download", wanted)
    pictures = Rendition.objects.exclude(kind="variants")
    photographic = [each for each in pictures if each.kind == "before" or each.options["style"] == "photo"]
    others = Rendition.objects.exclude(id__in=[each.id for each in photographic])
    assert {each.kind for each in others} == {"thumbnail", "redrawing", "animation", "variants"}
    assert [drawn_with(each) for each in others] == [BOTH] * len(others)
    assert not any(map(drawn_with, photographic))


def test_going_back_to_the_guess_brings_the_first_drawing_back(owner, done):
    corrected = pretend_to_draw(owner, done, **SAID)
    assert list(Drawing.objects.listed()) == [corrected]
    assert ask(owner, done, **SAID) == corrected
    assert ask(owner, done, **{"1-skin": "", "2-hair": "", "was-2-glasses": "without"}) == done
    assert not Correction.objects.exists()


def test_an_old_tab_changes_only_what_was_touched_in_it(owner, done):
    ask(owner, done, **SAID)
    old_tab = {"2-hair": "", "was-2-hair": "", "was-2-glasses": "", "2-beard": "without", "was-2-beard": ""}
    assert drawn_with(ask(owner, done, **old_tab))[2] == Corrections(hair=GINGER, without=("glasses", "beard"))


@pytest.mark.parametrize("said", [{"1-skin": GINGER}, {"1-hair": "<b>"}, {"1-beard": TONE_8}, {"1-eyes": "without"}])
def test_what_is_not_offered_is_refused_and_nothing_is_saved(owner, done, said):
    response = owner.post(f"/photos/{done.photo_id}/draw", {"2-hair": GINGER, **said})
    assert (response.status_code, "<b>" in response.text) == (400, False)
    assert not Correction.objects.exists()


def test_a_photo_holds_only_so_many(owner, done, monkeypatch):
    monkeypatch.setattr(correcting, "MOST_CORRECTED_FACES", 2)
    ask(owner, done, **SAID)
    assert owner.post(f"/photos/{done.photo_id}/draw", {"3-hair": GINGER}).status_code == 429
    assert drawn_with(ask(owner, done)) == BOTH


def test_a_stranger_cannot_correct_a_face(done):
    assert Client().post(f"/photos/{done.photo_id}/draw", SAID).status_code == 404
    assert not Correction.objects.exists()


@pytest.mark.parametrize(
    ("options", "query", "face"),
    [
        ({}, {"correct": 1}, 2),
        ({"face": 1}, {}, 1),
        ({"face": "all"}, {"correct": "x"}, 2),
        ({"face": "all"}, {"correct": 1}, 1),
    ],
)
def test_the_controls_are_those_of_the_face_that_is_drawn_or_picked(owner, done, options, query, face):
    page = page_of_a_couple(owner, pretend_to_draw(owner, done, **options, **SAID), **query)
    assert f'name="{3 - face}-skin"' not in page
    assert f'name="was-{face}-skin" value="{SAID.get(f"{face}-skin", "")}"' in page
    assert ('title="Ginger" checked' in page, 'title="Tone 8" checked' in page) == (face == 2, face == 1)


def test_an_earlier_drawing_is_left_as_it_is_and_says_when_its_face_has_been_corrected(owner, done):
    done.keep()
    pretend_to_draw(owner, done, face=1, **{"1-skin": TONE_8})
    assert CHANGED not in page_of_a_couple(owner, done)
    later = pretend_to_draw(owner, done, **{"2-hair": GINGER})
    assert CHANGED in page_of_a_couple(owner, done)
    assert CHANGED not in page_of_a_couple(owner, later)
    assert owner.get(f"/drawings/{done.id}/download").getvalue() == done.file.read()


def test_they_go_with_the_photo_even_if_its_drawings_stay(owner, done):
    drawing = pretend_to_draw(owner, done, **SAID)
    owner.post(f"/photos/{done.photo_id}/delete", {"drawings": "keep", "in_view": drawing.id})
    assert not Correction.objects.exists()
    assert drawn_with(Drawing.objects.get()) == {}
    assert owner.get(f"/drawings/{drawing.id}/download").status_code == 200


def test_a_guests_expire(owner, done):
    ask(owner, done, **SAID)
    for rows in (Drawing.objects, type(done.photo).objects):
        rows.update(expires_at=timezone.now())
    delete_expired()
    assert not Correction.objects.exists()
    assert not Drawing.objects.exists()


def test_they_are_exported_to_their_owner_and_shown_to_nobody_else(stored_files, settings):
    settings.REVIEW_FIRST_PICTURE = False
    ada, grace = logged_in("ada"), logged_in("grace")
    drawing = pretend_to_draw(ada, drawing_of(ada), **{"1-skin": TONE_8})

    def exported(client):
        return json.loads(ZipFile(BytesIO(client.get("/accounts/export").getvalue())).read("data.json"))["corrections"]

    assert exported(ada) == [{"photo_id": str(drawing.photo_id), "face": 1, "trait": "skin", "value": TONE_8}]
    assert exported(grace) == []
    shared = [share(ada, drawing, how).get_absolute_url() for how in ("link", "publish")]
    pictures = [f"{each}picture/{size}" for each in shared for size in ("full", "large", "wide")]
    for address in ("/gallery/", *shared, *pictures):
        response = grace.get(address)
        assert response.status_code == 200
        assert not any(word in response.getvalue() for word in (TONE_8[1:].encode(), b"Tone 8", b"skin"))
