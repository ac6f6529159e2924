"""Which way the hair above the forehead is combed, and whether it is thinning."""

import numpy as np

from synthesis.face.landmarks import NOSE_ROOT
from synthesis.imaging.arrays import Points
from synthesis.imaging.fields import sample
from synthesis.sitter.head import Head

ABOVE_FOREHEAD = np.mgrid[-0.24:0.25:0.03, -0.85:-0.2:0.03].reshape(2, -1).T  # in face sizes, from the nose's root
FOREHEAD = [10, 151, 109, 338, 108, 337]
THICK = 0.28  # the share of those places that a full head of hair fills
LIKE_SKIN, DOUBTED = 14, 0.84  # in CIELAB, and in the parser's mask


def measure_combing(head: Head) -> tuple[float, float]:
    """How level the strands are, and how far they slope down to the right. Each is from -1 to 1."""
    if not len(places := _on_top(head, 0.6 * head.hair.max())):  # Its edge would mislead.
        return 1, 0
    across, down = (sample(head.hair_flow.flow, places) @ head.axes.T).T
    return float(np.mean(across**2 - down**2)), float(np.mean(2 * across * down))


def is_thinning(head: Head) -> bool:
    """Whether the scalp shows through it, so that the parser doubts it or it has the forehead's colour."""
    if not 0 < len(places := _on_top(head, 1)) < THICK * len(ABOVE_FOREHEAD):
        return False
    forehead = np.median(sample(head.maps.lab, head.points[FOREHEAD]), axis=0)
    apart = np.linalg.norm((sample(head.maps.lab, places) - forehead) * (0.5, 1.5, 1), axis=1)
    is_doubted = head.sitter.appearance.age > 45 and sample(head.sitter.hair, places).mean() < DOUBTED
    return bool(np.median(apart) < LIKE_SKIN or is_doubted)


def _on_top(head: Head, inset: float) -> Points:
    places = head.points[NOSE_ROOT] + head.sitter.face.size * ABOVE_FOREHEAD @ head.axes
    return np.asarray(places[sample(head.hair, places) > inset])
