"""How near a drawing is to the artist's. Pictures are `uint8`, RGB or grey."""

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.feature import local_binary_pattern
from skimage.metrics import structural_similarity

from benchmarks.fsim import feature_similarity
from synthesis.imaging.arrays import Array, Image

MODES = ("photo→ours", "artist→ours", "ours→photo", "ours→artist")
# CUHK's 200×250 pictures have their eyes at (75, 125) and (125, 125), which puts the paper's 96×128 window here.
WINDOW = np.s_[27:227, 27:177]
MIDDLE = (0.4, 0.8, 0.3, 0.7)  # from the brows to the chin and from cheek to cheek, as shares of an aligned picture
PATTERNS, REGION = 59, 16


def ssim(ours: Image, artists: Image) -> float:
    return float(
        structural_similarity(
            _grey(ours), _grey(artists), gaussian_weights=True, sigma=1.5, use_sample_covariance=False, data_range=255
        )
    )


def fsim(ours: Image, artists: Image) -> float:
    return feature_similarity(_grey(ours).astype(float), _grey(artists).astype(float))


def sharpness(picture: Image) -> float:
    """The paper's focused saliency: the mean change that a 5×5 Gaussian blur of σ 1.5 makes."""
    grey = _grey(picture).astype(float)
    return float(np.abs(grey - cv2.GaussianBlur(grey, (5, 5), 1.5)).mean())


def blur(ours: Image, photo: Image) -> float:
    """The percentage of the photo's sharpness that is lost in the paper's window. Below 0, the drawing is sharper."""
    return 100 * (1 - sharpness(face_window(ours)) / sharpness(face_window(photo)))


def line_weight(picture: Image) -> float:
    """The deviation of the picture less its Gaussian blur of σ 2, in the middle of the face."""
    grey = _grey(picture).astype(float)
    return float(_middle(grey - cv2.GaussianBlur(grey, (0, 0), 2)).std())


def depth_of_black(picture: Image) -> float:
    """The 2nd percentile of the grey levels in the middle of the face."""
    return float(np.percentile(_middle(_grey(picture)), 2))


def rank_one(ours: Sequence[Image], photos: Sequence[Image], artists: Sequence[Image]) -> list[float]:
    """The percentage of queries whose nearest picture is of the same person, in each of the paper's `MODES`."""
    to_photos, to_artists = _distances(ours, photos), _distances(ours, artists)
    return [
        100 * float(np.mean(distances.argmin(axis=1) == np.arange(len(ours))))
        for distances in (to_photos.T, to_artists.T, to_photos, to_artists)
    ]


def face_window(picture: Image) -> Image:
    """Of a CUHK picture: the part that every method draws, at the paper's size."""
    return cv2.resize(_grey(picture)[WINDOW], (96, 128), interpolation=cv2.INTER_AREA)


def _middle(picture: Array) -> Array:
    top, bottom, left, right = (np.repeat(picture.shape, 2) * MIDDLE).astype(int)
    return picture[top:bottom, left:right]


def _distances(first: Sequence[Image], second: Sequence[Image]) -> Array:
    """χ² between each of the first and each of the second."""
    others = np.array([_lbp_histograms(picture) for picture in second])
    ones = map(_lbp_histograms, first)
    return np.array([((one - others) ** 2 / np.maximum(one + others, 1)).sum(axis=1) for one in ones])


def _lbp_histograms(picture: Image) -> Array:
    """Uniform patterns of 8 points at radius 2, counted in each 16 px region (Ahonen, Hadid and Pietikäinen 2006)."""
    patterns = local_binary_pattern(face_window(picture), 8, 2, "nri_uniform").astype(int)
    row, column = np.indices(patterns.shape) // REGION
    region = row * (column.max() + 1) + column
    return np.bincount((region * PATTERNS + patterns).ravel(), minlength=(region.max() + 1) * PATTERNS)


def _grey(picture: Image) -> Image:
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
