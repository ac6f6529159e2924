"""The poses: a stance, and what each arm does."""

from collections.abc import Sequence
from dataclasses import dataclass

from synthesis.shapes.bodies import hands, legs
from synthesis.shapes.bodies.arms import Arm
from synthesis.shapes.bodies.props import draw_cup, draw_trophy

GROUND = 160


@dataclass(frozen=True)
class Pose:
    stance: legs.Stance
    arms: Sequence[Arm]  # from the back


ON_HIP = Arm(-1, (-54, 44), (-40, 61), hands.RESTING, 34)
IN_POCKET = Arm(-1, (-45, 47), (-29, 71), hands.POCKETED, -26)
HANGING = Arm(-1, (-39, 48), (-46, 74), hands.RELAXED, 6, True)
POSES = {
    "standing": Pose(legs.EASY, [ON_HIP, Arm(1, (31, 46), (35, 72), hands.RELAXED, -4)]),
    "waving": Pose(legs.EASY, [HANGING, Arm(1, (52, 31), (70, 8), hands.OPEN, 24, True, size=1.14)]),
    "thumbs-up": Pose(legs.ON_HEEL, [ON_HIP, Arm(1, (40, 43), (63, 34), hands.THUMB_UP, -10, size=1.25)]),
    "arms-folded": Pose(
        legs.ASTRIDE, [Arm(1, (32, 50), (-27, 48)), Arm(-1, (-33, 52), (6, 41), hands.RESTING, -14, size=0.95)]
    ),
    "cup": Pose(legs.CROSSED, [IN_POCKET, Arm(1, (36, 47), (58, 42), hands.CUPPING, -2, False, draw_cup, 1.05)]),
    "trophy": Pose(
        legs.ASTRIDE,
        [
            Arm(-1, (-52, 37), (-64, 13), hands.GRIPPING, 80, True),
            Arm(1, (51, 30), (76, 20), hands.GRIPPING, 2, False, draw_trophy),
        ],
    ),
    "wheelchair": Pose(
        legs.SEATED,
        [
            Arm(1, (30, 46), (45, 61), hands.RELAXED, -38, size=0.85),
            Arm(-1, (-48, 42), (-42, 66), hands.RELAXED, -8, True, size=0.92),
        ],
    ),
}
