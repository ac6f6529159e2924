"""Hair or a beard as three tones that run with the strands, and single strands on top."""

from dataclasses import dataclass

import numpy as np

from synthesis.imaging.areas import Area, where_positive
from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.fields import blur, blur_within, noise, ramp, typical
from synthesis.imaging.flow import comb, valleys
from synthesis.render.marks import Fill, Region, Stroke
from synthesis.shapes.traced.ridges import trace

# Lengths and areas are in pixels.
AREA_PER_STRAND = 400
STRAND_RADIUS_BY_LENGTH = ((12, 90), (0.5, 0.9))
BRIGHT_STRAND_RADIUS = 0.7
DARK_BELOW, LIGHT_ABOVE = 32, 84  # percentiles of the sheen
# By the hair's own lightness: that of its shadows, its middle tone and its lights, and how many strands are inked.
OWN = (0, 12, 25, 45, 70, 88, 100)
DARK, MIDDLE, LIGHT = (3, 5, 14, 31, 56, 76, 84), (11, 15, 26, 45, 70, 88, 93), (26, 30, 39, 58, 82, 96, 99)
INKED = (1, 1, 1, 1, 0.55, 0.3, 0.3)


@dataclass(frozen=True, eq=False)
class Tones:
    dark: Array
    middle: Array
    light: Array

    @property
    def gleam(self) -> Array:
        """For single bright strands."""
        return np.asarray(self.light + np.array([4, 0, 0]))

    @classmethod
    def of(cls, colour: Array, gloss: float = 1) -> "Tones":
        """Spaced so that each shows even in black or white hair. Less `gloss` brings them closer together."""
        dark, middle, light = (
            np.array([np.interp(colour[0], OWN, each), *colour[1:]]) for each in (DARK, MIDDLE, LIGHT)
        )
        # A gloss of the lamp's own colour would turn brown hair grey.
        light[1:] *= np.interp(colour[0], (20, 70), (1.35, 0.95))
        dark[1:] *= np.interp(colour[0], (20, 70), (0.8, 1.1))
        return cls(middle + gloss * (dark - middle), middle, middle + gloss * (light - middle))


def draw_locks(
    area: Field, tone: Field, flow: Field, colour: Array, length: float, gloss: float = 1
) -> tuple[list[Fill], list[Stroke]]:
    """Fills and ink for a distance field, in locks of about this length. `tone` is the photo's."""
    core = area > min(3, area.max() / 2)
    within, near = core.astype(np.float32), ramp(area, -3, 0)
    tone = tone * within + blur_within(tone, within, 4) * (1 - within)
    # A little noise stands in for strands that the photo is too soft to show.
    grain = valleys(comb(tone + 0.012 * noise(tone.shape, 1.3), flow, near, length * 0.6), 1.1)
    grain /= np.sqrt(blur_within(grain * grain, within, 12)) + 0.0005

    sheen = comb(blur(tone, 2), flow, near, length)
    sheen -= 0.45 * blur_within(sheen, within, 30)
    spread = typical(sheen, core, 84) - typical(sheen, core, 16)
    sheen = blur(sheen - 0.2 * spread * comb(grain, flow, near, length * 0.7), 1)
    tones = Tones.of(colour, gloss)
    shadows = np.minimum(where_positive(typical(sheen, core, DARK_BELOW) - sheen, 40), area)
    lights = np.minimum(where_positive(sheen - typical(sheen, core, LIGHT_ABOVE), 30), area - 1.5)

    count = int(np.count_nonzero(core) / AREA_PER_STRAND)
    lit = within * (sheen > typical(sheen, core, 45))
    bright = trace(-grain * lit * 1.2, flow, length * 0.55, spacing=3, snap=0.15)[: count // 2]
    dim = trace((grain + 0.45) * within, flow, length * 0.6, spacing=3, snap=0.15)[:count]
    radii = np.interp([line.length for line in dim], *STRAND_RADIUS_BY_LENGTH).tolist()
    strands = [line.stroke(radius, 40, 3) for line, radius in zip(dim, radii, strict=True)]
    # Much ink would turn white hair grey.
    inked = round(len(strands) * np.interp(colour[0], OWN, INKED))
    fills = [
        Fill(Area(area), tones.middle, Region.HAIR),
        Fill(Area(shadows), tones.dark, Region.HAIR, -0.7 * gloss),
        Fill(Area(lights), tones.light, Region.HAIR, 0.7 * gloss),
        Fill([line.stroke(BRIGHT_STRAND_RADIUS, 30, 3) for line in bright], tones.gleam, Region.HAIR, 0.7),
        Fill(strands[inked:], Tones.of(colour).dark * (0.82, 1, 1), Region.HAIR, -1),
    ]
    return fills, strands[:inked]
