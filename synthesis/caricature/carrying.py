"""Carrying what has been measured of a sitter along a warp, so that any shapes draw the exaggerated person."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from synthesis.caricature.exaggeration import Exaggeration
from synthesis.face.landmarks import Face
from synthesis.imaging.areas import FAR, Area
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import NOISE_SIDE
from synthesis.imaging.spline import pixel_grid
from synthesis.imaging.view import View, around, overlap
from synthesis.sitter.brows import Brow
from synthesis.sitter.crop import FACE_SIZE, Sitter
from synthesis.sitter.description import Description
from synthesis.sitter.ears import Ear
from synthesis.sitter.eyes import Eye
from synthesis.sitter.nose import Nose

COARSENESS = 3  # The warp is smooth, so it is worked out on cells of this many pixels.
MARGIN = 12  # pixels round a head that has outgrown its crop
# The lengths that grow with their feature, and the points round which that is judged. A mole or a scar has none.
LENGTHS = {
    Brow: ("middle", ("half_widths",)),
    Eye: ("iris_centre", ("gap", "iris_radius")),
    Nose: ("ball", ("ball_radius",)),
}


@dataclass(frozen=True, eq=False)
class Carrier:
    """From one view of the photo to a view of the exaggerated photo."""

    exaggeration: Exaggeration
    source: View
    target: View

    def picture(self, picture: Array) -> Array:
        return cv2.remap(picture, *self._sources, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)

    def points(self, points: Points) -> Points:
        in_photo = _transformed(points.reshape(-1, 2), cv2.invertAffineTransform(self.source.matrix))
        return _transformed(self.exaggeration.points(in_photo), self.target.matrix).reshape(points.shape)

    def area(self, area: Area) -> Area:
        height, width = area.distance.shape
        origin = np.array(area.origin, np.float32)
        box = self.points(cv2.resize(pixel_grid((height, width)), (8, 8)) + origin)
        margin = np.ptp(box, axis=(0, 1)) / 7 + 2
        low, high = (box.min(axis=(0, 1)) - margin).astype(int), (box.max(axis=(0, 1)) + margin).astype(int)
        x, y = cv2.split(self._source_of(pixel_grid((high[1] - low[1], high[0] - low[0])) + low) - origin)
        distance = cv2.remap(area.distance, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, -FAR)
        return Area(distance, (int(low[0]), int(low[1])))

    def taller(self, points: Points) -> Array:
        """By how many times, at each point."""
        step = np.array([0, 2], np.float32)
        return np.asarray(np.linalg.norm(self.points(points + step) - self.points(points - step), axis=-1) / 4)

    @cached_property
    def _sources(self) -> tuple[Field, Field]:
        # One cell more on each side, so that no pixel lies beyond the cells.
        cell = COARSENESS / self.target.scale
        coarse = View.of_box(self.target.box + 2 * cell * np.array([-1, -1, 1, 1]), 1 / cell)
        x, y = cv2.split(self._source_of(_transformed(pixel_grid(coarse.shape), coarse.to(self.target))))
        return self.target.take(x, coarse), self.target.take(y, coarse)

    def _source_of(self, places: Array) -> Array:
        in_photo = _transformed(places, cv2.invertAffineTransform(self.target.matrix))
        return _transformed(self.exaggeration.source_of(in_photo), self.source.matrix)


class Carried:
    """A sitter after a warp. `face` is theirs, in the carrier's target."""

    def __init__(self, carrier: Carrier, plain: Sitter, face: Face) -> None:
        self.carrier, self.plain, self._face = carrier, plain, face
        self.sitter = self._sitter(plain)

    def _sitter(self, sitter: Sitter) -> Sitter:
        masks = np.array([self.carrier.picture(mask) for mask in sitter.masks])
        return replace(
            sitter, view=self.carrier.target, face=self._face, image=self.carrier.picture(sitter.image), masks=masks
        )

    def carried(self, value: Any) -> Any:
        """Pictures, points and areas are known by their kind and shape, wherever in the description they are."""
        if isinstance(value, Sitter):
            return self.sitter if value is self.plain else self._sitter(value)
        if isinstance(value, Area):
            return self.carrier.area(value)
        if isinstance(value, np.ndarray) and value.shape[:2] == self.plain.view.shape:
            return self.carrier.picture(value)
        if isinstance(value, np.ndarray) and value.shape[-1:] == (2,) and value.size:
            return self.carrier.points(value)
        if isinstance(value, list):
            return [self.carried(each) for each in value]
        if is_dataclass(value) and not isinstance(value, type):
            parts = {field.name: self.carried(getattr(value, field.name)) for field in fields(value)}
            return replace(value, **parts | self._lengths(value, parts))
        return value

    def _lengths(self, value: Any, parts: dict[str, Any]) -> dict[str, Any]:
        if isinstance(value, Ear):
            before, after = (
                np.linalg.norm(rim - root, axis=1).mean()
                for rim, root in ((value.rim, value.root), (parts["rim"], parts["root"]))
            )
            return {"reach": value.reach * float(after / before)}
        place, names = LENGTHS.get(type(value), ("", ()))
        return {name: getattr(value, name) * float(self.carrier.taller(getattr(value, place)).mean()) for name in names}


class CarriedSitter(Carried):
    """A sitter once exaggerated, on a view that holds them whole and in which their face has the usual size."""

    def __init__(
        self,
        exaggeration: Exaggeration,
        sitter: Sitter,
        pushes: Mapping[str, float] | None = None,
        frame: Array | None = None,
    ) -> None:
        """What lies beyond the `frame`, a box of the exaggerated photo, is left out."""
        self._pushes, view = pushes or {}, sitter.view
        face = exaggeration.face(sitter.face.moved(cv2.invertAffineTransform(view.matrix)))
        down, across = np.nonzero(sitter.masks[0, ::8, ::8] > 127)
        inside = np.vstack([8 * np.column_stack([across, down]), sitter.face.points])[None, :30_000]
        inside = exaggeration.points(_transformed(inside, cv2.invertAffineTransform(view.matrix))[0])
        box, outwards = np.concatenate([inside.min(axis=0), inside.max(axis=0)]), np.array([-1, -1, 1, 1])
        outgrown = (box - view.box) * outwards * view.scale > 1
        box = around([view.box, np.where(outgrown, box + outwards * MARGIN / view.scale, view.box)])
        box = box if frame is None else overlap(box, frame)
        target = View.of_box(box, min(FACE_SIZE / face.size, (NOISE_SIDE - 1) / max(box[2:] - box[:2])))
        super().__init__(Carrier(exaggeration, view, target), sitter, face.moved(target.matrix))

    def description(self, plain: Description, placed: Sitter) -> Description:
        """`plain` was measured on the sitter as photographed. `placed` is the carried one, where a scene put them."""
        carried: Description = self.carried(plain)
        sitter = replace(carried.head.sitter, view=placed.view)
        head = replace(carried.head, sitter=sitter, unexaggerated=plain.head, pushes=self._pushes)
        return replace(carried, head=head, unexaggerated=plain)


def _transformed(points: Array, matrix: Array) -> Array:
    return cv2.transform(points.astype(np.float32, copy=False).reshape(1, -1, 2), matrix).reshape(points.shape)
