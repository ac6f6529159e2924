"""Recognising a picture by its content, in another file or inside a version. A name says nothing about the sitter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from math import inf
from typing import Any, Self

import numpy as np

from synthesis import Array, Points

# Of a hash's 256 bits.
MOST_COPY_BITS, MOST_FACE_BITS = 14, 44
# A Procrustes distance. Saving again or resizing moves a face by up to 0.008, and strangers can come within 0.015.
MOST_SHAPE_DISTANCE = 0.01
# In grey levels, at the pixel of two miniatures that differs most. A small JPEG can differ from its original by as
# much as another mouth on the same head does, so only the nearest are certain.
MOST_COPY_LEVELS, MOST_LIKELY_LEVELS, MOST_FEATURE_LEVELS = 12, 45, 100

# How one is stored: the values of each kind, all in hexadecimal.
#   digests      of the exact pixels
#   thumbprints  perceptual hashes of the whole picture, which resizing and compression hardly change
#   faces        perceptual hashes of the aligned face, which cropping and turning hardly change either
#   shapes       the face's key points, which are all that an artist's file holds
#   miniatures   the whole picture as a small square of greys
#   features     such a square of a cartoon's face
StoredFingerprint = dict[str, list[str]]
# A cartoonist uses one head for many drawings, which these kinds cannot tell apart. So a cartoon's are stored under
# a prefix, and are compared only with those of other pictures than cartoons.
ROUGH, OF_CARTOON = ("thumbprints", "faces", "shapes"), "cartoon_"


def merged(fingerprints: Iterable[StoredFingerprint | None]) -> StoredFingerprint:
    values: dict[str, set[str]] = {}
    for fingerprint in fingerprints:
        for kind, more in (fingerprint or {}).items():
            values.setdefault(kind, set()).update(more)
    return {kind: sorted(each) for kind, each in values.items() if each}


def marked(fingerprint: StoredFingerprint, is_cartoon: bool) -> StoredFingerprint:
    """As a cartoon's or as another picture's, whichever it was."""
    plain = [(kind.removeprefix(OF_CARTOON), values) for kind, values in fingerprint.items()]
    return merged({OF_CARTOON * (is_cartoon and kind in ROUGH) + kind: values} for kind, values in plain)


def encoded_shape(key_points: Points) -> str:
    centred = key_points - key_points.mean(axis=0)
    return np.asarray(centred / np.linalg.norm(centred), "<f2").tobytes().hex()


@dataclass(frozen=True)
class Fingerprint:
    """Of one picture or of several. It matches whatever any of them does."""

    stored: StoredFingerprint
    _decoded: dict[str, list[Any]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, *fingerprints: StoredFingerprint | None) -> Self:
        return cls(merged(fingerprints))

    def is_copy_of(self, other: "Fingerprint") -> bool:
        same_pixels = not set(self.stored.get("digests", [])).isdisjoint(other.stored.get("digests", []))
        return (
            same_pixels
            or _fewest_bits(self._pairs(other, "thumbprints")) <= MOST_COPY_BITS
            or _fewest_levels(self._pairs(other, "miniatures")) <= MOST_COPY_LEVELS
        )

    def resembles(self, other: "Fingerprint") -> bool:
        return self.distance_to(other) <= 1

    def has_face_of(self, other: "Fingerprint") -> bool:
        """Stricter than `resembles`, since a cartoonist may give many people the same features."""
        return self._distance_without_features(other) <= 1

    def distance_to(self, other: "Fingerprint") -> float:
        """From 0 for a copy to 1 for the least likeness that counts."""
        by_features = _fewest_levels(self._pairs(other, "features")) / MOST_FEATURE_LEVELS
        return min(self._distance_without_features(other), by_features)

    def _distance_without_features(self, other: "Fingerprint") -> float:
        if self.is_copy_of(other):
            return 0
        return min(self._face_distance(other), _fewest_levels(self._pairs(other, "miniatures")) / MOST_LIKELY_LEVELS)

    def _face_distance(self, other: "Fingerprint") -> float:
        """Shapes say less than faces, so they come last."""
        if faces := self._pairs(other, "faces"):
            return _fewest_bits(faces) / MOST_FACE_BITS
        agreements = (abs(np.vdot(one, another)) for one, another in self._pairs(other, "shapes"))
        return float(np.sqrt(max(0, 1 - max(agreements, default=0) ** 2))) / MOST_SHAPE_DISTANCE

    def _pairs(self, other: "Fingerprint", kind: str) -> list[tuple[Any, Any]]:
        """Of values that can be compared."""
        kinds = ((kind, kind), (kind, OF_CARTOON + kind), (OF_CARTOON + kind, kind))
        return [pair for own, theirs in kinds for pair in product(self._of(own), other._of(theirs))]

    def _of(self, kind: str) -> list[Any]:
        if kind not in self._decoded:
            self._decoded[kind] = [*map(DECODERS[kind.removeprefix(OF_CARTOON)], self.stored.get(kind, []))]
        return self._decoded[kind]


def _bits(text: str) -> int:
    return int(text, 16)


def _greys(text: str) -> Array:
    return np.frombuffer(bytes.fromhex(text), np.uint8).astype(np.int16)


def _shape(text: str) -> Array:
    """As a complex unit vector, so that turning a shape changes only the phase of a product."""
    shape = np.frombuffer(bytes.fromhex(text), "<f2").astype(float)
    return np.asarray((shape / np.linalg.norm(shape)).view(complex))


DECODERS: dict[str, Callable[[str], Any]] = {
    "thumbprints": _bits,
    "faces": _bits,
    "shapes": _shape,
    "miniatures": _greys,
    "features": _greys,
}


def _fewest_bits(pairs: list[tuple[int, int]]) -> float:
    return min(((one ^ other).bit_count() for one, other in pairs), default=inf)


def _fewest_levels(pairs: list[tuple[Array, Array]]) -> float:
    return min((int(np.abs(one - other).max()) for one, other in pairs), default=inf)
