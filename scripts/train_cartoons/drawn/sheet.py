"""An imaginary artist's pens and colours, and a sheet that records the label of all that is drawn on it."""

from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np

from scripts.train_cartoons.chance import (
    BLACK,
    WHITE,
    about,
    any_colour,
    between,
    hair_colour,
    hsv,
    maybe,
    mix,
    noise,
    one_of,
    skin_colour,
    weighted,
)
from scripts.train_cartoons.drawn.curves import Point, normals, oval, ribbon, spaced
from scripts.train_cartoons.example import SIDE, any_of
from synthesis.imaging.arrays import Array, Points
from synthesis.training.cartoon.parsing import Label

SHIFT = 3  # bits of a pixel
FEATURES = (Label.EYE, Label.BROW, Label.NOSE, Label.MOUTH, Label.GLASSES)
GENEROSITY = 3  # pixels by which a feature's label is wider than its mark


class Hand:
    """Lengths are in halves of the head's width."""

    def __init__(self) -> None:
        self.manner = weighted(flat=34, outlined=34, ink=27, duotone=5)
        self.coloured = self.manner in ("flat", "outlined")
        self.pen = about(0.025, 0.11) if self.manner == "flat" else about(0.014, 0.1)
        self.outline = 0 if self.manner == "flat" else self.pen * one_of([1, 1, between(0.4, 1.4)])
        self.ink = one_of([BLACK, BLACK, hsv(between(0, 1), between(0, 0.9), between(0.05, 0.4))])
        self.tinted_lines = self.coloured and maybe(0.25)
        self.wobble = about(0.003, 0.025) if maybe(0.15 if self.manner == "flat" else 0.55) else 0
        self.tapers, self.broken, self.sketchy = maybe(0.45), maybe(0.2), maybe(0.1)
        self.nib = noise(2) * self.outline * 0.35 * maybe(0.4)
        self.slip = noise(2) * 0.04 * (self.manner != "flat" and maybe(0.1))  # of colour from its outline
        self.shades = self.coloured and maybe(0.5)
        self.ground = one_of([WHITE, WHITE, hsv(between(0, 1), between(0, 0.3), between(0.85, 1)), any_colour()])
        self.paper = WHITE
        if not self.coloured:
            self.ground = mix(self.ground, WHITE, one_of([0.4, 0.8, 1]))
            self.paper = one_of([WHITE, self.ground, self.ground])
        self.spot = any_colour() if self.manner == "duotone" else mix(self.ink, self.paper, between(0.3, 0.85))
        self.skin = self.paint(skin_colour() if maybe(0.8) else mix(any_colour(), WHITE, between(0, 0.6)), 0)
        if self.manner == "outlined" and maybe(0.12):
            self.skin = mix(self.ground, WHITE, one_of([0, 1]) if self.ground.mean() > 150 else 1)
        self.hair = self.paint(hair_colour(), 0.6)
        while self.manner == "flat" and abs(self.ground - self.skin).max() < 25:
            self.ground = any_colour()
        while self.manner == "flat" and min(abs(self.hair - other).max() for other in (self.skin, self.ground)) < 22:
            self.hair = hair_colour()
        self.shadow = self.paint(self.skin * hsv(0.02, between(0, 0.2), between(0.7, 0.92)) / 255, 0)

    def paint(self, colour: Array, inked: float = 0.3) -> Array:
        """What this artist uses for a colour. One who has only ink fills the shape with the chance `inked`."""
        if self.coloured:
            return colour
        if inked and maybe(0.6 if self.manner == "duotone" else 0.12):
            return self.spot
        return self.ink if maybe(inked) else self.paper


class Sheet:
    def __init__(self, hand: Hand, scale: float, origin: Point) -> None:
        self.hand, self.scale, self.origin = hand, scale, np.asarray(origin)
        self.picture = cv2.rectangle(
            np.empty((SIDE, SIDE, 3), np.uint8), (0, 0), (SIDE, SIDE), hand.ground.tolist(), -1
        )
        self.labels: Array = np.full((SIDE, SIDE), any_of(Label.GROUND), np.uint16)
        self._waves, self._phases = noise(2, 2) * between(3, 9), noise(2) * 9

    def pixels(self, points: Points) -> Points:
        shaken = points + self.hand.wobble * np.sin(points @ self._waves + self._phases)
        return np.asarray(shaken * self.scale + self.origin)

    def mask(self, shape: Points) -> Array:
        return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), self._fixed(shape), (255,), shift=SHIFT)

    def fill(self, shape: Points, colour: Array, label: Label | None = None) -> None:
        cv2.fillPoly(self.picture, self._fixed(shape), colour.tolist(), cv2.LINE_AA, SHIFT)
        if label is not None:
            self.name(shape, label)

    def name(self, shape: Points, *labels: Label) -> None:
        corners = self._fixed(shape)
        cv2.fillPoly(self.labels, corners, (any_of(*labels),), shift=SHIFT)
        if labels[0] in FEATURES:
            cv2.polylines(self.labels, corners, True, (any_of(*labels),), GENEROSITY, shift=SHIFT)

    def dot(self, centre: Point, radius: float, colour: Array, label: Label | None = None) -> None:
        self.fill(oval(centre, radius, radius), colour, label)

    def line(self, points: Points, width: float, colour: Array, label: Label | None = None) -> None:
        """Of even width, with round ends."""
        corners, thickness = self._fixed(points), max(1, round(width * self.scale - 0.5))
        cv2.polylines(self.picture, corners, False, colour.tolist(), thickness, cv2.LINE_AA, SHIFT)
        if label is not None:
            thickness += 1 + GENEROSITY * (label in FEATURES)
            cv2.polylines(self.labels, corners, False, (any_of(label),), thickness, shift=SHIFT)

    def stroke(self, points: Points, label: Label | None, weight: float = 1, colour: Array | None = None) -> None:
        """A mark of the artist's pen."""
        width, colour = self.hand.pen * weight, self.hand.ink if colour is None else colour
        if self.hand.tapers:
            swell = np.sin(np.linspace(between(0.1, 0.8), between(2.3, 3), 16))
            self.fill(ribbon(spaced(points, 16), 1.1 * width * swell), colour, label)
        else:
            self.line(points, width, colour, label)

    def shape(self, shape: Points, colour: Array, label: Label, closed: bool = True) -> None:
        """Filled, and outlined if the artist does that."""
        self.fill(shape + self.hand.slip, colour)
        self.name(shape, label)
        self.outline(np.vstack([shape, shape[:1]]) if closed else shape, colour, label)

    def outline(self, points: Points, fill: Array, label: Label) -> None:
        hand = self.hand
        if not hand.outline:
            return
        colour, pieces = fill * 0.55 if hand.tinted_lines else hand.ink, [points]
        if hand.broken and len(points) > 20 and label not in FEATURES:
            cut = int(between(3, len(points) - 8))
            pieces = [points[:cut], points[cut + int(between(0, 1 + len(points) / 14)) :]]
        for piece in filter(len, pieces):
            self.line(piece, hand.outline, colour, label)
            if hand.nib.any():
                self.line(piece + hand.nib, hand.outline * 0.8, colour, label)
            if hand.sketchy:
                stray = 0.035 * np.sin(np.linspace(between(0, 6), between(9, 20), len(piece)))
                self.line(piece + normals(piece) * stray[:, None], hand.outline * 0.4, colour)

    def hatch(self, colour: Array, gap: float) -> None:
        """Over the whole sheet, so use it `inside` something."""
        slant = between(-2, 2)
        for x in np.arange(-3.5, 3.5, gap):
            self.line(np.array([[x - slant, -2.6], [x + slant, 3.6]]), gap * 0.25, colour)

    @contextmanager
    def inside(self, mask: Array) -> Iterator[None]:
        """Keeps only what is drawn within the mask."""
        picture, labels = self.picture.copy(), self.labels.copy()
        yield
        self.picture, self.labels = cv2.copyTo(self.picture, mask, picture), cv2.copyTo(self.labels, mask, labels)

    def where(self, *labels: Label) -> Array:
        return ((self.labels & any_of(*labels)) > 0).view(np.uint8)

    def _fixed(self, points: Points) -> list[Array]:
        return [(self.pixels(points) * (1 << SHIFT)).astype(np.int32)]
