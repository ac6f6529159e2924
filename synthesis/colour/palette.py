"""How a style changes the draft's colours, learned by regression from its examples."""

from dataclasses import dataclass

import numpy as np

from synthesis.arrays import Array
from synthesis.colour.spaces import to_rgb
from synthesis.draft.marks import Region, Wash

KNOTS = np.linspace(0, 100, 9)  # of lightness
# Asked for the sitter's colours, even a grey medium shows this much of them.
LEAST_OWN_COLOUR = 0.7


@dataclass(frozen=True, eq=False)
class Palette:
    shifts: Array  # (regions, knots, 3): added to L*, a* and b*, by the draft's lightness
    shading: Array  # (regions, 2, 3): added to L*, a* and b* for each unit of shadow and of highlight
    saturation: Array  # one number, which multiplies the draft's a* and b*
    usual: Array  # (regions, knots, 2): the a* and b* of the examples' own sitters

    @classmethod
    def unchanged(cls) -> "Palette":
        regions, knots = len(Region), len(KNOTS)
        return cls(
            np.zeros((regions, knots, 3)), np.zeros((regions, 2, 3)), np.array(1.0), np.zeros((regions, knots, 2))
        )

    @property
    def is_grey(self) -> bool:
        return bool(self.saturation < 0.3)

    def colours(self, washes: list[Wash], whose: str | None = None) -> Array:
        """RGB for each wash, in the sitter's `own` colours, the `style`'s, or else as in the examples."""
        lab, regions, shades = describe(washes)
        knots = _knot_weights(lab[:, 0])
        saturation = self.saturation
        if whose == "own":
            saturation = np.maximum(saturation, LEAST_OWN_COLOUR)
        elif whose == "style":
            lab[:, 1:] = np.einsum("wk,wkc->wc", knots, self.usual[regions])
        lab[:, 1:] *= saturation
        lab += np.einsum("ws,wsc->wc", shades, self.shading[regions])
        return to_rgb(lab + np.einsum("wk,wkc->wc", knots, self.shifts[regions]))


def describe(washes: list[Wash]) -> tuple[Array, Array, Array]:
    colours, regions, shades = zip(*((wash.colour, wash.region, wash.shade) for wash in washes), strict=True)
    return np.array(colours, np.float64), np.array(regions), np.maximum(np.outer(shades, (-1, 1)), 0)


def fit_palette(washes: list[Wash], drawn: Array, areas: Array) -> Palette:
    """`drawn` is the mean CIELAB colour that the artist gave each wash, over `areas` pixels."""
    lab, regions, shades = describe(washes)
    weights = np.minimum(areas, 4000) ** 0.5 / 30
    members = np.eye(len(Region))[regions]
    knots = _knot_weights(lab[:, 0])

    # One saturation serves a* and b*, so that hues are kept; the tint is then what it leaves over.
    centred = lab[:, 1:] - 0.9 * np.average(lab[:, 1:], axis=0, weights=weights)
    with_drawn, with_draft = (weights @ (centred * colours[:, 1:]).sum(axis=1) for colours in (drawn, lab))
    saturation = float(np.clip(with_drawn / (with_draft + 1e-6), 0, 1.6))
    shaded = (members[:, :, None] * shades[:, None]).reshape(len(lab), -1)
    shifts, shading = _curves(knots, members, shaded, drawn - lab * (1, saturation, saturation), weights)
    usual, _ = _curves(knots, members, shaded[:, :0], lab[:, 1:], weights)
    return Palette(shifts, shading.reshape(len(Region), 2, 3), np.array(saturation), usual)


def _knot_weights(lightness: Array) -> Array:
    return np.asarray(np.maximum(0, 1 - np.abs(np.clip(lightness, 0, 100)[:, None] - KNOTS) / KNOTS[1]))


def _curves(knots: Array, members: Array, extras: Array, values: Array, weights: Array) -> tuple[Array, Array]:
    """Least squares for a curve in each region, and for a factor on each extra column.

    Each is a shared curve plus the region's own departure, both smooth, so a tone that no example has still gets a value.
    """
    count, groups = len(KNOTS), 1 + members.shape[1]
    design = np.hstack([knots, (members[:, :, None] * knots[:, None]).reshape(len(knots), -1), extras])
    bends = np.diff(np.eye(count), axis=0)
    penalty = np.eye(design.shape[1]) * 0.05
    penalty[: groups * count, : groups * count] = np.kron(
        np.diag([0.3] + [1] * (groups - 1)), bends.T @ bends
    ) + 0.01 * np.eye(groups * count)
    solution = np.linalg.solve(design.T * weights @ design + penalty, design.T * weights @ values)
    curves = solution[: groups * count].reshape(groups, count, -1)
    return curves[0] + curves[1:], solution[groups * count :]
