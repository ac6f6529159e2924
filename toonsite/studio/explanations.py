"""“How was this drawn?”: the examples' patches, or the cartoonist's part, behind a point of a drawing."""

from dataclasses import dataclass

from django import forms

from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.forms import slider
from toonsite.studio.models import Drawing, Rendition

WEIGHT_LABELS = ("Like the photo", "Like the drawing", "Fits its neighbours", "Same place")
LEAST_SURROUNDINGS, PART_MARGIN = 14, 5


class PointForm(forms.Form):
    """In hundredths of the picture."""

    x = slider("Across", (0, 100), 1)
    y = slider("Down", (0, 100), 1)

    @property
    def point(self) -> list[int]:
        return [50 if self.cleaned_data[axis] is None else round(self.cleaned_data[axis]) for axis in "xy"]


def why_unexplained(drawing: Drawing, catalogue: Catalogue) -> str:
    """Empty if the drawing can be explained."""
    style = catalogue.styles.get(drawing.style_name)
    if drawing.style_name == PHOTO_STYLE:
        return "This is the photo itself, so no example went into it."
    if style and style.is_designed:
        return "This style is drawn from measurements of the face, so no example went into it."
    if style is None or not style.shows_examples:
        return "This style's examples are not on show."
    if drawing.photo_id is None:
        return "That takes the photo, which has been deleted."
    if not drawing.is_done:
        return "It has to be drawn first."
    if not drawing.is_current(catalogue):
        return "The style or the artist has changed since this was drawn. Draw it again to see how."
    return ""


@dataclass(frozen=True)
class Patch:
    """Boxes are left, top, width and height in the strip of examples, each of which is 100 units square."""

    example: list[int]
    box: list[float]
    surroundings: list[float]
    share: float
    weights: list[tuple[str, float]]
    part: str  # instead of those, in a cartoonist's style: the kind that was cut from the box


def patches_of(explanation: Rendition) -> list[Patch]:
    patches = []
    for place, found in enumerate(explanation.answer or []):
        left, top, right, bottom = (100 * edge for edge in found["box"])
        box = [round(each, 2) for each in (100 * place + left, top, right - left, bottom - top)]
        example, part = [100 * place, 0, 100, 100], found.get("part", "")
        sides = [side + PART_MARGIN for side in box[2:]] if part else [max(LEAST_SURROUNDINGS, *box[2:])] * 2
        surroundings = [round(box[axis] + (box[axis + 2] - sides[axis]) / 2, 2) for axis in (0, 1)] + sides
        weights = list(zip(WEIGHT_LABELS, found["weights"], strict=False))
        patches.append(Patch(example, box, surroundings, 100 * found["share"], weights, part))
    return patches
