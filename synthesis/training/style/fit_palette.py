"""Learning a palette by regression, and carrying it on to tones that no example has."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.colour import to_lab, to_rgb
from synthesis.medium.palette import KNOTS, Palette, colour_terms, knot_weights
from synthesis.render.marks import Fill, Region

# For each region: the percentiles between which the examples are believed, and how late the tones below turn dark.
# Freehand eyes never lie quite on the photo's, so their pupils and whites seem greyer than they are.
BELIEVED = {Region.SKIN: (10, 90, 1.45), Region.HAIR: (10, 90, 1), Region.FEATURE: (35, 65, 0.6)}
WIDE_RANGE = 22  # of lightness: sitters who differ by more show how the artist treats any tone
MARGIN = 8  # of lightness, beyond what is believed


def fit_palette(fills: list[Fill], drawn: Array, areas: Array) -> Palette:
    """`drawn` is the mean CIELAB colour that the artist gave each fill, over `areas` pixels."""
    lab, regions, shades = colour_terms(fills)
    weights = np.minimum(areas, 4000) ** 0.5 / 30
    # A colour that ran into the limit of RGB has changed its hue, which is not the artist's doing.
    rgb = to_rgb(drawn)
    weights *= np.where((rgb.max(axis=1) > 236) & (np.ptp(rgb, axis=1) > 35), 0.02, 1)
    members = np.eye(len(Region))[regions]
    knots = knot_weights(lab[:, 0], KNOTS)

    # One saturation serves a* and b*, so that hues are kept; the tint is then what it leaves over.
    centred = lab[:, 1:] - 0.9 * np.average(lab[:, 1:], axis=0, weights=weights)
    with_drawn, with_draft = (weights @ (centred * colours[:, 1:]).sum(axis=1) for colours in (drawn, lab))
    saturation = float(np.clip(with_drawn / (with_draft + weights.sum()), 0, 1.6))
    shaded = (members[:, :, None] * shades[:, None]).reshape(len(lab), -1)
    shifts, shading = _curves(knots, members, shaded, drawn - lab * (1, saturation, saturation), weights)
    usual, _ = _curves(knots, members, shaded[:, :0], lab[:, 1:], weights)
    return Palette(shifts, shading.reshape(len(Region), -1, 3), np.array(saturation), usual)


def _curves(knots: Array, members: Array, extras: Array, values: Array, weights: Array) -> tuple[Array, Array]:
    """Least squares for a curve in each region, and for a factor on each extra column.

    Each is a shared curve plus the region's own departure. Both are smooth, which fills in tones that no example has.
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


def unseen_tones(palette: Palette, fills: list[Fill], drawn: Array) -> tuple[list[Fill], Array]:
    """Made-up fills far darker and paler than the examples', with the CIELAB colours that the artist would give them.

    Someone as pale as the examples' sitters is drawn as they were, even as bare paper; someone darker is drawn darker.
    """
    darkest, lightest = np.percentile(drawn[:, 0], (1, 99))
    made_up, levels = [], []
    for region, (*percentiles, easing) in BELIEVED.items():
        seen = sorted((w for w in fills if w.region == region and not w.shade), key=lambda fill: fill.colour[0])
        if not seen:
            continue
        ends = [seen[int(len(seen) * percentile / 100)] for percentile in percentiles]
        (low, high), (drawn_low, drawn_high) = [end.colour[0] for end in ends], to_lab(palette.colours(ends))[:, 0]
        if region != Region.FEATURE and high - low > WIDE_RANGE:
            continue
        for level in KNOTS[(low - MARGIN > KNOTS) | (high + MARGIN < KNOTS)]:
            nearest = ends[int(level > high)]
            made_up.append(replace(nearest, colour=np.array([level, *nearest.colour[1:]])))
            if level < low:
                levels.append(drawn_low - max(drawn_low - darkest, 0) * (1 - level / low) ** easing)
            else:
                levels.append(np.interp(level, (high, max(92, high + MARGIN)), (drawn_high, max(lightest, drawn_high))))
    return made_up, np.column_stack([levels, to_lab(palette.colours(made_up))[:, 1:]])
