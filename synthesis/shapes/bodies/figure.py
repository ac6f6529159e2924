"""One body, from its shadow on the ground to its hands."""

from synthesis.imaging.polygons import Shape
from synthesis.shapes.bodies import wheelchair
from synthesis.shapes.bodies.arms import draw_arm
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.legs import SEATED, draw_leg
from synthesis.shapes.bodies.poses import Pose
from synthesis.shapes.bodies.torso import bend_of, draw_torso
from synthesis.shapes.bodies.wardrobe import Wardrobe


def draw_figure(easel: Easel, pose: Pose, wardrobe: Wardrobe) -> tuple[Shape, int]:
    """Gives the shape of all but the arms, and the number of fills that make it."""
    is_seated, bend = pose.stance is SEATED, bend_of(pose.stance, wardrobe.build)
    if is_seated:
        wheelchair.draw_behind_sitter(easel)
    for leg in pose.stance.legs:
        draw_leg(easel, leg, wardrobe)
    torso = draw_torso(easel, wardrobe, bend)
    if is_seated:
        wheelchair.draw_before_sitter(easel)
    trunk = easel.drawn, len(easel.sheet.fills)
    for arm in pose.arms:
        draw_arm(easel, arm, wardrobe, bend, torso)
    return trunk
