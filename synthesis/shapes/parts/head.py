"""The artist's head with a sitter's character, and the way onto it from the sitter's own."""

from functools import cached_property

import numpy as np
from scipy.ndimage import gaussian_filter1d

from synthesis.face.landmarks import EYES, OVAL
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.polygons import Shape, evenly, polygon, rings
from synthesis.shapes.parts.kit import DIRECTIONS, HEAD_CENTRE, Kit, radii_of, radius_towards
from synthesis.shapes.rigged.rig import Rig

# The landmarks that each piece follows.
LANDMARKS = {
    "eyes": [eye.outline for eye in EYES],
    "brows": [eye.brow_outline for eye in EYES],
    "nose": [[1, 2, 129, 358]],
    "mouth": [[13, 14, 61, 291]],
}
MOST_OUTLINE, MOST_SHIFT = 0.13, 3.5  # by which character moves the outline, as a share, and a feature
TURNED_AWAY = -0.15  # A sitter who looks further left than this gets the artist's pose mirrored.
CALM = 25  # Hair this far from the head no longer follows the corners of its outline.


class ArtistHead:
    """`face` is the sitter's, in the rig's space. It looks to the right here, so `side` is -1 if it is mirrored."""

    def __init__(self, kit: Kit, rig: Rig, face: Shape, character: float) -> None:
        self.kit, self.rig, self.face = kit, rig, face
        self.side = -1 if kit.turn and rig.turn < TURNED_AWAY else 1
        model = shape_model()
        mean = 100 * model.mean[:, :2]
        traits = model.traits(rig.head.sitter.face) * (rig.sitter.features is not None)
        self._difference = 100 * character * np.tensordot(traits, model.modes[..., :2], 1)
        centre = mean[OVAL].mean(axis=0)
        ratio = radii_of((mean + self._difference)[OVAL], centre) / radii_of(mean[OVAL], centre)
        ratio = gaussian_filter1d(ratio - 1, 3, mode="wrap")
        self.radii = kit.radii * (1 + MOST_OUTLINE * np.tanh(ratio / MOST_OUTLINE))
        self.edge = HEAD_CENTRE + DIRECTIONS * self.radii[:, None]

    @cached_property
    def shape(self) -> Shape:
        return polygon(self.edge)

    def places(self, kind: str) -> Points:
        """Of a feature's pieces."""
        shifts = np.array([self._difference[landmarks].mean(axis=0) for landmarks in LANDMARKS[kind]])
        # A frontal artist's features follow a turned head a little way.
        aside = 0 if self.kit.turn else 9 * np.clip(self.rig.turn, -0.5, 0.5)
        room = np.ptp(self.kit.places["eyes"][:, 0]) / 42
        return np.asarray(self.kit.places[kind] + MOST_SHIFT * np.tanh(shifts * (room, 1) / MOST_SHIFT) + (aside, 0))

    def carry(self, points: Points) -> Points:
        """Where points of the sitter's hair or hat go: outline goes to outline, along rays from between the eyes."""
        offsets = points * (self.side, 1)
        distance = np.linalg.norm(offsets, axis=1) + 1e-6
        ways = offsets / distance[:, None]
        own, artists = (radius_towards(radii, offsets) for radii in self._reaches)
        beyond = np.maximum(distance - own, 0)
        far = radius_towards(gaussian_filter1d(self._reaches[1] - self._reaches[0], 12, mode="wrap"), offsets)
        calm = np.minimum(beyond / CALM, 1)
        volume = 1 + (self.kit.hair_volume - 1) * np.clip(-ways[:, 1] + 0.3, 0, 1)
        outside = own + (artists - own) * (1 - calm) + far * calm + beyond * volume
        # As a head turns, more of the hair shows on its near side, and less on the far.
        turning = np.exp(-2.4 * np.clip(self.kit.turn - 0.6 * self.side * self.rig.turn, 0, 0.4) * ways[:, 0])
        inside = artists * np.minimum(distance / own, 1) ** (1 + (turning - 1) * np.clip(0.8 - 2 * ways[:, 1], 0, 1))
        return np.asarray(self._eyes + ways * np.where(distance < own, inside, outside)[:, None])

    def place(self, points: Points, mouth: Array) -> Points:
        """Where points of their beard go, round a mouth that is drawn at that place."""
        anchors = self.rig.points[[2, 13]]
        wanted = np.array([(self.places("nose")[0] + mouth) / 2 - (0, 1.5), mouth])
        misses = wanted - self.carry(anchors)
        weights = 1 / (1 + np.square((points[:, None] - anchors) / (22, 5)).sum(axis=2)) ** 2
        offsets = points * (self.side, 1)
        inside = np.clip(1 - (np.linalg.norm(offsets, axis=1) / radius_towards(self._reaches[0], offsets)) ** 6, 0, 1)
        shares = weights / (weights.sum(axis=1, keepdims=True) + 0.01)
        return np.asarray(self.carry(points) + inside[:, None] * shares @ misses)

    @cached_property
    def _eyes(self) -> Array:
        return np.asarray(self.places("eyes").mean(axis=0))

    @cached_property
    def _reaches(self) -> tuple[Array, Array]:
        """From between the eyes to the outline, of the sitter and here."""
        own = evenly(max(rings(self.face), key=len), 1) * (self.side, 1)
        return radii_of(own, np.zeros(2)), radii_of(self.edge, self._eyes)
