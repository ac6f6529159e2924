"""With the real engine."""

import numpy as np
import pytest

import synthesis.analysis
from synthesis.styles.files import save_style
from tests.toonsite.pictures import encoded
from tests.toonsite.studio.sitters import two_people
from tests.toonsite.studio.steps import ask, picture_in, work
from toonsite.curation.catalogue import Entry
from toonsite.jobs.models import Status, Worker
from toonsite.jobs.running import SLOW, claim_next, run, run_next
from toonsite.studio.models import Drawing, Rendition, RenditionKind
from toonsite.studio.tasks import analyses

pytestmark = pytest.mark.slow


def test_a_change_is_sketched_first_and_needs_no_second_analysis_in_any_worker(owner, drawn, monkeypatch):
    assert not drawn.quick_preview
    analyses._recent.clear()
    for analyser in ("find_largest_face", "find_faces", "crop_sitter"):
        monkeypatch.setattr(synthesis.analysis, analyser, None)
    ink = ask(owner, drawn, style="ink")
    work()
    quick, full = (picture_in(owner.get(f"/drawings/{ink.id}/{name}")) for name in ("quick-preview", "picture"))
    assert (quick.size, full.size) == ((512, 512), (1024, 1024))
    assert np.abs(np.asarray(quick.reduce(16), float) - np.asarray(full.reduce(32))).mean() < 10


def test_a_flat_style_goes_straight_to_the_picture_and_a_portrait_seeks_no_other_faces(owner, drawn, monkeypatch):
    monkeypatch.setattr(synthesis.analysis, "find_faces", None)
    changed = ask(owner, drawn, style="toon", expression="wink")
    work()
    changed.refresh_from_db()
    assert (changed.is_done, bool(changed.quick_preview)) == (True, False)


def test_a_real_thumbnail_steps_back_for_a_download_and_is_drawn_after_it(owner, drawn):
    owner.get(f"/drawings/{drawn.id}/")
    Rendition.objects.exclude(kind=RenditionKind.THUMBNAIL, options__style="ink").delete()
    thumbnail = claim_next(Worker.check_in())
    thumbnail.started_at -= 2 * SLOW
    owner.get(f"/drawings/{drawn.id}/download", {"shape": "sticker"})
    run(thumbnail)
    assert Rendition.objects.get(id=thumbnail.id).status == Status.QUEUED
    work()
    ended = Rendition.objects.filter(status=Status.DONE).order_by("ended_at")
    assert [each.kind for each in ended] == [RenditionKind.REDRAWING, RenditionKind.THUMBNAIL]
    assert picture_in(owner.get(thumbnail.url)).size == (256, 256)


def test_a_thumbnail_is_the_sketch_of_the_drawing_with_its_options_and_of_no_other(owner, drawn):
    owner.get(f"/drawings/{drawn.id}/")
    Rendition.objects.exclude(kind=RenditionKind.THUMBNAIL, options__style="ink").delete()
    work()
    shown = f'data-picture="{Rendition.objects.get().url}"'
    for options, is_shown in (({"zoom": 1.5}, False), ({}, True)):
        ink = ask(owner, drawn, style="ink", **options)
        assert (shown in owner.get(f"/drawings/{ink.id}/progress").text) == is_shown
    work()
    ink.refresh_from_db()
    assert (ink.is_done, bool(ink.quick_preview)) == (True, False)


def test_a_photo_without_a_face_is_refused_in_the_engines_words(owner, upload, faceless_file):
    with faceless_file.open("rb") as file:
        drawing = upload(file)
    work()
    assert "No face" in owner.get(f"/drawings/{drawing.id}/").text
    assert owner.get(f"/drawings/{drawing.id}/progress")["HX-Refresh"] == "true"
    assert not Rendition.objects.exists()


def test_a_style_that_was_withdrawn_while_it_waited_says_so(queued):
    Drawing.objects.update(options={"style": "withdrawn"})
    work()
    assert "no longer offered" in Drawing.objects.get().failure


def test_the_faces_are_offered_upright_with_the_drawn_one_ticked(owner, upload):
    strips = []
    for turns in (0, 1):
        drawing = upload(encoded(np.ascontiguousarray(np.rot90(two_people(), turns))), style="photo")
        work()
        owner.get(f"/drawings/{drawing.id}/")
        Rendition.objects.exclude(kind=RenditionKind.FACES).delete()
        run_next()
        strip = picture_in(owner.get(drawing.photo.renditions.get().url))
        strips.append(np.asarray(strip.reduce(16), float))
        assert 'name="face" value="2" checked' in owner.get(f"/drawings/{drawing.id}/").text
        Rendition.objects.all().delete()
    assert strips[0].shape == (8, 16, 3)
    assert np.abs(strips[0] - strips[1]).mean() < 15


def test_a_style_that_draws_only_the_faces_is_known_to_show_the_photograph(owner, drawn, tmp_path, monkeypatch):
    halves = np.hsplit(two_people(), 2)
    examples = [synthesis.Example(str(number), drawing=half, photo=half) for number, half in enumerate(halves)]
    save_style(synthesis.train_style(examples, "classic"), tmp_path / "classic.toonstyle")
    monkeypatch.setattr(Entry, "engine_name", lambda entry: str(tmp_path / "classic.toonstyle"))
    for frame, shows_photograph in (("portrait", False), ("original", True)):
        drawing = ask(owner, drawn, style="ink", frame=frame)
        work()
        drawing.refresh_from_db()
        assert (drawing.is_done, drawing.shows_photograph) == (True, shows_photograph)


def test_deleting_the_photo_leaves_nothing_that_was_made_from_it_but_the_drawing(owner, drawn, stored_files):
    owner.get(f"/drawings/{drawn.id}/")
    run_next()
    assert picture_in(owner.get(Rendition.objects.get(kind=RenditionKind.BEFORE).url)).size == (1024, 1024)
    owner.post(f"/photos/{drawn.photo_id}/delete")
    assert set(map(str, stored_files())) == {drawn.file.path, drawn.display.path, drawn.preview.path}
