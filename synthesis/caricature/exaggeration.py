"""The caricature of one photo: a warp for each face, and what they do to pictures, landmarks and sitters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from synthesis.caricature.files import open_artist
from synthesis.caricature.head_warp import head_warp
from synthesis.caricature.methods import movement_for
from synthesis.caricature.warp import Warp
from synthesis.face.landmarks import Face
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.borders import picture_box
from synthesis.imaging.view import View, overlap
from synthesis.options import Options
from synthesis.sitter.crop import Sitter


@dataclass(frozen=True, eq=False)
class Exaggeration:
    warps: Sequence[Warp] = ()  # one after another

    def part(self, share: float) -> "Exaggeration":
        """Only a share of the way; or, with a negative share, back."""
        return Exaggeration([warp.part(share) for warp in self.warps[:: 1 if share > 0 else -1]])

    def source_of(self, points: Points) -> Points:
        for warp in reversed(self.warps):
            points = warp.source_of(points)
        return points

    def points(self, points: Points) -> Points:
        """Where points of the photo go."""
        for warp in self.warps:
            points = warp.inverse.source_of(points)
        return points

    def take(self, view: View, picture: Array) -> Array:
        """As `view.take`, from the warped photo. Only what the view needs is warped."""
        warps = self._within(view)
        if not warps:
            return view.take(picture)
        # What comes into the view from outside it. A head has at most three warps.
        margin = (
            int(min(len(warps), 3) * max(np.abs(warp.sources).max() / warp.grid.scale for warp in warps) * view.scale)
            + 3
        )
        wider = View(
            view.left - margin / view.scale,
            view.top - margin / view.scale,
            view.scale,
            view.width + 2 * margin,
            view.height + 2 * margin,
        )
        taken = wider.take(picture)
        for warp in warps:
            warp.apply(wider, taken)
        return np.ascontiguousarray(taken[margin:-margin, margin:-margin])

    def whole(self, photo: Array) -> Array:
        return self.take(View.whole(photo), photo) if self.warps else photo

    def face(self, face: Face) -> Face:
        return replace(face, points=self.points(face.points)) if self.warps else face

    def sitter(self, sitter: Sitter, face: Face) -> Sitter:
        """`face` is the sitter's, already warped, in the photo's pixels."""
        if not (warps := self._within(sitter.view)):
            return sitter
        image, masks = sitter.image.copy(), sitter.masks.copy()
        for warp in warps:
            warp.apply(sitter.view, image, *masks)
        return replace(sitter, face=face.moved(sitter.view.matrix), image=image, masks=masks)

    def _within(self, view: View) -> list[Warp]:
        shared = ((warp, overlap(warp.grid.box, view.box)) for warp in self.warps)
        return [warp for warp, box in shared if np.all(box[2:] > box[:2])]


NO_EXAGGERATION = Exaggeration()


def exaggeration_of(
    sitters: Mapping[Face, Sitter], everyone: Sequence[Face], photo_box: Array, options: Options
) -> Exaggeration:
    """Each sitter gets their own caricature. The faces are in the photo's pixels."""
    warps = []
    for face, sitter in sitters.items():
        movement = movement_for(open_artist(options.artist), face, options.method, options.variant)
        others = [other for other in everyone if other is not face]
        warps.append(head_warp(face, movement, options.caricature, room_for(sitter, photo_box), others, _crown(sitter)))
    return Exaggeration(warps)


def room_for(sitter: Sitter, photo_box: Array) -> Array:
    """The photo, less any border near the sitter, which must stay straight."""
    view, inner = sitter.view, picture_box(sitter.image)
    has_border = inner != (0, 0, view.width, view.height)
    return np.where(has_border, inner / view.scale + np.tile(view.box[:2], 2), photo_box)


def _crown(sitter: Sitter) -> float:
    return sitter.view.top + float(np.argmax(sitter.person.max(axis=1) > 0.5)) / sitter.view.scale
