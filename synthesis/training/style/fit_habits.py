"""Learning an artist's slight change of proportion, as the mean over freehand pairs."""

import cv2
import numpy as np

from synthesis.face.landmarks import OVAL
from synthesis.imaging.arrays import Field
from synthesis.imaging.fields import blur, polygon_mask, ramp
from synthesis.medium.habits import MEAN_VIEW, NO_HABITS, mean_face
from synthesis.training.style.pairs import DraftPair, Pairing
from synthesis.training.style.registration import on_mean_face

FEWEST = 6  # pairs; with fewer, the mean would be of their sitters' own features
MOST_MOVEMENT = 0.025  # in face sizes; more than this is caricature, which a style leaves alone
SHARE = 0.7  # of the movement; the rest is given up for the sitter's likeness
REACH = 0.45  # in face sizes beyond the face


def fit_habits(pairs: list[DraftPair]) -> Field:
    """They have no marks, since the examples' own faces make those."""
    freehand = [pair for pair in pairs if pair.kind == Pairing.FREEHAND]
    if len(freehand) < FEWEST:
        return NO_HABITS
    total, count = np.zeros((*MEAN_VIEW.shape, 2), np.float32), np.full((*MEAN_VIEW.shape, 1), FEWEST / 2, np.float32)
    for pair in freehand:
        seen = on_mean_face(pair.seen.astype(np.float32), pair.draft.faces[0], pair.canvas)[..., None]
        total += pair.movements * seen
        count += seen
    points = cv2.transform(mean_face()[None], MEAN_VIEW.matrix)[0]
    beyond = cv2.distanceTransform((polygon_mask(MEAN_VIEW.shape, points[OVAL]) == 0).view(np.uint8), cv2.DIST_L2, 3)
    movements = blur(np.clip(SHARE * total / count, -MOST_MOVEMENT, MOST_MOVEMENT), 0.035 * MEAN_VIEW.scale)
    near = ramp(beyond / MEAN_VIEW.scale, 1.5 * REACH, REACH)
    return np.dstack([NO_HABITS[..., 0], movements * near[..., None]]).astype(np.float32)
