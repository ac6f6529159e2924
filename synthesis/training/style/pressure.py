"""Bringing an artist's grey drawings to one pressure, so that parts from several of them suit one face."""

from dataclasses import replace

import cv2
import numpy as np

from synthesis.imaging.colour import grey
from synthesis.imaging.fields import blur, typical
from synthesis.render.marks import Region
from synthesis.training.style.pairs import DraftPair

FIRM_DRAWINGS = 85  # the percentile of the drawings that paler ones are brought up to
DARKEST_MARKS = 2  # a percentile of a face's pixels
MOST_GAIN = 1.35


def evenly_pressed(pairs: list[DraftPair]) -> list[DraftPair]:
    """Hair is left as it is, since its darkness is the sitter's."""
    depths = np.array([_depth(pair) for pair in pairs])
    gains = np.clip(np.percentile(depths, FIRM_DRAWINGS) / depths, 1, MOST_GAIN)
    return [_pressed(pair, gain) for pair, gain in zip(pairs, gains, strict=True)]


def _depth(pair: DraftPair) -> float:
    """Of the darkest marks on its face, as the log of the paper's level over theirs."""
    levels, face = grey(pair.drawing)[..., 0], pair.oval & (pair.fabrics == Region.SKIN) & ~pair.borders
    paper, darkest = (float(typical(levels, face, rank)) + 40 for rank in (90, DARKEST_MARKS))
    return max(float(np.log(paper / darkest)), 0.01)


def _pressed(pair: DraftPair, gain: float) -> DraftPair:
    ground = pair.ground.astype(np.float32) + 1
    harder = cv2.convertScaleAbs(ground * np.minimum(pair.drawing / ground, 1) ** gain)
    hair = blur((pair.regions == Region.HAIR).astype(np.float32), 0.01 * pair.face_size)
    return replace(pair, drawing=cv2.blendLinear(pair.drawing, np.minimum(harder, pair.drawing), hair, 1 - hair))
