"""How like the artist's drawing ours is."""

import cv2
import numpy as np
from skimage.metrics import structural_similarity

from synthesis.caricature.pairs import ShapePair
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import Face
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur
from synthesis.imaging.procrustes import similarity
from synthesis.training.artist.evaluation import cosine, seen_movement

SIDE, FACE_SHARE = 256, 0.7
BANDS = (0.7, 1.4, 2.8, 5.6)  # the widths of stroke that are compared, as blurs in pixels
CONTRASTS = np.array([-100, -12, -6, -3, -1.5, -0.5, 0.5, 1.5, 3, 6, 12, 100])  # in L*


def style_scores(ours: Image, our_face: Face, theirs: Image, their_face: Face) -> dict[str, float]:
    """Each from 0 to 1, where 1 is the artist's drawing itself."""
    first, second = _head(ours, our_face), _head(theirs, their_face)
    structure = structural_similarity(blur(first[..., 0], 1), blur(second[..., 0], 1), data_range=100)
    colour_difference = np.linalg.norm(blur(first, 4) - blur(second, 4), axis=2).mean()
    return {
        "structure": max(0, float(structure)),
        "colour": max(0, 1 - float(colour_difference) / 50),
        "strokes": float(np.minimum(_contrasts(first), _contrasts(second)).sum(axis=1).mean()),
    }


def shape_scores(photo_face: Face, our_face: Face, drawing_face: Face) -> dict[str, float]:
    """The cosine between our movement of the key points and the artist's, and the size of ours over theirs."""
    pair = ShapePair("", photo_face, drawing_face.points[KEY_POINTS])
    ours, theirs = seen_movement(pair, our_face.points[KEY_POINTS]), seen_movement(pair, pair.drawn)
    return {"direction": cosine(ours, theirs), "size": float(np.linalg.norm(ours) / (np.linalg.norm(theirs) + 1e-6))}


def _head(picture: Image, face: Face) -> Array:
    """In CIELAB, upright and at a fixed size."""
    linear, shift = similarity(face.points[KEY_POINTS], SIDE * (0.5 + FACE_SHARE * shape_model().key_points))
    matrix = np.column_stack([linear.T, shift])
    # Blurred first, or a large picture would alias.
    smooth = blur(picture.astype(np.float32), max(0.3, 0.4 / float(np.hypot(*matrix[0, :2]))))
    return to_lab(cv2.warpAffine(smooth, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE))


def _contrasts(lab: Array) -> Array:
    """For each width of stroke, the share of pixels at each contrast."""
    bands = [blur(lab[..., 0], width) - blur(lab[..., 0], 2 * width) for width in BANDS]
    return np.array([np.histogram(band, CONTRASTS)[0] / band.size for band in bands])
