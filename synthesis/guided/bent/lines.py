"""Strips of ink, for a draft's lines: how those are cut up, and what they are matched on. Lengths are in face sizes."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from synthesis.face.landmarks import Face
from synthesis.guided.bent.cuttings import Strips
from synthesis.guided.bent.strips import (
    EDGES,
    KIND,
    KNOTS,
    LOOKS,
    PHOTO,
    PLACE,
    STRENGTH,
    places_of,
    sideways,
    stroke_unit,
    usual,
)
from synthesis.guided.detailed.guides import FIGURE, HAIR, SKIN, TONE
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.curves import lengths, runs, smoothed
from synthesis.imaging.fields import ramp, sample
from synthesis.imaging.view import View
from synthesis.render.marks import Layer, Line

LENGTH, HALF_WIDTH, SHORTEST = 0.3, 0.024, 0.03
SWEEP = 0.035
ROWS, COLUMNS = 24, 112  # of a straightened strip
ADVANCE = 0.8  # the share of a strip's length after which the next begins
INKED = (Line.DETAIL, Line.FEATURE, Line.OUTLINE)  # Strands are among the strokes of the hair.
BESIDE = 0.02  # how far from a line its two sides are read
# Some of the artist's lines lie too far from the draft's to be found, so a firm one is aimed at; but what is found
# beside dark hair is mostly its strokes.
FIRMNESS, FIRMNESS_BY_HAIR = 0.92, 0.35
EAR_LEVEL, SPECK = 0.05, 0.45  # the second as a share of the longest strip
FACE_REACH, SLACKER = 0.6, 0.75  # Beyond the face, lines are less firm.
SLIGHT = 0.55
LEANER = 0.2  # The heaviest are smudges.
DARK_HAIR, DARK_HAIR_GAIN = (170, 90), 10
REGION_GAIN, TONE_GAIN = 0.1, 0.06  # to grey levels


def lines_of(layers: Sequence[Layer], view: View, hidden: Mask, unit: float) -> Iterator[tuple[Line, Points]]:
    """In the view's pixels."""
    for layer in layers:
        for kind in INKED:
            for stroke in layer.lines[kind]:
                points = cv2.transform(stroke.points[None].astype(np.float32), layer.view.to(view))[0]
                for run in runs(sample(hidden, points) < 0.5, 3):
                    # A line made by hand does not follow each small bump, as that round a large shape is drafted to.
                    length = float(lengths(points[run])[-1]) + 1e-3
                    sweep = min(SWEEP * unit, length / 25) * (run.stop - run.start) / length
                    yield kind, smoothed(points[run], sweep)


def cut_up(line: Points, unit: float, advance: float = ADVANCE) -> list[Points]:
    """Paths of at most a strip's length, which overlap."""
    along = lengths(line)
    if along[-1] < SHORTEST * unit:
        return []
    length = min(LENGTH * unit, along[-1])
    starts = np.linspace(0, along[-1] - length, 1 + int(np.ceil((along[-1] - length) / (advance * length))))
    stations = starts[:, None] + np.linspace(0, length, KNOTS)
    return list(np.stack([np.interp(stations, along, axis) for axis in line.T], axis=-1).astype(np.float32))


def straight_rails(share: float) -> Field:
    """Those of the middle `share` of a straightened strip."""
    along = (1 + np.linspace(-share, share, KNOTS)) * (COLUMNS - 1) / 2
    return np.array([(x, (ROWS - 1) / 2, 0, (ROWS - 1) / 2) for x in along], np.float32)


def described(paths: Points, kinds: Array, pixels: Image, faces: Sequence[Face]) -> Strips:
    """By what lies on each side, whichever side that is."""
    looks = np.zeros((len(paths), LOOKS), np.float32)
    if len(paths):
        step = sideways(paths) * BESIDE * stroke_unit(faces)
        planes = np.ascontiguousarray(pixels[..., [FIGURE, SKIN, HAIR, TONE]])
        planes[..., 3] |= ~planes[..., 0]  # The backdrop counts as white.
        sides = np.array([sample(planes, paths + sign * step).mean(axis=1) for sign in (-1, 1)])
        least, most = sides.min(axis=0), sides.max(axis=0)
        regions = np.column_stack([least[:, :3], most[:, 1:3]])
        looks[:, PHOTO] = np.column_stack(
            [
                REGION_GAIN * regions,
                TONE_GAIN * least[:, 3],
                TONE_GAIN * most[:, 3],
                DARK_HAIR_GAIN * most[:, 2] / 255 * ramp(least[:, 3], *DARK_HAIR),
            ]
        )
        looks[:, KIND], looks[:, PLACE] = kinds == Line.DETAIL, places_of(paths, faces)
    return Strips(paths, looks)


def breadth(wanted: Array, found: Array, share: float) -> float:
    """Against the artist's line, of which this share is used. A contour is too broad for a crease, a tick or hair."""
    *_, hair, _, _, _ = wanted[PHOTO]
    is_slight = wanted[KIND] > found[KIND] or hair > 127 * REGION_GAIN > wanted[PHOTO][3]
    return SLIGHT if is_slight else float(np.interp(share, (0.2, 0.8), (SLIGHT, 1)))


def as_firm_as_usual(drafted: Strips, offered: Strips, bareness: float) -> Strips:
    """Less the edges of hair that its own strokes make, and the specks of a pattern on cloth."""
    *_, skin, hair, _, _, dark_hair = drafted.looks[:, PHOTO].T
    on_skin, is_jaw = skin > 127 * REGION_GAIN, drafted.looks[:, PLACE][:, 1] > EAR_LEVEL
    by_hair = np.maximum(dark_hair / DARK_HAIR_GAIN, 0.6 * bareness * hair / (255 * REGION_GAIN))
    by_hair *= 1 - bareness * (on_skin & is_jaw)
    is_face = on_skin & (np.linalg.norm(drafted.looks[:, PLACE], axis=1) < FACE_REACH)
    spans = np.linalg.norm(np.diff(drafted.paths, axis=1), axis=2).sum(axis=1)
    kept = (by_hair < 0.7) & (on_skin | (spans > SPECK * spans.max(initial=0)))
    wanted = Strips(drafted.paths[kept], drafted.looks[kept])
    ranks = np.interp(by_hair[kept], (0, 1), (FIRMNESS, FIRMNESS_BY_HAIR)) * np.where(is_face[kept], 1, SLACKER)
    wanted.looks[:, EDGES] = usual(wanted, offered, ranks)[:, EDGES]
    wanted.looks[:, STRENGTH] = usual(wanted, offered, ranks - LEANER)[:, STRENGTH]
    return wanted
