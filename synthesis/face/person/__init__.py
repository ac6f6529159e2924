"""Separate people from their background, and a sitter from their neighbours.

MediaPipe's selfie segmenter marks anybody, and often what they touch. Our own network (matte_network.py) is given that
opinion and the sitter's face, and marks this sitter alone. The two opinions are added as log odds. Each person then
claims the pixels that no edge parts from their head and chest (ownership.py). Doubtful scraps of a foreign colour
are dropped (strays.py). The piece that holds the face is kept, its holes are filled, and its outline moves to where the
colours change.

`people_mask` leaves out someone who has no visible face and touches nobody.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.special import expit, logit

from synthesis.face.detection import find_faces
from synthesis.face.detection.squares import exposed
from synthesis.face.landmarks import Face
from synthesis.face.person.matte_network import sitter_odds
from synthesis.face.person.matting import settle_doubts, snap
from synthesis.face.person.ownership import (
    below_chin,
    beside_sitter,
    bodies_region,
    body_box,
    closest_rival,
    face_region,
    sitters_share,
)
from synthesis.face.person.segmenter import opinions, segment
from synthesis.face.person.strays import strays
from synthesis.imaging.arrays import Array, Field, Image, Mask
from synthesis.imaging.view import resized

# Face sizes, in pixels, at which to decide what is the sitter, and then to place the outline.
ROUGH_FACE, FINE_FACE = 80, 150
EDGE_BAND = 6.0  # pixels at the fine size: how far out the segmenter's outline can be
THINNEST_LINK = 5  # pixels at the rough size: what hangs on by less is not part of the sitter
CAUTION = 0.5  # in log odds: a scrap of background looks worse than a lost wisp
CAUTION_IN_COMPANY = 1.5  # and so does a piece of a neighbour's arm
MOST_DOUBT, MOST_DISPUTED = 0.11, 0.036  # in square face sizes: about what a plain outline accounts for

ROUGH_PICTURE = 400  # pixels
BODY_VIEWS = (5, 10)  # face sizes: to the waist, and to the feet
MOST_CLOSE_UPS = 20


def person_mask(image: Image, face: Face, others: Sequence[Face] = ()) -> Mask:
    """This sitter alone, in one piece, in a head-and-shoulders crop. The faces are in the crop's pixels."""
    fine = _resized(image, FINE_FACE / face.size)
    rough = _resized(fine, ROUGH_FACE / FINE_FACE)
    sitter, *neighbours = (person.moved(_scaling(image, rough)) for person in (face, *others))
    own_face = face_region(rough.shape, sitter)
    if own_face.any():
        fine, rough = (exposed(picture, rough[own_face > 0][None]) for picture in (fine, rough))

    odds, anyone = _ask_networks(fine, *(person.moved(_scaling(image, fine)) for person in (face, *others)))
    odds, anyone = _like(odds, rough), _like(anyone, rough)
    found = np.maximum(settle_doubts(rough, _weighed(odds, anyone, sitter, neighbours)), own_face)
    own = found * sitters_share(rough, found, sitter, neighbours)
    stray = strays(rough, own > 0.5, np.minimum(expit(odds), anyone), ROUGH_FACE) & (own_face == 0)
    inside = _one_piece((own > 0.5) & ~stray, own_face, THINNEST_LINK)

    matte = snap(fine, _like(inside, fine), EDGE_BAND)
    return _like(_agreeing(matte, _one_piece(matte > 0.5, _like(own_face, fine), 1)), image)


def people_mask(image: Image, faces: Sequence[Face] | None = None) -> Mask:
    """Everyone in a whole picture. Pass its faces, if they are known, to save a search.

    The segmenter knows only people who fill its view, so it is also shown the surroundings of each small face.
    """
    height, width = image.shape[:2]
    lit = exposed(image, image[::4, ::4])
    people = np.mean(opinions(lit, segment(lit)), axis=0)
    weight = np.ones_like(people)
    faces = find_faces(image) if faces is None else faces
    for face in faces[:MOST_CLOSE_UPS]:
        for side in BODY_VIEWS:
            left, top, right, bottom = body_box(people.shape, face, side)
            if side * face.size < max(height, width) and right > left and bottom > top:
                part = np.s_[top:bottom, left:right]
                close_up = segment(lit[part])
                # It overlooks whoever is at the side of its view, so its "no" counts for less than its "yes".
                trust = _fading(close_up.shape) * (0.5 + 1.5 * close_up)
                people[part] += close_up * trust
                weight[part] += trust
    people /= weight

    rough = _resized(lit, min(ROUGH_PICTURE / max(height, width), 1))
    inside = (settle_doubts(rough, _like(people, rough)) > 0.5).astype(np.uint8)
    _, labels = cv2.connectedComponents(inside, connectivity=4)
    if faces:  # What is joined to no face is furniture.
        heads = np.max([face_region(rough.shape, face.moved(_scaling(image, rough))) for face in faces], axis=0)
        inside &= np.isin(labels, labels[heads > 0])
    return snap(lit, _like(inside.astype(np.float32), image), EDGE_BAND)


def _ask_networks(image: Image, face: Face, *others: Face) -> tuple[Field, Mask]:
    """The log odds of the sitter, and the likelihood of anyone. Each network runs once, if that leaves no doubt."""
    anyone = segment(image)
    if not others and np.count_nonzero(np.abs(anyone - 0.5) < 0.4) < MOST_DOUBT * face.size**2:
        odds = sitter_odds(image, face, anyone)
        if np.count_nonzero((odds > 0) != (anyone > 0.5)) < MOST_DISPUTED * face.size**2:
            return odds, anyone
    anyone = np.mean(opinions(image, anyone), axis=0)
    return _network_odds(image, anyone, face, *others), anyone


def _network_odds(image: Image, anyone: Mask, face: Face, *others: Face) -> Field:
    """The log odds that each pixel is the sitter's. There is time for two runs of the network."""
    rival = closest_rival(face, others)
    if rival is None:
        return sitter_odds(image, face, anyone, both_ways=True)
    # Where two people's shoulders overlap, it gives some to each, and is surer of the true owner.
    return sitter_odds(image, face, anyone) - np.maximum(sitter_odds(image, rival, anyone), 0)


def _weighed(odds: Field, anyone: Mask, sitter: Face, neighbours: Sequence[Face]) -> Mask:
    """The review, swayed by the segmenter, which has seen far more clothes but cannot tell whose they are."""
    segmenter = logit(np.clip(anyone, 0.01, 0.9995))
    low = below_chin(anyone.shape, sitter)
    theirs = bodies_region(anyone.shape, neighbours)
    yes = np.maximum(segmenter, 0) * (0.3 + 0.2 * low) * (1 - theirs)
    no = np.minimum(segmenter, 0) * (0.25 + 0.6 * low)
    caution = CAUTION + CAUTION_IN_COMPANY * beside_sitter(anyone.shape, sitter, neighbours)
    return np.asarray(expit(odds + yes + no - caution), np.float32)


def _fading(shape: tuple[int, ...]) -> Mask:
    """1, falling to 0 at the border, so that a close-up leaves no straight edge."""
    rows, columns = (np.minimum(np.arange(n) + 1, n - np.arange(n)) / (0.2 * n) for n in shape)
    return np.asarray(np.minimum(np.minimum.outer(rows, columns), 1), np.float32)


def _one_piece(inside: Array, seed: Mask, thinnest: int) -> Mask:
    """The part of a region that is joined to the seed, with its holes filled."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (thinnest, thinnest))
    region = inside.astype(np.uint8)
    count, labels = cv2.connectedComponents(cv2.erode(region, disc), connectivity=4)
    if count == 1:
        return region.astype(np.float32)
    chosen = 1 + np.bincount(labels[seed > 0.5], minlength=count)[1:].argmax()
    # Growing back further than was eroded restores tips, such as those of a brim.
    piece = cv2.dilate((labels == chosen).astype(np.uint8), disc, iterations=3) * region
    outlines, _ = cv2.findContours(piece, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.fillPoly(np.zeros(region.shape, np.float32), [max(outlines, key=cv2.contourArea)], (1,))


def _agreeing(matte: Mask, inside: Mask) -> Mask:
    """The matte's soft edge along the outline of `inside`, and plain 0 or 1 elsewhere."""
    square = np.ones((3, 3), np.uint8)
    matte = np.where((matte > 0.5) == (inside > 0), matte, inside)
    return np.asarray(np.clip(matte, cv2.erode(inside, square), cv2.dilate(inside, square)))


def _resized(image: Image, scale: float) -> Image:
    return resized(image, (max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)))


def _scaling(source: Image, target: Image) -> Array:
    across, down = target.shape[1] / source.shape[1], target.shape[0] / source.shape[0]
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2]])


def _like(mask: Mask, image: Image) -> Mask:
    return cv2.resize(mask, (image.shape[1], image.shape[0]))
