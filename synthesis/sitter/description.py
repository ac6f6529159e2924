"""All that is measured of one person. Lengths are in the pixels of their crop, and colours are CIELAB."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

import cv2
import numpy as np

from synthesis.corrections import UNCORRECTED, Corrections
from synthesis.face.glasses import Glasses, find_glasses
from synthesis.imaging.arrays import Mask, Points
from synthesis.imaging.fields import grown, polygon_mask
from synthesis.latest import Latest
from synthesis.sitter.beard import Beard, measure_beard
from synthesis.sitter.brows import Brow, measure_brows
from synthesis.sitter.crop import Sitter
from synthesis.sitter.earrings import Earring, find_earrings
from synthesis.sitter.ears import Ear, measure_ears
from synthesis.sitter.eyes import Eye, measure_eyes
from synthesis.sitter.glasses import WornGlasses, frame_mask, measure_glasses
from synthesis.sitter.head import Head, corrected, jaw_line, measure_head
from synthesis.sitter.lines import Lines, measure_lines
from synthesis.sitter.marks import Mark, Marks, find_marks
from synthesis.sitter.mouth import Mouth, measure_mouth
from synthesis.sitter.nose import Nose, measure_nose
from synthesis.sitter.retouching import FRAME_SHADOW, painted_out, unlined, without_glasses
from synthesis.sitter.shaving import shaved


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
    return Measurements(sitter).description(corrections)


class Measurements:
    """Describes one sitter under any corrections. Each part is kept until a correction that it depends on changes."""

    def __init__(self, sitter: Sitter) -> None:
        self._sitter = sitter
        self._kept = Latest()

    def description(self, corrections: Corrections) -> Description:
        """The head's photo lacks whatever the user has removed, and marks that are drawn from their own measurements.

        Descriptions share their arrays, so nothing may change one.
        """
        return self._kept("description", corrections, lambda: self._described(corrections))

    @cached_property
    def _frame(self) -> Glasses | None:
        return None if self._sitter.in_profile else find_glasses(self._sitter.image, self._sitter.face)

    def _described(self, corrections: Corrections) -> Description:
        without, skin, hair = corrections.without, corrections.skin, corrections.hair
        removed = "glasses" in without, "beard" in without
        found = self._kept("found", removed, lambda: _Found(self._sitter, self._frame, *removed))
        head, features = corrected(found.head, corrections), None
        if not self._sitter.in_profile:
            mouth = self._kept("mouth", (removed, skin), lambda: measure_mouth(head))
            features = Features(
                self._kept("brows", (removed, skin, hair), lambda: measure_brows(head, found.frames, found.unseen)),
                self._kept("eyes", (removed, corrections.eyes), lambda: measure_eyes(head, found.frames, found.unseen)),
                found.nose,
                mouth,
                found.jaw,
                [] if "earrings" in without else found.earrings,
                found.glasses,
                found.ears,
                self._kept("marks", (removed, skin), lambda: find_marks(head, found.taken(mouth))),
                partial(measure_lines, head, found.frames),
            )
            head = corrected(self._kept("retouched", without, partial(found.retouched, features, without)), corrections)
        return Description(head, self._kept("beard", (without, skin, hair), lambda: measure_beard(head)), features)


class _Found:
    """What no correction of a colour changes. A profile has only its head."""

    def __init__(self, sitter: Sitter, frame: Glasses | None, lacks_glasses: bool, is_shaved: bool) -> None:
        self._frame, self.unseen = frame, np.zeros(sitter.view.shape, np.float32)
        if frame and lacks_glasses:
            sitter, self.unseen = without_glasses(sitter, frame)
        self.head = head = measure_head(shaved(sitter) if is_shaved else sitter)
        if not sitter.in_profile:
            self.frames = frame_mask(frame, sitter.view.shape, FRAME_SHADOW if lacks_glasses else 2)
            self.nose, self.jaw, self.ears = measure_nose(head), jaw_line(head), measure_ears(head)
            self.earrings = find_earrings(head, self.ears)
            self.glasses = measure_glasses(head, frame) if frame and not lacks_glasses else None

    def taken(self, mouth: Mouth | None) -> Mask:
        """Where no mark is looked for. Lenses reflect lamps and windows, which would pass for paint."""
        shape, lenses = self.unseen.shape, [rim.points for rim in self._frame.rims] if self._frame else []
        covered = polygon_mask(shape, *lenses, *_tongues(mouth)) + frame_mask(self._frame, shape, 2 * FRAME_SHADOW)
        return np.asarray(covered + self.unseen)

    def retouched(self, features: Features, without: tuple[str, ...]) -> Head:
        """Less what would otherwise be taken for light and shade on the skin."""
        mask = polygon_mask(self.unseen.shape, *features.on_skin)
        dots: list[Mark | Earring] = [spot for spot in features.marks.spots if spot.outline is None]
        dots += self.earrings if "earrings" in without else []
        for dot in dots:
            cv2.circle(mask, dot.centre.round().astype(int).tolist(), round(dot.radius + 1), 1, -1)
        head = painted_out(self.head, grown(mask, 3)) if dots or features.on_skin else self.head
        return unlined(head) if "lines" in without else head


def _tongues(mouth: Mouth | None) -> list[Points]:
    """The outline of the tongue, if it sticks out."""
    tongue = mouth and mouth.inside and mouth.inside.tongue
    return [tongue.outline] if tongue and tongue.sticks_out else []
