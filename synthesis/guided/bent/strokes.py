"""Strips of strokes, for hair and cloth: where they run, and what they are matched on. Lengths are in face sizes."""

from collections.abc import Sequence

import cv2
import numpy as np

from synthesis.face.landmarks import Face
from synthesis.guided.bent.cuttings import Strips
from synthesis.guided.bent.strips import EDGES, KIND, KNOTS, LOOKS, PHOTO, PLACE, places_of, stroke_unit
from synthesis.guided.detailed.guides import FIGURE, HAIR, SHADE, SKIN, TONE, guide_view
from synthesis.guided.detailed.texture import NEUTRAL
from synthesis.imaging.areas import scatter
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.curves import lengths
from synthesis.imaging.fields import blur, enlarged, grown, reduced, sample, typical
from synthesis.imaging.flow import comb, orientation, tangents
from synthesis.render.marks import Draft, Line, Region
from synthesis.render.rasterising import line_coverage

LENGTH, HALF_WIDTH = 0.52, 0.07
SOFT_EDGE, LOOSE_ENDS = 0.005, 0.055
SWEEP = {Region.HAIR: 0.04, Region.THINGS: 0.16}  # over which the flow is smoothed
SIZE = {Region.HAIR: 1, Region.THINGS: 0.7}  # of a region's strips
SLANT = np.array([-0.45, -0.9], np.float32)  # of hatching, as a doubled angle
STEP = 4  # guide pixels to a value of the flow
ALONG_EDGE = 0.12  # how much the region's edge counts in the flow, against clear strands
SHARPEST_TURN = 0.25  # in radians, from one knot to the next
STANDING_IN = 0.5  # how strongly the strokes of hair are drawn on cloth
PAST_WHITE, PRESSURES = 300, (0.3, 1.6)  # a tone that would get no strokes, and the range of darkness against a strip's
FAIRNESS = ((55, 200), (0, 0.62))  # tones, and how faint a stroke is left out of each, against the darkest
EDGES_GAIN = 3
TONE_GAIN, SHADE_GAIN, CLARITY_GAIN, PATTERN_GAIN = 0.12, 0.15, 15, 250  # to grey levels
MOST_SEEDS = 30_000  # A tiny face on a large figure would give more than OpenCV samples at once.


def stroked_regions(pixels: Image) -> dict[Region, Array]:
    """Boolean masks, from the guides' pixels."""
    covered, hair = (pixels[..., FIGURE] > 127) & (pixels[..., SKIN] < 128), pixels[..., HAIR] > 127
    return {Region.THINGS: covered & ~hair, Region.HAIR: covered & hair}


def drafted_strands(draft: Draft, pixels: Image) -> Field:
    """A picture in the guides' view that shows which way hair and cloth run, both in the photo and in the draft."""
    guide = guide_view(draft.frame)
    drafted = cv2.addWeighted(
        cv2.extractChannel(pixels, TONE), 1, line_coverage(draft.layers, Line.STRAND, guide), -0.17, 0
    )
    return np.asarray(guide.take(draft.tone, draft.view) + drafted / np.float32(510))


def flow_of(picture: Field, region: Array, sweep: float, unit: float) -> Field:
    """Doubled angles, `STEP` times smaller than the picture. Where it shows no strokes, they run along the edge."""
    core = grown(region.view(np.uint8), -2).astype(np.float32)
    fine = blur(picture, 0.7) - blur(picture, 0.015 * unit)
    strands = blur(orientation(fine, 0.03 * unit, core, STEP), sweep * unit / STEP)
    edge = orientation(blur(reduced(region.astype(np.float32), STEP), 0.04 * unit / STEP), 0.08 * unit / STEP)
    return np.asarray(strands + ALONG_EDGE * edge + 0.01 * SLANT)


def paths_over(region: Array, flow: Field, unit: float, spacing: float) -> Points:
    """Paths along the flow that leave no part of the region further than `spacing` half widths from one."""
    reach = spacing * HALF_WIDTH * unit
    seeds = scatter(region, max(2, round(reach)))
    if not len(seeds):
        return np.empty((0, KNOTS, 2), np.float32)
    seeds = seeds[np.random.default_rng(0).permutation(len(seeds))[:MOST_SEEDS]]
    stride = LENGTH * unit / (KNOTS - 1)
    behind, ahead = (_followed(seeds, flow, sign * stride) for sign in (-1, 1))
    paths = np.stack([*behind[::-1], seeds, *ahead], axis=1).astype(np.float32)
    covered, kept = np.zeros(region.shape, np.uint8), []
    for number, path in enumerate(paths.round().astype(np.int32)):
        if not covered[path[KNOTS // 2, 1], path[KNOTS // 2, 0]]:
            cv2.polylines(covered, [path[2:-2]], False, 1, max(1, round(2 * reach)))
            kept.append(number)
    return paths[kept]


def half_width(path: Points) -> float:
    return float(lengths(path)[-1] * HALF_WIDTH / LENGTH)


def described(paths: Points, kind: Region, pixels: Image, strands: Field, flow: Field, faces: Sequence[Face]) -> Strips:
    """`strands` and `flow` are those of the draft and its photo."""
    looks = np.zeros((len(paths), LOOKS), np.float32)
    if len(paths):
        inside = stroked_regions(pixels)[kind].astype(np.float32)
        pattern = np.abs(strands - blur(strands, 3)) * grown(inside, -3)
        planes = cv2.merge([pixels[..., TONE] * inside, pixels[..., SHADE] * inside, pattern, inside])
        sums = sample(blur(reduced(planes, STEP), 0.02 * stroke_unit(faces) / STEP), on_flow(paths))
        thirds = (sums + 0.05 * sums.mean(axis=1, keepdims=True)).reshape(len(paths), 3, -1, 4).sum(axis=2)
        tones, shades, patterns = np.moveaxis(thirds[..., :3] / (thirds[..., 3:] + 1e-3), 2, 0)
        clarity = clarity_along(paths, flow)
        looks[:, PHOTO] = np.column_stack(
            [TONE_GAIN * tones, SHADE_GAIN * shades, CLARITY_GAIN * clarity, PATTERN_GAIN * patterns.mean(axis=1)]
        )
        looks[:, KIND], looks[:, EDGES], looks[:, PLACE] = (
            kind,
            EDGES_GAIN * (0.75 + 0.25 * clarity),
            places_of(paths, faces),
        )
    return Strips(paths, looks)


def pressure(wanted: Array, found: Array, bareness: float) -> float:
    """How strongly a strip is laid, from its looks. On bare paper, nothing else can make hair darker or fairer."""
    darkness, drawn = (PAST_WHITE - sum(looks[PHOTO][:3].tolist()) / 3 / TONE_GAIN for looks in (wanted, found))
    stands_in = (int(wanted[KIND]), int(found[KIND])) == (Region.THINGS, Region.HAIR)
    darker = min(max(darkness / drawn, PRESSURES[0]), PRESSURES[1])
    return float(darker ** (0.25 * bareness) * (STANDING_IN ** (1 - bareness) if stands_in else 1))


def sparser(texture: Image, tones: Image, region: Array, bareness: float) -> Image:
    """On bare paper, fair hair and the lights of dark hair have fewer strokes, not greyer ones."""
    depths = NEUTRAL - texture.astype(np.float32)
    left_out = bareness * np.interp(np.arange(256), *FAIRNESS).astype(np.float32)[tones][..., None]
    kept = (depths - left_out * max(float(typical(depths[..., 1], region, 97)), 0)) / (1 - left_out)
    # The gaps go down to the paper, through what tone there is on it.
    kept = np.minimum(np.maximum(kept, (bareness - 1) * NEUTRAL), depths)
    return np.asarray((NEUTRAL - kept).round(), np.uint8)


def combed(region: Array, flow: Field, unit: float) -> Mask:
    """The region with a soft edge, which is softest where strokes end at it, as in a fringe."""
    soft = blur(reduced(region.astype(np.float32), 2), SOFT_EDGE * unit / 2)
    ways = tangents(cv2.resize(flow, soft.shape[::-1]))
    near = blur(soft, 0.4 * LOOSE_ENDS * unit / 2)
    return enlarged(comb(soft, ways, 4 * near * (1 - near), LOOSE_ENDS * unit / 2), 2, region.shape)


def clarity_along(paths: Points, flow: Field) -> Array:
    """How plainly the strokes run along each path, from -1 to 1."""
    ways = np.gradient(paths, axis=1) @ (1, 1j)
    doubled = (ways / (np.abs(ways) + 1e-6)) ** 2
    return np.asarray(((sample(flow, on_flow(paths)) @ (1, -1j)) * doubled).real.mean(axis=1))


def on_flow(points: Points) -> Points:
    return (points + 0.5) / STEP - 0.5


def _followed(seeds: Points, flow: Field, stride: float) -> list[Points]:
    """The knots on one side of each seed."""
    x, y = tangents(sample(flow, on_flow(seeds))[None])[0].T
    place, heading, knots = seeds @ (1, 1j), np.arctan2(y, x), []
    for _ in range(KNOTS // 2):
        midway = place + stride / 2 * np.exp(1j * heading)
        doubled = sample(flow, on_flow(np.column_stack([midway.real, midway.imag]))) @ (1, 1j)
        heading = heading + np.clip(np.angle(doubled * np.exp(-2j * heading)) / 2, -SHARPEST_TURN, SHARPEST_TURN)
        place = place + stride * np.exp(1j * heading)
        knots.append(np.column_stack([place.real, place.imag]))
    return knots
