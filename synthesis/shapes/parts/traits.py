"""A sitter's features among those of people in general, in the terms in which an artist's parts are described."""

from dataclasses import dataclass

import numpy as np

from synthesis.face.landmarks import EYES, LEFT_EYE, UPPER_LIP_TOP
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array
from synthesis.shapes.parts.kit import TRAITS
from synthesis.shapes.readings import frontal_mesh_of, outfit_of
from synthesis.sitter.description import Description
from synthesis.sitter.outfit import Neckline

# The mean and standard deviation of each measure, over the synthetic and official portraits. A face is 100 tall.
USUAL = {
    "eyes": [(4.85, 0.9), (0.25, 0.3), (16, 0.7)],  # the gap between the lids, lashes, width
    "brows": [(1.7, 0.3), (3.4, 0.4), (25.5, 0.6)],  # weight, arch, length
    "nose": [(26.6, 1.9), (29.1, 1.5), (0, 1)],  # width, length
    "mouth": [(0.02, 0.07), (32.5, 3.3), (0.15, 0.25)],  # smile, width, lipstick or, when it is open, the gap
    "body": [(1.4, 0.6), (0.45, 0.5), (0.35, 0.5)],  # a low neckline, dark clothes, two layers
}
LOWNESS = {Neckline.HIGH: 0, Neckline.COLLAR: 1, Neckline.CREW: 1.3, Neckline.VEE: 2.5, Neckline.SCOOP: 3}
LAUGH, USUAL_GAP = 3, 6.4  # between the lips
WEIGHT_BY_LIGHTNESS = ((25, 60), (1.08, 0.65))
USUAL_SLOPE = -0.2
MOST = 2.2  # standard deviations


@dataclass(frozen=True, eq=False)
class Traits:
    measures: dict[str, list[float]]
    is_laughing: bool
    has_shut_eyes: bool
    brow_slope: float  # down towards the nose, more than is usual

    def of(self, kind: str) -> Array:
        """In standard deviations."""
        if kind not in USUAL:
            return np.zeros(TRAITS)
        mean, spread = np.transpose(USUAL[kind])
        return np.asarray(np.clip((self.measures[kind] - mean) / spread, -MOST, MOST))


def traits_of(sitter: Description) -> Traits:
    face, appearance, features = sitter.head.sitter.face, sitter.head.sitter.appearance, sitter.features
    mean = shape_model().mean
    points = 100 * (frontal_mesh_of(sitter.head) if features else mean)[:, :2]
    outfit = outfit_of(sitter.head)

    def apart(*pairs: tuple[int, int]) -> float:
        return float(np.mean([np.linalg.norm(points[first] - points[second]) for first, second in pairs]))

    # An artist with one ink draws a pale brow thinner.
    brows = [
        100 * brow.half_widths[6:].mean() / face.size * np.interp(brow.colour[0], *WEIGHT_BY_LIGHTNESS)
        for brow in (features.brows if features else [])
    ]
    heights = np.mean([points[eye.brow_top, 1] for eye in EYES], axis=0)
    corners, gap = points[[UPPER_LIP_TOP[0], UPPER_LIP_TOP[-1]]], apart((13, 14))
    width = float(np.ptp(corners[:, 0]))
    smile = (points[[13, 14], 1].mean() - corners[:, 1].mean()) / (width / 2)
    is_laughing = gap > LAUGH and smile > 0.08
    measures = {
        "eyes": [apart((159, 145), (386, 374)), appearance.lashes, apart((33, 133), (263, 362))],
        "brows": [float(np.mean(brows or 1.6)), heights[[0, -1]].mean() - heights[2], apart((70, 107), (300, 336))],
        "nose": [apart((129, 358)), apart((168, 2)), 0],
        "mouth": [
            smile - 0.13 * is_laughing,
            width - 6 * is_laughing,
            0.15 + (gap - USUAL_GAP) / 8 if is_laughing else appearance.lipstick,
        ],
        "body": [LOWNESS.get(outfit.neckline, 1.3), outfit.colour[0] < 28, outfit.shirt is not None],
    }
    is_shut = bool(features and features.eyes and all(eye.is_closed for eye in features.eyes))
    slope = (heights[-1] - heights[0]) / np.ptp(points[LEFT_EYE.brow_top, 0])
    return Traits(measures, bool(is_laughing), is_shut, float(slope - USUAL_SLOPE))
