"""What the editors on an example's page send: a face's landmarks, or a cartoon's key points and parts."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from django import forms

from synthesis import Array, ExampleError
from synthesis.training import EXPRESSIONS, HANDLES, KEY_POINTS, PART_KINDS, CartoonNotes, with_handles_at
from toonsite.curation.cartoons import points_of
from toonsite.curation.landmarks import handles_of, starting_meshes
from toonsite.curation.models import Example
from toonsite.curation.stored_notes import read_notes

SAME_PLACE = 0.05  # pixels; landmarks are stored rounded
PART_LABELS = {"body": "Neck and shoulders"}


class EditorForm(forms.Form):
    """For each picture, the face that the editor bent, and where it found and left the handles."""

    def __init__(self, example: Example, data: Any = None) -> None:
        super().__init__(data)
        self.example = example
        for role in example.pictures:
            self.fields[f"{role}_base"] = forms.CharField(required=False)
            self.fields[f"{role}_handles"] = forms.JSONField(required=False)
            self.fields[f"{role}_seen"] = forms.CharField(required=False)

    def handles(self, role: str, names: Collection[str], stored: list[list[float]], is_corrected: bool) -> Array | None:
        """`None` goes back to what was detected. Call it within `_reading`."""
        base, picture, now = self.cleaned_data[f"{role}_base"], self.example.pictures[role], np.array(stored, float)
        seen = np.array(json.loads(text), float) if (text := self.cleaned_data[f"{role}_seen"]) else now
        if base != "current" and is_corrected and not np.array_equal(seen, now):
            raise ExampleError("someone has just corrected the face too; reload the page to see how")
        if base == "detected":
            return None
        handles = np.array(self.cleaned_data[f"{role}_handles"], float).reshape(len(names), 2)
        if not (np.abs(handles) < 4 * max(picture.width, picture.height)).all():
            raise ExampleError("a point is far outside the picture; move it back")
        return _merged(names, handles, seen, now, is_corrected) if base == "current" else handles


class LandmarksForm(EditorForm):
    meshes: dict[str, Array | None]

    def clean(self) -> None:
        changed = [role for role in self.example.pictures if self.cleaned_data.get(f"{role}_base")]
        self.meshes = {role: self._mesh(role) for role in changed}

    def _mesh(self, role: str) -> Array | None:
        base, picture = self.cleaned_data[f"{role}_base"], self.example.pictures[role]
        with _reading(role):
            handles = self.handles(role, HANDLES, handles_of(picture), bool(picture.corrected))
            return None if handles is None else with_handles_at(starting_meshes(self.example, role)[base], handles)


class CartoonForm(EditorForm):
    """Its `changes` are only what the curator edited, so that it undoes nobody else's."""

    changes: dict[str, Any]  # fields of `CartoonNotes`

    def __init__(self, example: Example, data: Any = None) -> None:
        super().__init__(example, data)
        self.notes = read_notes(example.drawing.notes)
        self.guesses = {part["kind"]: part["expression"] for part in (example.cartoon or {}).get("parts", [])}
        alike: dict[str, Any] = {"required": False, "show_hidden_initial": True}
        for kind in PART_KINDS:
            label, is_used = PART_LABELS.get(kind, kind.capitalize()), kind not in self.notes.dropped
            self.fields[f"use_{kind}"] = forms.BooleanField(label=label, initial=is_used, **alike)
        for kind, names in EXPRESSIONS.items():
            guess = ("", f"{self.guesses.get(kind, '').capitalize()}?")
            self.fields[f"{kind}_expression"] = forms.ChoiceField(
                choices=[guess, *((name, name.capitalize()) for name in names)],
                initial=self.notes.expressions.get(kind, ""),
                widget=forms.Select({"aria-label": f"Expression of the {kind}"}),
                **alike,
            )

    def parts(self) -> list[tuple[forms.BoundField, forms.BoundField | None]]:
        """For each that was cut out, in the order of their pictures: whether it is used, and what it shows."""
        return [
            (self[f"use_{kind}"], self[f"{kind}_expression"] if kind in EXPRESSIONS else None) for kind in self.guesses
        ]

    def clean(self) -> None:
        if self.errors:
            return
        edited = {name: self.cleaned_data[name] for name in self.changed_data}
        dropped = tuple(kind for kind in PART_KINDS if not edited.get(f"use_{kind}", kind not in self.notes.dropped))
        shown = {kind: edited.get(f"{kind}_expression", self.notes.expressions.get(kind)) for kind in EXPRESSIONS}
        said = {"dropped": dropped, "expressions": {kind: name for kind, name in shown.items() if name}}
        moved = {"points": self._points()} if self.cleaned_data["drawing_base"] else {}
        self.changes = {name: each for name, each in {**said, **moved}.items() if each != getattr(self.notes, name)}

    def _points(self) -> object:
        with _reading("drawing"):
            points = self.handles("drawing", KEY_POINTS, points_of(self.example), self.notes.points is not None)
            return None if points is None else CartoonNotes(tuple(map(tuple, points.round(2).tolist()))).points


@contextmanager
def _reading(role: str) -> Iterator[None]:
    try:
        yield
    except ExampleError as error:
        raise forms.ValidationError(f"In the {role}, {error}.") from None
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise forms.ValidationError("The landmarks did not arrive whole. Reload the page.") from None


def _merged(names: Collection[str], mine: Array, seen: Array, now: Array, is_corrected: bool) -> Array:
    """The handles that this curator moved, and the rest as they are now, since a colleague may have moved those."""
    if not now.size:
        raise ExampleError("someone has just taken the face away; reload the page")
    moved, overtaken, differing = (
        np.abs(one - other).max(axis=1) > SAME_PLACE for one, other in ((mine, seen), (now, seen), (mine, now))
    )
    contested = [name for name, both in zip(names, moved & overtaken & differing, strict=True) if both]
    if contested and is_corrected:
        listed = "; ".join(contested).lower()
        raise ExampleError(f"someone has just moved the same point ({listed}); undo that move, or reload to see theirs")
    return np.where(moved[:, None], mine, now)
