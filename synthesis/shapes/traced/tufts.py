"""The edge of the hair. A mask gives a helmet, so locks, curls or the ends of braids are set along it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from synthesis.face.landmarks import FOREHEAD, NOSE_BASE, NOSE_ROOT
from synthesis.imaging.areas import edges
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import normals, smoothed
from synthesis.imaging.fields import sample
from synthesis.render.marks import Stroke
from synthesis.sitter.head import Head
from synthesis.sitter.scarf import SURE_OF_HEADWEAR

# Lengths are in pixels, for hair that is `DEEP`. Shorter hair has smaller tufts.
DEEP, SHALLOWEST = 44, 7
LONG = 3000  # Hair is long when it covers this much below the nose.
HIGHEST_FRINGE = 2  # above the forehead's landmark; a higher edge is where hair grows from
PARTING = 45  # how far above the forehead hair grows from
SQUARE = 0.33  # Locks end at an edge that their strands meet at an angle with this sine, and else run along it.
TIP_SPACING, TIP_LENGTH, TIP_REACH = ((SQUARE, 0.8), (24, 12)), 22, 10
# For short hair and for long: how far apart the locks are that lift from the outline, how long, and how far they lift.
LIFTED = {False: (52, 42, 4.5), True: (130, 80, 4)}
SLEEK_CROWN = -0.35  # Long hair lies flat where its outline faces further up than this.
LOCK_RADIUS = 6
ALONG = np.linspace(0, 1, 10, dtype=np.float32)
POINTED = np.interp(ALONG, (0, 0.3, 0.55, 0.8, 1), (0.4, 1, 0.95, 0.5, 0.06))
BLUNT = np.interp(ALONG, (0, 0.9, 1), (0.75, 0.75, 0.6))
FLICK = np.array([0.9, 0.55, 0.05])
PARTING_LINE = np.interp(ALONG, (0, 0.6, 1), (0.1, 0.75, 0.6))
CURL_RADII = {"curly": (5, 14), "coiled": (3.5, 8), "braided": (3.5, 4.5)}
SMALLEST_CURL, ON_SKIN = 2.6, 0.6  # and the size of tufts on the skin, against the others


@dataclass(frozen=True, eq=False)
class Tufts:
    shapes: list[Stroke] = field(default_factory=list)  # to be added to the hair
    lines: list[Stroke] = field(default_factory=list)  # which part each from the next
    tips: list[Stroke] = field(default_factory=list)  # ink that brings the outline to a point


@dataclass(frozen=True, eq=False)
class Edge:
    """One outline of the hair, and what is known at each of its points."""

    points: Points
    outwards: Points
    strands: Points  # from root to tip
    sizes: Array  # of the tufts; 0 where there should be none
    on_skin: Array
    may_end: Array  # whether a lock may end there

    @property
    def squareness(self) -> Array:
        return np.asarray((self.strands * self.outwards).sum(axis=1))


def tufts_of(head: Head) -> Tufts:
    tufts, random = Tufts(), np.random.default_rng(0)
    texture, is_long = head.hair_flow.texture, (head.hair[int(head.points[NOSE_BASE, 1]) :] > 0).sum() > LONG
    for edge in _edges(head):
        if texture in CURL_RADII:
            _add_curls(tufts, edge, CURL_RADII[texture], random)
        else:
            _add_lifted_locks(tufts, edge, bool(is_long), random)
        if not head.hair_flow.curly:
            _add_tips(tufts, edge, texture == "braided", random)
    return tufts


def _edges(head: Head) -> Iterator[Edge]:
    last = np.array(head.hair.shape[::-1]) - 1
    parting = head.points[FOREHEAD] - PARTING * head.axes[1]
    has_hat = head.sitter.appearance.headwear > SURE_OF_HEADWEAR
    for outline in edges(head.hair):
        points = smoothed(outline, 2)
        outwards = normals(smoothed(outline, 7))
        outwards *= np.sign(np.sum(sample(head.hair, points - 2 * outwards) - sample(head.hair, points + 2 * outwards)))
        inwards = points - np.arange(2, DEEP + 2, 2, dtype=np.float32)[:, None, None] * outwards
        depth = 2 * np.logical_and.accumulate(sample(head.hair, inwards) > 0).sum(axis=0)
        # Directions have no sign, so they cannot be interpolated.
        x, y = np.clip(points - 5 * outwards, 0, last).astype(int).T
        strands = head.hair_flow.flow[y, x]
        away = (points - parting) / (np.linalg.norm(points - parting, axis=1, keepdims=True) + 1) + 0.4 * head.axes[1]
        strands = strands * np.where((strands * away).sum(axis=1) < 0, -1, 1)[:, None]
        beyond = points + 5 * outwards
        on_skin = sample(head.skin, beyond) > 0
        # Hair does not grow over a hat, or where the picture ends.
        under_hat = ((sample(head.figure, beyond) > 0) | has_hat) & ~on_skin & (outwards @ head.axes[1] < -0.3)
        free = (depth >= SHALLOWEST) & ~under_hat & ((points > 3) & (points < last - 3)).all(axis=1)
        sizes = free * (0.25 + 0.75 * depth / DEEP) * np.where(on_skin, ON_SKIN, 1)
        # On the skin, only a fringe ends in points; on clothes, only what hangs.
        falls = strands @ head.axes[1] > 0.35
        on_forehead = ((points - head.points[NOSE_ROOT]) @ head.axes[1] < -15) & (
            (points - head.points[FOREHEAD]) @ head.axes[1] > -HIGHEST_FRINGE
        )
        may_end = np.where(on_skin, falls & on_forehead, falls | (sample(head.figure, beyond) < 0))
        yield Edge(points, outwards, strands, sizes, on_skin, may_end)


def _add_tips(tufts: Tufts, edge: Edge, is_blunt: bool, random: np.random.Generator) -> None:
    """Where strands run out through the edge."""
    squareness, free_from = np.abs(edge.squareness), 0
    for at in np.flatnonzero((edge.sizes > 0) & edge.may_end & (edge.squareness > SQUARE)).tolist():
        if at < free_from:
            continue
        size, way = edge.sizes[at], edge.strands[at]
        side = np.array([-way[1], way[0]])
        side *= np.sign(side @ edge.outwards[at])
        run = size * (ALONG * (TIP_LENGTH + TIP_REACH * random.uniform(0.4, 1.4)) - TIP_LENGTH)
        bend = size * random.uniform(-8, 10) * (ALONG - 0.6) ** 2
        spine = edge.points[at] + run[:, None] * way + bend[:, None] * side
        _add_lock(tufts, spine, LOCK_RADIUS * (BLUNT if is_blunt else POINTED * np.sqrt(size)), -side, not is_blunt)
        free_from = at + max(size * np.interp(squareness[at], *TIP_SPACING) * random.uniform(0.7, 1.4), 6)


def _add_lifted_locks(tufts: Tufts, edge: Edge, is_long: bool, random: np.random.Generator) -> None:
    """Where strands run along the edge, now and then a lock follows it and then peels away."""
    spacing, length, lift = LIFTED[is_long]
    wanted = (edge.sizes > 0) & ~edge.on_skin & (np.abs(edge.squareness) <= SQUARE)
    if is_long:
        wanted &= edge.outwards[:, 1] > SLEEK_CROWN
    free_from = 0
    for at in np.flatnonzero(wanted).tolist():
        if at < free_from:
            continue
        size = edge.sizes[at]
        onwards = np.sign(edge.strands[at] @ (edge.points[at] - edge.points[at - 3]))
        under = (at + onwards * size * length * random.uniform(0.7, 1.2) * (ALONG - 1)).astype(int) % len(wanted)
        if (edge.sizes[under] == 0).any() or edge.on_skin[under].any():
            continue
        radii = LOCK_RADIUS * POINTED * np.sqrt(size)
        height = size * lift * random.uniform(0.6, 1.5) * ALONG**2.5 - np.maximum(
            radii, LOCK_RADIUS * (0.6 - ALONG) * 2
        )
        spine = smoothed(edge.points[under] + height[:, None] * edge.outwards[under], 0.8)
        _add_lock(tufts, spine, radii, -edge.outwards[under], True)
        free_from = at + size * spacing * random.uniform(0.5, 1.4)


def _add_lock(tufts: Tufts, spine: Points, radii: Array, underside: Array, is_pointed: bool) -> None:
    tufts.shapes.append(Stroke(spine, radii))
    tufts.lines.append(Stroke((spine + radii[:, None] * underside)[:-1], PARTING_LINE[:-1]))
    if is_pointed:
        way = (spine[-1] - spine[-2]) / (np.linalg.norm(spine[-1] - spine[-2]) + 1e-3)
        tufts.tips.append(Stroke(spine[-1] + np.array([[-2], [0.5], [4]]) * way, FLICK * radii.max() / LOCK_RADIUS))


def _add_curls(tufts: Tufts, edge: Edge, radii: tuple[float, float], random: np.random.Generator) -> None:
    at = 0
    while at < len(edge.points):
        radius = max(edge.sizes[at] * random.uniform(*radii), SMALLEST_CURL)
        if edge.sizes[at]:
            centre = edge.points[at] - edge.outwards[at] * radius * random.uniform(0.1, 0.6)
            tufts.shapes.append(Stroke(centre[None], np.array([radius])))
        at += int(1.65 * radius) + 1
