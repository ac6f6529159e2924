"""Taking fingerprints of pictures and of the examples in a version's file. The task does so for all that lack one."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np
from django.db import transaction

from synthesis import Image as Pixels
from synthesis import SynthesisError, load_artist, load_style
from synthesis.face import KEY_POINTS, Face, aligned_face, find_largest_face
from synthesis.training import cartoon_features, cartoon_miniatures, face_of, miniature, thumbprint
from toonsite.curation.fingerprints import StoredFingerprint, encoded_shape, marked, merged
from toonsite.curation.methods import CARTOON, method_of
from toonsite.curation.models import Example, Kind, Picture, Task, Trial, UsedExample, Version
from toonsite.curation.tasks.storage import pixels_of
from toonsite.curation.version_cache import engine_name
from toonsite.photos.errors import PhotoError

INNER_FACE = np.s_[36:124, 10:85]  # of an aligned face: what a close crop still shows
UNREADABLE = (FileNotFoundError, PhotoError, SynthesisError)


def perform(task: Task) -> None:
    pictures = Picture.objects.filter(fingerprint__isnull=True)
    for picture_id in task.counting("Picture", list(pictures.values_list("id", flat=True)), up_to=0.8):
        if picture := pictures.filter(id=picture_id).first():
            pictures.filter(id=picture_id).update(fingerprint=_of_stored_picture(picture))
    # The trained come first, since a file that was exported from one takes over its record of examples.
    for version in Version.objects.without_fingerprints().order_by("-origin"):
        task.report(str(version), 0.8)
        _fingerprint_version(version)
    for trial in Trial.of_own_photos().filter(fingerprint__isnull=True):
        task.report("Test photos", 0.9)
        found: StoredFingerprint = {}
        with suppress(*UNREADABLE):
            found = of_test_photo(pixels_of(trial.photo))
        Trial.objects.filter(id=trial.id).update(fingerprint=found)


def of_picture(pixels: Pixels, *meshes: list[list[float]] | None) -> StoredFingerprint:
    """The detector does not find quite the same face in a mirror, so the mirror image gets a look of its own."""
    mirrored = np.ascontiguousarray(pixels[:, ::-1])
    return merged([of_faces(pixels, *meshes), of_largest_face(mirrored), {"miniatures": [miniature(pixels)]}])


def of_cartoon(pixels: Pixels) -> StoredFingerprint:
    """It needs no human face. The key points are never a curator's, which a copy would not have."""
    return {
        "thumbprints": [thumbprint(pixels)],
        "miniatures": cartoon_miniatures(pixels),
        "features": cartoon_features(pixels),
    }


def of_test_photo(pixels: Pixels) -> StoredFingerprint:
    face = of_largest_face(pixels)
    return face and face | {"thumbprints": [thumbprint(pixels)]}


def of_faces(pixels: Pixels, *meshes: list[list[float]] | None) -> StoredFingerprint:
    return merged(_of_face(pixels, face_of(mesh)) for mesh in meshes if mesh)


def of_largest_face(pixels: Pixels) -> StoredFingerprint:
    face = find_largest_face(pixels)
    return _of_face(pixels, face) if face else {}


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def examples_in_file(kind: str, path: Path) -> list[UsedExample]:
    """Unsaved. If the very same file was trained here, they are known exactly."""
    trained = Version.objects.filter(digest=file_digest(path)).exclude(used_examples__drawing_digest="").first()
    if trained and (known := list(trained.used_examples.all())):
        return known
    return [UsedExample(name=name, fingerprint=fingerprint) for name, fingerprint in _in_file(kind, path).items()]


def storable(name: str) -> str:
    """A name from outside can hold characters that a database cannot."""
    return name.encode(errors="replace").decode().replace("\0", "")


def _of_face(pixels: Pixels, face: Face) -> StoredFingerprint:
    return _of_aligned(aligned_face(pixels, face)) | {"shapes": [encoded_shape(face.points[KEY_POINTS])]}


def _of_aligned(face: Pixels) -> StoredFingerprint:
    return {"faces": [thumbprint(face[INNER_FACE])]}


def _of_kept_cartoon(pixels: Pixels) -> StoredFingerprint:
    return marked(of_cartoon(pixels) | of_largest_face(pixels), is_cartoon=True)


def _in_file(kind: str, path: Path) -> dict[str, StoredFingerprint]:
    """By the example's name. It is empty for one of which the file keeps no picture, or none with a face."""
    found: list[tuple[str, StoredFingerprint]]
    if kind == Kind.ARTIST:
        pairs = load_artist(path).pairs
        found = [(pair.name, {"shapes": [encoded_shape(pair.face.points[KEY_POINTS])]}) for pair in pairs]
    else:
        style = load_style(path)
        of_whole_picture = _of_kept_cartoon if method_of(style.settings) == CARTOON else of_largest_face
        of_kept_picture = _of_aligned if style.draws_only_faces else of_whole_picture
        found = [(name, {}) for name in style.names]
        found += [(name, of_kept_picture(picture)) for name, picture in style.example_pictures()]
    by_name: dict[str, StoredFingerprint] = defaultdict(dict)
    for name, fingerprint in found:
        by_name[storable(name)] = merged([by_name[storable(name)], fingerprint])
    return dict(by_name)


def _of_stored_picture(picture: Picture) -> StoredFingerprint:
    example = Example.objects.filter(drawing=picture).first()
    if example and example.starter_pair:
        return {"digests": [picture.digest]}
    found = [picture.known_fingerprint]
    with suppress(*UNREADABLE):
        found.append(of_picture(pixels_of(picture.file), picture.detected, picture.corrected))
        if example and example.aligned:
            found.append(of_largest_face(pixels_of(example.aligned)))
    return marked(merged(found), is_cartoon=bool(example and example.is_cartoon))


def _fingerprint_version(version: Version) -> None:
    used_examples, digest = list(version.used_examples.all()), ""
    in_file: dict[str, StoredFingerprint] = {}
    with suppress(*UNREADABLE):
        path = Path(engine_name(version))
        digest = file_digest(path)
        if any(each.drawing_digest for each in used_examples):
            in_file = _in_file(version.collection.kind, path)
        else:
            used_examples = examples_in_file(version.collection.kind, path)
    for each in used_examples:
        pictures = Picture.objects.filter(digest__in=filter(None, each.digests))
        each.fingerprint = merged(
            [each.fingerprint, in_file.get(each.name), *pictures.values_list("fingerprint", flat=True)]
        )
    with transaction.atomic():
        if Version.objects.filter(id=version.id).update(digest=digest):
            version.set_used_examples(used_examples)
