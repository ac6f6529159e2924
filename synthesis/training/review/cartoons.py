"""Looking a cartoon over before a curator does."""

from dataclasses import replace
from typing import Any

import numpy as np

from synthesis.errors import ExampleError
from synthesis.training.cartoon.parsing import SURE
from synthesis.training.cartoon.pictures import part_picture
from synthesis.training.cartoon.reading import read_cartoon
from synthesis.training.examples import Example
from synthesis.training.notes import PART_KINDS
from synthesis.training.review.checks import Findings
from synthesis.training.review.flags import LEAST_FACE


def check_cartoon(example: Example) -> Findings:
    """Every part is cut out and its expression guessed, whatever the notes say, so that a curator can go back."""
    try:
        reading = read_cartoon(example.drawing, replace(example.notes, dropped=(), expressions={}))
    except ExampleError:
        return Findings(["no_face"])
    wrong = {
        "no_face": example.photo is not None and example.photo_face is None,
        "unsure_face": reading.confidence < SURE and example.notes.points is None,
        "low_resolution": reading.head_share * len(example.drawing) < LEAST_FACE["cartoon"],
    }
    parts = {kind: reading.parts[kind] for kind in PART_KINDS if kind in reading.parts}
    found: dict[str, Any] = {
        "points": reading.points.astype(float).round(2).tolist(),
        "parts": [{"kind": kind, "expression": part.expression} for kind, part in parts.items()],
    }
    strip = np.hstack([part_picture(part.pieces) for part in parts.values()]) if parts else None
    return Findings([flag for flag, applies in wrong.items() if applies], cartoon=found, parts=strip)
