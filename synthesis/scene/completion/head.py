"""Closing a head that the photo cuts: its crown, hat, hair, beard and neck."""

from typing import NamedTuple

import cv2
import numpy as np

from synthesis.face.landmarks import CHIN, EYES, FOREHEAD, OVAL, Face
from synthesis.face.person.ownership import on_body, on_head
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.fields import blur, grown, polygon_mask, sample
from synthesis.imaging.view import View
from synthesis.scene.completion.cuts import Cut, cuts
from synthesis.scene.completion.filling import cloth_fill, smooth_fill, with_mirror_image
from synthesis.scene.completion.grids import Part, part_of, widened
from synthesis.scene.viewport import rotation
from synthesis.sitter.crop import BEARD, FACE_SIZE, HAIR, PERSON, SKIN, Sitter

# In face sizes.
JAW_LEVEL = 0.35  # below the centre of the face: all of a figure that is higher is its head
HAIR_HEIGHT, HAT_HEIGHT = 0.42, 0.62  # above the forehead: a crown is closed at about this height at most
SCALP_LEVEL = -0.33
SLIVER = 0.03  # of a face: so little is filled in with plain skin
CROWN_RADIUS, BROW_RADIUS = 0.62, 0.5
HIGHEST_BROW, WIDEST_BULGE, DEEPEST_NECKLINE, LONGEST_LOCK = 0.14, 0.3, 0.3, 0.6
LEAST_DOME = 0.27  # of its width: a wide crown may rise this far in any case
LOCK_STRETCH = 2  # Hanging hair ends in a longer curve than a half circle.
STRAND_STRETCH = 2.5  # Hair goes on as its mirror image, drawn out so that strands do not turn sharply back.
NEAR = 90  # pixels round an added area, from which it is coloured
LEAST_SHOWN = 0.004 * FACE_SIZE**2  # pixels: less of a part says nothing of its colour
SMALLEST_HAT = 0.03 * FACE_SIZE**2
_ANGLES = np.radians(np.arange(0, 360, 10))
SKULL = np.column_stack([0.43 * np.cos(_ANGLES), 0.52 * np.sin(_ANGLES) - 0.2])
NECK = np.vstack(
    [[(0.3, 0.2)], np.column_stack([0.3 * np.cos(_ANGLES), 0.62 + 0.22 * np.sin(_ANGLES)])[:19], [(-0.3, 0.2)]]
)


class _Parts(NamedTuple):
    """Boolean masks."""

    person: Array
    hair: Array
    skin: Array
    beard: Array
    other: Array  # hat and clothes

    @classmethod
    def of(cls, sitter: Sitter) -> "_Parts":
        person, hair, skin, beard = sitter.masks[: BEARD + 1] > 127
        skin &= person
        # The rim of a head of hair is often marked as neither hair nor skin.
        other = cv2.morphologyEx((person & ~hair & ~skin).view(np.uint8), cv2.MORPH_OPEN, np.ones((11, 11))) > 0
        hair = person & ~skin & ~other & (cv2.dilate(hair.view(np.uint8), np.ones((25, 25))) > 0)
        return cls(person, hair, skin, beard & person, other)


def whole_head(sitter: Sitter, real: Array) -> Sitter:
    """With all but the body carried on beyond `real`, a box of the photo. The view grows to hold what is added."""
    sitter = sitter.within(real)
    outlines = _outlines(sitter.face, _Parts.of(sitter))
    whole = widened(sitter, _holding(sitter.view, real, [outline for part in outlines for outline in part]))
    if whole.view.shape == sitter.view.shape:
        return sitter
    seen = part_of(whole.view, sitter.view.box)
    corner = np.array([seen[1].start, seen[0].start])
    head, bare, whiskers = (polygon_mask(whole.view.shape, *(each + corner for each in part)) > 0 for part in outlines)
    for area in (head, bare, whiskers):
        area[seen] = False
    shown = _Parts.of(whole)
    hair, hat, scalp = _shared_out(head & ~bare, whole.face, shown, seen)
    _paint(whole, seen, hat, shown.other, PERSON)
    _paint(whole, seen, hair, shown.hair, HAIR)
    _paint(whole, seen, bare | scalp, shown.skin & ~shown.beard, SKIN)
    _paint(whole, seen, whiskers, shown.beard, BEARD)
    return _with_other_half(whole, sitter.view.box)


def _outlines(face: Face, shown: _Parts) -> tuple[list[Points], list[Points], list[Points]]:
    """Polygons that close the whole head with its hair and hat, the skin, and the beard."""
    person, hair, skin, beard, other = shown
    height, width = person.shape
    above_jaw = polygon_mask(
        person.shape, on_head(np.array([(-3, -3), (3, -3), (3, JAW_LEVEL), (-3, JAW_LEVEL)]), face)
    )
    head = [cut.closed(_head_arc(cut, face, other)) for cut in cuts(hair | person & (above_jaw > 0), FACE_SIZE)]
    bare = []
    for cut in cuts(skin, FACE_SIZE):
        is_neckline = cut.points[:, 1].mean() > face.centre[1] + JAW_LEVEL * FACE_SIZE
        deepest, radius = (DEEPEST_NECKLINE, np.inf) if is_neckline else (HIGHEST_BROW, BROW_RADIUS)
        bare.append(cut.closed(cut.arc(deepest * FACE_SIZE, radius=radius * FACE_SIZE)))
    oval = face.points[OVAL]
    if (oval < 0).any() or (oval > (width, height)).any():
        bare.append(oval)
    if face.points[FOREHEAD, 1] < 0.1 * FACE_SIZE or oval[:, 0].min() < 0 or oval[:, 0].max() > width:
        head.append(on_head(SKULL, face))
    if face.points[CHIN, 1] > height - 0.03 * FACE_SIZE:
        bare.append(on_body(NECK, face))
    return head, bare, [cut.closed(cut.arc(WIDEST_BULGE * FACE_SIZE)) for cut in cuts(beard, FACE_SIZE)]


def _head_arc(cut: Cut, face: Face, other: Array) -> Points:
    x, y = cut.points.astype(int).T
    if y.max() == len(other) - 1:
        return cut.arc(LONGEST_LOCK * FACE_SIZE, LOCK_STRETCH)
    if y.min() > 0:
        return cut.arc(WIDEST_BULGE * FACE_SIZE)
    height = HAT_HEIGHT if other[y, x].mean() > 0.5 else HAIR_HEIGHT
    return cut.arc(
        max(height * FACE_SIZE - face.points[FOREHEAD, 1], LEAST_DOME * np.ptp(x)), radius=CROWN_RADIUS * FACE_SIZE
    )


def _holding(view: View, real: Array, outlines: list[Points]) -> Array:
    """The view's box, grown on each side where it reaches the end of what is real."""
    if not outlines:
        return view.box
    points = np.vstack(outlines)
    reach = np.concatenate([points.min(axis=0), points.max(axis=0)])
    inner = np.array([0, 0, view.width - 1, view.height - 1])
    is_cut = ((reach - inner) * (-1, -1, 1, 1) > 1) & (np.abs(view.box - real) * view.scale < 2)
    box = (reach + np.array([-16, -16, 16, 16])) / view.scale + np.tile(view.box[:2], 2)
    return np.where(is_cut, box, view.box)


def _shared_out(area: Array, face: Face, shown: _Parts, seen: Part) -> list[Array]:
    """The parts of an area that are hair, hat and bald scalp: whichever of them the photo shows nearest."""
    if not area.any():
        return [area] * 3
    ground = np.zeros(area.shape, np.uint8)
    ground[seen] = ~shown.person[seen]
    ground, hair, skin, other = (mask[::4, ::4] for mask in (ground, shown.hair, shown.skin, shown.other))
    drop = (4 * np.arange(len(ground))[:, None] - face.centre[1]) / FACE_SIZE
    # Skin is a scalp only where it forms the outline on both sides, well above the ears.
    scalp = skin & (grown(np.ascontiguousarray(ground), 2) > 0) & (drop < SCALP_LEVEL)
    middle = max(int(face.centre[0] / 4), 0)
    scalp &= scalp[:, :middle].any() and scalp[:, middle:].any()
    hat = other & (drop < JAW_LEVEL)
    hat &= 16 * hat.sum() > SMALLEST_HAT
    distances = [
        blur(cv2.distanceTransform((~part).view(np.uint8), cv2.DIST_L2, 3).clip(0, len(ground)), 2)
        for part in (hair, hat, scalp)
    ]
    nearest = cv2.resize(
        np.argmin(distances, axis=0).astype(np.uint8), area.shape[::-1], interpolation=cv2.INTER_NEAREST
    )
    return [area & (nearest == part) for part in range(3)]


def _paint(sitter: Sitter, seen: Part, area: Array, shown: Array, part: int) -> None:
    """Fills an added area of the sitter's image and masks in place, from what the photo shows of that part."""
    if not area.any():
        return
    x, y, width, height = cv2.boundingRect(area.view(np.uint8))
    near: Part = np.s_[max(y - NEAR, 0) : y + height + NEAR, max(x - NEAR, 0) : x + width + NEAR]
    near = near if shown[near].sum() > LEAST_SHOWN else np.s_[:, :]
    area, image, masks = area[near].astype(np.uint8), sitter.image[near], sitter.masks[:, near[0], near[1]]
    core = cv2.erode(shown[near].astype(np.uint8), np.ones((7, 7))) > 0
    if not core.any():
        colours = np.full_like(image, _brow_colour(sitter))
    elif part == PERSON:
        colours = cloth_fill(image, core, area > 0, FACE_SIZE)
    else:
        colours = smooth_fill(image, core, FACE_SIZE)
        if part != SKIN:
            colours = with_mirror_image(colours, sitter.image, shown, seen, near, STRAND_STRETCH, FACE_SIZE)
    cv2.copyTo(colours, area, image)
    levels = np.median(masks[:, ::4, ::4][:, core[::4, ::4]], axis=1) if core[::4, ::4].any() else np.zeros(len(masks))
    levels[[PERSON, part]] = 255
    np.copyto(masks, levels.astype(np.uint8)[:, None, None], where=area > 0)


def _with_other_half(sitter: Sitter, seen_box: Array) -> Sitter:
    """Where one side of the photo cuts the face itself, the head goes on as the mirror image of its other half."""
    columns, across = part_of(sitter.view, seen_box)[1], sitter.face.points[OVAL, 0]
    is_cut = np.array([columns.start - across.min(), across.max() - columns.stop]) > SLIVER * FACE_SIZE
    if is_cut.sum() != 1:
        return sitter
    middle = sitter.view.left + sitter.face.centre[0] / sitter.view.scale
    sitter = widened(sitter, sitter.view.box[[2, 1, 0, 3]] * (-1, 1, -1, 1) + (2 * middle, 0, 2 * middle, 0))
    columns, face = part_of(sitter.view, seen_box)[1], sitter.face
    beyond = np.s_[:, : columns.start] if is_cut[0] else np.s_[:, columns.stop :]
    normal = rotation(face.roll)[:, 0]
    mirror = np.column_stack([np.eye(2) - 2 * np.outer(normal, normal), 2 * (face.centre @ normal) * normal])
    for picture in (sitter.image, *sitter.masks):
        picture[beyond] = cv2.warpAffine(picture, mirror, sitter.view.shape[::-1])[beyond]
    return sitter


def _brow_colour(sitter: Sitter) -> Array:
    """The best guess at hair that the photo does not show."""
    brows = np.vstack([sitter.face.points[eye.brow_top] + sitter.face.points[eye.brow_bottom] for eye in EYES]) / 2
    return np.asarray(0.8 * np.percentile(sample(sitter.image, brows), 25, axis=0), np.uint8)
