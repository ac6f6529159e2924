"""Puts a whole cartoon together."""

# ruff: noqa: RUF005  (an array plus an offset is not the joining of two tuples)

import string

import cv2
import numpy as np

from scripts.train_cartoons.chance import WHITE, about, any_colour, between, maybe, mix, noise, one_of, weighted
from scripts.train_cartoons.drawn import features
from scripts.train_cartoons.drawn.curves import oval, path, ruffled, smooth, turned
from scripts.train_cartoons.drawn.hair import Hair, draw_beard, draw_hat, draw_moustache
from scripts.train_cartoons.drawn.head import Ears, Head, draw_body, draw_face
from scripts.train_cartoons.drawn.sheet import Hand, Sheet
from scripts.train_cartoons.drawn.stamps import Stamps, stamp_feature, stamp_pair
from scripts.train_cartoons.example import SIDE, Example
from synthesis.imaging.arrays import Points
from synthesis.training.cartoon.parsing import Label

HEAD_SHARE = 0.42  # of the sheet's side
BORROWING = 0.22  # the chance that a feature is a real artist's


def draw_portrait(stamps: Stamps | None = None) -> Example:
    head = Head.at_random()
    sheet = Sheet(Hand(), HEAD_SHARE * SIDE / 2 / max(head.tall, 1), (SIDE / 2, SIDE * 0.45))
    hair, ears = Hair(head), Ears(head)
    frame = draw_ground(sheet)
    with sheet.inside(sheet.mask(frame)):
        hair.draw_back(sheet)
        draw_body(sheet, head)
        if hair.cut in ("long", "tied") and maybe(0.3):  # It falls in front of the shoulders.
            with sheet.inside(1 - sheet.where(Label.NECK)):
                hair.draw_back(sheet)
    ears.shown &= not hair.covers_ears
    ears.draw(sheet, 1)
    if not ears.near_in_front:
        ears.draw(sheet, -1)
    draw_face(sheet, head)
    bearded = maybe(0.2) and hair.cut != "scarf"
    if bearded:
        draw_beard(sheet, head)
    hair_first = maybe(0.25)
    if hair_first:
        hair.draw_front(sheet)
    points = draw_features(sheet, head, stamps or {}, maybe(0.5 if bearded else 0.1))
    if not hair_first:
        hair.draw_front(sheet)
    if ears.near_in_front:
        ears.draw(sheet, -1)
    if ears.shown and maybe(0.12):
        _draw_earring(sheet, ears)
    if maybe(0.18):
        features.draw_glasses(sheet, head)
    if maybe(0.04):
        _draw_headphones(sheet, ears)
    if maybe(0.12) and hair.cut != "scarf":
        draw_hat(sheet, head)
    return Example(
        sheet.picture, sheet.labels, sheet.mask(head.outline * (1 + sheet.hand.outline / 2)), sheet.pixels(points)
    )


def draw_no_portrait() -> Example:
    sheet = Sheet(Hand(), SIDE / 5, (SIDE / 2, SIDE / 2))
    _draw_clutter(sheet, int(about(1, 30)))
    for _ in range(one_of([0, 0, 3, 20])):
        _write(sheet)
    return Example(sheet.picture, sheet.labels, np.zeros((SIDE, SIDE), np.uint8), None)


def draw_features(sheet: Sheet, head: Head, stamps: Stamps, moustache: bool) -> Points:
    def borrows(label: Label) -> bool:
        return label in stamps and maybe(BORROWING)

    if borrows(Label.MOUTH):
        stamp_feature(
            sheet, one_of(stamps[Label.MOUTH]), Label.MOUTH, head.mouth, (between(0.4, 1.1), head.tall - head.mouth_y)
        )
    elif maybe(0.98):
        features.draw_mouth(sheet, head)
    if moustache:
        draw_moustache(sheet, head)
    if borrows(Label.EYE):
        stamp_pair(sheet, one_of(stamps[Label.EYE]), Label.EYE, head.eyes, 2.2 * head.eye_size)
    else:
        features.draw_eyes(sheet, head)
    if borrows(Label.BROW):
        stamp_pair(sheet, one_of(stamps[Label.BROW]), Label.BROW, head.eyes + (0, head.brow_y - head.eye_y - 0.04), 0.5)
    elif maybe(0.72):
        features.draw_brows(sheet, head)
    nose = head.nose
    if borrows(Label.NOSE):
        stamp_feature(
            sheet, one_of(stamps[Label.NOSE]), Label.NOSE, nose, (between(0.2, 0.4), 0.6 * (head.mouth_y - head.eye_y))
        )
    elif maybe(0.8):
        nose = features.draw_nose(sheet, head)
    return path(*head.eyes, nose, head.mouth, head.chin)


def _draw_headphones(sheet: Sheet, ears: Ears) -> None:
    colour = sheet.hand.paint(any_colour(), 0.7)
    sheet.line(oval((0, ears.y), 1.12, ears.head.tall + ears.y + 0.15, 0.5, 1), between(0.06, 0.18), colour, Label.HAT)
    for side in (-1, 1):
        sheet.shape(oval((side * 1.08, ears.y), ears.wide + 0.04, ears.high + 0.12, power=3), colour, Label.HAT)


def _draw_earring(sheet: Sheet, ears: Ears) -> None:
    size, colour = about(0.04, 0.16), sheet.hand.paint(any_colour(), 1)
    for side in (-1, 1)[: 2 if ears.head.turn < 0.2 else 1]:
        ring = oval(
            (ears.head.edge(side, ears.y) + side * ears.wide * 0.5, ears.y + ears.high + size * 0.5), size, size
        )
        sheet.line(ring, 0.04, colour)
        sheet.name(ring, Label.EAR, Label.CLOTHES, Label.GROUND, Label.HAIR)


def draw_ground(sheet: Sheet) -> Points:
    """Gives the shape within which the body is drawn."""
    hand, frame = sheet.hand, oval((0, 0), 99, 99)
    kind = weighted(plain=70, graded=4, disc=18, clutter=8, hatched=2, blot=3)
    if kind in ("disc", "blot"):
        size = SIDE / sheet.scale * between(0.33, 0.48)
        disc = smooth(oval((0, between(0, 0.3)), size, size, power=one_of([2, 2, 2, 5])))
        colour = mix(any_colour(), WHITE, between(0, 0.6))
        if hand.outline or abs(colour - hand.skin).max() > 25:
            sheet.fill(ruffled(disc, "wavy", 0.4) if kind == "blot" else disc, colour)
        if maybe(0.2):
            sheet.line(disc, hand.pen, hand.ink)
        if kind == "disc" and maybe(0.75):
            frame = disc
    elif kind == "graded":
        corners = (hand.ground + (any_colour() - hand.ground) * np.clip(noise(2, 2, 1) * 0.4, 0, 1)).astype(np.uint8)
        sheet.picture = cv2.resize(corners, (SIDE, SIDE))
    elif kind == "clutter":
        _draw_clutter(sheet, int(about(2, 12)))
    elif kind == "hatched":
        sheet.hatch(mix(hand.ground, hand.ink, between(0.1, 0.5)), about(0.2, 0.6))
    if maybe(0.06):  # a signature or caption
        _write(sheet)
    return frame


def _draw_clutter(sheet: Sheet, count: int) -> None:
    for centre in noise(count, 2) * 1.6:
        if maybe(0.5):
            shape = turned(oval((0, 0), about(0.1, 1.3), about(0.1, 1.3), power=about(0.7, 8)), between(0, 3))
            sheet.shape(shape + centre, sheet.hand.paint(any_colour()), Label.GROUND)
        else:
            sheet.line(smooth(noise(int(between(3, 9)), 2) * about(0.1, 0.8)) + centre, sheet.hand.pen, sheet.hand.ink)


def _write(sheet: Sheet) -> None:
    words = "".join(one_of(string.ascii_letters + "  ") for _ in range(int(between(3, 12))))
    corner = (int(between(0, SIDE * 0.8)), int(between(30, SIDE)))
    cv2.putText(sheet.picture, words, corner, one_of(range(8)), about(0.5, 2), sheet.hand.ink.tolist(), 2, cv2.LINE_AA)
