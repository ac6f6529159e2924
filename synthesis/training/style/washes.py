"""What is a watercolour's own: the washes that run on the paper beside the head, and the whites that are left bare."""

import cv2
import numpy as np

from synthesis.guided.bent.paper import WASHES_SIDE, washes_views
from synthesis.guided.detailed.texture import in_bytes, log_ratios
from synthesis.imaging.arrays import Field, Image
from synthesis.imaging.fields import blur, blur_within, grown, ramp, typical
from synthesis.imaging.spline import pixel_grid
from synthesis.medium.medium import Medium
from synthesis.render.marks import Region
from synthesis.training.style.pairs import DraftPair

DARKEST_WASH = 115  # what is darker is hair
TANGLE = 45  # in levels: how much stray hairs darken a place
STRAY_HAIR = 0.012  # its width, in face sizes
FAINTEST = (0.12, 0.4)  # in log ratios: less is the paper's own unevenness
RESERVED = 0.55  # the log ratio that is added to bare paper, so that it stays light on a darker sitter


def washes_of(pair: DraftPair, medium: Medium) -> Image:
    """(2, side, side, 3): as textures, to the left and the right of the head."""
    reach = max(1, round(STRAY_HAIR * pair.face_size))
    washed = grown(grown(pair.drawing, reach), -reach)
    clear = (washed.mean(axis=2) > DARKEST_WASH) & (pair.figure == 0) & pair.seen
    # Among many stray hairs, what is left of the wash is a muddle of their colours.
    clear &= blur(cv2.absdiff(washed, pair.drawing).max(axis=2), 2 * reach) < TANGLE
    clear = grown(clear.astype(np.float32), -reach)
    logs = log_ratios(washed, cv2.resize(medium.backdrop, pair.canvas.shape[::-1]), medium.ceiling)
    logs = np.minimum(logs, 0) * ramp(np.ptp(blur(logs, reach), axis=2), *FAINTEST)[..., None]
    # They are carried on under the figure, since the next one will have another outline.
    under = blur_within(logs * clear[..., None], clear, 0.025 * pair.face_size)
    logs = under + (logs - under) * (clear * blur(clear, reach))[..., None]
    fading = ramp(np.linalg.norm(pixel_grid((WASHES_SIDE,) * 2) / WASHES_SIDE - 0.5, axis=2), 0.5, 0.36)[..., None]
    views = washes_views(pair.figure > 127, pair.draft.faces[0].moved(pair.canvas.matrix), pair.canvas)
    return np.array([in_bytes(view.take(logs, pair.canvas, outside=0) * fading) for view in views])


def reserved_whites(pair: DraftPair) -> Field:
    """As log ratios."""
    palest = blur(pair.drawing, 0.002 * pair.face_size).min(axis=2).astype(np.float32)
    paper = float(typical(palest, (pair.regions == Region.BACKDROP) & pair.seen, 80))
    usual = min(float(typical(palest, pair.regions == Region.SKIN, 60)), paper - 30)
    whites = ramp(palest, usual + 0.15 * (paper - usual), usual + 0.7 * (paper - usual))
    return np.asarray(RESERVED * whites * (pair.regions != Region.BACKDROP))[..., None]
