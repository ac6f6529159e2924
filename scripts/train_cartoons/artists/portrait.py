"""Stacks an illustrator's components into a labelled portrait, in new colours and with its features moved a little."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from scripts.train_cartoons.artists.labelling import above_jaw, labels_of
from scripts.train_cartoons.artists.layers import Components, Layer
from scripts.train_cartoons.chance import BLACK, WHITE, any_colour, hair_colour, maybe, noise, one_of, skin_colour
from scripts.train_cartoons.drawn.head import Head
from scripts.train_cartoons.drawn.portrait import draw_features, draw_ground
from scripts.train_cartoons.drawn.sheet import Hand, Sheet
from scripts.train_cartoons.drawn.stamps import Stamp, Stamps
from scripts.train_cartoons.example import SIDE, Example, any_of
from synthesis.imaging.arrays import Array, Points
from synthesis.training.cartoon.parsing import Label

NOTES = tomllib.loads(Path(__file__).with_name("labels.toml").read_text())
MOVABLE = ("EYE", "BROW", "NOSE", "MOUTH", "MARKS")
OTHER_FEATURES = 0.3  # the chance that the head gets another hand's features
PAIRED = (Label.EYE, Label.BROW)


class Illustrator:
    def __init__(self, style: str) -> None:
        self._notes = NOTES[style]
        self._components = Components(style, self._notes["box"])
        self._kinds = {name: kind for name, (kind, _) in self._notes["components"].items()}
        self._plain = {name: self._variants(name)[0] for name in self._kinds}
        self._labels: dict[int, Array] = {}
        self._heads = {variant: self._head(variant) for variant in self._variants("head")}

    def portrait(self, stamps: Stamps) -> Example:
        chosen = {
            name: one_of(self._variants(name))
            for name, (_, chance) in self._notes["components"].items()
            if maybe(chance)
        }
        head = self._heads[chosen["head"]]
        x, y, wide, high = cv2.boundingRect(head)
        sheet = Sheet(self._hand(), wide / 2, (x + wide / 2, y + high / 2))
        draw_ground(sheet)
        borrowed = maybe(OTHER_FEATURES) and "nose" not in self._notes
        shift = (noise(2) * 2).round().astype(int)
        cloth, features = sheet.hand.paint(any_colour(), 0), np.zeros((SIDE, SIDE), np.uint16)
        for layer in self._components.layers(chosen):
            kind, labels = self._kinds.get(layer.component), self._labelled(layer, chosen["head"])
            if kind in MOVABLE:
                features |= np.roll(labels, shift[::-1], (0, 1))
            if not (borrowed and kind in (*MOVABLE, "GLASSES", "BEARD")):
                _paint(sheet, layer, labels, kind, cloth, shift * (kind in (*MOVABLE, "GLASSES")))
        points = self._points(features, head)
        if borrowed:
            with sheet.inside(sheet.where(Label.FACE)):
                eye_y = (points[:2, 1].mean() - sheet.origin[1]) / sheet.scale
                layout = Head(high / wide, self._notes["turn"], eye_y)
                points[:4] = sheet.pixels(draw_features(sheet, layout, stamps, maybe(0.1)))[:4]
        if "nose" in self._notes:  # It is part of the head.
            with sheet.inside(sheet.where(Label.FACE)):
                cv2.ellipse(sheet.labels, (self._notes["nose"], (22, 9), 0), (any_of(Label.NOSE),), -1)
            points[2] = self._notes["nose"]
        return Example(sheet.picture, sheet.labels, head, points)

    def stamps(self) -> Iterator[tuple[Label, Stamp]]:
        for name in (name for name, kind in self._kinds.items() if kind in MOVABLE):
            for variant in self._variants(name):
                layer = next(
                    layer for layer in self._components.layers(self._plain | {name: variant}) if layer.component == name
                )
                for label in (Label.EYE, Label.BROW, Label.NOSE, Label.MOUTH):
                    marks = _split(self._labelled(layer, self._plain["head"]) == any_of(label), label)
                    if all(mark.any() for mark in marks):
                        yield label, tuple(_cut_out(layer, mark) for mark in marks)

    def _variants(self, component: str) -> list[str]:
        return [name for name in self._components.variants(component) if name not in self._notes.get("left_out", ())]

    def _labelled(self, layer: Layer, head: str) -> Array:
        if id(layer) not in self._labels:
            self._labels[id(layer)] = labels_of(layer, self._notes, head)
        return self._labels[id(layer)]

    def _head(self, variant: str) -> Array:
        chosen = self._plain | {"head": self._notes.get("bald", variant)}
        layer = next(layer for layer in self._components.layers(chosen) if layer.component == "head")
        head = (layer.solid & above_jaw(self._notes, variant)).astype(np.uint8) * 255
        hull = cv2.convexHull(cv2.findNonZero(head))
        if self._notes["turn"]:  # The near ear leaves no notch.
            head[:, : SIDE // 2] = cv2.fillConvexPoly(head.copy(), hull, (255,))[:, : SIDE // 2]
        return head

    def _hand(self) -> Hand:
        """Pale skin on a pale ground needs an artist who draws outlines."""
        hand = Hand()
        while "nose" in self._notes and hand.manner != "flat":
            hand = Hand()
        if maybe(0.5):
            hand.ground, hand.ink = WHITE, BLACK
            hand.skin, hand.hair = (skin_colour(), hair_colour()) if hand.coloured else (WHITE, BLACK)
        if abs(hand.hair - hand.skin).max() < 20 or abs(hand.hair - hand.ground).max() < 20:
            hand.hair = hand.ink
        hand.wobble = 0
        return hand

    def _points(self, features: Array, head: Array) -> Points:
        marks = [
            mark
            for label in (Label.EYE, Label.NOSE, Label.MOUTH)
            for mark in _split(features & any_of(label) > 0, label)
        ]
        points = np.array([_centre(mark) for mark in marks])
        bottom = np.flatnonzero(head.any(axis=1))[-1]
        return np.vstack([points, (np.flatnonzero(head[bottom - 2]).mean(), bottom - 1)])


def _paint(sheet: Sheet, layer: Layer, labels: Array, kind: str | None, cloth: Array, shift: Array) -> None:
    hand = sheet.hand
    x, y, wide, high = cv2.boundingRect((labels > 0).view(np.uint8) | layer.fixed[..., 3])
    source, target = (
        np.s_[y : y + high, x : x + wide],
        np.s_[y + shift[1] : y + shift[1] + high, x + shift[0] : x + shift[0] + wide],
    )
    if not wide:
        return
    skin = {"CLOTHES": cloth, "HAIR": cloth, "MOUTH": WHITE, "GLASSES": WHITE}.get(kind or "", hand.skin)
    is_dyed = layer.dyed[source].any()
    ink = (
        hand.hair if kind in ("HAIR", "BEARD") and not is_dyed else hand.ink * (not layer.fixed[source][..., :3].any())
    )
    # Each channel's share of the result: the fixed colour, the cover, the three dyes. What is left of the cover is ink.
    mixing = np.column_stack([np.eye(3) * 255, ink, skin - ink, hand.hair - ink, cloth - ink]) / 255
    colour = cv2.transform(np.dstack([layer.fixed[source], layer.dyed[source]]), mixing)
    showing = cv2.cvtColor(255 - layer.fixed[source][..., 3], cv2.COLOR_GRAY2RGB)
    sheet.picture[target] = cv2.add(cv2.multiply(sheet.picture[target], showing, scale=1 / 255), colour)
    np.copyto(sheet.labels[target], labels[source], where=labels[source] > 0)


def _split(mask: Array, label: Label) -> list[Array]:
    """A pair is parted where it is thinnest near its middle."""
    if label not in PAIRED or not mask.any():
        return [mask] * (1 + (label in PAIRED))
    x, _, wide, _ = cv2.boundingRect(mask.view(np.uint8))
    columns = np.arange(x + wide // 3, x + wide * 3 // 4)
    left = np.arange(SIDE) < columns[mask[:, columns].sum(axis=0).argmin()]
    return [mask & left, mask & ~left]


def _centre(mask: Array) -> tuple[float, float]:
    x, y, wide, high = cv2.boundingRect(mask.view(np.uint8))
    return (x + (wide - 1) / 2, y + (high - 1) / 2) if wide else (np.nan, np.nan)


def _cut_out(layer: Layer, mask: Array) -> Array:
    x, y, wide, high = cv2.boundingRect(mask.view(np.uint8))
    mark = np.dstack([layer.fixed, np.full_like(mask, 255, np.uint8)]) * mask[..., None]
    mark[..., :3] += layer.dyed[..., :1] * mask[..., None]  # paper
    return np.array(mark[y : y + high, x : x + wide])
