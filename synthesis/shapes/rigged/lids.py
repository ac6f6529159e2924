"""The lids of an eye that a named expression sets."""

from dataclasses import replace

import numpy as np

from synthesis.imaging.curves import smoothed
from synthesis.shapes.expression import SHUT_AT, Expression
from synthesis.shapes.rigged.eyes import ALONG, COUNT, RiggedEye
from synthesis.shapes.rigged.rig import Rig

ARCH = 4 * ALONG * (1 - ALONG)
DOWN = np.array([0, 1])
GLAD_ARCH, RESTING_SAG = 0.25, 0.17  # of a shut eye, in its width


def set_eye(rig: Rig, eye: RiggedEye, expression: Expression) -> RiggedEye:
    """From the eye as it is when it is open and at rest."""
    opening, worry = expression.eyes_open[eye.side > 0], expression.worry
    upper, lower = eye.upper.copy(), eye.lower.copy()
    width, height = np.ptp(upper[:, 0]), (lower - upper)[:, 1].max()
    chord = np.linspace(upper[0], upper[-1], 2).T @ np.array([1 - ALONG, ALONG])
    if opening <= SHUT_AT:
        bow = np.interp(expression.gladness, (0, 1), (RESTING_SAG, -GLAD_ARCH)) * width * (ARCH**0.85 - 0.35)
        line = chord.T + np.outer(bow - 0.16 * height + 0.2 * width * worry * (ALONG - 0.5), DOWN)
        return replace(eye, upper=line, lower=line, is_closed=True, fold=eye.upper)

    # Much white round the iris, on dark skin, is the stuff of racist cartoons.
    stare = max(opening, 0) * np.interp(rig.skin[0], (42, 62), (0.45, 1))
    upper[:, 1] -= (0.1 * max(opening, 0) + 0.16 * stare) * height * ARCH**0.6
    lower[:, 1] += (0.1 * max(opening, 0) + 0.1 * stare) * height * ARCH**0.7
    lower[:, 1] -= 0.1 * max(expression.smile, 0) * height * ARCH
    fold = upper.copy()
    # The lid comes down as a nearly straight edge, which slants as the brow does.
    top = upper[:, 1].min() + height * (0.92 * max(-opening, 0) + 0.2 * max(-worry, 0) + 0.1 * max(worry, 0) - 0.02)
    edge = top + width * worry * (0.36 if worry > 0 else 0.44) * (ALONG - 0.5)
    edge += height * (1 - ARCH) * np.interp(opening, (-0.6, 0), (-0.14, 0.12))
    edge -= height * (1 - min(4 * (abs(worry) + max(-opening, 0)), 1)) * 0.2
    upper[:, 1] = np.minimum(np.maximum(upper[:, 1], edge), lower[:, 1])
    upper[1:-1] = smoothed(upper, 0.8)[1:-1]

    size = (
        eye.iris_size * (1 + 0.1 * max(opening, 0) - 0.24 * stare + 0.3 * expression.tears) * (1 + 0.1 * min(worry, 0))
    )
    centre = eye.iris_centre + np.array([0.2 * width, 0.3 * height]) * expression.gaze
    centre[1] += max(opening, 0) * ((upper + lower)[COUNT // 2, 1] / 2 - centre[1])
    size *= 1 - 0.12 * min(float(np.hypot(*expression.gaze)), 1)
    return replace(eye, upper=upper, lower=lower, iris_centre=centre, iris_size=size, fold=fold)
