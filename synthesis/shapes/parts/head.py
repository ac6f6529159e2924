"""The artist's head with a sitter's character, and the way onto it from the sitter's own."""

from functools import cached_property

import numpy as np
from scipy.ndimage import gaussian_filter1d

from synthesis.face.landmarks import EYES, NOSE_BASE, OVAL
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import Shape, evenly, polygon, rings
from synthesis.shapes.parts.kit import DIRECTIONS, HEAD_CENTRE, Kit, radii_of, radius_towards
from synthesis.shapes.readings import face_traits_of
from synthesis.shapes.rigged.rig import Rig

# The landmarks that each piece follows.
LANDMARKS = {
    "eyes": [eye.outline for eye in EYES],
    "brows": [eye.brow_outline for eye in EYES],
    "nose": [[1, 2, 129, 358]],
    "mouth": [[13, 14, 61, 291]],
}
MOST_OUTLINE, MOST_SHIFT = 0.15, 4.2  # by which character moves the outline, as a share, and a feature
TURNED_AWAY = -0.15  # A sitter who looks further left than this gets the artist's pose mirrored.
OWN_BROWS, OWN_HAIRLINE = 0.27, 0.85  # of people, as shares of the way from the eyes to the crown
SHORTER = 0.5  # the share of the hair below the chin that is taken off
TEMPLE = 36  # how far hair comes forward over the near temple, for each unit of turn
CALM = 25  # Hair this far from the head no longer follows the corners of its outline.


class ArtistHead:
    """`face` is the sitter's, in the rig's space. It looks to the right here, so `side` is -1 if it is mirrored."""

    def __init__(self, kit: Kit, rig: Rig, face: Shape, character: float, shows_ears: bool) -> None:
        self.kit, self.rig, self.face, self.shows_ears = kit, rig, face, shows_ears
        self.side = -1 if kit.turn and rig.turn < TURNED_AWAY else 1
        model = shape_model()
        mean = 100 * model.mean[:, :2]
        traits = face_traits_of(rig.head) * (rig.sitter.features is not None)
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

    def carry(self, points: Points, is_hair: bool = True) -> Points:
        """Where points of the sitter's hair or hat go: outline goes to outline, along rays from between the eyes."""
        offsets = points * (self.side, 1)
        distance = np.linalg.norm(offsets, axis=1) + 1e-6
        ways = offsets / distance[:, None]
        own, artists = (radius_towards(radii, offsets) for radii in self._reaches)
        beyond, upwards = np.maximum(distance - own, 0), np.clip(0.3 - 1.2 * ways[:, 1], 0, 1)
        # As a head turns, more of the hair shows on its near side, and less on the far.
        turning = -np.clip(self.kit.turn - 0.6 * self.side * self.rig.turn, 0, 0.4) * ways[:, 0]
        far = radius_towards(self._broad_growth, offsets)
        calm = np.minimum(beyond / CALM, 1)
        volume = (1 + (self.kit.hair_volume - 1) * upwards) * (1 + np.minimum(turning, 0))
        inset = (
            is_hair
            * TEMPLE
            * np.maximum(turning, 0)
            * ramp(ways[:, 1], *((0.1, -0.2) if self.shows_ears else (0.75, 0.1)))
        )
        outside = own + (artists - own) * (1 - calm) + far * calm + beyond * volume - inset * ramp(beyond, 3, 0)
        share = np.minimum(distance / own, 1)
        lowered = np.interp(share, (0, OWN_BROWS, OWN_HAIRLINE, 1), self._forehead)
        share += np.clip(-1.5 * ways[:, 1], 0, 1) * (lowered - share)
        inside = (artists - inset) * share ** np.exp(2 * np.minimum(turning, 0) * np.clip(0.8 - 2 * ways[:, 1], 0, 1))
        x, y = (self._eyes + ways * np.where(distance < own, inside, outside)[:, None]).T
        # Long hair hangs round the neck, not the chin; and with no shoulders to fall behind, it ends in the picture.
        chin = self.edge[:, 1].max()
        x -= 0.6 * self._eyes[0] * calm * ramp(y, 0, chin)
        return np.column_stack([x, y - (0 if self.kit.has_shoulders else SHORTER) * np.maximum(y - chin, 0)])

    def place(self, points: Points, nose: Array, mouth: Array) -> Points:
        """Where points of their beard go, round a nose's base and a mouth that are drawn at those places."""
        anchors = self.rig.points[[NOSE_BASE, 13]]
        misses = np.array([nose, mouth]) - self.carry(anchors, False)
        weights = 1 / (1 + np.square((points[:, None] - anchors) / (26, 5)).sum(axis=2)) ** 2
        offsets = points * (self.side, 1)
        inside = np.clip(1 - (np.linalg.norm(offsets, axis=1) / radius_towards(self._reaches[0], offsets)) ** 6, 0, 1)
        shares = weights / (weights.sum(axis=1, keepdims=True) + 0.004)
        return np.asarray(self.carry(points, False) + inside[:, None] * shares @ misses)

    @cached_property
    def _forehead(self) -> tuple[float, ...]:
        """The eyes, the brows, a usual hairline and the crown, as shares of the way up."""
        height = self._eyes[1] - self.edge[:, 1].min()
        brows = np.clip(
            (self._eyes[1] - self.kit.places.get("brows", self.kit.places["eyes"] - 8)[:, 1].min()) / height, 0.15, 0.5
        )
        return 0, brows, np.clip(self.kit.hairline + 0.08, brows + 0.25, OWN_HAIRLINE), 1

    @cached_property
    def _broad_growth(self) -> Array:
        """From the sitter's outline to this one, without their corners."""
        return np.asarray(gaussian_filter1d(self._reaches[1] - self._reaches[0], 12, mode="wrap"))

    @cached_property
    def _eyes(self) -> Array:
        return np.asarray(self.places("eyes").mean(axis=0))

    @cached_property
    def _reaches(self) -> tuple[Array, Array]:
        """From between the eyes to the outline, of the sitter and here."""
        own = evenly(max(rings(self.face), key=len), 1) * (self.side, 1)
        return radii_of(own, np.zeros(2)), radii_of(self.edge, self._eyes)
