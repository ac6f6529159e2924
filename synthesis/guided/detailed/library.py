"""A style's example patches, laid out for searching at each scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial import KDTree

from synthesis.guided.detailed.folding import FOLDED, folded, unfolded
from synthesis.guided.detailed.guides import (
    CELL,
    EDGES,
    FIGURE,
    FIRMNESS,
    FLOW,
    PIXEL_GAINS,
    POSITION,
    SHUNNED,
    SIDE,
    TONE,
    Guides,
    reduced,
)
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.guided.detailed.texture import LOGS
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.compiling import compiled

PATCH, STEP = 8, 4
CHANNELS = len(PIXEL_GAINS) + 1  # of a level's pixels
REDUCTIONS = (8, 4, 2, 1)  # of the guides, coarse to fine
INDEX_DIMENSIONS = 10
INDEX_SIZE = 40_000  # patches at each scale, however many examples there are
# With their mirror images, at full size; four times as many at half size. It bounds a style's memory and loading time.
MOST_EXEMPLARS = 24
# The cost of a patch by how much it is shunned: what is unfit is used only for want of better, and the outside never.
SHUNNING = ((0, 1, 1.01), (0, 300, 1e4))


@dataclass(frozen=True, eq=False)
class Exemplar:
    """What a style keeps of one example."""

    name: str
    guides: Guides
    texture: Image  # twice the size of the guides
    picture: Image  # the drawing, small, for explanations

    def mirrored(self) -> "Exemplar":
        return Exemplar(self.name, self.guides.mirrored(), self.texture[:, ::-1], self.picture[:, ::-1])


class Level(NamedTuple):
    """Pictures at one scale, each channel divided by its σ so that squared differences add up to −log W."""

    pixels: Image  # (pictures, height, width, 8): the guides, then the texture's lightness
    cells: Field  # (pictures, rows, columns, 10)
    cell: int  # pixels to a cell
    extents: Array  # (pictures, 2): the height and width that are not padding
    unit: float  # of a patch's summed squared difference in `pixels`


def make_levels(guides: Guides, texture: Image | None, settings: DetailedSettings) -> dict[int, Level]:
    """By their reductions, down to that of the guides themselves."""
    lightness = np.zeros(guides.pixels.shape[:2], np.uint8)
    if texture is not None:
        lightness = reduced(cv2.cvtColor(np.ascontiguousarray(texture), cv2.COLOR_RGB2GRAY), 2)
    narrowest = min(settings.sigma_photo, settings.sigma_overlap, 1000)
    gains = narrowest * np.append(PIXEL_GAINS / settings.sigma_photo, 1 / settings.sigma_overlap)
    gains[TONE] *= settings.tone
    scaling = (np.arange(256) * gains[:, None]).round().astype(np.uint8)
    pixels = _scaled(np.ascontiguousarray(guides.pixels), lightness, scaling)

    cells = guides.cells.copy()
    cells[..., FLOW] *= settings.following / settings.sigma_photo
    cells[..., EDGES] /= settings.sigma_edges
    cells[..., POSITION] /= settings.sigma_position
    # A patch is judged by the cell at its centre, which so must answer for all of it.
    worst = cv2.dilate(guides.cells[..., SHUNNED], np.ones((2 * PATCH // CELL + 1,) * 2))
    shunned = np.interp(worst, *SHUNNING)

    levels = {}
    for reduction in REDUCTIONS[REDUCTIONS.index(guides.coarseness) :: -1]:
        if reduction > guides.coarseness:
            pixels = _halved(pixels)
        if reduction > 2:
            cells, shunned = reduced(cells, 2), shunned[::2, ::2]
        cells[..., SHUNNED] = shunned
        extents = np.array([pixels.shape[:2]])
        levels[reduction] = Level(
            pixels[None], cells[None], len(pixels) // len(cells), extents, (PATCH * narrowest) ** 2
        )
    return levels


@compiled
def _scaled(guides: Image, lightness: Image, scaling: Array) -> Image:
    pixels = np.empty((*lightness.shape, CHANNELS), np.uint8)
    for y in range(len(pixels)):
        for x in range(pixels.shape[1]):
            for channel in range(CHANNELS - 1):
                pixels[y, x, channel] = scaling[channel, guides[y, x, channel]]
            pixels[y, x, CHANNELS - 1] = scaling[CHANNELS - 1, lightness[y, x]]
    return pixels


def _halved(pixels: Image) -> Image:
    """OpenCV is quick only with up to four channels, so each pixel goes through as two."""
    halves = cv2.split(pixels.view(np.int32))
    small = [reduced(half.view(np.uint8).reshape(*half.shape, 4), 2).view(np.int32) for half in halves]
    return cv2.merge(small).view(np.uint8)


class Index:
    """Finds example patches that resemble a given one, by a summary of all but w3 (Hertzmann and others 2001)."""

    def __init__(self, level: Level) -> None:
        stride = max(1, int(np.sqrt((level.extents - PATCH + 1).prod(axis=1).sum() / INDEX_SIZE) + 0.5))
        places, summaries = [], []
        for picture, extent in enumerate(level.extents):
            rows, columns = (np.arange(0, side - PATCH + 1, stride) for side in extent)
            places.append(np.stack(np.meshgrid([picture], rows, columns, indexing="ij"), axis=-1).reshape(-1, 3))
            summaries.append(_summaries(level, picture, rows, columns))
        summary = np.concatenate(summaries)
        self._places = np.concatenate(places).astype(np.int32)
        self._axes = np.linalg.eigh(np.cov(summary[::5].T))[1][:, -INDEX_DIMENSIONS:].astype(np.float32)
        self._tree = KDTree(summary @ self._axes, balanced_tree=False)

    def nearest(self, target: Level, count: int) -> Array:
        """(rows, columns, count, 3): the picture, top and left of matches for each patch of the target."""
        rows, columns = (np.arange(0, side - PATCH + 1, STEP) for side in target.extents[0])
        _, found = self._tree.query(_summaries(target, 0, rows, columns) @ self._axes, count, eps=6)
        places: Array = self._places.take(found, axis=0, mode="clip")
        return places.reshape(len(rows), len(columns), count, 3)


class Library:
    def __init__(self, exemplars: Sequence[Exemplar], settings: DetailedSettings) -> None:
        self.coarseness = exemplars[0].guides.coarseness
        mirror = settings.mirror and 2 * len(exemplars) <= MOST_EXEMPLARS * self.coarseness**2
        exemplars = [*exemplars, *(exemplar.mirrored() for exemplar in exemplars if mirror)]
        self.settings = settings
        self.names = [exemplar.name for exemplar in exemplars]
        # Only explanations look at these, so they wait in a tenth of the memory.
        self._pictures = [cv2.imencode(".jpg", exemplar.picture[..., ::-1])[1] for exemplar in exemplars]
        self.textures = np.zeros((len(exemplars), *[SIDE // self.coarseness] * 2, FOLDED), np.uint8)
        self.levels: dict[int, Level] = {}
        # One at a time, since memory that is freed in small pieces stays with the process.
        for number, exemplar in enumerate(exemplars):
            _put(self.textures, number, folded(exemplar.texture))
            for reduction, own in make_levels(exemplar.guides, exemplar.texture, settings).items():
                if not number:
                    self.levels[reduction] = _room_for(len(exemplars), own, reduction)
                level = self.levels[reduction]
                _put(level.pixels, number, own.pixels[0])
                _put(level.cells, number, own.cells[0])
                level.extents[number] = own.extents[0]
        if 1 in self.levels:
            self.levels[1] = self.levels[1]._replace(cells=self.levels[2].cells)  # they are equal
        # The finest scale only refines what the coarser ones found.
        self.indexes = {reduction: Index(level) for reduction, level in self.levels.items() if reduction > 1}

    def picture(self, number: int) -> Image:
        return np.asarray(cv2.imdecode(self._pictures[number], cv2.IMREAD_COLOR_RGB))

    @cached_property
    def coarse_textures(self) -> Image:
        """For a synthesis that stops a scale short of the finest."""
        return np.stack([folded(reduced(unfolded(texture), 2)) for texture in self.textures])

    @cached_property
    def unevenness(self) -> float:
        """How much the textures change the figures' colours: the mean size of their log ratios."""
        figures = self.levels[self.coarseness].pixels[:, ::5, ::5, FIGURE] > 0
        return float(np.abs(LOGS[self.textures[:, ::5, ::5, 0][figures]]).mean()) if figures.any() else 0

    @property
    def nbytes(self) -> int:
        return self.textures.nbytes + sum(level.pixels.nbytes + level.cells.nbytes for level in self.levels.values())


def _room_for(count: int, like: Level, reduction: int) -> Level:
    side, cell = SIDE // reduction, like.cell
    pixels = np.zeros((count, side, side, CHANNELS), np.uint8)
    cells = np.zeros((count, side // cell, side // cell, like.cells.shape[-1]), np.float32)
    return Level(pixels, cells, cell, np.zeros((count, 2), like.extents.dtype), like.unit)


def _summaries(level: Level, picture: int, rows: Array, columns: Array) -> Field:
    half = PATCH // 2
    means = cv2.blur(level.pixels[picture], (half, half), anchor=(0, 0))
    scale = np.float32(half / np.sqrt(level.unit))
    quarters = [_at(means, rows + y, columns + x)[:, :-1] * scale for y in (0, half) for x in (0, half)]
    cells = _at(level.cells[picture], (rows + half) // level.cell, (columns + half) // level.cell)
    cells[:, POSITION] *= np.sqrt(cells[:, FIRMNESS, None])
    return np.hstack([*quarters, cells[:, :FIRMNESS], np.sqrt(cells[:, SHUNNED, None].clip(max=200))])


def _at(picture: Array, rows: Array, columns: Array) -> Array:
    """The pixels where these rows and columns cross, in a list."""
    return picture.take(rows, axis=0).take(columns, axis=1).reshape(-1, picture.shape[2])


def _put(stack: Array, number: int, picture: Array) -> None:
    stack[number, : picture.shape[0], : picture.shape[1]] = picture
