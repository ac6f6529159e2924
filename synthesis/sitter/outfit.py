"""What a sitter wears at the neck: enough to draw their clothes afresh."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np
from scipy.ndimage import binary_dilation

from synthesis.face.landmarks import CHIN, LEFT_SIDE, RIGHT_SIDE
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.fields import grown, sample, typical
from synthesis.sitter.clothes import UNSEEN
from synthesis.sitter.head import Head

# In pixels, on a grid that hangs from the middle of the neck, level with the chin.
STEP = 3
ACROSS, DOWN = np.arange(-150, 151, STEP), np.arange(-12, 170, STEP)
DISTINCT, LIKE_SKIN, SAME_TIE = 24, 11, 25  # in CIELAB
FAINT_TIE, BOW = 15, 20  # the second in chroma
FEWEST, COLLAR_POINTS = 10, 50  # points of the grid that give a colour, and that make a collar
OPEN = 80  # the depth of an open neck
BEAD, GLEAM, FEWEST_BEADS = 11, 18, 5  # the widest bead, and the least by which it is lighter than its ground
LEAST_NECKLACE, VIVID, DRESSED_UP = 900, 30, 0.3  # in area, in chroma and in lipstick


class Neckline(Enum):
    CREW = auto()
    SCOOP = auto()
    VEE = auto()
    COLLAR = auto()
    HIGH = auto()


@dataclass(frozen=True, eq=False)
class Outfit:
    neck: float  # half its width
    neckline: Neckline
    colour: Array
    shirt: Array | None  # when it shows under a jacket
    tie: Array | None
    has_bow: bool = False  # for a tie
    has_open_collar: bool = False  # round a vee
    has_scarf: bool = False
    necklace: Array | None = None  # the colour of its beads
    bow_size: float = 1  # more in a caricature


def measure_outfit(head: Head) -> Outfit:
    """A caricature changes the size of a neck or a bow, and never what is worn."""
    outfit = _as_seen(head)
    if head.unexaggerated is None:
        return outfit
    return replace(_as_seen(head.unexaggerated), neck=outfit.neck, bow_size=head.growth("big-bow-tie"))


def bow_box(head: Head) -> Points | None:
    """Two corners of the box round a bow tie, in face sizes from the chin."""
    outfit = measure_outfit(head)
    if not outfit.has_bow or outfit.tie is None:
        return None
    places = np.dstack(np.meshgrid(np.arange(-0.7, 0.7, 0.01), np.arange(0.05, 0.7, 0.01)))
    pixels = head.points[CHIN] + head.sitter.face.size * places @ head.axes
    is_alike = np.linalg.norm(sample(head.maps.lab, pixels) - outfit.tie, axis=2) < SAME_TIE
    alike = places[is_alike & (pixels[..., 1] < len(head.oval))]
    return np.percentile(alike, (2, 98), axis=0) if len(alike) > FEWEST else None


def _as_seen(head: Head) -> Outfit:
    middle = 0.6 * head.points[[LEFT_SIDE, RIGHT_SIDE], 0].mean() + 0.4 * head.points[CHIN, 0]
    x, y = np.meshgrid(ACROSS, DOWN)
    grid = np.dstack([x + middle, y + head.points[CHIN, 1]])
    seen = np.asarray(((grid >= 0) & (grid < head.oval.shape[::-1])).all(axis=2))
    from_skin, lab = -sample(head.skin, grid), sample(head.maps.lab, grid)
    skin = seen & (from_skin < 0)
    cloth = seen & (sample(head.figure, grid) > 2) & (np.minimum(from_skin, -sample(head.hair, grid)) > 2)
    widths = (skin & (np.abs(x) < 105)).sum(axis=1) * STEP / 2
    rows = int(np.cumprod(widths > 6).sum())
    depth = float(DOWN[min(rows, len(DOWN) - 1)])
    jaw = np.linalg.norm(head.points[172] - head.points[397]) / 2
    neck = float(np.clip(widths[:4].max(), 0.8 * jaw, 1.1 * jaw))

    if rows > 6:
        x = x - x[rows - 4 : rows][skin[rows - 4 : rows]].mean()
    runs_on = not seen[min(rows + 1, len(DOWN) - 1)].any()
    round_neck = cloth & binary_dilation(skin & (y < depth), iterations=6) & (y > 0)
    shirt, tie, has_bow = _under_jacket(head, lab, cloth, round_neck, np.abs(x), y - max(depth, 0))
    if not has_bow and head.sitter.appearance.lipstick > DRESSED_UP:
        tie = None  # More often it is a necklace, or the top under an open collar.
    beads = _beads(head) if tie is None and (runs_on or depth > OPEN or head.necklace is not None) else None
    shirt = shirt if beads is None else None
    is_pointed = rows > 6 and not runs_on and widths[rows - 1 - (rows - 4) // 3] < 0.52 * neck
    if depth < 9 and shirt is None and not (head.sitter.beard > 0.5).any():
        neckline = Neckline.HIGH
    elif tie is not None or (depth < OPEN and not runs_on):
        neckline = Neckline.COLLAR if is_pointed or tie is not None else Neckline.CREW
    elif is_pointed or (rows > 6 and runs_on and depth > OPEN and widths[rows - 2] < 0.85 * neck):
        neckline = Neckline.VEE
    else:
        neckline = Neckline.SCOOP if depth > OPEN and runs_on else Neckline.CREW
    # A collar stands up beside the neck, and a scarf beside the jaw.
    stands = (round_neck & (y < 24)).sum() > COLLAR_POINTS
    beside_jaw = cloth[(y < 0) & (np.abs(x) < 85)].mean() > 0.7
    # Bare shoulders pass for clothes of their colour.
    colour = head.clothes_colour
    if not head.corrections.clothes and _is_like_skin(colour, head.daylight_skin):
        is_dressed = neckline in (Neckline.VEE, Neckline.COLLAR)
        colour = colour * (0.75, 0.4, 0.9) if is_dressed else head.colour(*UNSEEN)
    return Outfit(
        neck,
        neckline,
        colour,
        shirt,
        tie,
        has_bow,
        bool(neckline is Neckline.VEE and stands),
        bool(neckline is Neckline.HIGH and beside_jaw),
        beads,
    )


def _is_like_skin(colour: Array, skin: Array) -> Array:
    return np.asarray(np.linalg.norm((colour - skin) * (0.5, 1, 1), axis=-1) < LIKE_SKIN)


def _under_jacket(
    head: Head, lab: Array, cloth: Array, round_neck: Array, aside: Array, below: Array
) -> tuple[Array | None, Array | None, bool]:
    """The shirt, the tie, and whether that is a bow."""

    def colour(where: Array, percentile: float = 50) -> Array | None:
        return typical(lab, cloth & where, percentile) if (cloth & where).sum() >= FEWEST else None

    def differ(first: Array | None, second: Array | None, by: float = DISTINCT) -> bool:
        return first is not None and second is not None and bool(np.linalg.norm(first - second) > by)

    jacket, centre = head.seen_clothes, colour((aside < 10) & (below > 6) & (below < 60))
    at_collar = round_neck & (aside > 14)
    collar = colour(at_collar & (lab[..., 0] >= np.median(lab[at_collar, 0]))) if at_collar.any() else None
    if collar is not None and _is_like_skin(collar, head.seen_skin) and np.hypot(*collar[1:]) > 18:
        collar = None
    if collar is not None and jacket is not None and differ(collar, jacket) and collar[0] > jacket[0] - 5:
        knot = (aside < 18) & (below > 3) & (below < 60) & cloth
        unlike = knot & (np.linalg.norm(lab - collar, axis=2) > FAINT_TIE) & ~_is_like_skin(lab, head.seen_skin)
        # Stripes and the shadows beside it are left out.
        chroma = np.hypot(lab[..., 1], lab[..., 2])
        tie = colour(unlike & (chroma >= np.median(chroma[unlike]))) if unlike.sum() > 0.25 * knot.sum() else None
        wings = colour((aside > 24) & (aside < 42) & (below > 4) & (below < 30))
        is_bow = wings is not None and np.hypot(*wings[1:]) > BOW and differ(wings, collar) and differ(wings, jacket)
        return collar, tie, bool(tie is not None and is_bow and not differ(tie, wings))
    if collar is not None and centre is not None and collar[0] > max(centre[0] + 30, 60):
        return None, None if _is_like_skin(centre, head.seen_skin) else centre, False
    return (
        centre if centre is not None and differ(centre, jacket) and not _is_like_skin(centre, head.seen_skin) else None,
        None,
        False,
    )


def _beads(head: Head) -> Array | None:
    """A necklace is a row of bright specks along the edge of the skin, or whatever covers much of the throat."""
    x, y = head.points[CHIN].astype(int)
    part = np.s_[max(y + 15, 0) :, max(x - 110, 0) : max(x + 110, 0)]
    lab = head.maps.lab[part]
    if min(lab.shape[:2]) < BEAD:
        return None
    specks = cv2.morphologyEx(np.ascontiguousarray(lab[..., 0]), cv2.MORPH_TOPHAT, np.ones((BEAD, BEAD))) > GLEAM
    specks &= lab[..., 0] > head.seen_skin[0] - 8
    specks &= (grown((head.skin[part] > 0).view(np.uint8), BEAD) > 0) & (head.hair[part] < -3)
    _, numbers, sizes, _ = cv2.connectedComponentsWithStats(specks.view(np.uint8), connectivity=4)
    is_bead = (
        (sizes[:, 4] > 5) & (sizes[:, 2:4].max(axis=1) < 1.5 * BEAD) & (sizes[:, 4] > 0.5 * sizes[:, 2] * sizes[:, 3])
    )
    # Specks are as often a patterned shirt, so it takes lipstick or a strong colour to bear them out.
    is_dressed_up = head.sitter.appearance.lipstick > DRESSED_UP
    if is_dressed_up and is_bead.sum() >= FEWEST_BEADS:
        return typical(lab, is_bead[numbers])
    if head.necklace is not None and (worn := head.necklace[part] > 0.5).sum() > LEAST_NECKLACE:
        colour = typical(lab, worn, 85)
        return colour if is_dressed_up or np.hypot(*colour[1:]) > VIVID else None
    return None
