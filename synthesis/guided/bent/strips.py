"""Strips: narrow patches that follow a path. This chooses them, and lays them along other paths."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from synthesis.face.landmarks import Face
from synthesis.guided.bent.cuttings import Piece, Source, Strips
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.guided.detailed.texture import NEUTRAL
from synthesis.imaging.arrays import Array, Field, Image, Points
from synthesis.imaging.compiling import compiled, inlined
from synthesis.imaging.curves import normals

KNOTS = 9  # points of a path
# The columns of `Strips.looks`: its kind, then what w1 to w4 compare.
KIND, PHOTO, EDGES, STRENGTH, PLACE, LOOKS = 0, slice(1, 9), 9, 10, slice(11, 13), 13
MOST_STRIPS = 160  # of lines, of hair and of cloth, from one example
ALIKE = 16  # how many of the examples' strips say what is usual in a place
OTHER_KIND = 15  # the cost of a strip of another kind
NEXT_EXAMPLE = 2.5  # the cost of going on to the next best example
FREEDOM = 12  # how many times further than a small patch a strip may move on the face
SMALLEST_FACE = 130  # in the guides' pixels: strokes do not shrink with a face that is smaller
FADING = 0.2  # the share of a strip's length, at each end, over which it gives way
DARK_WINS, SEAM_SHARPNESS = 0.001, 12


class Stock(NamedTuple):
    """The strips of all the examples."""

    strips: Strips
    sources: list[Source]  # of each

    @classmethod
    def of(cls, sources: Sequence[Source], strips: Sequence[Strips]) -> "Stock":
        whose = [source for source, each in zip(sources, strips, strict=True) for _ in each.paths]
        return cls(Strips(*(np.concatenate(arrays) for arrays in zip(*strips, strict=True))), whose)


def stroke_unit(faces: Sequence[Face]) -> float:
    """The face size by which strips are measured. The faces are in the guides' pixels."""
    return max(SMALLEST_FACE, *(face.size for face in faces))


def places_of(paths: Points, faces: Sequence[Face]) -> Points:
    """Of their middles, in face sizes from the nearest face, and alike on its left and its right."""
    places = np.array([(paths[:, KNOTS // 2] - face.centre) / face.size for face in faces])
    x, y = places[np.linalg.norm(places, axis=2).argmin(axis=0), np.arange(len(paths))].T.clip(-2, 2)
    return np.column_stack([np.abs(x), y])


def sideways(paths: Points) -> Points:
    """Unit vectors across each path, at each knot."""
    return np.array([normals(path) for path in paths.reshape(-1, *paths.shape[-2:])], np.float32).reshape(paths.shape)


def usual(wanted: Strips, offered: Strips, ranks: Array | float) -> Array:
    """The looks of the artist's strips in places like each wanted one: each column's value of this rank, up to 1."""
    apart = cdist(wanted.looks[:, PHOTO], offered.looks[:, PHOTO])
    apart += 100 * (wanted.looks[:, None, KIND] != offered.looks[:, KIND])
    count = min(ALIKE, len(offered.looks))
    alike = np.sort(offered.looks[apart.argpartition(count - 1, axis=1)[:, :count]], axis=1)
    return np.asarray(alike[np.arange(len(alike)), np.multiply(ranks, count).astype(int)])


def choose(wanted: Strips, stock: Stock, settings: DetailedSettings) -> Iterator[tuple[int, Piece]]:
    """For each wanted strip in turn. For w3, the strength that is wanted is met halfway by the nearest strip laid."""
    looks, offered = wanted.looks, stock.strips.looks

    def apart(columns: slice, sigma: float) -> Array:
        first, second = looks[:, columns], offered[:, columns]
        squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
        return np.asarray(np.maximum(squares, 0) / np.float32(sigma**2))

    w1 = apart(PHOTO, settings.sigma_photo) + np.float32(OTHER_KIND) * (looks[:, KIND, None] != offered[:, KIND])
    w2, w4 = apart(slice(EDGES, EDGES + 1), settings.sigma_edges), apart(PLACE, FREEDOM * settings.sigma_position)
    middles, strengths = wanted.paths[:, KNOTS // 2] @ (1, 1j), np.zeros(len(looks), np.float32)
    worn = _strangeness(w1 + w2 + w4, stock)
    for number in range(len(looks)):
        strength = looks[number, STRENGTH]
        if number:
            neighbour = np.abs(middles[:number] - middles[number]).argmin()
            if looks[neighbour, KIND] == looks[number, KIND]:
                strength = (strength + strengths[neighbour]) / 2
        w3 = ((offered[:, STRENGTH] - strength) / settings.sigma_overlap) ** 2
        best = int((w1[number] + w2[number] + w3 + w4[number] + worn).argmin())
        worn[best] += settings.reuse
        strengths[number] = offered[best, STRENGTH]
        costs = np.array([w1[number, best], w2[number, best], w3[best], w4[number, best]])
        yield best, Piece(stock.sources[best], stock.strips.paths[best], costs)


def _strangeness(costs: Array, stock: Stock) -> Array:
    """A cost for each strip by how ill its example suits the whole drawing, so that few examples share the work."""
    _, firsts, counts = np.unique([source.exemplar for source in stock.sources], return_index=True, return_counts=True)
    totals = np.minimum.reduceat(costs, firsts, axis=1).sum(axis=0)
    return np.repeat(NEXT_EXAMPLE * totals.argsort().argsort(), counts).astype(np.float32)


class Sheet(NamedTuple):
    """A picture on which strips are laid."""

    picture: Image  # (height, width, channels)
    claims: Field  # how firmly each pixel is held
    owners: Array  # the number of the strip that holds it, or -1

    @classmethod
    def over(cls, picture: Image) -> "Sheet":
        shape = picture.shape[:2]
        return cls(picture, np.full(shape, -9, np.float32), np.full(shape, -1, np.int16))


def rails(path: Points, half_width: float, zoom: float) -> Field:
    """(KNOTS, 4): each point and the step from it to the strip's edge, in pixels `zoom` times as fine as the path's."""
    return np.concatenate([(path + 0.5) * zoom - 0.5, normals(path) * (half_width * zoom)], axis=1, dtype=np.float32)


@compiled
def lay(sheet: Sheet, number: int, target: Field, picture: Image, source: Field, gain: float, is_ink: bool) -> None:
    """Copy what lies between one pair of `rails` to between another.

    Ink adds to what is there. A texture holds the pixels nearest to its middle, and its dark strokes reach further.
    """
    height, width, depth = sheet.picture.shape
    last = len(target) - 1
    for i in range(last):
        x0, y0, u0, v0 = target[i, 0], target[i, 1], target[i, 2], target[i, 3]
        x1, y1, u1, v1 = target[i + 1, 0], target[i + 1, 1], target[i + 1, 2], target[i + 1, 3]
        left, right = min(x0 - abs(u0), x1 - abs(u1)), max(x0 + abs(u0), x1 + abs(u1))
        top, bottom = min(y0 - abs(v0), y1 - abs(v1)), max(y0 + abs(v0), y1 + abs(v1))
        for y in range(max(int(top), 0), min(int(bottom) + 2, height)):
            for x in range(max(int(left), 0), min(int(right) + 2, width)):
                past, short = (x - x0) * v0 - (y - y0) * u0, (y - y1) * u1 - (x - x1) * v1
                if past < 0 or short <= 0:
                    continue
                along = past / (past + short)
                u, v = u0 + (u1 - u0) * along, v0 + (v1 - v0) * along
                across = ((x - x0 - (x1 - x0) * along) * u + (y - y0 - (y1 - y0) * along) * v) / (u * u + v * v + 1e-6)
                ends = min(i + along, last - i - along) / (FADING * last)
                claim = min(1 - abs(across), ends)
                if claim <= 0 or (not is_ink and claim < sheet.claims[y, x] - 0.2):
                    continue
                from_x = _between(source, i, 0, along) + across * _between(source, i, 2, along)
                from_y = _between(source, i, 1, along) + across * _between(source, i, 3, along)
                value = _value(picture, from_x, from_y, picture.shape[2] // 2)
                if is_ink:
                    value *= min(2 * ends, 4 * (1 - abs(across)), 1)
                    if value > sheet.picture[y, x, 0]:
                        sheet.picture[y, x, 0], sheet.owners[y, x] = int(value), number
                    continue
                claim += DARK_WINS * (NEUTRAL - value) * min(4 * claim, 1)
                share = min(0.5 + SEAM_SHARPNESS * (claim - sheet.claims[y, x]), 1)
                if share <= 0:
                    continue
                for channel in range(depth):
                    new = value if picture.shape[2] == 1 or channel == 1 else _value(picture, from_x, from_y, channel)
                    new = min(max(NEUTRAL + gain * (new - NEUTRAL), 0), 255)
                    sheet.picture[y, x, channel] = int(new * share + sheet.picture[y, x, channel] * (1 - share) + 0.5)
                if share > 0.5:
                    sheet.claims[y, x], sheet.owners[y, x] = claim, number


@inlined
def _between(values: Field, row: int, column: int, share: float) -> float:
    return float(values[row, column] + (values[row + 1, column] - values[row, column]) * share)


@inlined
def _value(picture: Image, x: float, y: float, channel: int) -> float:
    """Interpolated; beyond the picture, that at its edge."""
    x, y = min(max(x, 0.0), picture.shape[1] - 1.001), min(max(y, 0.0), picture.shape[0] - 1.001)
    i, j, one = np.uint32(x), np.uint32(y), np.uint32(1)
    right, down = x - i, y - j
    above = picture[j, i, channel] * (1 - right) + picture[j, i + one, channel] * right
    below = picture[j + one, i, channel] * (1 - right) + picture[j + one, i + one, channel] * right
    return float(above + (below - above) * down)
