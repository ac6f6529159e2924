"""Mending the parser's skin below the face, where it takes necklaces and warm shirts for skin, and shade for cloth."""

import cv2
import numpy as np

from synthesis.face.landmarks import LOWER_LIP_BOTTOM, NOSE_BASE
from synthesis.imaging.arrays import Array, Mask
from synthesis.imaging.fields import blur, blur_within, grown, percentile_of, polygon_mask, ramp, typical
from synthesis.imaging.pieces import Pieces
from synthesis.sitter.crop import Sitter
from synthesis.sitter.maps import ImageMaps, tone_of

STEP = 2  # The neck is looked at this many times smaller. Lengths and areas are in those pixels.
CHIN_SHADOW = 6  # Its edge is busy and its colour strong, but it is skin.
# A thing is worn if it is this busy, off in hue or vivid: by the first number, and by the second times the face's own.
BUSY, OFF_HUE, VIVID = (0.021, 1.7), (0.36, 2.4), (30, 1.18)
RED_GLOW = 0.7  # Skin next to a red garment is off in hue by up to this.
DIMMEST = 0.33  # of the face's lightness; the colour of anything darker is noise
SMALLEST_THING, EDGE, CORD, NARROWEST = 150, 3, 4, 42
# Skin has the face's hue, about its saturation, the tone of the skin nearby, and no sharp edges.
SKIN_HUE, SKIN_SATURATION, SKIN_TONE, STEEPEST = 0.24, (0.62, 1.55), 0.2, 0.06
SMALLEST_SKIN, THROAT_SHARE = 60, 0.25
ON_THROAT = 0.15  # the most of the throat that a necklace covers
THROAT, THROAT_LENGTH = [149, 378], 17  # landmarks, and how far the bare throat is sought below them


def mended_neck(sitter: Sitter, maps: ImageMaps, oval: Mask, skin: Mask, hair: Mask) -> tuple[Mask, Mask | None]:
    """The mask of skin, less what is worn on it, and with the throat that it has missed; and what is worn."""
    points = sitter.face.points
    top = int(max(points[LOWER_LIP_BOTTOM, 1].max() - 10, 0))
    beard, cover = sitter.beard, sitter.cover
    face = oval[::4, ::4] * skin[::4, ::4] * (1 - beard[::4, ::4]) * (1 - cover[::4, ::4]) > 0.8
    face[max(int(points[NOSE_BASE, 1]) // 4, 0) :] = False  # A shave leaves the rest smoother than any skin.
    if len(skin) - top < 16 or sitter.in_profile or not face.any():
        return skin, None
    part, usual = np.s_[top::STEP, ::STEP], maps.lab[::4, ::4][face]
    lab, parsed = blur(np.ascontiguousarray(maps.lab[part]), 0.7), skin[part] > 0.5
    tone, middle = tone_of(lab[..., 0]), percentile_of(usual, 50)
    (hue, saturation), (own_hue, _) = _against(lab, middle), _against(usual, middle)
    head = grown(((oval[part] > 0) | (beard[part] > 0.2)).view(np.uint8), 1) > 0
    free = ~head & (hair[part] < 0.5) & (sitter.person[part] > 0.5)

    busy = cv2.medianBlur(cv2.convertScaleAbs(maps.valleys[part], alpha=1000), 5) / np.float32(1000)
    suspect = busy > _limit(BUSY, typical(np.abs(maps.valleys[::4, ::4]), face))
    coloured = np.abs(hue) > _limit(OFF_HUE, percentile_of(np.abs(own_hue), 85))
    coloured |= cv2.magnitude(lab[..., 1], lab[..., 2]) > _limit(VIVID, percentile_of(np.hypot(*usual.T[1:]), 97))
    coloured &= (hue > 0) | (hue < -RED_GLOW)
    suspect |= coloured & (lab[..., 0] > DIMMEST * middle[0])
    suspect[:CHIN_SHADOW] = False
    suspect[CHIN_SHADOW:] &= ~head[:-CHIN_SHADOW]

    alike = (np.abs(hue) < SKIN_HUE) & (saturation > SKIN_SATURATION[0]) & (saturation < SKIN_SATURATION[1]) & free
    slope = cv2.magnitude(*(cv2.Sobel(tone, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))))
    sides = (points[THROAT] - (0, top)) / STEP
    throat = polygon_mask(lab.shape, np.vstack([sides, sides[::-1] + np.array([0, THROAT_LENGTH])])) > 0
    worn = _things(suspect & free, parsed, coloured, throat)
    missed = _missed(alike & (slope < STEEPEST) & ~worn & (cover[part] < 0.5), parsed, throat)
    if not worn.any() and not missed.any():
        return skin, None
    # Both are rough, so the skin is taken right up to the edge of what is worn.
    nearby = blur_within(tone, ((parsed | missed) & free & ~worn).astype(np.float32), 6)
    fits = np.abs(tone - nearby) < SKIN_TONE
    missed |= fits & alike & (grown(missed.view(np.uint8), 3) > 0)
    worn &= _closed(~fits | coloured | (np.abs(maps.valleys[part]) > 1.5 * BUSY[0]), 2) > 0
    gained, necklace = (np.pad(_enlarged(each, skin[top:]), ((top, 0), (0, 0))) for each in (missed & free, worn))
    return np.maximum(skin, gained) * (1 - necklace), necklace if worn.any() else None


def _enlarged(selected: Array, like: Mask) -> Mask:
    return ramp(cv2.resize(blur(selected.astype(np.float32), 1), like.shape[::-1]), 0.3, 0.6)


def _closed(selected: Array, radius: int) -> Array:
    return grown(grown(selected.view(np.uint8), radius), -radius)


def _limit(rule: tuple[float, float], of_face: Array) -> float:
    return max(rule[0], rule[1] * float(of_face))


def _against(lab: Array, skin: Array) -> tuple[Array, Array]:
    """The parts of a colour's saturation across the skin's and along it, as shares of the skin's."""
    a, b = skin[1:] * (skin[0] + 16) / (skin[1:] @ skin[1:] + 9)
    level = lab[..., 0] + 16
    return (a * lab[..., 2] - b * lab[..., 1]) / level, (a * lab[..., 1] + b * lab[..., 2]) / level


def _things(suspect: Array, parsed: Array, coloured: Array, throat: Array) -> Array:
    """The large pieces that reach the edge of the skin. A patch in its middle is a trick of the light."""
    closed = _closed(suspect, 2)
    # Any collar is busy along its edge, so only what reaches well onto the skin counts.
    deep = closed * grown(parsed.view(np.uint8), -EDGE)
    # A cord is better drawn as a line on the skin.
    broad = deep * grown(grown(closed, -CORD), CORD) > 0
    if np.count_nonzero(broad) <= SMALLEST_THING:
        return np.zeros_like(parsed)
    pieces = Pieces(closed * grown(deep, EDGE + 2))
    kept = (pieces.areas(broad) > SMALLEST_THING) & (pieces.areas(~parsed) > 0)
    # Right under the chin it is a fold, or the glow of a bright shirt.
    kept &= pieces.areas(throat) < ON_THROAT * throat.sum()
    # It crosses the throat, or lies out on a shoulder. A patch on one side of the neck is light from the surroundings.
    columns, (left, right) = np.indices(throat.shape)[1], np.flatnonzero(throat.any(axis=0) | ~throat.any())[[0, -1]]
    on_left, on_right = pieces.areas(columns < (2 * left + right) / 3), pieces.areas(columns > (left + 2 * right) / 3)
    kept &= (np.minimum(on_left, on_right) > 0) | (pieces.areas((columns > left) & (columns < right)) == 0)
    # Tendons in a hard light are busy too, but they run down the neck and not across it.
    for piece in np.flatnonzero(kept & (pieces.areas(coloured) < 0.5 * pieces.areas())):
        kept[piece] = (pieces.numbers == piece).any(axis=0).sum() > NARROWEST
    return pieces.only(kept)


def _missed(plain: Array, parsed: Array, throat: Array) -> Array:
    """Smooth pieces of the skin's colour under the chin. Further off, such a piece is as likely a beige shirt."""
    pieces = Pieces(grown(plain.view(np.uint8), -1))
    gained = pieces.only(pieces.areas(throat) > THROAT_SHARE * pieces.areas()) & ~parsed
    return np.asarray(gained & (gained.sum() > SMALLEST_SKIN))
