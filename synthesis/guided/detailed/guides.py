"""What patches are matched on, worked out in the same way for an example and for a new photo."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from synthesis.guided.detailed.position import positions
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import blur, tanh
from synthesis.imaging.flow import orientation
from synthesis.imaging.view import View
from synthesis.render.marks import Draft, Fill, Line, Region
from synthesis.render.rasterising import area_coverage, line_coverage, paint_fills

SIDE = 512  # of the guides; textures have twice as many pixels
CELL = 4  # guide pixels to a cell
# The channels of `Guides.pixels`, and how much each counts in w1.
TONE, SHADE, FIGURE, SKIN, HAIR, INK, DETAIL = range(7)
PIXEL_GAINS = np.array([1, 0.6, 0.45, 0.3, 0.3, 0.3, 0.06], np.float32)
# The channels of `Guides.cells`.
# SHUNNED is above 0 where an example's patches are unfit for other sitters, and above 1 beyond its drawing.
FLOW, EDGES, POSITION, FIRMNESS, SHUNNED = slice(0, 2), slice(2, 6), slice(6, 8), 8, 9

REGION_CODES = {
    Region.BACKDROP: (0, 0, 0),
    Region.THINGS: (255, 0, 0),
    Region.SKIN: (255, 255, 0),
    Region.HAIR: (255, 0, 255),
    Region.FEATURE: (255, 255, 255),
}


@dataclass(frozen=True, eq=False)
class Guides:
    pixels: Image  # (height, width, 7), each divided by the coarseness
    cells: Field  # (height / 4, width / 4, 10)

    @property
    def coarseness(self) -> int:
        return CELL * len(self.cells) // len(self.pixels)

    def mirrored(self) -> "Guides":
        cells = self.cells[:, ::-1].copy()
        cells[..., FLOW][..., 1] *= -1
        cells[..., EDGES] = cells[..., EDGES][..., [0, 3, 2, 1]]
        cells[..., POSITION][..., 0] *= -1
        return Guides(self.pixels[:, ::-1], cells)


def guide_view(frame: View) -> View:
    """The frame at the guides' scale, run on to a size that halves evenly."""
    view = frame.with_longest_side(SIDE)
    return replace(view, width=max(64, -(-view.width // 32) * 32), height=max(64, -(-view.height // 32) * 32))


def texture_view(frame: View, coarseness: int = 1) -> View:
    view = guide_view(frame)
    return View.of_box(view.box, 2 * view.scale / coarseness)


def make_guides(draft: Draft, drawing: Image | None = None, coarseness: int = 1) -> Guides:
    """An example passes its drawing, whose edges w2 compares with those of the new photo."""
    view = guide_view(draft.frame)
    figure = area_coverage(draft.figure, draft.view, view)
    inside = figure / np.float32(255)
    tone = view.take(draft.tone, draft.view)

    painted = paint_fills(draft.layers, view, _codes)
    ink = cv2.max(*(line_coverage(draft.layers, kind, view) for kind in (Line.FEATURE, Line.OUTLINE)))
    detail = tanh(5 * (tone - blur(tone, 2.5))) * inside
    away = cv2.distanceTransform((figure < 128).view(np.uint8), cv2.DIST_L2, 3)
    pixels, clarity = _pixels(painted, figure, away, ink, detail)

    edged = tone * inside if drawing is None else cv2.cvtColor(drawing, cv2.COLOR_RGB2GRAY) / np.float32(128)
    flow = reduced(orientation(blur(tone, 0.8), 6) * cv2.merge([clarity, clarity]), CELL)
    edges = _edge_histograms(cv2.resize(edged, view.shape[::-1], interpolation=cv2.INTER_AREA))
    place = positions(draft.faces, view, reduced(inside, CELL))
    cells = cv2.merge([flow, edges, place, np.zeros(flow.shape[:2], np.float32)])
    return Guides(reduced(pixels, coarseness), cells)


def reduced(picture: Array, factor: int) -> Array:
    """By a power of two."""
    while factor > 1:
        # At exactly half size, linear interpolation is the mean of four pixels, for any number of channels.
        picture, factor = cv2.resize(np.ascontiguousarray(picture), None, fx=0.5, fy=0.5), factor // 2
    return picture


def _codes(fills: list[Fill]) -> Array:
    return np.array([(2.55 * fill.colour[0], 128 + 120 * fill.shade, *REGION_CODES[fill.region]) for fill in fills])


@compiled
def _pixels(painted: Image, figure: Image, away: Field, ink: Image, detail: Field) -> tuple[Image, Field]:
    """The guides' pixels, and how clear a direction each has: hair a clear one, cloth some, and skin hardly any."""
    height, width = figure.shape
    pixels, clarity = np.zeros((height, width, DETAIL + 1), np.uint8), np.empty((height, width), np.float32)
    for y in range(height):
        for x in range(width):
            if figure[y, x] >= 128:
                for channel in range(INK):
                    pixels[y, x, channel] = painted[y, x, channel]
            else:
                # A backdrop has no tone or shade, so those hold the distance from the middle and from the figure.
                pixels[y, x, TONE] = np.sqrt((2 * x / (width - 1) - 1) ** 2 + (2 * y / (height - 1) - 1) ** 2) * 180
                pixels[y, x, SHADE] = min(away[y, x], 60) * 2 + 68
            pixels[y, x, INK], pixels[y, x, DETAIL] = ink[y, x], int(detail[y, x] * 7 + 8.5) * 16
            clear = 0.25 if painted[y, x, SKIN] > 127 else 0.55 + painted[y, x, HAIR] / 567
            clarity[y, x] = figure[y, x] / 255 * clear
    return pixels, clarity


def _edge_histograms(grey: Field) -> Field:
    """The share of the gradient in each of four directions; where there is little gradient, all are near 0."""
    across, down = cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    lean = np.float32(0.5**0.5)
    along = [across, lean * (across + down), down, lean * (down - across)]
    energies = [blur(reduced(part * part, CELL), 1) for part in along]
    total = sum(energies) + 0.02
    return np.asarray(cv2.merge([energy / total for energy in energies]))
