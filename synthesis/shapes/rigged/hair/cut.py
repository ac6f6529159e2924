"""Which cut a sitter has."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from synthesis.face.landmarks import FOREHEAD
from synthesis.imaging.arrays import Array
from synthesis.imaging.polygons import Shape
from synthesis.shapes.rigged.hair.outline import AROUND, ASIDE, LEVEL, edges_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.locks import measure_combing

ON_TOP, ON_FOREHEAD, AT_CORNERS = ASIDE < 0.26, ASIDE < 0.5, np.abs(ASIDE - 0.45) < 0.08
SHORT, PAST_EARS, PIXIE, MANE = 1.45, 1.15, 1.65, 2.2  # how far around
CLOSE, THIN, BOUFFANT = 19, 10, 21  # thicknesses: the most on top of a crop; of thin hair; at the sides of tied hair
MADE_UP, PLAINLY_MADE_UP = 0.11, 0.3  # in lashes and lipstick together
UPRIGHT, BRUSHED_UNTIL = 0.15, 48  # the most level that raised strands are; and an age
BALD_FROM, NEAT_FROM = 40, 45  # ages
RISING, TALL = 0.45, 29  # the most level that hair on end is, unless it is this thick
TUCKED = 20  # the most thickness at the sides
LOPSIDED = 4  # the difference in height between the two sides of a hairline


class Style(Enum):
    FALLING = auto()  # from a parting, past the ears
    TIED = auto()
    PARTED = auto()  # this and the rest are short
    RAISED = auto()
    FRINGED = auto()
    CROPPED = auto()
    BALDING = auto()


@dataclass(frozen=True, eq=False)
class Seen:
    """The sitter's own hair and skull, as radii at each of `AROUND`."""

    inner: Array
    outer: Array
    skull: Array

    @property
    def thickness(self) -> Array:
        return np.asarray(self.outer - self.inner)

    @property
    def found(self) -> Array:
        return self.thickness > 1

    def foot(self, side: int) -> float:
        """How far around the hair goes without a real break."""
        reached = np.sort(ASIDE[self.found & (side * AROUND > 0.5)])
        breaks = np.flatnonzero((np.diff(reached) > 0.45) & (reached[1:] > 1))
        return float(reached[breaks[0] if len(breaks) else -1]) if len(reached) else 0


@dataclass(frozen=True, eq=False)
class Cut:
    style: Style
    parting: float  # how far around it is
    way: int  # 1 when the hair is swept to the right
    is_tousled: bool  # so that its ends stick out
    has_fringe: bool
    has_knot: bool  # at the nape
    is_full: bool  # at the sides
    nape: float  # how far around a short cut shows behind the ears, or 0
    is_tucked: bool  # behind the ears
    is_covered: bool  # by a hat

    @property
    def is_long(self) -> bool:
        return self.style in (Style.FALLING, Style.TIED)


def seen_hair(rig: Rig, own: Shape, face: Shape) -> Seen:
    return Seen(*edges_of(own, rig.middle), edges_of(face, rig.middle)[1])


def choose_cut(rig: Rig, seen: Seen, is_covered: bool, has_tail: bool) -> Cut:
    found, inner, looks = seen.found, seen.inner, rig.appearance
    level, slope = measure_combing(rig.head)
    low = found & ON_FOREHEAD & (inner < LEVEL - rig.points[FOREHEAD, 1] + 3 + 8 * min(abs(slope), 0.3))
    has_fringe = bool(not is_covered and low.sum() > 3 and level > -0.1 - abs(slope))
    # The side that the hair is swept to has the lower hairline.
    both = found & found[::-1] & (AROUND > 0.1) & (AROUND < 0.65)
    tilt = float((inner - inner[::-1])[both].mean()) if both.any() else 0
    sweep = slope - tilt / 18
    way, make_up = 1 if sweep > 0 else -1, 0 if rig.sitter.beard else looks.lashes + looks.lipstick

    on_top, is_turned = float(np.median(seen.thickness[ON_TOP])), abs(rig.turn) > 0.3
    at_sides = min(seen.thickness[np.abs(AROUND - side * 0.8) < 0.12].mean() for side in (-1, 1))
    reach = max(seen.foot(-1), seen.foot(1)) - 0.25 * is_turned
    # The hairline of a short cut has corners. That of hair which is drawn back is an arch.
    is_arched = found[AT_CORNERS].all() and inner[AT_CORNERS].mean() < inner[ASIDE < 0.12].mean() - 1
    is_drawn_back = make_up > (MADE_UP if abs(tilt) < LOPSIDED else PLAINLY_MADE_UP) or (
        is_arched and rig.age < BRUSHED_UNTIL and not rig.sitter.beard and on_top < CLOSE and at_sides > 8
    )
    is_bristly = level < 0 and at_sides < 7 and rig.age > BRUSHED_UNTIL
    has_crown = found[ON_TOP].mean() > 0.5 and not (rig.is_thinning and reach < SHORT)
    is_unseen = rig.age < BALD_FROM and seen.outer[ON_TOP].mean() < 45 and seen.skull[ON_TOP].mean() < 45
    # A few strands beside one ear are not a bob.
    is_long = reach > PIXIE or (reach > SHORT and len(rig.features.ears) < 2 and not has_fringe and at_sides > THIN)
    # Hair that is pushed behind the ears, and ends at the collar, is a short cut that has grown at the nape.
    has_mane = not rig.delicacy and bool(rig.features.ears) and (has_tail or is_long) and rig.ruggedness > 0.2
    has_mane &= reach < MANE or min(seen.foot(-1), seen.foot(1)) < SHORT
    is_long, has_tail = is_long and not has_mane, has_tail and not has_mane
    is_full = bool(at_sides > BOUFFANT or (reach > SHORT and has_fringe) or has_mane)
    is_tied = is_drawn_back and not has_fringe and not is_full and on_top > 9 and rig.age < 60
    if not (is_covered or has_crown or is_unseen):
        style = Style.BALDING
    elif is_long:
        style = Style.FALLING
    elif has_tail or (is_tied and rig.outfit.tie is None):
        style = Style.TIED
    elif not is_covered and not is_unseen and (_is_cropped(rig, on_top, at_sides, level) or is_bristly):
        style = Style.CROPPED
    elif has_fringe:
        style = Style.FRINGED
    elif (
        abs(tilt) < LOPSIDED + 2 * (level < UPRIGHT) and on_top > CLOSE and level < (RISING if on_top < TALL else 0.75)
    ):
        style = Style.RAISED
    else:
        style = Style.PARTED
    aside = np.interp(abs(sweep), (0.12, 0.6), (0.03, 0.3)) if style in (Style.FALLING, Style.TIED) else 0.4
    has_knot = style is Style.TIED and not has_tail and (make_up > PLAINLY_MADE_UP or reach > PAST_EARS)
    shows_ears = len(rig.features.ears) == 2 and (at_sides < TUCKED or not rig.delicacy)
    is_on_end = style is Style.RAISED and level < UPRIGHT and rig.age < NEAT_FROM + 10
    is_tousled = (
        is_on_end or (rig.age < NEAT_FROM and on_top > CLOSE and rig.outfit.tie is None) or (has_fringe and is_full)
    )
    return Cut(
        style,
        float(0.45 * rig.turn - way * aside),
        way,
        is_tousled,
        has_fringe,
        has_knot,
        is_full,
        MANE if has_mane else reach * (is_full and reach > PAST_EARS + 0.1),
        style is Style.FALLING and (shows_ears or len(rig.features.earrings) == 2),
        is_covered,
    )


def _is_cropped(rig: Rig, on_top: float, at_sides: float, level: float) -> bool:
    """Thin hair is combed over the head, unless it is coiled."""
    if rig.appearance.hair_texture == "coiled":
        return on_top < CLOSE + 3 * (at_sides < 6) and at_sides < 11
    is_combed = rig.age > BRUSHED_UNTIL or (level > 0.6 and on_top > 8)
    return not is_combed and on_top < (CLOSE if at_sides < 5.5 else THIN) and at_sides < 9
