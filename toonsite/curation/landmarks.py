"""Correcting an example's landmarks, and what the editor's script is given for that."""

import json
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import F

from synthesis import Array
from synthesis.training import ANCHORS, HANDLED, HANDLES, OUTLINES, following, mean_face_in
from toonsite.curation.models import Example, Picture
from toonsite.curation.reviewing import request_check

ROOM, DOT = 1.35, 1 / 100  # the editor's view in spans of the handles, and a handle's radius in views


def editor_data(example: Example, role: str) -> dict[str, Any]:
    picture = example.pictures[role]
    script = {
        "size": [picture.width, picture.height],
        "handles": list(HANDLES),
        "anchors": list(ANCHORS),
        "meshes": {name: _bendable(mesh) for name, mesh in starting_meshes(example, role).items()},
        "room": ROOM,
        "dot": DOT,
    }
    return {
        "role": role,
        "label": "Landmarks",
        "picture": picture,
        "is_corrected": bool(picture.corrected),
        "script": script,
        "seen": json.dumps(handles_of(picture)),
    }


def _bendable(mesh: Array) -> dict[str, Any]:
    """Each point of an outline is x, y, and then its weight for each handle, since it follows them linearly."""
    rows = np.column_stack([mesh[:, :2], following(mesh)]).round(4)
    return {
        "handles": rows[HANDLED, :2].tolist(),
        "anchors": rows[list(ANCHORS.values()), :2].tolist(),
        "outlines": [rows[outline].tolist() for outline in OUTLINES],
    }


@transaction.atomic
def correct(example: Example, meshes: dict[str, Array | None], curator_id: int | None) -> None:
    """`meshes` are by role. `None` goes back to what was detected."""
    for role, mesh in meshes.items():
        picture = example.pictures[role]
        picture.corrected = rows_of(mesh)
        picture.save(update_fields=["corrected"])
    Example.objects.filter(id=example.id).update(revision=F("revision") + 1)
    request_check(example.collection, curator_id)


def rows_of(mesh: Array | None) -> list[list[float]] | None:
    rows: list[list[float]] | None = None if mesh is None else mesh.astype(float).round(2).tolist()
    return rows


def handles_of(picture: Picture) -> list[list[float]]:
    """Where its handles are now. Empty if it has no face."""
    return [picture.landmarks[index][:2] for index in HANDLED] if picture.landmarks else []


def starting_meshes(example: Example, role: str) -> dict[str, Array]:
    """What the editor's handles can bend: a `fresh` face, and the `current` one if there is one."""
    picture = example.pictures[role]
    meshes = {"fresh": mean_face_in(picture.width, picture.height)}
    # A drawing is likelier to have its photo's pose and expression than the average face's.
    if role == "drawing" and example.photo and example.photo.landmarks:
        scale = min(picture.width / example.photo.width, picture.height / example.photo.height)
        meshes["fresh"] = np.array(example.photo.landmarks) * scale
    return meshes | ({"current": np.array(picture.landmarks)} if picture.landmarks else {})
