"""Ink along the edges of things: the silhouette, the hairline, the collar and the jaw."""

import numpy as np

from synthesis.imaging.areas import edges
from synthesis.imaging.arrays import Array, Field, Mask, Points
from synthesis.imaging.curves import lengths, normals, runs, smoothed
from synthesis.imaging.fields import blur_mask, sample
from synthesis.render.marks import Layer, Stroke, tapered
from synthesis.sitter.head import Head

SHADOW_SIDE = np.array([-0.55, 0.83])
# Shares of an outline's radius: its swelling on that side, and its slow waver.
SWELL, WAVER = 0.28, 0.14
ROUND_HAIR, TUFT_SMOOTHING = 0.68, 0.8  # A heavy, smooth line would swallow the tufts.
SHORTEST = 14  # points of an outline
JAW_RADII = ((-1, -0.7, -0.3, 0.3, 0.7, 1), (0.5, 0.9, 1.25, 1.4, 1, 0.5))  # in pixels, from the right ear to the left


def outline(
    area: Field, radius: float, wanted: Mask | None = None, smoothing: float = 1.4, hair: Mask | None = None
) -> list[Stroke]:
    """Brush strokes round an area where `wanted`, heavier on the side away from the light, and finer round `hair`."""
    strokes = []
    last = np.array(area.shape[::-1]) - 1
    for edge in edges(area):
        keep = ((edge > 0) & (edge < last)).all(axis=1)
        if wanted is not None:
            keep &= sample(wanted, edge) > 0.5
        gap = int(np.argmin(keep))
        edge, keep = np.roll(edge, -gap, axis=0), np.roll(keep, -gap)
        for run in runs(keep, SHORTEST):
            points = smoothed(edge[run], smoothing)
            swell = 1 + SWELL * smoothed(normals(points) @ SHADOW_SIDE, 6) + WAVER * np.sin(lengths(points) / 13)
            if hair is not None:
                on_hair = smoothed(sample(hair, points), 5)
                points += (smoothed(edge[run], TUFT_SMOOTHING) - points) * on_hair[:, None]
                swell *= 1 + (ROUND_HAIR - 1) * on_hair
            if wanted is None or keep.all():
                strokes.append(Stroke(*_run_off(points, radius * swell, keep.all())))
            else:
                strokes.append(tapered(points, radius * swell, 9))
    return strokes


def _run_off(points: Points, radii: Array, closed: bool) -> tuple[Points, Array]:
    """Close a loop, or carry an open line on past the picture's edge."""
    if closed:
        return np.concatenate([points, points[:1]]), np.append(radii, radii[0])
    ends = 2 * points[[0, -1]] - points[[2, -3]]
    return np.concatenate([ends[:1], points, ends[1:]]), np.pad(radii, 1, mode="edge")


def jaw_strokes(head: Head, jaw: Points) -> list[Stroke]:
    """Only where skin lies on both sides: elsewhere hair, collar or silhouette has its own line."""
    on_skin = sample(blur_mask((head.skin > 0).astype(np.float32), 2.5), jaw) > 0.72
    keep = on_skin & (sample(head.sitter.beard, jaw) < 0.6) & (head.hidden(jaw) < 0.5)
    # On a turned head the landmarks cross the cheek, where the photo has no edge.
    across = 3 * normals(jaw)
    contrast = smoothed(np.abs(sample(head.maps.tone, jaw + across) - sample(head.maps.tone, jaw - across)), 4)
    keep &= contrast > np.interp(np.abs(np.linspace(-1, 1, len(jaw))), (0.4, 0.75), (-1e-3, 0.05))
    weight = np.interp(np.linspace(-1, 1, len(jaw)), *JAW_RADII)
    return [tapered(jaw[run], weight[run], 12) for run in runs(keep, 9)]


def erase_lines(layer: Layer, hidden: Mask) -> None:
    """Cut away the ink that is hidden, since lines are drawn above all fills."""
    for kind, strokes in layer.lines.items():
        kept = []
        for stroke in strokes:
            shows = sample(hidden, stroke.points) < 0.5
            kept += [stroke] if shows.all() else [Stroke(stroke.points[at], stroke.radii[at]) for at in runs(shows, 3)]
        layer.lines[kind] = kept
