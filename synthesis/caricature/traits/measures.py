"""How much of each trait a measured sitter has. Of a pair, the lesser or the mean counts, so nothing lopsided does."""

from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.caricature.traits.face_measures import bearing_of, difference_of, face_amounts
from synthesis.caricature.traits.upright import Upright
from synthesis.face import landmarks as at
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import ramp
from synthesis.sitter.description import Description, Features
from synthesis.sitter.headwear import LIKELY
from synthesis.sitter.outfit import DRESSED_UP, bow_box

# Lengths are in the head's own space, where masks are read on this grid.
STEP = 0.01
ACROSS, DOWN = np.arange(-1.3, 1.3, STEP), np.arange(-1.4, 1.5, STEP)
BALD, FULL_HEAD = 0.045, 0.12  # the thickness of hair on the crown
LEAST_VOLUME, LEAST_MOUSTACHE, LEAST_BEARD = 0.07, 0.04, 0.2
EAR_PER_DEGREE = 0.0024  # A turned head shows more of its near ear.
# The degrees by which a head may turn before a trait can no longer be judged.
MOST_YAW = {"high-cheekbones": 10, "high-forehead": 16, "big-ears": 20, "strong-nose": 20, "long-neck": 20}
OF_CHIN = ("square-jaw", "pointed-chin", "strong-chin", "small-chin")
BOLD_FRAMES = 5  # how many times more a rim's thickness counts than its size


@dataclass(frozen=True, eq=False)
class Figure:
    """What the warp needs to know of a head, in its own space."""

    outline: Points  # of face, hair and hat, as far down as the chin
    hairline: float  # this and the next are heights above the eyes
    crown: float
    ears: list[Points]  # the root of each that shows
    brows: list[tuple[Points, float]]  # the middle of each, and its thickness
    rims: Points | None
    bow_tie: Points | None  # two corners of its box


@dataclass(frozen=True, eq=False)
class Reading:
    amounts: dict[str, float]  # of the traits that the sitter has and the photo shows
    bearing: Array  # how far the head nods and the mouth is open, which sway the amounts
    traits: Array  # the face's weights in the shape model
    difference: Array  # (100, 2), from the mean face
    figure: Figure
    wears_headwear: bool
    skin: float  # its lightness by day
    has_coiled_hair: bool = False  # or braided
    is_made_up: bool = False


def read(sitter: Description) -> Reading:
    head, features = sitter.head, sitter.features
    upright, wears_headwear = Upright(head.sitter.face), head.sitter.appearance.headwear > LIKELY
    hair, skin, person = (_taken(upright, each) > 0 for each in (head.hair, head.skin, head.figure))
    figure, difference = _figure(upright, sitter, hair, skin, person), difference_of(upright.face)
    amounts = face_amounts(upright.face) | _neck(upright, skin)
    if not wears_headwear:
        amounts |= _hair(upright, figure, hair, is_cut=bool((head.figure[1] > 0).any()))
    if beard := sitter.beard:
        amounts |= _whiskers(upright, _taken(upright, np.minimum(beard.growth, beard.cover + 0.1)))
    if features:
        amounts |= _features(upright, features)
    if figure.bow_tie is not None:
        amounts["big-bow-tie"] = float(np.ptp(figure.bow_tie[:, 0]))
    hidden = _hidden(features, has_beard="big-beard" in amounts)
    hidden |= {name for name, most in MOST_YAW.items() if abs(upright.face.yaw) > most}
    amounts = {name: amount for name, amount in amounts.items() if name not in hidden}
    return Reading(
        amounts,
        bearing_of(upright.face),
        shape_model().traits(upright.face),
        difference,
        figure,
        wears_headwear,
        head.sitter.appearance.skin[0],
        head.sitter.appearance.hair_texture in ("coiled", "braided"),
        head.sitter.appearance.lipstick > DRESSED_UP,
    )


def _taken(upright: Upright, field: Field) -> Field:
    """On the rows `DOWN` and the columns `ACROSS`, with 0 beyond the picture."""
    matrix = np.column_stack([upright.axes.T * STEP, upright.to_pixels(np.array([ACROSS[0], DOWN[0]]))])
    return cv2.warpAffine(field, matrix, (len(ACROSS), len(DOWN)), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _height(mask: Array, middle: float, percentile: float) -> float:
    """How much of a mask lies above the eyes, in the columns round a middle."""
    return STEP * float(np.percentile(mask[DOWN < 0][:, np.abs(ACROSS - middle) < 0.18].sum(axis=0), percentile))


def _figure(upright: Upright, sitter: Description, hair: Array, skin: Array, person: Array) -> Figure:
    down, across = np.nonzero((person & (DOWN < 0)[:, None] | hair & (DOWN < 0.5)[:, None])[::3, ::3])
    head = np.vstack([np.column_stack([ACROSS[3 * across], DOWN[3 * down]]), upright.points[at.OVAL]])
    features = sitter.features
    rims = features and features.glasses and features.glasses.frame.rims
    bow = bow_box(sitter.head)
    return Figure(
        cv2.convexHull(head.astype(np.float32))[:, 0],
        _height(skin, upright.points[at.FOREHEAD, 0], 50),
        _height(hair | skin, 0, 70),
        [upright.of(ear.root) for ear in features.ears] if features else [],
        [
            (upright.of(brow.middle), 2 * float(np.median(brow.half_widths)) / upright.face.size)
            for brow in (features.brows if features else [])
        ],
        upright.of(np.vstack([rim.points for rim in rims])) if rims else None,
        None if bow is None else bow + upright.points[at.CHIN],
    )


def _hair(upright: Upright, figure: Figure, hair: Array, is_cut: bool) -> dict[str, float]:
    """A head that the photo cuts may have hair above the cut."""
    thickness, amounts = _height(hair, 0, 30), {}
    if thickness < BALD and not is_cut:
        amounts["bald-head"] = figure.hairline
    elif figure.hairline > -upright.points[at.FOREHEAD, 1]:
        amounts["high-forehead"] = figure.hairline
    if thickness > FULL_HEAD:
        amounts["tall-hair"] = figure.crown
    beside, half_width = hair[(DOWN > -0.5) & (DOWN < 0.6)], np.ptp(upright.points[at.OVAL, 0]) / 2
    sides = [STEP * beside[:, side * ACROSS > half_width].sum(axis=1).mean() for side in (-1, 1)]
    # The back of a turned head passes for hair on one side.
    volume = float(np.mean(sides) + min(sides)) / 2
    return amounts | ({"big-hair": volume} if volume > LEAST_VOLUME else {})


def _neck(upright: Upright, skin: Array) -> dict[str, float]:
    """Only a bare neck, which unlike an open collar does not narrow downwards."""
    below, near = DOWN - upright.points[at.CHIN, 1], np.abs(ACROSS) < 0.55
    upper, lower = (STEP * skin[np.abs(below - level) < 0.03][:, near].sum(axis=1).mean() for level in (0.05, 0.2))
    return {"long-neck": -float(upper + lower) / 2} if lower > max(upper - 0.04, 0.35) else {}


def _whiskers(upright: Upright, cover: Field) -> dict[str, float]:
    points, thick = upright.points, ramp(cover, 0.35, 0.8)
    nose, mouth, lip = points[[at.NOSE_BASE, at.UPPER_LIP_BOTTOM[5], at.LOWER_LIP_BOTTOM[5]], 1]
    near = np.abs(ACROSS - points[at.UPPER_LIP_TOP[5], 0]) < 0.17
    moustache = float(STEP * thick[(nose - 0.02 < DOWN) & (mouth + 0.03 > DOWN)][:, near].sum(axis=0).mean())
    beard = float(STEP * np.sqrt(thick[lip < DOWN].sum()))
    # In a beard, a moustache is no trait of its own.
    if beard > LEAST_BEARD:
        return {"big-beard": beard}
    return {"big-moustache": moustache} if moustache > LEAST_MOUSTACHE else {}


def _features(upright: Upright, features: Features) -> dict[str, float]:
    size, yaw, amounts = upright.face.size, upright.face.yaw, {}
    if len(features.ears) == 2:  # One that grew alone would be lopsided.
        reaches = [ear.reach / size + EAR_PER_DEGREE * ear.side * yaw for ear in features.ears]
        amounts["big-ears"] = float(np.mean(reaches) + min(reaches)) / 2
    if features.glasses:
        rims = features.glasses.frame.rims
        sizes = [np.sqrt(np.ptp(rim.points, axis=0).prod()) + BOLD_FRAMES * np.median(rim.widths) for rim in rims]
        amounts["big-glasses"] = float(np.mean(sizes)) / size
    if len(features.brows) == len(at.EYES):
        amounts["bold-brows"] = (
            float(min(2 * np.median(brow.half_widths) * brow.density for brow in features.brows)) / size
        )
    return amounts


def _hidden(features: Features | None, has_beard: bool) -> set[str]:
    """The traits that are out of sight, or whose push would bend what lies on them."""
    hidden = {*OF_CHIN, "long-neck"} if has_beard else set()
    if not features or features.glasses or len(features.eyes) < len(at.EYES):
        hidden |= {"big-eyes", "arched-brows", "bold-brows"}
    if not features or len(features.brows) < len(at.EYES):
        hidden |= {"arched-brows"}
    if not features or not features.nose:
        hidden |= {"strong-nose", "button-nose"}
    if not features or not features.mouth:
        hidden |= {"wide-mouth", "small-mouth", *OF_CHIN}
    return hidden
