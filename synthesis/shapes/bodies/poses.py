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


ON_HIP = Arm(-1, (-51, 43), (-37, 62), hands.RESTING, 32)
IN_POCKET = Arm(-1, (-40, 47), (-28, 71), hands.POCKETED, -22)
POSES = {
    "standing": Pose(legs.EASY, [ON_HIP, Arm(1, (33, 46), (37, 72), hands.RELAXED, -2)]),
    "waving": Pose(
        legs.EASY,
        [
            Arm(-1, (-37, 48), (-42, 74), hands.RELAXED, 4, True),
            Arm(1, (52, 32), (70, 9), hands.OPEN, 24, True, size=1.12),
        ],
    ),
    "thumbs-up": Pose(legs.ON_HEEL, [ON_HIP, Arm(1, (40, 44), (63, 35), hands.THUMB_UP, -10, size=1.2)]),
    "arms-folded": Pose(
        legs.ASTRIDE, [Arm(1, (30, 50), (-17, 53)), Arm(-1, (-30, 51), (8, 43), hands.RESTING, -16, size=0.92)]
    ),
    "cup": Pose(legs.CROSSED, [IN_POCKET, Arm(1, (37, 46), (61, 42), hands.CUPPING, -2, draw_held=draw_cup)]),
    "trophy": Pose(legs.ASTRIDE, [ON_HIP, Arm(1, (52, 27), (76, 14), hands.GRIPPING, 2, draw_held=draw_trophy)]),
    "wheelchair": Pose(
        legs.SEATED,
        [Arm(1, (33, 44), (39, 62), hands.RESTING, 48, size=0.85), Arm(-1, (-46, 43), (-41, 71), hands.CLASPING, -8)],
    ),
}
