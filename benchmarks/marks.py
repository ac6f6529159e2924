"""Whether a style makes its artist's marks: `python -m benchmarks.marks FOLDER...`.

Each folder holds train/ and test/ with small sketches that are aligned by the eyes. A style is trained on the first,
and draws the photos of the second. Each weight is then switched off, and so is all of guided synthesis; *change* is the
mean difference that this makes to the drawings, in grey levels.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import synthesis
from benchmarks.cuhk import WEIGHTS
from benchmarks.sketch_measures import depth_of_black, line_weight, ssim
from benchmarks.unguided import draw_with, unguided
from synthesis.imaging.arrays import Image
from synthesis.styles.detailed import DetailedStyle
from synthesis.styles.files import load_style, save_style
from toonsite.cli.examples import read_examples, report_skipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    print("| Style | Weight of line | Depth of black | SSIM | Change |\n|---|--:|--:|--:|--:|")
    for folder in parser.parse_args().folders:
        measure(folder)


def measure(folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "style"
        save_style(synthesis.train_style(read_examples(folder / "train"), on_skip=report_skipped), path)
        style = load_style(path)
    assert isinstance(style, DetailedStyle)
    tests = [
        (synthesis.Analysis(each.photo), each.drawing)
        for each in read_examples(folder / "test")
        if each.photo is not None
    ]

    def drawings(style: DetailedStyle) -> list[Image]:
        return [
            draw_with(style, photo, max(sketch.shape), frame="original", background="style") for photo, sketch in tests
        ]

    ours, sketches = drawings(style.for_drawing()), [sketch for _, sketch in tests]
    print_row(folder.name, ours, sketches, ours)
    for sigma, weight in WEIGHTS.items():
        medium = replace(style.medium, settings=replace(style.settings, **{sigma: np.inf}))  # type: ignore[arg-type]
        print_row(f"Without {weight}", drawings(replace(style, medium=medium).for_drawing()), sketches, ours)
    print_row("Without guided synthesis", drawings(unguided(style)), sketches, ours)


def print_row(label: str, drawings: Sequence[Image], sketches: Sequence[Image], usual: Sequence[Image]) -> None:
    each = [
        (
            line_weight(ours) / line_weight(sketch),
            depth_of_black(ours) - depth_of_black(sketch),
            ssim(ours, sketch),
            np.abs(ours.astype(int) - before).mean(),
        )
        for ours, sketch, before in zip(drawings, sketches, usual, strict=True)
    ]
    weight, black, similarity, change = np.mean(each, axis=0)
    print(f"| {label} | {weight:.2f} | {black:+.0f} | {similarity:.3f} | {change:.1f} |", flush=True)


if __name__ == "__main__":
    main()
