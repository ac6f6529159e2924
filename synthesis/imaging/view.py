"""A window on a photo at some scale. Every grid of pixels in the engine is one of these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from synthesis.imaging.arrays import Array
from synthesis.imaging.cubic import zoomed


@dataclass(frozen=True)
class View:
    left: float  # of the window's outer edge, in photo pixels
    top: float
    scale: float  # view pixels to one photo pixel
    width: int  # in view pixels
    height: int

    @classmethod
    def of_box(cls, box: Array, scale: float) -> "View":
        """`box` is left, top, right, bottom."""
        left, top, right, bottom = map(float, box)
        return cls(left, top, scale, max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale)))

    @classmethod
    def whole(cls, picture: Array) -> "View":
        return cls(0, 0, 1, picture.shape[1], picture.shape[0])

    @property
    def box(self) -> Array:
        return np.array([self.left, self.top, self.left + self.width / self.scale, self.top + self.height / self.scale])

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def matrix(self) -> Array:
        """From the photo's pixels to this view's."""
        return View(0, 0, 1, 1, 1).to(self)

    def with_longest_side(self, pixels: int) -> "View":
        return View.of_box(self.box, self.scale * pixels / max(self.shape))

    def bands(self, height: int = 128) -> Iterator[tuple[slice, "View"]]:
        """Its rows, a few at a time, which bounds the memory that work on a large picture takes."""
        for top in range(0, self.height, height):
            rows = slice(top, min(top + height, self.height))
            yield rows, View(self.left, self.top + top / self.scale, self.scale, self.width, rows.stop - top)

    def to(self, other: "View") -> Array:
        """The 2×3 transform from this view's pixels to the other's."""
        zoom = other.scale / self.scale
        x = (self.left - other.left) * other.scale + (zoom - 1) / 2
        y = (self.top - other.top) * other.scale + (zoom - 1) / 2
        return np.array([[zoom, 0, x], [0, zoom, y]])

    def take(self, picture: Array, source: "View | None" = None, outside: float | None = None) -> Array:
        """Resample a picture of `source` (the whole photo by default) into this view.

        Pixels beyond the source get `outside`, or else repeat its edge.
        """
        source = source or View.whole(picture)
        if source == self:
            return picture.copy()
        while source.scale > 1.4 * self.scale and min(source.shape) > 1:
            picture, source = self._reduced(picture, source)
        if picture.dtype == np.uint8:
            return zoomed(picture, source.to(self), self.shape, outside)
        return cv2.warpAffine(
            picture,
            source.to(self),
            (self.width, self.height),
            borderMode=cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT,
            borderValue=(outside or 0,) * 4,
        )

    def _reduced(self, picture: Array, source: "View") -> tuple[Array, "View"]:
        """The part under this view, averaged down, since interpolation alone would alias. Halving is quickest."""
        factor = min(3 if round(source.scale / self.scale + 0.1) == 3 else 2, *source.shape)
        corners = (self.box.reshape(2, 2) - (source.left, source.top)) * source.scale
        limit = np.array([source.width, source.height])
        start = np.clip(corners[0].astype(int) - 2 * factor, 0, limit - factor)
        count = np.maximum((np.minimum(corners[1].astype(int) + 3 * factor, limit) - start) // factor, 1)
        (x, y), (width, height) = start.tolist(), count.tolist()
        part = picture[y : y + height * factor, x : x + width * factor]
        view = View(source.left + x / source.scale, source.top + y / source.scale, source.scale / factor, width, height)
        return cv2.resize(part, (width, height), interpolation=cv2.INTER_AREA), view


def resized(picture: Array, size: tuple[int, int]) -> Array:
    """Good enough for a network. Averaging is slow, and interpolation skips no pixel until it halves the picture."""
    is_near = picture.shape[1] <= 2 * size[0] and picture.shape[0] <= 2 * size[1]
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR if is_near else cv2.INTER_AREA)


def around(boxes: Sequence[Array]) -> Array:
    """The box that holds them all."""
    return np.concatenate([np.min(boxes, axis=0)[:2], np.max(boxes, axis=0)[2:]])


def overlap(first: Array, second: Array) -> Array:
    """The part that two boxes share."""
    return np.concatenate([np.maximum(first[:2], second[:2]), np.minimum(first[2:], second[2:])])
