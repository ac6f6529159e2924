"""Which cut a sitter has."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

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
TUCKED, SLEEK = 20, 11.5  # the most thickness at the sides of each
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
    nape: float  # how far around it shows behind the ears, when it does not fall in front of them
    is_tucked: bool  # behind the ears
    is_pixie: bool
    is_covered: bool  # by a hat

    @property
    def is_long(self) -> bool:
        return self.style in (Style.FALLING, Style.TIED)


def seen_hair(rig: Rig, own: Shape, face: Shape) -> Seen:
    return Seen(*edges_of(own, rig.middle), edges_of(face, rig.middle)[1])


class Clues(NamedTuple):
    """What is read from a sitter's hair before a cut is chosen."""

    level: float  # of the strands on top, from -1 when they are upright to 1
    tilt: float  # how much higher the hairline is on the right
    sweep: float  # to the right
    on_top: float  # this and the next are thicknesses
    at_sides: float
    reach: float  # how far around
    has_fringe: bool
    make_up: float


def choose_cut(rig: Rig, seen: Seen, is_covered: bool, has_tail: bool) -> Cut:
    clues, ears = _clues(rig, seen, is_covered), len(rig.features.ears)
    level, _, sweep, on_top, at_sides, reach, has_fringe, make_up = clues
    # A few strands beside one ear are not a bob.
    is_long = reach > PIXIE or (reach > SHORT and ears < 2 and not has_fringe and at_sides > THIN)
    # Hair that is pushed behind the ears, and ends at the collar, is a short cut that has grown at the nape.
    has_mane = bool(
        (has_tail or is_long)
        and (rig.sitter.beard or (ears == 2 and rig.ruggedness > 0.2 and not rig.delicacy))
        and (reach < MANE or min(seen.foot(-1), seen.foot(1)) < SHORT)
    )
    is_long, has_tail = is_long and not has_mane, has_tail and not has_mane
    is_full = bool(at_sides > BOUFFANT or (reach > SHORT and has_fringe) or has_mane)
    has_crown = seen.found[ON_TOP].mean() > 0.5 and not (rig.is_thinning and reach < SHORT)
    is_unseen = rig.age < BALD_FROM and seen.outer[ON_TOP].mean() < 45 and seen.skull[ON_TOP].mean() < 45
    # Long hair that lies close to the temples is drawn back, and hangs behind the shoulders.
    is_sleek = is_long and at_sides < SLEEK and ears > 0 and not (has_fringe or is_covered or rig.head.hair_flow.curly)
    # A full short cut round a delicate face is swept softly to one side.
    is_pixie = not is_long and is_full and has_fringe and rig.delicacy > 0.5
    if not (is_covered or has_crown or is_unseen):
        style = Style.BALDING
    elif is_pixie or (is_long and not is_sleek):
        style = Style.FALLING
    elif is_sleek or has_tail or (not is_full and _is_tied(rig, seen, clues)):
        style = Style.TIED
    elif not is_covered and not is_unseen and _is_cropped(rig, clues):
        style = Style.CROPPED
    else:
        style = _short_style(clues)
    way = 1 if sweep > 0 else -1
    aside = np.interp(abs(sweep), (0.12, 0.6), (0.03, 0.3)) if style in (Style.FALLING, Style.TIED) else 0.4
    is_on_end = style is Style.RAISED and level < UPRIGHT and rig.age < NEAT_FROM + 10
    shows_ears = (ears == 2 and (at_sides < TUCKED or not rig.delicacy)) or len(rig.features.earrings) == 2
    return Cut(
        style,
        parting=float(0.45 * rig.turn - way * (0.32 if is_pixie else aside)),
        way=way,
        is_tousled=is_on_end or (rig.age < NEAT_FROM and on_top > CLOSE and rig.outfit.tie is None),
        has_fringe=has_fringe,
        has_knot=style is Style.TIED and not has_tail and (make_up > PLAINLY_MADE_UP or reach > PAST_EARS),
        is_full=is_full,
        nape=MANE if has_mane else reach * (is_sleek or (is_full and reach > PAST_EARS + 0.2 and not rig.delicacy)),
        is_tucked=style is Style.FALLING and (shows_ears or is_pixie),
        is_pixie=is_pixie,
        is_covered=is_covered,
    )


def _clues(rig: Rig, seen: Seen, is_covered: bool) -> Clues:
    found, inner, looks = seen.found, seen.inner, rig.appearance
    level, slope = measure_combing(rig.head)
    low = found & ON_FOREHEAD & (inner < LEVEL - rig.points[FOREHEAD, 1] + 3 + 8 * min(abs(slope), 0.3))
    # The side that the hair is swept to has the lower hairline.
    both = found & found[::-1] & (AROUND > 0.1) & (AROUND < 0.65)
    tilt = float((inner - inner[::-1])[both].mean()) if both.any() else 0
    return Clues(
        level,
        tilt,
        slope - tilt / 18,
        float(np.median(seen.thickness[ON_TOP])),
        min(float(seen.thickness[np.abs(AROUND - side * 0.8) < 0.12].mean()) for side in (-1, 1)),
        max(seen.foot(-1), seen.foot(1)) - 0.25 * (abs(rig.turn) > 0.3),
        bool(not is_covered and low.sum() > 3 and level > -0.1 - abs(slope)),
        0 if rig.sitter.beard else looks.lashes + looks.lipstick,
    )


def _is_tied(rig: Rig, seen: Seen, clues: Clues) -> bool:
    """The hairline of a short cut has corners. That of hair which is drawn back is an arch."""
    if clues.has_fringe or clues.on_top <= 9 - 5 * rig.delicacy or rig.age >= 60 or rig.outfit.tie is not None:
        return False
    is_arched = seen.found[AT_CORNERS].all() and seen.inner[AT_CORNERS].mean() < seen.inner[ASIDE < 0.12].mean() - 1
    return clues.make_up > (MADE_UP if abs(clues.tilt) < LOPSIDED else PLAINLY_MADE_UP) or bool(
        is_arched and rig.age < BRUSHED_UNTIL and not rig.sitter.beard and clues.on_top < CLOSE and clues.at_sides > 8
    )


def _short_style(clues: Clues) -> Style:
    if clues.has_fringe:
        return Style.FRINGED
    is_even = abs(clues.tilt) < LOPSIDED + 2 * (clues.level < UPRIGHT)
    is_rising = clues.on_top > CLOSE and clues.level < (RISING if clues.on_top < TALL else 0.75)
    return Style.RAISED if is_even and is_rising else Style.PARTED


def _is_cropped(rig: Rig, clues: Clues) -> bool:
    """Thin hair is combed over the head, unless it is coiled or bristly."""
    level, on_top, at_sides = clues.level, clues.on_top, clues.at_sides
    if level < 0 and at_sides < 7 and rig.age > BRUSHED_UNTIL:
        return True
    if rig.appearance.hair_texture == "coiled":
        return on_top < CLOSE + 3 * (at_sides < 6) and at_sides < 11
    is_combed = rig.age > BRUSHED_UNTIL or (level > 0.6 and on_top > 8)
    return not is_combed and on_top < (THIN + 5 * (at_sides < 5.5)) and at_sides < 9
