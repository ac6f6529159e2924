"""A print's border, or the black bars round a frame of video."""

import numpy as np

from synthesis.imaging.arrays import Array, Image
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import percentile_of

SAMPLES = 160  # lines across each edge
TOLERANCE = 14  # levels by which the paper of a border varies
STEP = 22  # levels by which the picture differs from it
WIDEST = 0.42  # of the picture
EARLY = (3, 12, 30)  # percentiles of the depths at which the picture begins
SLOPES = np.array(sorted(np.linspace(-0.04, 0.04, 41), key=abs))  # at which a scan may lie, the likeliest first
# The share of an edge along which the picture must begin on one straight line. A crown against a plain wall is curved.
STRAIGHT, STRAIGHT_IF_FRAMED = 0.5, 0.08


def picture_box(photo: Image) -> Array:
    """Left, top, right and bottom of what lies inside the borders: the whole photo, if it has none."""
    height, width = photo.shape[:2]
    inwards = (photo.swapaxes(0, 1), photo, photo.swapaxes(0, 1)[::-1], photo[::-1])
    depths, shares = np.array([_border(side) for side in inwards]).T
    # Between two bars, or inside a frame, a pale wall or a black coat may merge with the border for much of its length.
    is_framed = np.roll(shares, 2) > STRAIGHT
    left, top, right, bottom = depths * (shares > np.where(is_framed, STRAIGHT_IF_FRAMED, STRAIGHT))
    return np.array([left, top, width - right, height - bottom], float)


def _border(photo: Image) -> tuple[int, float]:
    """How deep a plain band along the top reaches, and along what share of it the picture begins on a straight line."""
    height, width = photo.shape[:2]
    columns = np.linspace(0, width - 1, min(SAMPLES, width)).astype(int)
    rim = photo[min(1, height - 1), columns].astype(int)
    paper = percentile_of(rim, 50)
    if height < 40 or (np.abs(rim - paper).max(axis=1) > TOLERANCE).mean() > 0.05:
        return 0, 0
    band, paper = photo[1 : int(WIDEST * height)], paper.astype(int)
    soft = 3 + height // 400  # the rows over which an edge is blurred
    depths = _depths(band, columns, paper)
    beyond = band[np.minimum(depths + soft, len(band) - 1), columns]
    is_sharp = (np.abs(beyond - paper).max(axis=1) > STEP) & (depths < len(band))
    levels = depths - SLOPES[:, None] * columns
    # Dust or a caption may lie on the border, so a few columns may begin before the line.
    lines = np.array([percentile_of(levels.T, early) for early in EARLY])[..., None]
    on_lines = (is_sharp & (np.abs(levels - lines) <= soft / 2)).reshape(-1, len(columns))
    on_line = on_lines[on_lines.sum(axis=1).argmax()]
    return int(depths[on_line].max(initial=0)) + 1 + soft, float(on_line.mean())


@compiled
def _depths(band: Image, columns: Array, paper: Array) -> Array:
    """How far down each column the paper goes on."""
    depths = np.zeros(len(columns), np.int64)
    for number, x in enumerate(columns):
        for y in range(len(band)):
            red, green, blue = band[y, x, 0] - paper[0], band[y, x, 1] - paper[1], band[y, x, 2] - paper[2]
            if max(abs(red), abs(green), abs(blue)) > TOLERANCE:
                break
            depths[number] += 1
    return depths
