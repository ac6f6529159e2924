"""What a curator says about a cartoon, and what the editor's script is given for that."""

import json
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import F

from synthesis.training import KEY_POINTS
from toonsite.curation.models import Change, Example
from toonsite.curation.reviewing import request_check
from toonsite.curation.stored_notes import read_notes, stored_notes
from toonsite.curation.wording import listed

# Where the key points start for a curator who cannot click, as shares of the picture.
MIDDLE = ((0.4, 0.45), (0.6, 0.45), (0.5, 0.55), (0.5, 0.65), (0.5, 0.8))
ROOM, DOT = 3.2, 1 / 65  # the editor's view in spans of the points, and a point's radius in views


def points_of(example: Example) -> list[list[float]]:
    """Empty if none was found or placed."""
    points: list[list[float]] = example.drawing.notes.get("points") or (example.cartoon or {}).get("points", [])
    return points


def points_editor(example: Example) -> dict[str, Any]:
    drawing, points = example.drawing, points_of(example)
    starts = {"fresh": [(x * drawing.width, y * drawing.height) for x, y in MIDDLE], "current": points}
    script = {
        "size": [drawing.width, drawing.height],
        "handles": [name.capitalize() for name in KEY_POINTS],
        "anchors": KEY_POINTS,
        "meshes": {name: {"handles": each, "outlines": []} for name, each in starts.items() if each},
        "room": ROOM,
        "dot": DOT,
    }
    return {
        "role": "drawing",
        "label": "Key points",
        "picture": drawing,
        "is_corrected": "points" in drawing.notes,
        "script": script,
        "seen": json.dumps(points),
    }


def doubts_about_mixing(examples: list[Example], as_cartoons: bool) -> list[str]:
    """`examples` are those that were used, so not the few strays that training has left out by itself."""
    odd = [example for example in examples if example.is_checked and example.is_cartoon != as_cartoons]
    if not odd:
        return []
    if len(odd) == len(examples):
        looked, method = ("realistic", "Detailed") if as_cartoons else ("like cartoons", "Cartoon")
        return [f"All the drawings looked {looked}. If they are, train again with the method {method}."]
    what = "a cartoon style, but %s looked realistic" if as_cartoons else "a realistic style, but %s looked stylised"
    return [f"This is {what % listed(odd, 'example')}. Reject any that are in another manner, and train again."]


def read_as(examples: list[Example], is_cartoon: bool, curator_id: int | None) -> None:
    """They are locked, and of one style."""
    if changed := [example for example in examples if example.drawing.notes.get("is_cartoon") != is_cartoon]:
        for example in changed:
            change_notes(example, curator_id, is_cartoon=is_cartoon)
        what = f"Marked {listed(changed, 'example')} as {'cartoon' if is_cartoon else 'realistic'}"
        Change.record(curator_id, changed[0].collection, what)


@transaction.atomic
def change_notes(example: Example, curator_id: int | None, **changes: Any) -> None:
    """`changes` are fields of `CartoonNotes`. The example is locked."""
    drawing = example.drawing
    drawing.notes = stored_notes(replace(read_notes(drawing.notes), **changes))
    drawing.save(update_fields=["notes"])
    if changes.keys() & {"points", "is_cartoon"}:
        is_cartoon = changes.get("is_cartoon", example.is_cartoon)
        Example.objects.filter(id=example.id).update(revision=F("revision") + 1, is_cartoon=is_cartoon)
        request_check(example.collection, curator_id)
