"""Measures the installed weights on fresh portraits by each illustrator, and by program.

python -m scripts.train_cartoons.check
"""

import random
from collections.abc import Iterable

import cv2
import numpy as np

from scripts.train_cartoons.artists.portrait import NOTES, Illustrator
from scripts.train_cartoons.drawn.portrait import draw_portrait
from scripts.train_cartoons.example import Example
from synthesis.imaging.view import View
from synthesis.training.cartoon.parsing import Label, parse_cartoon

COUNT = 30
SEED = 1  # Training starts from another.
NEAR = 0.05  # of the head's height


def scores(examples: Iterable[Example]) -> dict[str, float]:
    """Shares of faces found and of key points near their place, and each label's intersection over union."""
    found, near, heads, confusion = [], [], [], np.zeros((len(Label), len(Label)))
    for example in examples:
        parsed = parse_cartoon(example.picture)
        found.append(parsed is not None)
        if parsed is None or example.points is None:
            continue
        errors = np.hypot(*(parsed.points - example.points).T)
        near += list(errors[np.isfinite(errors)] < NEAR * cv2.boundingRect(example.head)[3])
        whole = View.whole(example.picture)
        head, true_head = whole.take(parsed.head, parsed.view, 0) > 0.5, example.head > 0
        heads.append((head & true_head).sum() / (head | true_head).sum())
        sets = cv2.warpAffine(example.labels, parsed.view.matrix, parsed.view.shape, flags=cv2.INTER_NEAREST)
        single = np.bitwise_count(sets) == 1
        np.add.at(confusion, (np.log2(sets[single]).astype(int), parsed.chances.argmax(axis=2)[single]), 1)
    union = confusion.sum(axis=0) + confusion.sum(axis=1) - confusion.diagonal()
    overlaps = {label.name.lower(): confusion[label, label] / union[label] for label in Label if confusion[label].any()}
    return {"found": float(np.mean(found)), "points": float(np.mean(near)), "head": float(np.mean(heads))} | overlaps


def main() -> None:
    makers = {style: Illustrator(style).portrait for style in NOTES} | {"program-drawn": draw_portrait}
    for name, make in makers.items():
        random.seed(SEED)
        figures = scores(make({}) for _ in range(COUNT))
        print(f"{name}:", ", ".join(f"{measure} {value:.2f}" for measure, value in figures.items()), flush=True)


if __name__ == "__main__":
    main()
