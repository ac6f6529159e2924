"""The form of a head of hair: the sitter's silhouette, parting and fringe, rebuilt from locks, curls or plaits."""

from dataclasses import dataclass, field

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    arc,
    ellipse,
    evenly,
    holes,
    hull,
    opened,
    pieces,
    polygon,
    rectangle,
    rings,
    smooth,
    solid,
    swollen,
    union,
)
from synthesis.shapes.rigged.face import face_shape
from synthesis.shapes.rigged.hair import fringes, short, tied
from synthesis.shapes.rigged.hair.cut import Cut, Seen, Style, choose_cut, seen_hair
from synthesis.shapes.rigged.hair.falling import falling_locks, plaits
from synthesis.shapes.rigged.hair.locks import Lock
from synthesis.shapes.rigged.hair.outline import AROUND, ASIDE, Outline, around_at
from synthesis.shapes.rigged.hair.tidying import tidied
from synthesis.shapes.rigged.rig import Rig

SMALLEST, LARGEST_CHINK = 70, 300  # in area
CURL_SIZES = {"curly": (6, 8.5), "coiled": (3.4, 4.8)}
SHORTEST_TAIL = 31  # A piece this long that begins below the eyes hangs from the nape.
BEHIND_EARS = np.array([(-28, -8), (28, -8), (62, 22), (62, 99), (-62, 99), (-62, 22)])  # where tucked hair is hidden
FULL_FRINGE = 32  # the radius of a hairline that is low all across the forehead
UNDER_LOCKS = 0.88  # the `out` of what lies beneath them
STEP = 2  # between the points of a line


@dataclass(frozen=True, eq=False)
class Hair:
    shape: Shape = NOTHING
    behind: Shape = NOTHING  # what shows of the far side, round the neck
    tail: Shape = NOTHING  # tied at the nape
    texture: str = "straight"
    is_cropped: bool = False
    lines: list[Points] = field(default_factory=list)  # between its locks, or along its plaits
    creases: list[Points] = field(default_factory=list)  # short ones, such as the parting
    spacing: float = 0  # of the lines, or the size of a curl
    locks: list[Lock] = field(default_factory=list)  # from the back; they may reach beyond the shape
    hides_ears: bool = False
    thin: Shape = NOTHING  # strands that the scalp shows between
    scalp: Shape = NOTHING  # on which a crop has no outline


def build_hair(rig: Rig, face: Shape, ears: Shape, eyes: Shape, covered: Shape) -> Hair:
    """It keeps off the `ears` and `eyes`, and does not show where it is `covered`."""
    parts = pieces(solid(rig.own_hair - covered, SMALLEST / 2))
    own = _on_head(parts, face | covered)
    hanging = [part for part in parts if 5 <= part.bounds[1] < part.bounds[3] - SHORTEST_TAIL]
    tail = tied.hanging_behind(rig, hanging)
    if own.area < SMALLEST:
        return Hair(tail=tail if covered.area else NOTHING)
    seen = seen_hair(rig, own, face)
    cut = choose_cut(rig.plain, seen if rig.plain is rig else _seen_on(rig.plain, covered), bool(covered), bool(tail))
    outline, texture, hides_ears = tidied(rig, seen, cut), _texture(rig, cut), cut.style is Style.FALLING
    hides_ears &= not cut.is_tucked
    keep_off = eyes if hides_ears else (ears - face) | eyes
    if covered.area:
        keep_off |= covered | rectangle(bottom=covered.bounds[1] + 25 if covered.bounds[3] < 60 else -200)
    if cut.style is Style.CROPPED:
        shape = smooth(_mass(outline), 1.2) - keep_off
        return Hair(shape, texture=texture, is_cropped=True, scalp=swollen(face, -0.8))
    if cut.style is Style.TIED and cut.nape:
        tail = tied.curtain(rig)
    elif cut.has_knot and texture != "coiled":
        tail = tied.ponytail(rig, -np.sign(rig.turn) if abs(rig.turn) > 0.1 else cut.way, 0)

    locks: list[Lock] = []
    if texture == "coiled" or (texture == "curly" and cut.style is not Style.FALLING):
        spacing = float(np.clip(0.3 * outline.thickness(AROUND[ASIDE < 1]).mean(), *CURL_SIZES[texture]))
        shape = _in_curls(smooth(_mass(outline), 2.5), face, spacing)
    else:
        spacing, locks = rig.design.lock_width, _locks(rig, cut, outline, texture)
        shape = union([_beneath(cut, outline), *(lock.shape for lock in locks)])
        if rig.design.has_loose_fringe and not covered.area and texture in ("straight", "wavy"):
            locks += (loose := fringes.forelocks(rig, cut, outline))
            shape = union([shape, *(lock.shape for lock in loose)])
    behind = _behind(rig, outline)
    if cut.is_tucked:
        keep_off |= face & polygon(BEHIND_EARS + (rig.middle, 0))
    elif not cut.is_long and cut.nape:
        tail = short.nape(rig, cut.nape)
        tail = tail if locks else _in_curls(tail, face, spacing)
    # A hat leaves slivers.
    shape = solid(opened(opened(shape, -0.5) - keep_off, max(rig.design.lock_bluntness, 1.2 * bool(covered))), 30)
    lines, outs = [evenly(lock.second, STEP) for lock in locks], np.linspace(0, 1, 8)
    creases = (
        [outline.at(cut.parting * (1 - 0.25 * outs), outs)] if locks and cut.is_long and not cut.has_fringe else []
    )
    behind |= _chinks(shape, face | ears)
    thin = short.comb_over(cut, outline) if cut.style is Style.BALDING and rig.is_thinning else NOTHING
    return Hair(shape, behind - covered, tail, texture, False, lines, creases, spacing, locks, hides_ears, thin)


def _on_head(parts: list[Shape], head: Shape) -> Shape:
    return union(part for part in parts if part.bounds[1] < 5 and part.distance(head) < 5)


def _seen_on(rig: Rig, covered: Shape) -> Seen:
    face, parts = face_shape(rig), pieces(solid(rig.own_hair - covered, SMALLEST / 2))
    return seen_hair(rig, _on_head(parts, face | covered), face)


def _texture(rig: Rig, cut: Cut) -> str:
    """Long curls may be combed enough to pass for waves, and short coils too dark to show."""
    judged = rig.appearance.hair_texture
    if (judged == "curly" and cut.style is Style.FALLING) or (judged == "coiled" and cut.style is Style.TIED):
        return judged
    if rig.head.hair_flow.texture == "braided" and cut.is_full and not cut.is_long:
        return "coiled"  # Cornrows lie close to the head.
    return rig.head.hair_flow.texture


def _locks(rig: Rig, cut: Cut, outline: Outline, texture: str) -> list[Lock]:
    if cut.style is Style.BALDING:
        return short.tufts(outline)
    if texture == "braided":
        return plaits(cut, outline)
    if cut.style is Style.FALLING:
        is_full = cut.has_fringe and outline.inner[ASIDE < 0.33].max() < FULL_FRINGE
        fringe = fringes.swept_fringe if cut.is_pixie else fringes.full_fringe if is_full else None
        return falling_locks(rig, cut, outline, texture) + (fringe(rig, cut, outline) if fringe else [])
    if cut.style is Style.TIED:
        return falling_locks(rig, cut, outline, "straight")
    return {Style.RAISED: short.raised_locks, Style.FRINGED: short.fringed_locks}.get(cut.style, short.parted_locks)(
        rig, cut, outline
    )


def _mass(outline: Outline, outer: float = 1) -> Shape:
    if outline.start:
        return union(outline.between(side * outline.start, side * end, 0, outer) for side, end in outline.ends.items())
    return outline.between(-outline.ends[-1], outline.ends[1], 0, outer)


def _beneath(cut: Cut, outline: Outline) -> Shape:
    """What shows between the locks."""
    if cut.style is Style.FALLING:
        end = outline.ends[1] - 0.3
        return smooth(outline.between(-end, end, 0.04, UNDER_LOCKS), 2)
    is_spiky = cut.is_tousled and cut.style in (Style.PARTED, Style.RAISED, Style.FRINGED)
    return smooth(_mass(outline, 0.99 - 0.07 * is_spiky), 0.7)


def _behind(rig: Rig, outline: Outline) -> Shape:
    """Between the two sides, in one curve."""
    end = outline.ends[1] - 0.1
    if end < around_at(rig.points[CHIN, 1] - 45):
        return NOTHING
    nape = arc(np.array([rig.middle, outline.at(np.array(end), 0)[1] - 2]), 38, 13, 0, 180)
    return smooth(hull(nape, *rings(outline.between(-end, end, 0, 0.6))), 5) & rectangle(top=-10)


def _chinks(hair: Shape, skin: Shape) -> Shape:
    """Where the backdrop would show between the hair and the head."""
    head = hair | skin
    chinks = union(hole for hole in holes(head) if hole.area <= LARGEST_CHINK)
    return swollen(chinks, 1.2) & solid(head, LARGEST_CHINK) if chinks.area else NOTHING


def _in_curls(mass: Shape, face: Shape, size: float) -> Shape:
    random, discs = np.random.default_rng(0), []
    for ring in rings(swollen(mass, -0.6 * size)):
        centres = evenly(ring, 1.45 * size)[:-1]
        discs += [ellipse(centre, size * random.uniform(0.75, 1.3)) for centre in centres]
    # Close coils have a clean hairline.
    return swollen(mass, -0.4) | (union(discs) - face if size < 5 else union(discs))
