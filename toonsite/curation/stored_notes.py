"""A curator's notes on a cartoon as JSON, in the database and in an exported set. Needs no database."""

from dataclasses import asdict
from typing import Any

import numpy as np

from synthesis.training import CartoonNotes

FARTHEST = 1e5  # pixels


def stored_notes(notes: CartoonNotes) -> dict[str, Any]:
    """Only what has been said."""
    return {name: said for name, said in asdict(notes).items() if said or said is False}


def read_notes(stored: Any) -> CartoonNotes:
    """Raises `ExampleError`, `TypeError` or `ValueError` for what no curator could have said."""
    said = {**stored}
    if said.get("points") is not None:
        points = np.array(said["points"], float)
        if points.shape[1:] != (2,) or not (np.abs(points) < FARTHEST).all():
            raise ValueError("points must be rows of x and y")
        said["points"] = tuple(map(tuple, points.tolist()))
    if not isinstance(said.get("is_cartoon"), bool | None):
        raise ValueError("is_cartoon must be true or false")
    said.update(dropped=tuple(map(str, said.get("dropped", ()))), expressions={**said.get("expressions", {})})
    return CartoonNotes(**said)
