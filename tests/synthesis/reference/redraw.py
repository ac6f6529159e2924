"""After an intended change of look, redraw the reference drawings: python -m tests.synthesis.reference.redraw

The two sitters are program-drawn mannequins on whom no starter or model was trained. They are kept as files, with
what the face models found in them, since the models round differently on each processor and a drawing magnifies that.
"""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

import synthesis

FOLDER = Path(__file__).parent
SIZE = 512


class Reference(NamedTuple):
    """The tolerances, in grey levels, are 1.5 to 2.5 times what other processors' rounding was seen to do."""

    sitter: str
    style: str
    mean_tolerance: float
    face_tolerance: float  # at the worst point; wide where single strokes may fall elsewhere
    caricature: float = 0


REFERENCES = {
    "draft-curls": Reference("curls", "draft", 0.5, 15),
    "draft-long-hair": Reference("long_hair", "draft", 1, 30),
    "caricature": Reference("curls", "cel", 0.7, 16, caricature=1.5),
    "cel": Reference("long_hair", "cel", 1, 18),
    "comic": Reference("curls", "comic", 0.7, 14),
    "ink": Reference("curls", "ink", 1, 90),
    "paint": Reference("long_hair", "paint", 2.5, 50),
    "pencil": Reference("long_hair", "pencil", 2, 60),
    "toon": Reference("long_hair", "toon", 1.5, 40),
    "anime": Reference("curls", "anime", 1.5, 40),
    "clay": Reference("long_hair", "clay", 1.5, 40),
    "line": Reference("curls", "line", 1.5, 90),
    "doodle": Reference("long_hair", "doodle", 1.5, 90),
    "flat": Reference("curls", "flat", 1.5, 40),
    "watercolour": Reference("curls", "watercolour", 2, 50),
}


def path_of(name):
    return FOLDER / "drawings" / f"{name}.webp"


def drawn_today(name):
    """As the content of its file."""
    reference = REFERENCES[name]
    drawing = synthesis.draw(_analysis(reference.sitter), reference.style, SIZE, caricature=reference.caricature)
    Image.fromarray(drawing).save(file := io.BytesIO(), "WEBP", quality=88)
    return file.getvalue()


@cache
def _analysis(sitter):
    photo = FOLDER / "sitters" / f"{sitter}.webp"
    return synthesis.Analysis(np.asarray(Image.open(photo)), photo.with_suffix(".npz").read_bytes())


def _find_again(photo):
    synthesis.draw(analysis := synthesis.Analysis(np.asarray(Image.open(photo))))
    np.savez_compressed(photo.with_suffix(".npz"), **np.load(io.BytesIO(analysis.to_bytes())))


if __name__ == "__main__":
    for photo in FOLDER.glob("sitters/*.webp"):
        _find_again(photo)
    for name in REFERENCES:
        path_of(name).write_bytes(drawn_today(name))
