"""Reading how an artist ends hair. See `synthesis.guided.bent.edges`."""

import cv2
import numpy as np

from synthesis.guided.bent.edges import HALF_WIDTH
from synthesis.guided.bent.lines import COLUMNS, ROWS
from synthesis.guided.bent.strips import sideways
from synthesis.imaging.arrays import Field, Points
from synthesis.imaging.curves import through
from synthesis.imaging.fields import ramp, sample
from synthesis.imaging.spline import pixel_grid

LEAST_CONTRAST = 0.3  # of the hair against what lies beyond it, as a share of the drawing's range
FAINTEST = 0.12  # of that contrast: less is the paper's grain
CLEAR, SOLID = 0.3, 0.6  # how much hair a matte may have in its last rows, and must have in its first
LUMP = 1.6  # in rows: a larger bump is an ear, a hair clip or the arm of some glasses


def matte_along(path: Points, depth: Field, face_size: float) -> Field | None:
    """`depth` is the drawing's darkness. None unless dark hair ends near the path, with nothing else beyond it."""
    middle, half = through(path, COLUMNS), ROWS // 2
    steps = (np.arange(-2 * half, 2 * half) + 0.5) / (half - 0.5) * HALF_WIDTH * face_size
    drawn = sample(depth, middle + steps[:, None, None] * sideways(middle))
    hair, ground = np.percentile(drawn[half : 2 * half], 75), np.percentile(drawn[2 * half :], 35)
    if hair - ground < LEAST_CONTRAST:
        return None
    matte = ramp(drawn, ground + FAINTEST * (hair - ground), hair).astype(np.float32)
    # The artist's edge lies only near the draft's, and its broad turns are their sitter's.
    bulk = cv2.GaussianBlur(matte, (0, 0), sigmaX=COLUMNS / 24, sigmaY=1.5)
    outermost = np.maximum.accumulate(ramp(bulk, 0.3, 0.6)[::-1])[::-1]
    found, columns = outermost.sum(axis=0) - 2 * half, np.arange(COLUMNS)
    aside = np.polyval(np.polyfit(columns, found, 3), columns)
    matte = sample(matte, pixel_grid((ROWS, COLUMNS)) + np.column_stack([0 * aside, half + aside]))
    is_lumpy = np.abs(found - aside).max() > LUMP or np.abs(aside).max() > half
    if is_lumpy or matte[-3:].max() > CLEAR or matte[:half].mean() < SOLID:
        return None
    rows = np.arange(ROWS)[:, None]
    return np.asarray(np.maximum(matte, ramp(rows, 0.6 * half, 1)) * ramp(rows, ROWS - 1, ROWS - 4), np.float32)
