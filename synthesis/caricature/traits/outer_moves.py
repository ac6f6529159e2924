"""What pushing does beyond the landmarks, as velocities in the head's own space. Each treats both sides alike."""

from collections.abc import Mapping

import numpy as np

from synthesis.caricature.traits.measures import Figure, Reading
from synthesis.face import landmarks as at
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.fields import ramp
from synthesis.imaging.spline import eased

# What one push adds to each trait's measure, in face sizes.
GROWTHS = {
    "high-forehead": 0.08,
    "bald-head": 0.17,
    "tall-hair": 0.22,
    "big-hair": 0.19,
    "big-ears": 0.07,
    "bold-brows": 0.02,
    "big-glasses": 0.065,
    "big-moustache": 0.055,
    "big-beard": 0.12,
    "long-neck": 0.08,
    "big-bow-tie": 0.2,
}


class OuterMoves:
    def __init__(self, reading: Reading, points: Points, places: Array) -> None:
        """`points` are the landmarks, and `places` are where velocities are wanted, shaped (..., 2)."""
        self._amounts, self._points = reading.amounts, points
        self._figure: Figure = reading.figure
        self._x, self._y = np.ascontiguousarray(places[..., 0]), np.ascontiguousarray(places[..., 1])

    def velocity(self, pushes: Mapping[str, float]) -> Field:
        total = np.zeros((*self._x.shape, 2), np.float32)
        moves = {
            "high-forehead": self._forehead,
            "bald-head": self._dome,
            "tall-hair": self._tall_hair,
            "big-hair": self._big_hair,
            "big-ears": self._ears,
            "bold-brows": self._brows,
            "big-glasses": self._glasses,
            "big-moustache": self._moustache,
            "big-beard": self._beard,
            "long-neck": self._neck,
            "big-bow-tie": self._bow_tie,
        }
        for name in (name for name in moves if name in pushes):
            across, down = moves[name](pushes[name] * GROWTHS[name])
            total[..., 0] += across
            total[..., 1] += down
        return total

    def _forehead(self, growth: float) -> tuple[Array, Array]:
        brows = self._points[at.LEFT_EYE.brow_top + at.RIGHT_EYE.brow_top, 1].min() - 0.02
        rising = ramp(self._y, brows, min(-self._figure.hairline - growth, brows - 0.2))
        return 0.5 * growth * self._x.clip(-0.6, 0.6) * eased(rising), -growth * 1.2 * rising

    def _dome(self, growth: float) -> tuple[Array, Array]:
        """It swells as it rises, or it would be a cone; and rises most in the middle, or it would be a box."""
        across, down = self._forehead(growth)
        return 2.3 * across, down * (1 - 1.8 * np.minimum(self._x**2, 0.3))

    def _tall_hair(self, growth: float) -> tuple[Array, Array]:
        """From a line that curves down with the skull."""
        hairline, thickness = self._figure.hairline, max(self._figure.crown - self._figure.hairline, 0.2)
        above = -self._y - hairline * (1 - 0.9 * np.minimum(self._x**2, 0.4))
        rising = _stretch(above, thickness, growth)
        return 0.4 * rising * self._x.clip(-0.7, 0.7), -rising

    def _big_hair(self, growth: float) -> tuple[Array, Array]:
        """Away from the face, and less and less where it lies on the shoulders."""
        half_width = np.ptp(self._points[at.OVAL, 0]) / 2 + 0.02 + 0.7 * self._amounts.get("big-ears", 0)
        up = np.minimum(self._y, 0) * half_width / max(self._figure.hairline, 0.42)
        distance = np.hypot(self._x, up) + 1e-6
        speed = _stretch(distance - half_width, max(self._amounts["big-hair"], 0.18), growth) / distance
        speed *= _fading(self._y, 0.45, 1.3)
        return speed * self._x, 0.75 * speed * up

    def _ears(self, growth: float) -> tuple[Array, Array]:
        across, down = np.zeros_like(self._x), np.zeros_like(self._x)
        for root in self._figure.ears:
            x, y = root.mean(axis=0)
            side, below = np.sign(x), self._y - y
            slope = (root[-1, 0] - root[0, 0]) / (root[-1, 1] - root[0, 1])
            out = side * (self._x - x - slope * below.clip(-0.2, 0.2))
            near = _fading(np.hypot(out / 1.1, below), 0.17 + growth, 0.36 + 2 * growth)
            across += side * near * _stretch(out, 0.1, growth) * (1 - 1.5 * below.clip(-0.2, 0.2))
            down += near * eased(ramp(out, -0.02, 0.08)) * 4.5 * growth * (below - 0.04)
        return across, down

    def _brows(self, growth: float) -> tuple[Array, Array]:
        """Upwards, since a brow that came down would scowl."""
        down = np.zeros_like(self._x)
        for middle, thickness in self._figure.brows:
            x, y = middle[np.argsort(middle[:, 0])].T
            above = np.interp(self._x, x, y) + thickness / 2 - self._y
            near = _fading(np.abs(self._x - (x[0] + x[-1]) / 2), 0.35 * np.ptp(x), 0.5 * np.ptp(x) + 0.07)
            down -= near * _stretch(above, thickness, growth) * _fading(above, thickness + growth, 0.25)
        return np.zeros_like(down), down

    def _glasses(self, growth: float) -> tuple[Array, Array]:
        """Evenly within the rims, so that they stay straight. The eyes grow with them."""
        rims = self._figure.rims
        assert rims is not None
        (x, y), (width, height) = (rims.min(axis=0) + rims.max(axis=0)) / 2, np.ptp(rims, axis=0) / 2
        across, down = self._x - x, self._y - y
        wide, tall = width + growth, height + 0.6 * growth
        beside = _fading(np.abs(across), wide + 0.1, wide + 0.6)
        # The whole head swells gently to make room, and the nose between the lenses stays as it is.
        outwards = np.sign(across) * (np.abs(across) - 0.1).clip(0, wide - 0.1) * _fading(np.abs(down), tall, 0.85)
        upwards = down.clip(-tall, tall) * _fading(np.abs(down), 0.75, 1.4)
        return 2.6 * growth * outwards * beside, 4 * growth * upwards * beside

    def _moustache(self, growth: float) -> tuple[Array, Array]:
        """Deeper, as the head rises from the mouth; and longer at its tips."""
        (x, nose), lip = self._points[at.NOSE_BASE], self._points[at.UPPER_LIP_TOP[5], 1]
        across, depth = self._x - (x + self._points[at.UPPER_LIP_TOP[5], 0]) / 2, max(lip - nose, 0.06)
        # Beside the moustache, the cheeks take up the rise over a greater length.
        under, beside = _stretch(lip - self._y, depth, growth), growth * _fading(self._y, nose - 0.2, lip + 0.25)
        down = -(beside + (under - beside) * _fading(np.abs(across), 0.25, 0.5)) * _fading(np.abs(self._x), 0.7, 1.4)
        near = _fading(np.abs(self._y - lip + growth / 2), 0.07, 0.2) * _fading(np.abs(across), 0.24, 0.45)
        return 1.2 * np.sign(across) * _stretch(np.abs(across) - 0.05, 0.15, growth) * near, down

    def _beard(self, growth: float) -> tuple[Array, Array]:
        """Away from the mouth, which keeps its size."""
        (x, _), lip = self._points[at.CHIN], self._points[at.LOWER_LIP_BOTTOM[5], 1]
        across, length = self._x - x / 2, float(np.clip(self._amounts["big-beard"], 0.22, 0.45))
        start = lip + 0.02 - 1.1 * np.minimum(across**2, 0.16)
        near = _fading(self._y - lip, length + growth, 1.1) * _fading(np.abs(across), 0.45, 1)
        sideways = _stretch(np.abs(across) - 0.17 * _fading(self._y - lip, 0, 0.15), 0.25, 0.55 * growth)
        # The head rises by half of it, or the shoulders would sag under the beard.
        down = _stretch(self._y - start, length, 0.65 * growth) * near
        down -= _stretch(start + length - self._y, length, 0.65 * growth) * _fading(np.abs(self._x), 0.6, 1.3)
        return np.sign(across) * sideways * near * eased(ramp(self._y, 0.1, lip)), down

    def _neck(self, growth: float) -> tuple[Array, Array]:
        """The head rises on it."""
        below = self._y - self._points[at.CHIN, 1]
        waist = _fading(np.abs(below - 0.1), 0.03, 0.25) * _fading(np.abs(self._x), 0.3, 0.8)
        head = _fading(below, -0.05, 0.35) * _fading(np.abs(self._x), 0.6, 1.2)
        return -1.6 * growth * self._x * waist, -1.5 * growth * head

    def _bow_tie(self, growth: float) -> tuple[Array, Array]:
        """Outwards, and up towards the chin, where no frame cuts it off."""
        assert self._figure.bow_tie is not None
        (left, top), (right, foot) = self._figure.bow_tie
        across, chin, rate = self._x - (left + right) / 2, self._points[at.CHIN, 1], growth / max(right - left, 0.4)
        near = _fading(np.abs(across), (right - left + growth) / 2, 1) * _fading(self._y, foot, foot + 0.4)
        near *= eased(ramp(self._y, chin, max(top - growth / 4, chin + 0.12)))
        return 0.8 * rate * across * near, -1.4 * rate * (foot - self._y).clip(0, foot - top) * near


def _stretch(beyond: Array, length: float, growth: float) -> Array:
    """The speed that makes what lies up to `length` beyond a line longer by `growth`, and carries the rest along."""
    return np.asarray(np.log1p(growth / length) * beyond.clip(0, length + growth), np.float32)


def _fading(distance: Array, full: float, none: float) -> Array:
    return eased(ramp(distance, none, full))
