"""What styles and artists are learned from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from synthesis.analysis import Analysis
from synthesis.errors import ExampleError, SynthesisError
from synthesis.face.detection import find_largest_face, is_profile
from synthesis.face.landmarks import Face
from synthesis.imaging.arrays import Image
from synthesis.training.notes import CartoonNotes

Studied = TypeVar("Studied")
# Told the name of each example that cannot be used, and why.
OnSkip = Callable[[str, str], object]


@dataclass(frozen=True, eq=False)
class Example:
    """A drawing, with the photo that it was made from if there is one. Faces that are not given are looked for."""

    name: str
    drawing: Image
    photo: Image | None = None
    drawing_face: Face | None = None
    photo_face: Face | None = None
    approved: bool = False  # a curator has looked it over, so a poor fit is no reason to skip it
    notes: CartoonNotes = field(default_factory=CartoonNotes)


def located(example: Example) -> Example:
    """The example in RGB, with the largest face of each picture. Raises `ExampleError`."""
    drawing = Analysis(example.drawing).on_white
    photo = None if example.photo is None else Analysis(example.photo).on_white
    return replace(
        example,
        drawing=drawing,
        photo=photo,
        photo_face=None if photo is None else example.photo_face or _face(photo, "photo"),
        drawing_face=example.drawing_face or _face(drawing, "drawing"),
    )


def study_each(examples: Iterable[Example], study: Callable[[Example], Studied], on_skip: OnSkip) -> Iterator[Studied]:
    """`study` gets each example `located`, and refuses one by raising `ExampleError`."""
    for example in examples:
        try:
            yield study(located(example))
        except SynthesisError as error:
            on_skip(example.name, str(error))


def _face(picture: Image, kind: str) -> Face:
    face = find_largest_face(picture)
    if face is None:
        raise ExampleError(f"no face found in the {kind}")
    if is_profile(face):
        raise ExampleError(f"the face in the {kind} is in full profile")
    return face
