"""The neck and the top, with the sitter's neckline and any jacket and tie. They are designed upright, and then bent."""

from typing import NamedTuple

import numpy as np

from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import Shape, ellipse, evenly, swollen, union
from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.legs import Stance
from synthesis.shapes.bodies.paths import Move, area, lines
from synthesis.shapes.bodies.wardrobe import Wardrobe
from synthesis.shapes.colours import darker, lighter
from synthesis.sitter.outfit import Neckline

SHOULDERS, WAIST, HIPS = 16, 50, 68
NECK = "-15,-44! -11,-6 -11.5,5 -18,11! -14,32! 14,32! 18,11! 11.5,5 11,-6 15,-44!"
TOP = (
    "-11.5,5.5! -19,9 -26,13.5 -27,26 -24.3,42 -23,54 -25,63 -25,70! -12,73 4,73.8 16,72.5 25.5,69.5! 25,62 23,54 "
    "24.3,42 27,26 26,13.5 19,9 11.5,5.5!"
)
TOP_FOLDS = "-23,54 -16,58.5 -7,60 | -24,62 -19,65 -13,65.8 | 23,47 19,54 12,59"
TOP_SHADE = "-23,54! -16,58.5 -7,60! -15,61.5 -25,60!"
OPENINGS = {
    Neckline.CREW: "-11.5,0! -11.3,7 -7,12.3 0,14 7,12.3 11.3,7 11.5,0!",
    Neckline.SCOOP: "-14,0! -14,9 -9,17 0,19.5 9,17 14,9 14,0!",
    Neckline.VEE: "-12,0! -11.5,7 -6.5,16 0,23! 6.5,16 11.5,7 12,0!",
    Neckline.COLLAR: "-11.5,0! -10,7 0,18! 10,7 11.5,0!",
    Neckline.HIGH: "-11,0! 0,6 11,0!",
}
ROLL = "-12.5,-4! 0,-1 12.5,-4! 14,4 13.5,9.5! 0,14 -13.5,9.5! -14,4"
PLACKET = "-2.3,17! 2.3,17! 2.3,73.5! -2.3,73.5!"
SHIRT_BUTTONS, JACKET_BUTTON = np.array([(0, 26), (0, 38), (0, 50), (0, 62)]), np.array([(-2, 56)])
BLADE = "-2.3,19! 2.3,19! 5.5,38 6.5,55! 1,62! -4.8,55.5! -4.6,38"
KNOT = "0,14.5! 4.5,17! 2.6,22.5! -2.6,22.5! -4.5,17!"
BOW = "0,17! 11,12! 12.3,17.5 11,23! 0,19! -11,23! -12.3,17.5 -11,12!"
BOW_KNOT, BOW_FOLDS = "-2.3,15.3! 2.3,15.3! 2.3,20.5! -2.3,20.5!", "2,18 5,17.5 7.5,17.8 | -2,18 -5,17.5 -7.5,17.8"
BOW_MIDDLE = np.array([0, 17])
SCARF = "-14,-4! 0,-1 14,-4! 17.5,4 15,13 0,18 -15,13 -17.5,4"
SCARF_END = "2,12! 13,12! 14.5,28 14,44! 2.5,45! 2.8,28"
NECKLACE, BEAD = "-11,6 -8.5,16 0,22.5 8.5,16 11,6", 1.9
# The right halves.
COLLAR = "11,1! 7.5,9 0.3,15! 9,22! 14,14 15.3,6!"
JACKET = "12,4.5! 20,8.3 27,13 28,26 25.5,42 24.3,54 26.5,66 28,77! 17,80 8,78.5 2.5,69 -1.5,54! 3,40 9,21"
JACKET_SEAMS = "11,64 17,63.8 23,62.5 | 24.3,51 18,54 9,55"
LAPEL = "12,4! 16,6 20.5,17.5! 16,20.5! 19.5,25! 10,40 -1,53! 3,39 9,20"
TRIM = 3


class Torso(NamedTuple):
    shape: Shape
    neckwear: Shape  # the collar and lapels


def bend_of(stance: Stance, build: float) -> Move:
    def bend(points: Points) -> Points:
        x, y = points.T
        x = x * np.interp(y, (WAIST, HIPS), (build, 1))
        sway = stance.sway * np.clip(y / HIPS, 0, 1) ** 1.5
        return np.column_stack([x + sway, y + x * np.interp(y, (SHOULDERS, HIPS), (-stance.tilt, stance.tilt))])

    return bend


def draw_torso(easel: Easel, wardrobe: Wardrobe, bend: Move) -> Torso:
    top, opening = area(TOP, bend), area(OPENINGS[wardrobe.neckline], bend)
    sides, neckwear = (bend, lambda points: bend(points * (-1, 1))), swollen(opening, TRIM)
    easel.part(area(NECK, bend), wardrobe.skin, 9, is_skin=True)
    easel.part(top - opening, wardrobe.top, 19, lines(TOP_FOLDS, bend), shade=area(TOP_SHADE, bend), lift=2.5)
    if wardrobe.neckline is Neckline.HIGH:
        easel.part(area(ROLL, bend), wardrobe.top, 5, lift=1.5)
    elif wardrobe.neckline is not Neckline.COLLAR:
        easel.part((neckwear - opening) & top, darker(wardrobe.top, 0.45), 1.5, weight=0.7)
    elif wardrobe.tie is None or wardrobe.bow_size:
        easel.part(area(PLACKET, bend), wardrobe.top, 1, weight=0.55)
        easel.paint(union(ellipse(button, 1.1) for button in bend(SHIRT_BUTTONS)), lighter(wardrobe.top, 2))
    else:
        for piece in (BLADE, KNOT):
            easel.part(area(piece, bend), wardrobe.tie, 2.5, weight=0.8)
    if wardrobe.jacket is not None:
        for side in sides:
            easel.part(half := area(JACKET, side), wardrobe.jacket, 10, lines(JACKET_SEAMS, side), lift=1.5)
            easel.part(lapel := area(LAPEL, side), lighter(wardrobe.jacket, 0.3), 2.5, weight=0.8)
            top, neckwear = top | half, neckwear | lapel
        easel.paint(ellipse(bend(JACKET_BUTTON)[0], 1.5), darker(wardrobe.jacket, 2))
    if wardrobe.neckline is Neckline.COLLAR:
        for side in sides:
            easel.part(collar := area(COLLAR, side), lighter(wardrobe.top, 0.3), 2.5, weight=0.8)
            neckwear |= collar
    _draw_finery(easel, wardrobe, bend)
    return Torso(top, neckwear)


def _draw_finery(easel: Easel, wardrobe: Wardrobe, bend: Move) -> None:
    if wardrobe.tie is not None and wardrobe.bow_size:

        def sized(points: Points) -> Points:
            return bend((points - BOW_MIDDLE) * wardrobe.bow_size + BOW_MIDDLE)

        easel.part(area(BOW, sized), wardrobe.tie, 3, lines(BOW_FOLDS, sized), lift=1, weight=0.8)
        easel.part(area(BOW_KNOT, sized), wardrobe.tie, 2, weight=0.8)
    elif wardrobe.has_scarf:
        for piece, folds in ((SCARF_END, "7,18 8,27 7.5,36"), (SCARF, "-15,5 -4,10.5 9,9.5")):
            easel.part(area(piece, bend), lighter(wardrobe.top, 0.6), 5, lines(folds, bend), lift=2)
    elif wardrobe.necklace is not None:
        beads = union(ellipse(place, BEAD) for place in evenly(lines(NECKLACE, bend)[0], 1.7 * BEAD))
        easel.part(beads, wardrobe.necklace, BEAD, gloss=0.7, weight=0.45)
