"""A sitter's head, divided into the areas that are drawn in different ways."""

from dataclasses import dataclass

import numpy as np

from synthesis.arrays import Array, Field, Mask, Points
from synthesis.colour.light import cheek_colour, natural_skin
from synthesis.draft.curves import through
from synthesis.draft.reading import Reading, read
from synthesis.draft.shapes import where_positive
from synthesis.face import landmarks
from synthesis.face.landmarks import EYES, OVAL, EyePoints
from synthesis.face.sitter import Sitter
from synthesis.fields import blur, blur_within, grown, polygon_mask, ramp, sample

# Photos that are darker or paler than any skin are under- or overexposed.
DARKEST_SKIN, PALEST_SKIN = 27, 87


@dataclass(frozen=True, eq=False)
class Head:
    sitter: Sitter
    reading: Reading
    figure: Field  # this and the next two are distance fields
    hair: Field
    skin: Field
    oval: Mask
    bare: Mask  # plain skin, with no feature or beard on it
    seen_skin: Array  # CIELAB, as in the photo
    drawn_skin: Array

    @property
    def points(self) -> Points:
        return self.sitter.face.points

    @property
    def axes(self) -> Array:
        """Unit vectors to the right of the face and down it."""
        roll = np.radians(self.sitter.face.roll)
        return np.array([[np.cos(roll), np.sin(roll)], [-np.sin(roll), np.cos(roll)]], np.float32)

    def curve(self, names: list[int], count: int = 32) -> Points:
        return through(self.points[names], count)

    def colour(self, lightness: float, a: float, b: float) -> Array:
        """A fixed colour, which is a grey in a black-and-white drawing."""
        return np.array([lightness, 0, 0] if self.sitter.light.monochrome else [lightness, a, b], np.float32)

    def hidden(self, points: Points) -> Array:
        """How far each point is behind hair or something else, 0 to 1."""
        return np.maximum(sample(self.sitter.cover, points), sample(self.sitter.hair, points))


def divide_head(sitter: Sitter) -> Head:
    reading = read(sitter.image)
    points, shape = sitter.face.points, sitter.view.shape
    oval = polygon_mask(shape, through(points[[*OVAL, OVAL[0]]], 90))
    figure = where_positive(blur(sitter.person, 2.0) - 0.5, smallest=400)

    hair = sitter.hair
    skin = np.maximum(np.maximum(sitter.skin, sitter.beard), ramp(blur(oval, 5), 0.6, 0.95) * (1 - sitter.cover))
    skin = np.minimum(skin, 1 - hair)
    # Slivers between the masks, or between a mask and the outline, belong to whatever lies next to them.
    rest = (sitter.person > 0.5) & (hair + skin < 0.5)
    things = grown(grown(rest.view(np.uint8), -4), 4).astype(np.float32)
    known = np.maximum(things, (sitter.person > 0.5) & ~rest)
    shares = np.dstack([hair, skin, things * (1 - hair - skin)])
    shares = blur(shares * known[..., None], 1.8) + 0.05 * blur_within(shares, known, 6)
    hair, skin, things = shares[..., 0], shares[..., 1], shares[..., 2]
    inside = figure + 1
    hair_shape = np.minimum(where_positive(hair - np.maximum(skin, things), smallest=120), inside)
    skin_shape = np.minimum(where_positive(np.maximum(skin, hair) - things, smallest=120), inside)
    skin_shape = np.minimum(skin_shape, 1.5 - hair_shape)

    features = polygon_mask(shape, *(outline(points, eye) for eye in EYES for outline in (eye_outline, brow_outline)))
    features += polygon_mask(shape, points[landmarks.UPPER_LIP_TOP + landmarks.LOWER_LIP_BOTTOM[::-1]])
    bare = ramp(skin_shape, 2, 3.5) * (grown(features, 3) == 0) * ramp(sitter.beard, 0.7, 0.3)
    seen = cheek_colour(reading.lab, sitter.face, bare * oval)
    drawn = np.array([np.clip(seen[0] + 1, DARKEST_SKIN, PALEST_SKIN), *seen[1:] * 1.1], np.float32)
    drawn = drawn * (1, 0, 0) if sitter.light.monochrome else natural_skin(drawn)
    return Head(sitter, reading, figure, hair_shape, skin_shape, oval, bare.astype(np.float32), seen, drawn)


def eye_outline(points: Points, eye: EyePoints) -> Points:
    return points[eye.upper_lid + eye.lower_lid[::-1]]


def brow_outline(points: Points, eye: EyePoints) -> Points:
    return points[eye.brow_top + eye.brow_bottom[::-1]]
