"""What falls on the forehead from a head of long hair. The locks at the back come first."""

import numpy as np

from synthesis.imaging.curves import through
from synthesis.shapes.rigged.hair.cut import Cut
from synthesis.shapes.rigged.hair.locks import COUNT, Lock, lock_through
from synthesis.shapes.rigged.hair.outline import Outline
from synthesis.shapes.rigged.rig import Rig

# The two edges and the tip of each lock of a full fringe, in shares of half the forehead.
FULL = ((-1.12, -0.5, -0.98), (0.5, 1.12, 1.0), (-0.72, -0.12, -0.48), (0.12, 0.74, 0.62), (-0.3, 0.34, 0.14))
HALF_FOREHEAD, HEM, HEM_DROP = 37, -20, 11  # the last at the temples
# How far around each forelock ends, and how far it reaches over the face at its middle and its tip, in `out`.
FORELOCKS = ((1.3, -0.14, -0.25), (0.8, -0.3, -0.36))
# Each lock's path: how far around from the parting, and how far out.
SWEPT = (
    ((0.02, 0.35), (0.38, 0.48), (0.76, 0.28), (1.05, -0.12)),
    ((0.01, 0.14), (0.28, 0.22), (0.56, 0.08), (0.78, -0.22)),
)
YOUNG = 36


def full_fringe(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """One curtain from the crown to the brows, which is split only near its hem."""
    crown, middle = outline.at(np.array(0.75 * cut.parting), 0.86), rig.middle + 16 * rig.turn
    locks = []
    for *edges, tip in cut.way * np.array(FULL):
        end = np.array([middle + HALF_FOREHEAD * tip, HEM + HEM_DROP * tip**2])
        sides = []
        for edge in edges:
            widest = np.array([middle + HALF_FOREHEAD * (0.85 * edge + 0.1 * tip), end[1] - 11])
            root = crown + (5 * edge, 0)
            sides.append(through(np.array([root, root + (widest - root) * (0.68, 0.42), widest, end]), COUNT))
        locks.append(Lock(sides[0], sides[1], (0.25, 0.55)))
    return locks


def swept_fringe(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """Broad locks from the parting, across the forehead."""
    return [
        lock_through(outline.at(cut.parting + cut.way * around, out), 7.5)
        for around, out in np.transpose(SWEPT, (0, 2, 1))
    ]


def forelocks(rig: Rig, cut: Cut, outline: Outline) -> list[Lock]:
    """Pointed locks that frame a young face."""
    if cut.has_fringe or not cut.is_long or rig.age > YOUNG or rig.ruggedness > 0.5:
        return []
    locks, along = [], np.array([0, 0.25, 0.62, 1])
    for end, middle, tip in FORELOCKS[cut.is_tucked :]:
        for side in (-cut.way, cut.way):
            around = cut.parting + (side * end - cut.parting) * along
            inner, outer = (
                through(outline.at(around, outs), COUNT)
                for outs in np.array([(0.1, 0.5 * middle, middle, tip), (0.5, 0.5, 0.2, tip)])
            )
            locks.append(Lock(inner, outer, None))
    return locks
