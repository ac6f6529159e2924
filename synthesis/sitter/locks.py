"""Which way the hair above the forehead is combed."""

import numpy as np

from synthesis.face.landmarks import NOSE_ROOT
from synthesis.imaging.fields import sample
from synthesis.sitter.head import Head

ABOVE_FOREHEAD = np.mgrid[-0.24:0.25:0.03, -0.85:-0.2:0.03].reshape(2, -1).T  # in face sizes, from the nose's root
INSET = 6  # pixels; nearer its edge, hair seems to run along that


def measure_combing(head: Head) -> tuple[float, float]:
    """How level the strands are, and how far they slope down to the right. Each is from -1 to 1."""
    places = head.points[NOSE_ROOT] + head.sitter.face.size * ABOVE_FOREHEAD @ head.axes
    places = places[sample(head.hair, places) > min(INSET, 0.6 * head.hair.max())]
    if not len(places):
        return 1, 0
    across, down = (sample(head.hair_flow.flow, places) @ head.axes.T).T
    return float(np.mean(across**2 - down**2)), float(np.mean(2 * across * down))
