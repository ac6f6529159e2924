"""A sitter withdraws consent, with the real engine. Most styles here are `classic`, which trains quickest."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from django.core import serializers

import synthesis
from synthesis.caricature.files import open_artist, save_artist
from synthesis.face.detection import find_largest_face
from synthesis.face.key_points import KEY_POINTS
from synthesis.styles.files import load_style, save_style
from tests.synthesis.sitters import hopper
from tests.toonsite.curation.sets import (
    caricature,
    faceless_pairs,
    file_of,
    pair_of,
    pairs,
    photo,
    saved_again,
    sketch,
    sketch_of,
    two_sitters,
    zip_of,
)
from toonsite.curation import catalogue
from toonsite.curation.models import Change, Collection, Example, Picture, Task, Trial, Version
from toonsite.privacy.retention import named_files, stored_files

pytestmark = pytest.mark.slow

EILEEN = pair_of("eileen", photo())


def published(desk, files, title="Sketch"):
    collection = desk.filled(files, title)
    desk.publish(desk.train(collection, method="classic").version, shows_examples="on")
    return collection


def offered(slug="sketch"):
    """The names in the file that users draw with."""
    entry = catalogue.style(slug)
    return entry and list(load_style(Path(entry.engine_name())).names)


def style_file(folder, method, **pictures):
    """As `toonsite train` would write it elsewhere."""
    examples = [synthesis.Example(name, sketch_of(picture), picture) for name, picture in pictures.items()]
    save_style(synthesis.train_style(examples, method), folder / "style")
    return (folder / "style").read_bytes()


def test_a_purge_is_the_default_and_leaves_nothing_of_the_sitter(desk):
    collection = published(desk, two_sitters() | saved_again(EILEEN, "eileen again"))
    local_copy = Path(catalogue.style("sketch").engine_name())
    (half_copied := local_copy.with_suffix(".1.partial")).touch()
    copy = desk.post("copy", collection.id, title="Copy").context["collection"]
    desk.upload(desk.make("Other"), mixed=zip_of(saved_again({"photos/a": photo()}, "eileen alone")))
    eileen = collection.examples.get(name="eileen")
    desk.post("credit", eileen.id, source="A letter from Eileen", licence="CC0")
    question = desk.ask_to_delete(eileen).text
    for words in ("Sketch version 1</a>, which is live", "Copy version 1", "eileen again", "eileen alone"):
        assert words in question

    desk.post("delete-examples", collection.id, examples=[eileen.id], sure="")
    assert (offered(), local_copy.exists(), half_copied.exists()) == (None, False, False)
    desk.work()
    assert (offered(), catalogue.style("sketch").shows_examples) == (["grace"], True)
    assert [str(version) for version in Version.objects.filter(starter="")] == ["Sketch version 2"]
    assert [example.name for example in copy.examples.all()] == ["grace"]
    assert set(stored_files()) == set(named_files())
    rows = [row for table in (Change, Example, Picture, Task, Version) for row in table.objects.all()]
    assert "eileen" not in serializers.serialize("json", rows).lower()
    assert "did not finish" not in desk.get("versions", collection.id).text


def test_a_curator_can_delete_a_duplicate_and_nothing_else(desk):
    collection = published(desk, EILEEN | saved_again(EILEEN, "again"))
    desk.purge(collection.examples.get(name="again"), purge="no")
    assert (offered(), collection.examples.get().name) == (["again", "eileen"], "eileen")


def test_cropped_turned_and_mirrored_copies_are_purged_unless_unticked(desk):
    turn = cv2.getRotationMatrix2D((256, 256), 9, 0.8)
    changes = {
        "cropped": lambda picture: picture[40:-60, 70:-30],
        "mirrored": lambda picture: picture[:, ::-1],
        "turned": lambda picture: cv2.warpAffine(picture, turn, (512, 512)),
    }
    copies = {path: file for name, how in changes.items() for path, file in saved_again(EILEEN, name, how).items()}
    collection = desk.filled(two_sitters() | copies)
    eileen = collection.examples.get(name="eileen")
    found = {str(item.row): item.key for item in desk.ask_to_delete(eileen).context["deletion"].lookalikes}
    assert found.keys() == changes.keys()
    desk.purge(eileen, also=[found["cropped"], found["mirrored"]])
    assert [example.name for example in collection.examples.all()] == ["grace", "turned"]


def test_a_version_is_purged_of_a_copy_that_was_deleted_long_ago(desk):
    first = published(desk, saved_again(EILEEN, "someone"))
    desk.purge(first.examples.get(), purge="no")
    desk.purge(desk.filled(EILEEN, "Later").examples.get())
    assert (offered(), first.versions.count()) == (None, 0)


def test_an_exported_version_is_purged_wherever_it_was_added(desk):
    first, second = published(desk, two_sitters()), desk.make("Second")
    desk.publish(desk.add_file(second, desk.get("export-version", first.versions.get().id).getvalue()))
    answer = desk.purge(first.examples.get(name="eileen"))
    desk.work()
    assert "Users cannot choose Second until you publish another version" in answer.text
    assert (offered(), offered("second"), second.versions.count()) == (["grace"], None, 0)


@pytest.mark.parametrize("method", ["detailed", "classic"])
def test_a_file_from_elsewhere_is_known_by_its_pictures_and_not_by_its_names(desk, tmp_path, method):
    collection = desk.filled(saved_again(EILEEN, "00") | faceless_pairs(2) | saved_again(pair_of("", hopper()), "g"))
    desk.publish(desk.add_file(collection, style_file(tmp_path, method, **{"01": photo(), "02": hopper()})))
    desk.purge(collection.examples.get(name="01"))
    assert offered() == ["01", "02"]
    desk.purge(collection.examples.get(name="g"))
    assert offered() is None


def test_an_artists_file_is_known_by_the_shapes_of_its_faces(desk, tmp_path):
    starter, face = open_artist("autotoon"), find_largest_face(photo())
    hers = replace(starter.pairs[0], face=face, drawn=find_largest_face(caricature()).points[KEY_POINTS])
    save_artist(type(starter).of([hers, *starter.pairs[1:12]], starter.settings), tmp_path / "artist")
    version = desk.add_file(desk.make(kind="artist"), (tmp_path / "artist").read_bytes())
    examples = desk.filled(saved_again(EILEEN, "eileen") | pair_of("grace", hopper()), "Style").examples.all()
    eileen, grace = (desk.ask_to_delete(each) for each in examples)
    assert f"“{hers.name}” has the same shape of face as “eileen”" in eileen.text
    assert f'value="{version.id}" checked' in eileen.text
    assert (grace.context["deletion"].guesses, grace.context["deletion"].unchecked_versions()) == ([], [version])
    assert f"still here: {version}" in desk.purge(examples[0], also=[]).text
    assert Version.objects.filter(id=version.id).exists()


def test_a_replacement_from_guessed_examples_waits_to_be_published(desk, tmp_path):
    collection = desk.filled(two_sitters() | pair_of("alike", photo(2)))
    old = desk.add_file(collection, style_file(tmp_path, "classic", a=photo(), b=hopper()))
    desk.publish(old)
    # Once eileen has gone, "alike" is the nearest to the file's "a", but was never in the file.
    desk.purge(collection.examples.get(name="eileen"), also=[old.id])
    desk.work()
    new = collection.versions.get()
    assert (offered(), new.confirmed_at, [each.name for each in new.used_examples.all()]) == (None, None, ["grace"])


def test_a_file_that_keeps_only_drawings_is_never_ruled_out(desk, tmp_path):
    version = desk.add_file(desk.make("Elsewhere"), style_file(tmp_path, "detailed", grace=hopper()))
    example = desk.filled(faceless_pairs(1)).examples.get()
    assert desk.ask_to_delete(example).context["deletion"].unchecked_versions() == [version]
    desk.purge(example, also=[version.id])
    assert not Version.objects.filter(id=version.id).exists()


@pytest.mark.parametrize("is_released", [False, True])
def test_a_test_photo_of_the_sitter_goes_too(desk, tmp_path, is_released):
    other, file = desk.make("Other"), style_file(tmp_path, "classic", grace=hopper())
    hers, not_hers, waiting = (desk.add_file(other, file) for _ in range(3))
    eileen = desk.filled(EILEEN).examples.get()
    for version, picture in ((hers, photo()), (not_hers, hopper())):
        desk.post("try", version.id, file=file_of(picture))
    desk.work()
    assert Trial.objects.count() == 2
    if is_released:
        Trial.objects.update(fingerprint=None)
        assert "Nothing has been deleted yet" in desk.purge(eileen).text
        desk.work()
    desk.post("try", waiting.id, file=file_of(photo()))
    desk.purge(eileen)
    desk.work()
    assert Trial.objects.get().version == not_hers
    assert set(stored_files()) == set(named_files())
    assert not Task.objects.exclude(upload="").exists()


def test_a_file_that_cannot_be_checked_is_named_and_can_be_ticked(desk, tmp_path):
    style = synthesis.train_style([synthesis.Example("kept", sketch(), photo())], "detailed")
    medium = replace(style.medium, names=["kept", "whose picture was not kept"])
    save_style(replace(style, medium=medium), tmp_path / "style")
    version = desk.add_file(desk.make("Old"), (tmp_path / "style").read_bytes())
    first, second = desk.filled(faceless_pairs(2)).examples.all()
    assert "Old version 1" in desk.ask_to_delete(first).text
    assert "may hold the sitter, and are still here: Old version 1" in desk.purge(first).text
    desk.purge(second, also=[version.id])
    assert not Version.objects.filter(id=version.id).exists()


def test_retraining_leaves_out_whoever_has_been_rejected_since(desk):
    collection = published(desk, two_sitters())
    desk.post("verdict", collection.examples.get(name="grace").id, verdict="rejected")
    desk.purge(collection.examples.get(name="eileen"))
    desk.work()
    assert (offered(), collection.versions.count()) == (None, 0)


def test_a_stopped_retraining_offers_nothing_and_can_be_tried_again(desk):
    collection = published(desk, two_sitters())
    desk.purge(collection.examples.get(name="eileen"))
    task = collection.tasks.get(action="retrain")
    assert "Try again" in desk.post("stop", task.id).text
    desk.work()
    assert offered() is None
    for _ in range(2):
        desk.post("repeat", task.id)
    desk.work()
    assert (offered(), collection.versions.count()) == (["grace"], 1)
    assert "did not finish" not in desk.get("versions", collection.id).text


def test_a_retraining_does_not_overrule_what_a_curator_publishes_meanwhile(desk, tmp_path):
    collection = published(desk, two_sitters())
    clean = desk.add_file(collection, style_file(tmp_path, "classic", clean=hopper()))
    desk.purge(collection.examples.get(name="eileen"))
    desk.publish(clean)
    desk.work()
    assert offered() == ["clean"]
    assert "did not finish" not in desk.get("versions", collection.id).text


def test_a_second_purge_during_the_retraining_starts_it_afresh(desk, monkeypatch):
    collection = published(desk, pairs(3))
    desk.purge(collection.examples.get(name="00"), also=[])
    train_style = synthesis.train_style

    def train_then_purge(*arguments):
        style = train_style(*arguments)
        for example in collection.examples.filter(name="01"):
            desk.purge(example, also=[])
        return style

    monkeypatch.setattr(synthesis, "train_style", train_then_purge, raising=False)
    desk.work()
    assert offered() == ["02"]


def test_a_starter_stands_in_when_the_only_style_is_purged(desk):
    collection = published(desk, EILEEN)
    for starter in Collection.objects.filter(kind="style", is_starter=True):
        desk.post("retire", starter.id)
    desk.purge(collection.examples.get())
    assert [entry.slug for entry in catalogue.styles()] == ["toon"]
    assert "users get Toon" in desk.get("home").text


def test_what_was_stored_without_fingerprints_is_looked_into_before_a_purge(desk, tmp_path):
    first = published(desk, saved_again(EILEEN, "someone") | pair_of("grace", hopper()))
    desk.purge(first.examples.get(name="someone"), purge="no")
    second = desk.filled(saved_again(EILEEN, "cropped", lambda picture: picture[40:, 70:]), "Second")
    desk.add_file(second, desk.get("export-version", first.versions.get().id).getvalue())
    desk.add_file(second, style_file(tmp_path, "classic", eileen=hopper()))
    lost = desk.add_file(second, style_file(tmp_path, "classic", lost=np.ascontiguousarray(hopper()[:, ::-1])))
    lost.file.storage.delete(lost.file.name)
    Picture.objects.update(fingerprint=None)
    for version in Version.objects.filter(starter=""):
        Version.objects.filter(id=version.id).update(digest="")
        no_digests = {"drawing_digest": "", "photo_digest": ""} if version.origin == "imported" else {}
        version.used_examples.update(fingerprint=None, **no_digests)

    example = second.examples.get()
    assert "Nothing has been deleted yet" in desk.purge(example).text
    desk.work()
    deletion = desk.ask_to_delete(example).context["deletion"]
    assert [str(guess.version) for guess in deletion.guesses] == ["Sketch version 1", "Second version 1"]
    assert deletion.unchecked_versions() == [lost]
