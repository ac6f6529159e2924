"""All that is measured of one person. Lengths are in the pixels of their crop, and colours are CIELAB."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import cv2
import numpy as np

from synthesis.corrections import UNCORRECTED, Corrections
from synthesis.face.glasses import Glasses, find_glasses
from synthesis.imaging.arrays import Mask, Points
from synthesis.imaging.fields import grown, polygon_mask
from synthesis.sitter.beard import Beard, measure_beard
from synthesis.sitter.brows import Brow, measure_brows
from synthesis.sitter.crop import Sitter
from synthesis.sitter.earrings import Earring, find_earrings
from synthesis.sitter.ears import Ear, measure_ears
from synthesis.sitter.eyes import Eye, measure_eyes
from synthesis.sitter.glasses import WornGlasses, frame_mask, measure_glasses
from synthesis.sitter.head import Head, jaw_line, measure_head
from synthesis.sitter.lines import Lines, measure_lines
from synthesis.sitter.marks import Mark, Marks, find_marks
from synthesis.sitter.mouth import Mouth, measure_mouth
from synthesis.sitter.nose import Nose, measure_nose
from synthesis.sitter.retouching import FRAME_SHADOW, painted_out, unlined, without_glasses
from synthesis.sitter.swatch import as_skin


@dataclass(frozen=True, eq=False)
class Features:
    """Whatever is hidden is left out."""

    brows: list[Brow]
    eyes: list[Eye]
    nose: Nose | None
    mouth: Mouth | None
    jaw: Points
    earrings: list[Earring]
    glasses: WornGlasses | None
    ears: list[Ear] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)
    find_lines: Callable[[], Lines] = Lines

    @cached_property
    def lines(self) -> Lines:
        """Measured when first read, since traced shapes follow the photo's own lines."""
        return self.find_lines()

    @property
    def on_skin(self) -> list[Points]:
        """The outlines of paint, and of a tongue that sticks out."""
        return [spot.outline for spot in self.marks.spots if spot.outline is not None] + _tongues(self.mouth)


@dataclass(frozen=True, eq=False)
class Description:
    head: Head  # the pose, the colour of the skin, the outlines of figure, hair and skin, and how the hair lies
    beard: Beard | None
    features: Features | None  # a profile has none, since its landmarks cannot be trusted
    unexaggerated: "Description | None" = None  # in a caricature


def measure(sitter: Sitter, corrections: Corrections = UNCORRECTED) -> Description:
    """The head's photo lacks whatever the user has removed, and marks that are drawn from their own measurements."""
    frame = None if sitter.in_profile else find_glasses(sitter.image, sitter.face)
    unseen = np.zeros(sitter.view.shape, np.float32)
    if frame and "glasses" in corrections.without:
        sitter, unseen = without_glasses(sitter, frame)
    head = measure_head(sitter, corrections)
    if corrections.skin:
        head = replace(head, daylight_skin=as_skin(head.daylight_skin))
    features = None
    if not sitter.in_profile:
        features = _features(head, frame, unseen)
        head = painted_out(head, _patches(head, features))
        if "earrings" in corrections.without:
            features = replace(features, earrings=[])
        if "lines" in corrections.without:
            head = unlined(head)
    return Description(head, measure_beard(head), features)


def _features(head: Head, frame: Glasses | None, unseen: Mask) -> Features:
    is_worn = "glasses" not in head.corrections.without
    frames = frame_mask(frame, head.oval.shape, 2 if is_worn else FRAME_SHADOW)
    ears, mouth = measure_ears(head), measure_mouth(head)
    # Lenses reflect lamps and windows, which would pass for paint.
    taken = polygon_mask(frames.shape, *(rim.points for rim in frame.rims) if frame else (), *_tongues(mouth))
    return Features(
        measure_brows(head, frames, unseen),
        measure_eyes(head, frames, unseen),
        measure_nose(head),
        mouth,
        jaw_line(head),
        find_earrings(head, ears),
        measure_glasses(head, frame) if frame and is_worn else None,
        ears,
        find_marks(head, taken + frame_mask(frame, frames.shape, 2 * FRAME_SHADOW) + unseen),
        partial(measure_lines, head, frames),
    )


def _tongues(mouth: Mouth | None) -> list[Points]:
    """The outline of the tongue, if it sticks out."""
    tongue = mouth and mouth.inside and mouth.inside.tongue
    return [tongue.outline] if tongue and tongue.sticks_out else []


def _patches(head: Head, features: Features) -> Mask:
    """What would otherwise be taken for light and shade on the skin."""
    mask = polygon_mask(head.oval.shape, *features.on_skin)
    dots: list[Mark | Earring] = [spot for spot in features.marks.spots if spot.outline is None]
    dots += features.earrings if "earrings" in head.corrections.without else []
    for dot in dots:
        cv2.circle(mask, dot.centre.round().astype(int).tolist(), round(dot.radius + 1), 1, -1)
    return grown(mask, 3) if mask.any() else mask
