"""Hats, scarves and hoods, and masks over the mouth: whatever lies on the head and is neither hair nor skin."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, NOSE_ROOT
from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.fields import blur, grown, percentile_of, sample
from synthesis.imaging.spline import pixel_grid
from synthesis.sitter.head import Head

LIKE_HAIR = 12  # in CIELAB
POSSIBLE, LIKELY, SURE = 0.05, 0.5, 0.75  # of `Appearance.headwear`
# In pixels.
SMALLEST = 2500  # above the brows; less is a slip of the masks
TWO_TONED, SPLITS = (
    42,
    (45, 30, 60, 20),
)  # in CIELAB; and the percentiles at which a hat may change colour
VIVID, VIVID_SHARE = 13, 0.22  # in chroma
KNITTED = 0.008  # the depth of its stitches, as in `ImageMaps.valleys`
SHADED, ABOVE_BROWS, CHEEKS = 0.8, [9, 151, 108, 337], [50, 280, 101, 330, 5]  # a ratio of lightness, and landmarks
BESIDE_JAW = [93, 132, 58, 172, 323, 361, 288, 397]
LOWER_FACE = [13, 0, 17, 61, 291, 200]


@dataclass(frozen=True, eq=False)
class Cloth:
    area: Field  # a distance field
    colour: Array
    crown: tuple[Array, Array] | None  # a point on the lower edge of a top of another colour, and that colour
    wraps: bool = False  # round the face and under the chin
    has_peak: bool = False  # or at least something stiff in front


def measure_headwear(head: Head) -> Cloth | None:
    cloth = _on_head(head)
    return None if cloth is None or _is_hair(head, cloth) else cloth


def whole_hair(head: Head) -> Field:
    """With any that the masks took for a hat."""
    cloth = _on_head(head) if head.sitter.appearance.headwear < SURE else None
    return np.maximum(head.hair, cloth.area + 1) if cloth and _is_hair(head, cloth) else head.hair


def _is_hair(head: Head, cloth: Cloth) -> bool:
    return bool(head.sitter.appearance.headwear < SURE and np.linalg.norm(cloth.colour - head.hair_colour) < LIKE_HAIR)


def _on_head(head: Head) -> Cloth | None:
    if (chance := head.sitter.appearance.headwear) < POSSIBLE:
        return None
    down, chin = _below_eyes(head), (head.points[CHIN] - head.points[NOSE_ROOT]) @ head.axes[1]
    rest = (head.figure > 0) & (np.maximum(head.hair, head.skin) < 0)
    beside_jaw = head.points[BESIDE_JAW] + 0.16 * (head.points[BESIDE_JAW] - head.sitter.face.centre)
    covered = sample(rest.astype(np.float32), beside_jaw).reshape(2, -1).mean(axis=1)
    wraps = bool(chance > LIKELY and (covered.mean() > 0.55 or covered.max() > 0.9))
    rest &= (down < (0.85 if wraps else 0.6) * chin) & ((head.oval == 0) | (down < -25))
    _, numbers = cv2.connectedComponents(grown(grown(rest.view(np.uint8), -4), 4))
    above = np.bincount(numbers[down < -20], minlength=1)[1:]
    if above.sum() < SMALLEST:
        return None
    return _cloth(head, np.isin(numbers, 1 + np.flatnonzero(above > SMALLEST / 4)), wraps)


def measure_mask(head: Head) -> Cloth | None:
    lower = head.points[LOWER_FACE]
    if (sample(head.sitter.cover, lower) * (sample(head.skin, lower) < 0)).mean() < 0.7:
        return None
    covered = (grown(head.oval, 6) > 0) & (np.maximum(head.hair, head.skin) < 0) & (_below_eyes(head) > 20)
    return _cloth(head, covered, False)


def _below_eyes(head: Head) -> Field:
    return np.asarray((pixel_grid(head.oval.shape) - head.points[NOSE_ROOT]) @ head.axes[1])


def _cloth(head: Head, where: Array, wraps: bool) -> Cloth:
    inside = where.astype(np.float32)
    area, core = where_positive(blur(inside, 2) - 0.5), grown(inside, -3) > 0
    core = core if core.any() else where
    colours, down = head.maps.lab[core][::5], _below_eyes(head)[core][::5]
    for level in np.percentile(down, SPLITS) if len(down) > 50 and not wraps else []:
        upper, lower = (percentile_of(colours[part], 50) for part in (down < level, down >= level))
        if np.linalg.norm(upper - lower) > TWO_TONED:
            return Cloth(
                area, lower, (head.points[NOSE_ROOT] + level * head.axes[1], _lit(colours[down < level])), False, True
            )
    chroma = np.hypot(colours[:, 1], colours[:, 2])
    # People name a patterned cloth by its strongest colour.
    colours = colours[chroma > VIVID] if (chroma > VIVID).mean() > VIVID_SHARE else colours
    return Cloth(area, _lit(colours), None, wraps, _has_peak(head, core))


def _has_peak(head: Head, cloth: Array) -> bool:
    """A cap is smooth, or it shades the forehead."""
    forehead, cheeks = (np.median(sample(head.maps.lab, head.points[part])[:, 0]) for part in (ABOVE_BROWS, CHEEKS))
    return bool(percentile_of(np.abs(head.maps.valleys[cloth]), 40) < KNITTED or forehead < SHADED * cheeks)


def _lit(colours: Array) -> Array:
    return percentile_of(colours[colours[:, 0] >= np.percentile(colours[:, 0], 10)], 50)
