"""Find a sitter's hair, skin and beard, and what covers their face.

The head is turned upright into a small square (head_square.py), and a U-Net whose encoder began as MobileNetV2 gives
the masks. Black collars and detached specks of hair are discounted, and a guided filter moves the outlines onto the
photo's edges. The same run of the network gives the cues to the sitter's appearance (cues.py).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from synthesis.face import networks
from synthesis.face.landmarks import CHEEKS, CHIN, Face
from synthesis.face.parsing.cues import Cues, gather_cues
from synthesis.face.parsing.head_square import SIDE, HeadSquare, network_input
from synthesis.imaging.arrays import Field, Image, Mask, Points
from synthesis.imaging.fields import blur, grown, ramp, sample

WEIGHTS = networks.MODELS / "parser.tflite"
STEP = 2  # Masks are worked out this many times smaller than the image.
EDGE_RADIUS, EDGE_CONTRAST = 2, 10
FAINT = 0.15  # a chance that counts as none
HAIR, SKIN, BEARD, COVER = range(4)  # the network's outputs
# The names of all that the network gives: those parts, and then layers of its encoder.
OUTPUTS = ("parts", "at4", "at8", "early16", "middle16", "late16")
COLLAR_DOUBT = 3  # in logits: too little to overrule the network on a neck in deep shade
LARGEST_SPECK = 200  # pixels of the network's square


@dataclass(frozen=True, eq=False)
class Parts:
    """Masks of the image's size. They may overlap: a beard lies on skin, and a hand on the face is skin and cover."""

    hair: Mask  # of the scalp
    skin: Mask  # with eyes, brows, lips and clear glasses inside it
    beard: Mask  # about 1 for a full beard and 0.4 for stubble
    cover: Mask  # anything opaque in front of the face, other than hair and beard


@dataclass(frozen=True, eq=False)
class Look:
    """One run of the network."""

    frame: HeadSquare
    picture: Field  # this and the next two are in the square
    points: Points
    logits: Field  # at half its size
    cues: Cues


def parse(image: Image, face: Face) -> Parts:
    """Parse a head-and-shoulders crop in which the face is about 240 pixels tall, at any tilt."""
    return parts_of(image, look_at(image, face))


def look_at(image: Image, face: Face) -> Look:
    frame = HeadSquare(face)
    (square, real), points = frame.take_image(image), frame.place(face.points)
    channels = network_input(square, real, points)
    logits, *layers = networks.run(WEIGHTS.stem, channels, *OUTPUTS)
    cues = gather_cues(image, face, square, real, points, _chances(logits), layers)
    return Look(frame, channels[..., :3], points, logits, cues)


def parts_of(image: Image, look: Look) -> Parts:
    logits = cv2.resize(look.logits, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    logits[..., SKIN] -= COLLAR_DOUBT * black_collar(look.picture, look.points)
    chances = _chances(logits)
    chances[..., HAIR] *= 1 - stray_specks(chances[..., HAIR], chances[..., SKIN])
    hair, skin, beard, cover = cv2.split(look.frame.restore(chances, image.shape, STEP))
    hair, skin, cover = (ramp(mask, FAINT, 1 - FAINT) for mask in _fitted_to_edges([hair, skin, cover], image))
    # The network never says quite 0 or 1.
    beard = ramp(beard, 0.1, 0.85)
    return Parts(*(_enlarged(mask, image) for mask in (hair, skin, beard, cover)))


def _chances(logits: Field) -> Field:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -12, 12))))


def _fitted_to_edges(masks: list[Mask], image: Image) -> Sequence[Mask]:
    """The guided filter (He, Sun and Tang, 2010) moves each outline onto a nearby edge of the picture."""
    height, width = image.shape[:2]
    padded = cv2.copyMakeBorder(image, 0, -height % STEP, 0, -width % STEP, cv2.BORDER_REPLICATE)
    guide = cv2.resize(padded, None, fx=1 / STEP, fy=1 / STEP, interpolation=cv2.INTER_AREA)
    # The filter is slow, and would leave the faint surroundings of the head faint.
    x, y, width, height = cv2.boundingRect(grown((reduce(cv2.max, masks) > FAINT).view(np.uint8), 2 * EDGE_RADIUS))
    fitted, head = cv2.merge(masks), np.s_[y : y + height, x : x + width]
    if width:
        fitted[head] = cv2.ximgproc.guidedFilter(guide[head], fitted[head], EDGE_RADIUS, EDGE_CONTRAST**2)
    return cv2.split(fitted)


def _enlarged(mask: Mask, image: Image) -> Mask:
    height, width = image.shape[:2]
    return np.ascontiguousarray(cv2.resize(mask, None, fx=STEP, fy=STEP)[:height, :width])


def black_collar(picture: Field, points: Points) -> Mask:
    """What lies below the mouth and is far darker than the cheeks."""
    grey = blur(cv2.cvtColor(np.ascontiguousarray(picture), cv2.COLOR_RGB2GRAY), 1) + 0.14
    dimming = np.median(sample(grey, points[CHEEKS])) / grey
    below_mouth = ramp(np.arange(len(grey))[:, None] - points[CHIN, 1], -10, 0)
    return np.asarray(below_mouth * ramp(dimming, 2.5, 3.2), np.float32)


def stray_specks(hair: Mask, skin: Mask) -> Mask:
    """Small pieces of hair that touch no skin, such as the braid on a cap."""
    _, numbered, stats, _ = cv2.connectedComponentsWithStats((hair > 0.3).astype(np.uint8))
    pieces = np.asarray(numbered, np.int32)
    stray = stats[:, cv2.CC_STAT_AREA] < LARGEST_SPECK
    stray[pieces[grown(skin, 3) > 0.5]] = False
    stray[0] = False
    return grown(stray[pieces].astype(np.float32), 2)
