"""A cartoonist's drawings from import to a published style, with the real engine."""

import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from synthesis.styles.files import load_style
from tests.synthesis.cartoonist import drawing, key_points
from tests.toonsite.curation.sets import cartoons, faceless, file_of, halved, photo, sketch, wide_cartoon, zip_of
from toonsite.curation import catalogue
from toonsite.curation.models import Collection, Example, Task
from toonsite.privacy.retention import named_files, stored_files

pytestmark = pytest.mark.slow

POINTS = key_points().tolist()


def say(desk, example, **fields):
    """A part's field comes with what the page showed."""
    shown = {f"initial-{name}": str(value is False) for name, value in fields.items() if name.startswith("use_")}
    return desk.post("notes", example.id, **shown, **{name: each for name, each in fields.items() if each is not False})


def place(desk, example, points, base="fresh", **fields):
    return say(desk, example, drawing_base=base, drawing_handles=json.dumps(points), **fields)


def notes_of(example):
    return Example.objects.get(id=example.id).drawing.notes


def parts_in(version):
    return load_style(Path(catalogue.Entry("", "", version).engine_name())).shapes.kit.parts


@pytest.mark.parametrize("count", [1, 3])
def test_plain_cartoons_become_examples_with_their_points_and_parts(desk, count):
    collection = desk.make()
    files = [file_of(drawing(seed, ground=None), f"IMG_{seed}.png") for seed in range(count)]
    outcome = desk.upload(collection, mixed=files).outcome
    assert (outcome["added"], outcome.get("unpaired", [])) == (count, [])
    for example in collection.examples.all():
        assert (example.is_cartoon, example.warnings) == (True, {})
        assert np.abs(example.cartoon["points"] - key_points())[:4].max() < 15
        assert {"eyes", "mouth"} <= {part["kind"] for part in example.cartoon["parts"]}
        assert desk.get("parts", example.id).status_code == 200


@pytest.mark.parametrize(
    "files",
    [
        {"1.png": photo(), "2.png": drawing(0), "3.png": photo(1), "4.png": drawing(1)},
        {"photos/a.png": drawing(0), "photos/b.png": drawing(1)},
        {"1.png": sketch(), "2.png": sketch(1)},
    ],
)
def test_other_plain_pictures_still_wait_to_be_paired(desk, files):
    collection = desk.make()
    desk.upload(collection, mixed=zip_of(files))
    assert collection.pictures.unpaired().count() == len(files)


def test_a_photo_among_plain_cartoons_waits_but_a_picture_with_no_face_gets_the_cartoons_editor(desk):
    collection = desk.make()
    files = {f"photo_{seed}.png": drawing(seed) for seed in range(4)}
    desk.upload(collection, mixed=zip_of(files | {"me.png": photo(), "a blank.png": np.full((400, 400, 3), 255, "u1")}))
    assert [picture.path for picture in collection.pictures.unpaired()] == ["me.png"]
    blank = collection.examples.get(name="a blank")
    assert (blank.is_cartoon, blank.flags, collection.examples.count()) == (True, ["no_face"], 5)


def test_plain_cartoons_may_come_beside_a_pair(desk):
    files = {"anna_photo.png": photo(), "anna.png": drawing(0), "ben.png": drawing(1)}
    collection = desk.filled(files)
    assert [(each.name, bool(each.photo)) for each in collection.examples.all()] == [("anna", True), ("ben", False)]


def test_plain_realistic_drawings_are_used_once_the_curator_says_so(desk):
    collection = desk.make()
    task = desk.upload(collection, mixed=zip_of({"1.png": sketch(), "2.png": sketch(1)}))
    report = desk.get("task", task.id)
    assert "Are they all drawings" in report.text
    desk.post("use-alone", collection.id, pictures=[picture.id for picture in report.context["plain"]])
    assert collection.examples.count() == 2
    assert "Are they all drawings" not in desk.get("task", task.id).text


def test_a_stray_among_cartoons_is_left_out_until_the_curator_says_that_it_is_one(desk):
    collection = desk.filled({"drawings/a.png": drawing(0), "drawings/b.png": drawing(1), "drawings/odd.png": sketch()})
    version = desk.train(collection, method="auto").version
    assert "it is realistic, and the others are cartoons" in desk.get("version", version.id).text
    assert (version.used_examples.count(), "looked realistic" in "".join(version.doubts)) == (2, False)
    desk.post("as-cartoon", collection.examples.get(name="odd").id)
    assert desk.train(collection, method="auto").version.used_examples.count() == 3


def test_a_mixed_set_is_doubted_until_the_curator_says_that_it_is_not(desk):
    collection = desk.filled({"drawings/a.png": drawing(0), "drawings/odd.png": sketch()})
    assert "1 example (a) looked stylised" in desk.train(collection, method="detailed").version.doubts[-1]
    assert "1 example (odd) looked realistic" in desk.train(collection, method="cartoon").version.doubts[-1]
    desk.post("all-as-cartoon", collection.id, examples=[example.id for example in collection.examples.all()])
    assert "looked realistic" not in "".join(desk.train(collection, method="auto").version.doubts)
    assert collection.examples.get(name="odd").cartoon


def test_an_unsure_face_is_flagged_until_a_curator_has_placed_its_points(desk, monkeypatch):
    monkeypatch.setattr("synthesis.training.review.cartoons.SURE", 1)
    collection = desk.filled(cartoons(1))
    assert list(collection.examples.get().warnings) == ["unsure_face"]
    place(desk, collection.examples.get(), POINTS)
    desk.work()
    assert not collection.examples.get().warnings


def test_only_a_copy_is_a_duplicate_however_alike_the_drawings(desk):
    files = {"a.png": drawing(0, "ink"), "b.png": drawing(0, "ink", "sad"), "c.png": halved(drawing(0, "ink"))}
    examples = desk.filled(files).examples.all()
    assert [str(example.duplicate_of) for example in examples] == ["None", "None", "a"]


def test_training_sees_the_cartoonist_and_tells_its_doubts_and_credit(desk):
    collection = desk.filled(cartoons(2))
    assert "All of the approved drawings are read as cartoons" in desk.get("train", collection.id).text
    version = desk.train(collection, method="auto").version
    page = desk.get("version", version.id).text
    assert (version.method, page.count("With fewer than 4 drawings")) == ("cartoon", 2)
    assert "a cartoonist" in page
    assert "Adapted from the work of Program-drawn" in page
    assert desk.get("train", collection.id).context["form"]["method"].value() == "auto"
    desk.publish(version)
    assert catalogue.style("sketch").has_own_shapes
    imported = desk.add_file(desk.make("Other"), desk.get("export-version", version.id).getvalue())
    assert (imported.method, imported.doubts) == ("cartoon", version.doubts)


def test_a_held_out_cartoon_is_shown_beside_ours_though_it_has_no_human_face(desk):
    collection = desk.filled({"drawings/a.png": drawing(0), "drawings/b.png": wide_cartoon(3), "photos/b.png": photo()})
    pair = collection.examples.get(name="b")
    assert (pair.drawing.detected, pair.flags) == (None, [])
    desk.post("verdict", pair.id, verdict="held_out")
    version = desk.train(collection, method="auto").version
    assert version.trials.get().ours
    assert "Ours, version 1" in desk.get("version", version.id).text


def test_notes_reach_training_and_survive_export_and_copying(desk):
    collection = desk.filled(cartoons(2))
    first, second = collection.examples.all()
    place(desk, first, POINTS, use_mouth=False)
    say(desk, second, mouth_expression="kiss")
    version = desk.train(collection, method="auto").version
    assert [(part.example, part.expression) for part in parts_in(version) if part.kind == "mouth"] == [("01", "kiss")]
    assert 'name="use_mouth"' in desk.get("example", first.id).text  # so that it can be restored

    desk.upload(desk.make("Imported"), mixed=file_of(desk.get("export-set", collection.id, 1).getvalue(), "set.zip"))
    desk.post("copy", collection.id, title="Copy")
    desk.work()
    for other in Collection.objects.filter(title__in=["Imported", "Copy"]):
        notes = [example.drawing.notes for example in other.examples.all()]
        assert notes == [{"points": POINTS, "dropped": ["mouth"]}, {"expressions": {"mouth": "kiss"}}]
        assert other.examples.first().cartoon["points"] == POINTS
    assert set(stored_files()) == set(named_files())

    say(desk, first, use_mouth="on", drawing_base="detected")
    assert notes_of(first) == {}


def test_two_curators_keep_each_others_changes(desk):
    example = desk.filled(cartoons(1)).examples.get()
    place(desk, example, POINTS)
    seen = {"base": "current", "drawing_seen": json.dumps(POINTS)}
    place(desk, example, [*POINTS[:4], [250, 370]], use_nose=False, **seen)
    place(desk, example, [[200, 230], *POINTS[1:]], use_ears=False, **seen)
    both = {"points": [[200, 230], *POINTS[1:4], [250, 370]], "dropped": ["nose", "ears"]}
    assert notes_of(example) == both
    assert "the same point (chin)" in place(desk, example, [*POINTS[:4], [260, 380]], **seen).json()["problem"]
    assert notes_of(example) == both


def test_impossible_notes_are_refused_with_a_reason(desk):
    example = desk.filled(cartoons(1)).examples.get()
    for points, words in ((POINTS[::-1], "left eye belongs"), (POINTS[:3], "whole"), ([[np.nan, 0]] * 5, "outside")):
        assert words in place(desk, example, points, use_nose=False).json()["problem"]
    assert say(desk, example, mouth_expression="wink").status_code == 400
    assert notes_of(example) == {}


def test_a_curator_overrules_the_guess(desk):
    collection = desk.filled({"drawings/a.png": sketch()})
    example = collection.examples.get()
    assert not example.is_cartoon
    assert "again with the method Detailed" in desk.train(collection, method="cartoon").version.doubts[-1]
    for _ in range(2):
        desk.post("as-cartoon", example.id)
    assert desk.train(collection, method="auto").version.method == "cartoon"
    assert desk.get("findings", example.id)["HX-Refresh"]
    desk.post("as-realistic", example.id)
    assert desk.train(collection, method="auto").version.method == "detailed"
    assert collection.changes.filter(what__startswith="Marked").count() == 2
    assert set(stored_files()) == set(named_files())


def test_points_on_no_face_break_nothing(desk):
    example = desk.filled({"a.png": np.full((512, 512, 3), 255, np.uint8)}).examples.get()
    desk.post("as-cartoon", example.id)
    desk.work()
    assert "once you have placed" in desk.get("example", example.id).text
    for points in (POINTS, [[0, 0], [2, 0], [1, 1], [1, 2], [1, 3]], (key_points() * 4 - 1000).tolist()):
        assert place(desk, example, points).status_code == 200
        desk.work()
        assert not Task.objects.exclude(status="done").exists()
        assert desk.get("example", example.id).status_code == 200


@pytest.mark.parametrize(
    "notes",
    [None, {"points": [[1, 2]]}, {"dropped": ["tail"]}, {"expressions": 3}, {"is_cartoon": "no"}, {"x": 1}, "text"],
)
def test_an_export_needs_no_notes_but_damaged_ones_are_named(desk, notes):
    exported = ZipFile(file_of(desk.get("export-set", desk.filled({"a.png": faceless()}).id, 1).getvalue()))
    files = {name: exported.read(name) for name in exported.namelist()}
    manifest = json.loads(files["examples.json"])
    entry = manifest["examples"][0]["drawing"]
    del entry["notes"]
    entry.update({"notes": notes} if notes else {})
    task = desk.upload(desk.make("Again"), mixed=zip_of(files | {"examples.json": json.dumps(manifest).encode()}))
    assert "damaged in entry 1" in task.failure if notes else task.outcome["added"] == 1
