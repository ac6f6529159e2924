"""A head's proportions, and its skin: face, ears, neck and body."""

# ruff: noqa: RUF005  (an array plus an offset is not the joining of two tuples)

import numpy as np

from scripts.train_cartoons.chance import (
    BLACK,
    WHITE,
    about,
    any_colour,
    between,
    hsv,
    maybe,
    mix,
    noise,
    one_of,
    weighted,
)
from scripts.train_cartoons.drawn.curves import both_halves, bow, curve, mirrored, oval, path, smooth, spaced, turned
from scripts.train_cartoons.drawn.sheet import Sheet
from synthesis.imaging.arrays import Points
from synthesis.training.cartoon.parsing import Label


class Head:
    """It reaches from -1 to 1 across, and from `-tall` to `tall` down. It faces the front or the right."""

    def __init__(self, tall: float, turn: float, eye_y: float) -> None:
        self.tall, self.turn, self.eye_y = tall, turn, eye_y
        self.outline = self._outline()
        self.chin = self.outline[self.outline[:, 1] > self.outline[:, 1].max() - 0.02].mean(axis=0)
        self.mouth_y = self.eye_y + (tall - self.eye_y) * one_of([between(0.42, 0.65), between(0.25, 0.75)])
        self.apart = one_of([between(0.28, 0.52), between(0.17, 0.66)]) * (1 - 0.65 * turn)
        self.eye_size = min(about(0.09, 0.38), self.apart * 0.95, (self.mouth_y - self.eye_y) * 0.62)
        slope = between(-0.05, 0.05) * maybe(0.4)
        self.eyes = path((turn - self.apart, self.eye_y + slope), (turn + self.apart, self.eye_y - slope))
        self.nose = np.array([turn * between(1, 1.55), self.eye_y + (self.mouth_y - self.eye_y) * between(0.4, 0.62)])
        self.mouth = np.array([turn * between(0.65, 1.05) + between(-0.1, 0.1) * maybe(0.3), self.mouth_y])
        self.brow_y = self.eye_y - self.eye_size - between(0.04, 0.26)

    @classmethod
    def at_random(cls) -> "Head":
        tall = one_of([between(0.95, 1.3), between(1.05, 1.45), between(0.8, 1.7)])
        return cls(tall, between(0.08, 0.6) * maybe(0.45), tall * one_of([between(-0.2, 0.15), between(-0.4, 0.32)]))

    def _outline(self) -> Points:
        """Clockwise from the crown."""
        if maybe(0.45):
            top, bottom = one_of([2, between(1.9, 3.2), about(2, 6)]), one_of([2, between(1.6, 3), about(1.5, 6)])
            half = np.vstack([oval((0, 0), 1, 1, -0.25, 0, top), oval((0, 0), 1, 1, 0, 0.25, bottom)])
            half[:, 0] *= 1 + between(-0.2, 0.25) * half[:, 1] * maybe(0.5)
        else:
            jaw = [(between(0.9, 1.15), between(0, 0.3)), (between(0.65, 1.1), between(0.55, 0.9))]
            corners = path(
                (0, -1), (between(0.4, 0.75), -1), (between(0.85, 1.05), -0.6), *jaw, (between(0.1, 0.55), 1), (0, 1)
            )
            half = smooth(corners, one_of([0, 1, 2, 3, 3, 3, 3]))
        x, y = spaced(both_halves(half), 65).T
        x = x + self.turn * between(0, 0.9) * y.clip(0) ** 2 * (1 - 0.6 * x.clip(0))
        x -= (x > 0) * self.turn * between(0, 0.3) * maybe(0.5) * np.exp(-((y / 0.2) ** 2))  # the far eye's socket
        if maybe(0.2):  # full cheeks, or one in a turned head
            cheek = between(0.08, 0.35) * np.exp(-(((y - between(0.3, 0.6)) / between(0.2, 0.4)) ** 2))
            x += cheek * (x.clip(0) if self.turn > 0.2 else x)
        if maybe(0.2):  # a potato
            x += 0.06 * np.sin(y * between(1, 4) + between(0, 6)) + between(-0.15, 0.15) * y
        return np.column_stack([(x - x.min()) / np.ptp(x) * 2 - 1, y * self.tall])

    def edge(self, side: int, y: float) -> float:
        half = self.outline[:33] if side > 0 else self.outline[:31:-1]
        return float(np.interp(y, half[:, 1], half[:, 0]))


def draw_face(sheet: Sheet, head: Head) -> None:
    hand = sheet.hand
    if maybe(0.3 if head.turn else 0.06):  # The jaw's line stops short, and the cheek runs into the neck.
        sheet.fill(head.outline, hand.skin, Label.FACE)
        start = int(between(33, 39))
        sheet.outline(np.roll(head.outline[:-1], -start, axis=0)[int(between(2, 9)) :], hand.skin, Label.FACE)
    else:
        sheet.shape(head.outline, hand.skin, Label.FACE)
    with sheet.inside(sheet.mask(head.outline * (1 - hand.outline / 2))):
        if hand.shades and maybe(0.25):
            _shade_softly(sheet, head)
        elif hand.shades and maybe(0.6):
            lit = head.outline * between(0.95, 1.1) + (between(-0.4, 0.4), between(-0.2, 0.1))
            if maybe(0.2):
                lit = oval((one_of([-3, 3]) + head.turn, 0), 3, 9)
            sheet.fill(head.outline, hand.shadow)
            sheet.fill(lit, hand.skin)
        elif not hand.coloured and maybe(0.1):
            with sheet.inside(255 - sheet.mask(head.outline + (between(-0.4, 0.4), -0.1))):
                sheet.hatch(hand.ink, between(0.06, 0.12))
        _mark_cheeks(sheet, head)


def _shade_softly(sheet: Sheet, head: Head) -> None:
    hand, light = sheet.hand, noise(2) * 0.3
    for share in np.linspace(0, 1, 12):
        colour = mix(hand.shadow * 0.9, mix(hand.skin, WHITE, 0.1), share**0.7)
        sheet.fill(head.outline * (1.1 - 0.9 * share) + light * share, colour)


def _mark_cheeks(sheet: Sheet, head: Head) -> None:
    hand = sheet.hand
    kind = weighted(none=50, blush=24, freckles=10, ticks=5, creases=11)
    size, squash, out = between(0.1, 0.3), one_of([1, between(0.45, 1)]), between(0.05, 0.3)
    pink = mix(hand.skin, hsv(between(-0.06, 0.04), between(0.4, 0.8), 0.95), between(0.2, 0.9))
    y, faint = between(head.nose[1], head.mouth_y), mix(hand.skin, hand.ink, between(0.25, 1))
    for side, eye in zip((-1, 1), head.eyes, strict=True):
        cheek = np.array([eye[0] + side * out, y])
        if kind == "blush":
            sheet.fill(oval(cheek, size, size * squash), pink)
        elif kind == "freckles":
            for spot in noise(one_of([3, 4, 8]), 2) * (0.1, 0.06):
                sheet.dot(cheek + spot, size / 11, faint)
        elif kind == "ticks":
            for x in (-0.08, 0, 0.08):
                sheet.stroke(path((x + 0.03, -0.05), (x - 0.02, 0.05)) + cheek, None, 0.5, faint)
        elif kind == "creases":
            sheet.stroke(turned(bow(size * 0.7, 0.05), -side * squash) + cheek, None, 0.6, faint)
    if maybe(0.12):
        sheet.stroke(bow(between(0.06, 0.2), between(-0.05, 0.06)) + mix(head.mouth, head.chin, 0.7), None, 0.7, faint)
    if maybe(0.06):
        for rise in (0.22, 0.34):
            sheet.stroke(bow(between(0.2, 0.5), -0.04) + (head.turn, head.brow_y - rise), None, 0.5, faint)


class Ears:
    def __init__(self, head: Head) -> None:
        self.head, self.shown = head, maybe(0.8)
        self.high = about(0.14, 0.45)
        self.wide, self.y = self.high * between(0.55, 1.05), head.eye_y + between(-0.05, 0.42)
        self.tilt, self.out, self.power = between(-0.1, 0.45), between(0, 0.6), one_of([2, 2, 2, between(1.4, 3)])
        self.inner = weighted(none=3, curl=4, hollow=3, fork=2)
        self.near_in_front = (head.turn > 0.15 and maybe(0.7)) or maybe(0.12)

    def draw(self, sheet: Sheet, side: int) -> None:
        head, hand, wide, high = self.head, sheet.hand, self.wide, self.high
        if not self.shown or (side > 0 and head.turn > 0.2 + self.out / 2):
            return
        inset = head.turn * (1.1 * wide if side > 0 else 0.45 * self.near_in_front)
        centre = (head.edge(side, self.y) + side * (self.out * wide - inset), self.y)

        def placed(points: Points) -> Points:
            return np.asarray(turned(points, self.tilt) * (side, 1) + centre)

        colour = hand.shadow if hand.shades and self.out < 0.2 else hand.skin
        sheet.shape(placed(oval((0, 0), wide, high, -0.39, 0.39, self.power)), colour, Label.EAR, closed=False)
        line = hand.ink if hand.outline else hand.skin * 0.75
        if self.inner == "hollow" and hand.coloured:
            sheet.fill(placed(oval((0.1 * wide, 0), wide / 2, high * 0.55)), hand.skin * 0.8)
        elif self.inner != "none":
            sheet.stroke(placed(oval((0, 0), wide * 0.55, high * 0.55, -0.32, 0.15)), None, 0.7, line)
            if self.inner == "fork":
                sheet.stroke(
                    placed(oval((-0.1 * wide, 0.1 * high), wide * 0.35, high * 0.3, -0.25, 0.25)), None, 0.7, line
                )


def draw_body(sheet: Sheet, head: Head) -> None:
    hand = sheet.hand
    kind = weighted(none=23, neck=12, bust=57, no_neck=8)
    if kind == "none":
        return
    x, neck = -head.turn * between(0, 0.7), about(0.17, 0.68) if maybe(0.93) else between(0.7, 0.95)
    base = head.tall + (between(-0.3, -0.05) if kind == "no_neck" else between(0.05, 0.65))
    flare = between(1, 1.5)
    column = both_halves(curve((neck, 0), (neck, base - 0.15), (neck * flare, base + 0.1))) + (x, 0)
    if kind == "neck":
        sheet.shape(np.roll(column, len(column) // 2, axis=0), hand.skin, Label.NECK, closed=maybe(0.5))
        if not hand.outline:
            sheet.fill(bow(neck * flare, between(0, 0.4), 3) + (x, base + 0.09), hand.skin, Label.NECK)
    else:
        wide, drop, bottom = (
            max(about(0.85, 2.1), neck + 0.4),
            between(0.05, 0.6),
            one_of([9, 9, base + between(0.8, 1.8)]),
        )
        corners = path((0, base - 0.1), (neck, base - 0.1), (wide, base + drop), (wide * 1.1, min(bottom, base + 1.6)))
        torso = both_halves(np.vstack([smooth(corners, one_of([1, 3, 3])), [(wide * 1.15, bottom)]])) + (x, 0)
        cloth = hand.paint(one_of([any_colour(), any_colour(), hsv(0, 0, between(0.1, 0.95))]))
        if maybe(0.08):  # a hood
            sheet.shape(oval((x, base - 0.15), between(0.9, 1.25), between(0.35, 0.6)), cloth * 0.9, Label.CLOTHES)
        bare = maybe(0.06)
        sheet.shape(torso, hand.skin if bare else cloth, Label.NECK if bare else Label.CLOTHES)
        if not bare:
            _decorate(sheet, torso, x, base, wide)
        if kind == "bust":
            _draw_neckline(sheet, x, neck, base, flare)
    if hand.shades or maybe(0.12 if hand.outline else 0.75):
        with sheet.inside(sheet.where(Label.NECK)):
            shadow = hand.shadow if hand.coloured else hand.ink
            sheet.fill(head.outline * (0.9, 1) + (0, between(0.08, 0.6 if hand.coloured else 0.25)), shadow)


def _decorate(sheet: Sheet, torso: Points, x: float, base: float, wide: float) -> None:
    hand, kind = sheet.hand, weighted(plain=8, stripes=2, spots=1.5, jacket=3, straps=1, badge=1.5, arms=1)
    other = hand.paint(one_of([any_colour(), WHITE, BLACK]), 0.7)
    with sheet.inside(sheet.mask(torso)):
        if kind == "stripes":
            gap, turn = between(0.15, 0.45), one_of([0, 0, 1.57, 0.7])
            for y in np.arange(-2, 2.5, gap):
                sheet.line(turned(path((-3, y), (3, y)), turn) + (x, base + 0.5), gap * 0.35, other)
        elif kind == "spots":
            size = about(0.04, 0.16)
            for spot in noise(22, 2):
                sheet.dot(spot + (x, base + 1), size, other)
        elif kind == "jacket":
            gap = between(0.3, 0.7)
            sheet.shape(
                both_halves(path((gap, base - 0.3), (gap * between(0, 1), base + 2.5))) + (x, 0), other, Label.CLOTHES
            )
        elif kind == "badge":
            sheet.shape(oval((x + between(-0.6, 0.6), base + 0.9), 0.3, 0.3, power=about(1, 5)), other, Label.CLOTHES)
        for side in (-1, 1):
            if kind == "straps":
                sheet.line(path((x + side * wide * 0.6, base - 0.3), (x + side * wide * 0.5, 9)), 0.22, other)
            elif kind == "arms":
                sheet.shape(oval((x + side * wide * 1.2, base + 1.5), wide * 0.5, 2), hand.skin, Label.NECK)
            elif hand.outline and wide > 1.3:
                sheet.stroke(path((x + side * wide * 0.7, base + 0.9), (x + side * wide * 0.72, base + 3)), None)


def _draw_neckline(sheet: Sheet, x: float, neck: float, base: float, flare: float) -> None:
    hand, kind = sheet.hand, weighted(round=5, vee=2, collar=3, polo=1.5)
    depth, wide = between(0.1, 0.55), neck * flare
    opening = bow(wide, depth, between(2, 4)) if kind == "round" else path((-wide, 0), (0, depth + 0.1), (wide, 0))
    opening, trim = opening + (x, base - 0.04), hand.paint(one_of([any_colour(), WHITE]))
    side = curve((neck, 0), (neck, base - 0.15), (wide, base - 0.04))
    if maybe(0.35):
        sheet.line(opening, between(0.15, 0.35), trim, Label.CLOTHES)
    sheet.shape(np.vstack([side + (x, 0), opening[::-1], mirrored(side) + (x, 0)]), hand.skin, Label.NECK)
    if kind == "polo":
        sheet.shape(oval((x, base + 0.1), wide + 0.1, depth / 2 + 0.22, power=4), trim, Label.CLOTHES)
    elif kind == "collar":
        if maybe(0.4):
            tie = both_halves(path((0.1, depth), (0.06, depth + 0.3), (0.18, depth + 1.3))) + (x, base)
            sheet.shape(tie, hand.paint(any_colour(), 0.7), Label.CLOTHES)
        flap = path((wide, -0.18), (wide + 0.2, 0.05), (wide * between(0.6, 1.2), depth + 0.35), (0, depth))
        for half in (flap, mirrored(flap)):
            sheet.shape(half + (x, base), trim, Label.CLOTHES)
