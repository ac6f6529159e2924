"""The frames of glasses: long lines near the eyes that are too dark, or too unlike skin, to be creases."""

import cv2
import numpy as np

from synthesis.arrays import Mask
from synthesis.draft.head import Head, brow_outline, eye_outline
from synthesis.draft.marks import Layer, Line, Region, Shape, Wash
from synthesis.draft.shapes import where_positive
from synthesis.draft.tracing import trace
from synthesis.face.landmarks import EYES, NOSE_ROOT
from synthesis.fields import blur, disc_mask, grown, polygon_mask, ramp, sample, typical


def draw_glasses(layer: Layer, head: Head) -> Mask:
    """The result marks what was drawn."""
    return np.zeros_like(head.oval)
