"""The form of a head of hair: the sitter's silhouette, parting and fringe, rebuilt from locks, curls or plaits."""

from dataclasses import dataclass, field

import numpy as np

from synthesis.face.landmarks import CHIN, JAW
from synthesis.imaging.arrays import Points
from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    ellipse,
    evenly,
    hull,
    opened,
    pieces,
    rectangle,
    rings,
    smooth,
    solid,
    swollen,
    union,
)
from synthesis.shapes.rigged.hair import short, tied
from synthesis.shapes.rigged.hair.cropped import cropped_hair
from synthesis.shapes.rigged.hair.cut import SIDEBURN, Cut, Style, choose_cut
from synthesis.shapes.rigged.hair.falling import falling_locks, plaits
from synthesis.shapes.rigged.hair.locks import Lock
from synthesis.shapes.rigged.hair.outline import around_at
from synthesis.shapes.rigged.rig import Rig

SMALLEST = 70  # in area
CURL_SIZES = {"curly": 7, "coiled": 4.4}
SHORTEST_TAIL = 36  # A piece this long that begins below the eyes hangs from the nape.
BROW_PEAKS = [63, 105, 293, 334]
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
    creases: list[Points] = field(default_factory=list)  # short ones, that end in the notches of its outline
    spacing: float = 0  # of the lines, or the size of a curl
    locks: list[Lock] = field(default_factory=list)  # from the back; they may reach beyond the shape


def build_hair(rig: Rig, face: Shape, ears: Shape, eyes: Shape, covered: Shape) -> Hair:
    """It keeps off the `ears` and `eyes`, and does not show where it is `covered`."""
    parts = pieces(solid(rig.shape_of(rig.head.hair) - covered, SMALLEST / 2))
    own = union(part for part in parts if part.bounds[1] < 5 and part.distance(face | covered) < 5)
    hanging = [part for part in parts if 5 <= part.bounds[1] < part.bounds[3] - SHORTEST_TAIL]
    tail = union(tied.ponytail(rig, part) for part in hanging)
    if own.area < SMALLEST * (3 if covered.area else 1):
        return Hair(tail=tail if covered.area else NOTHING)
    cut = choose_cut(rig, own, face, bool(covered), bool(tail))
    texture, keep_off = _texture(rig, cut), _kept_clear(rig, cut, face, ears, eyes)
    if covered.area:
        keep_off |= covered | rectangle(bottom=own.bounds[1] - 3)
    if cut.style is Style.CROPPED:
        return Hair(cropped_hair(rig, own, face) - keep_off, texture=texture, is_cropped=True, spacing=2)
    if cut.style is Style.TIED and tail.is_empty and texture not in CURL_SIZES:
        tail = tied.knot(rig, cut.way)

    if texture == "coiled" or (texture == "curly" and cut.style is not Style.FALLING):
        spacing = min(CURL_SIZES[texture], max(0.22 * float(cut.outline.thickness(0)), 2.4))
        locks, shape = [], _in_curls(smooth(_mass(cut, 1), 2.5), face, spacing)
    else:
        spacing, locks = rig.design.lock_width, _locks(rig, cut, texture, bool(covered))
        shape = union([_beneath(rig, cut), *(lock.shape for lock in locks)])
        if cut.style is Style.RAISED and texture != "braided":
            shape &= cut.outline.between(-SIDEBURN, SIDEBURN, 0, 2) | union(each.shape for each in _loose(rig, cut))
    shape = solid(opened(shape - keep_off, rig.design.lock_bluntness), 30)
    lines = [evenly(lock.second, STEP) for lock in locks]
    behind = _behind(rig, cut) | _chinks(shape, face | ears)
    return Hair(shape, behind - covered, tail, texture, False, lines, [], spacing, locks)


def _texture(rig: Rig, cut: Cut) -> str:
    """Long curls may be combed enough to pass for waves, and short coils too dark to show."""
    judged = rig.appearance.hair_texture
    if (judged == "curly" and cut.style is Style.FALLING) or (judged == "coiled" and cut.style is Style.TIED):
        return judged
    return rig.head.hair_flow.texture


def _locks(rig: Rig, cut: Cut, texture: str, is_covered: bool) -> list[Lock]:
    if texture == "braided" and cut.style is not Style.BALDING:
        return plaits(rig, cut)
    match cut.style:
        case Style.FALLING:
            locks = falling_locks(rig, cut, texture)
            is_full = cut.has_fringe and max(cut.outline.inner[54:67]) < 33
            locks += short.fringe_locks(rig, cut)[2:] if is_full else []
        case Style.TIED:
            locks = falling_locks(rig, cut, "straight") + tied.wisps(rig)
        case Style.RAISED:
            locks = short.raised_locks(rig, cut)
        case Style.FRINGED:
            locks = short.side_locks(rig, cut) + short.crown_locks(rig, cut) + short.fringe_locks(rig, cut)
        case Style.BALDING:
            locks = short.tufts(cut)
        case _:
            locks = short.parted_locks(rig, cut)
    return locks + ([] if is_covered else _loose(rig, cut))


def _loose(rig: Rig, cut: Cut) -> list[Lock]:
    is_thick = cut.style not in (Style.BALDING, Style.FRINGED) and cut.outline.thickness(0) > 17
    return short.forelocks(cut) if rig.design.has_loose_fringe and is_thick else []


def _mass(cut: Cut, outer: float) -> Shape:
    ends = cut.outline.ends
    if cut.style is Style.BALDING:
        return union(cut.outline.between(side * start, side * end, 0, outer) for side, (start, end) in ends.items())
    return cut.outline.between(-ends[-1][1], ends[1][1], 0, outer)


def _beneath(rig: Rig, cut: Cut) -> Shape:
    """What shows between the locks."""
    if cut.style is Style.FALLING:
        left, right = (max(end - 0.45, min(end, SIDEBURN)) for _, end in cut.outline.ends.values())
        return cut.outline.between(-left, right, 0.02, UNDER_LOCKS)
    mass = _mass(cut, 0.96 if cut.style in (Style.TIED, Style.BALDING) else UNDER_LOCKS)
    return smooth(mass - cut.outline.between(-0.7, 0.7, -1, 0.12) if cut.style is Style.FRINGED else mass, 0.9)


def _behind(rig: Rig, cut: Cut) -> Shape:
    """Between the two sides, in one curve."""
    if cut.style is not Style.FALLING:
        return NOTHING
    left, right = (max(end - 0.08, 1.1) for _, end in cut.outline.ends.values())
    if max(left, right) < around_at(rig.points[CHIN, 1] - 30):
        return NOTHING
    return smooth(hull(*rings(cut.outline.between(-left, right, 0, 0.72))), 6) & rectangle(top=-10)


def _kept_clear(rig: Rig, cut: Cut, face: Shape, ears: Shape, eyes: Shape) -> Shape:
    if cut.style is not Style.FALLING:
        return (ears - face) | eyes
    # The cheeks keep their one clean curve.
    lower_face = (rig.points[JAW] - (0, 20)) * 1.12 + (0, 20)
    cheeks = smooth(hull(lower_face[1:-1], rig.points[BROW_PEAKS if eyes.area else JAW] - (0, 2)), 5) & face
    return (ears - face) | eyes | cheeks


def _chinks(hair: Shape, skin: Shape) -> Shape:
    """Where the backdrop would show between the hair and the head."""
    head = solid(hair | skin, 300)
    return swollen(head - hair - skin, 1.2) & head


def _in_curls(mass: Shape, face: Shape, size: float) -> Shape:
    random, discs = np.random.default_rng(0), []
    for ring in rings(swollen(mass, -0.6 * size)):
        centres = evenly(ring, 1.45 * size)[:-1]
        discs += [ellipse(centre, size * random.uniform(0.8, 1.2)) for centre in centres]
    # Close coils have a clean hairline.
    return swollen(mass, -0.4) | (union(discs) - face if size < 5 else union(discs))
