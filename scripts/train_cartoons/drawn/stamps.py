"""Real artists' features, pasted on program-drawn heads."""

import cv2
import numpy as np

from scripts.train_cartoons.chance import between
from scripts.train_cartoons.drawn.sheet import Sheet
from scripts.train_cartoons.example import SIDE, any_of
from synthesis.imaging.arrays import Array, Points
from synthesis.training.cartoon.parsing import Label

# A stamp is one mark or a pair. A mark is tightly cut, with five channels: premultiplied RGBA, and its label's mask.
Stamp = tuple[Array, ...]
Stamps = dict[Label, list[Stamp]]


def stamp_feature(sheet: Sheet, stamp: Stamp, label: Label, centre: Array, room: tuple[float, float]) -> None:
    """`room` is the greatest width and height."""
    _paste(sheet, stamp[0], label, centre, float(np.min(np.divide(room, stamp[0].shape[1::-1]))))


def stamp_pair(sheet: Sheet, stamp: Stamp, label: Label, centres: Points, size: float) -> None:
    size = min(size * between(0.8, 1.1), 0.85 * np.ptp(centres[:, 0]))
    for mark, centre in zip(stamp, centres, strict=True):
        _paste(sheet, mark, label, centre, size / max(max(each.shape[:2]) for each in stamp))


def _paste(sheet: Sheet, mark: Array, label: Label, centre: Array, scale: float) -> None:
    size = np.maximum(np.multiply(mark.shape[1::-1], scale * sheet.scale).round().astype(int), 2)
    x, y = np.clip((sheet.pixels(centre) - (size - 1) / 2).round().astype(int), 0, SIDE - size)
    box = np.s_[y : y + size[1], x : x + size[0]]
    colour, mask = (
        cv2.resize(part.copy(), size.tolist(), interpolation=cv2.INTER_AREA) for part in (mark[..., :4], mark[..., 4])
    )
    sheet.picture[box] = (sheet.picture[box] * (1 - colour[..., 3:] / 255) + colour[..., :3]).clip(0, 255)
    sheet.labels[box][mask > 64] = any_of(label)
