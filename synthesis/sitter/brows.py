"""Measuring the brows. The landmarks give every face much the same pair, so the photo sets all but their rough place.

A brow is the band that is darker than the skin above and below it, or else greyer and rougher.
"""

from dataclasses import dataclass

import numpy as np

from synthesis.face.landmarks import EYES, EyePoints
from synthesis.imaging.arrays import Array, Mask, Points
from synthesis.imaging.curves import smoothed, through
from synthesis.imaging.fields import blur, percentile_of, ramp, sample
from synthesis.sitter.head import Head
from synthesis.sitter.maps import tone_of

STATIONS = 24  # along a brow
BODY = slice(6, 21)  # of the stations: without the thin ends
ACROSS = np.arange(-14, 15, dtype=np.float32)  # pixels above and below the landmarks
_POWERS = np.vander(np.linspace(-1, 1, STATIONS), 4)
AS_CUBIC = _POWERS @ np.linalg.pinv(_POWERS)  # gives the cubic that best fits a value at each station
DOWNWARDS = np.linspace(0, 1, len(ACROSS), dtype=np.float32)
MOST_HIDDEN = 0.65
HALF_WIDTHS, USUAL_HALF_WIDTH = (1.8, 7.5), 3.8  # pixels
# Towards the nose, the shadow of the eye's socket would pull a brow down into a frown.
LOWEST = np.interp(np.arange(STATIONS), (12, STATIONS - 1), (5, 0.5))
DENSITY_BY_DEPTH = ((0.06, 0.45), (0.15, 1))  # in log lightness
LIGHTNESS = (0.16, 0.7)  # against the skin's
GREY_FROM, GREY_BY = 0.3, 0.5  # the share of the skin's saturation that grey hairs lose
GREYING_AGES = (28, 42)
JUDGED_GREY = (0.25, 0.6)  # of `Appearance.grey_hair`
SANDY = (19, 11)  # in chroma: fair brows have less colour than pink skin, but more than grey ones
GREYING_HAIR, COLOURED_HAIR, LEAST_HAIR = (28, 40), (20, 14), 40  # in L*, in chroma, and in samples
WARMEST = (18, 26)  # in a* and b*
ROUGH = (0.02, 0.05)  # from smooth to bushy, in log lightness
WHITE_BY_SKIN = ((20, 50, 85), (58, 74, 90))
UNSEEN_DEPTH, UNSEEN_LIGHTNESS = 0.36, (0.3, 0.7)  # Within these, an unseen brow is as dark as the hair.
NATURAL_HUES, NATURAL_CHROMA, NEUTRAL_CHROMA = (35, 100), 52, 9  # of hair that is not dyed
FOLLOWS_HAIR = 0.6


@dataclass(frozen=True, eq=False)
class Brow:
    middle: Points  # from the tail inwards
    half_widths: Array
    colour: Array  # of its hairs
    density: float = 1  # from 0 for one that can hardly be seen
    bushiness: float = 0  # from 0 for a neat one to 1


@dataclass(frozen=True, eq=False)
class _Band:
    shift: Array  # down from the landmarks, at each station
    half_widths: Array
    depth: float
    greyness: float
    roughness: float
    lightness: float  # this and the next are against the skin's
    tint: Array


def measure_brows(head: Head, frames: Mask, unseen: Mask) -> list[Brow]:
    """Those that are not hidden. Where `frames` or removed lenses (`unseen`) are in the way, they are as is usual."""
    middles = [_middle(head, eye) for eye in EYES]
    middles = [middle for middle in middles if head.hidden(middle).mean() < MOST_HIDDEN]
    if not middles:
        return []
    looks = head.sitter.appearance
    may_be_grey = _may_be_grey(head) * float(ramp(looks.age, *GREYING_AGES) * ramp(looks.grey_hair, *JUDGED_GREY))
    unseen = np.maximum(frames, unseen)
    bands = [_band(head, middle, unseen, may_be_grey) for middle in middles]
    # Side light makes one brow look heavier, so the pair share a colour and most of their thickness.
    depth, greyness, roughness, lightness, tint, shared = (
        np.mean([getattr(band, name) for band in bands], axis=0)
        for name in ("depth", "greyness", "roughness", "lightness", "tint", "half_widths")
    )
    bushiness = float(ramp(roughness, *ROUGH) * ramp(shared[BODY].mean(), 3, 5.5))
    colour = _as_corrected(head, _colour(head, lightness, tint, greyness))
    density = float(max(np.interp(depth, *DENSITY_BY_DEPTH), 0.8 * greyness))
    return [
        Brow(
            smoothed(middle + band.shift[:, None] * head.axes[1], 1.5),
            0.3 * band.half_widths + 0.7 * shared,
            colour,
            density,
            bushiness,
        )
        for middle, band in zip(middles, bands, strict=True)
    ]


def _middle(head: Head, eye: EyePoints) -> Points:
    """From the tail inwards. The landmarks stop short of the tail."""
    points = (head.points[eye.brow_top] + head.points[eye.brow_bottom]) / 2
    return through(np.vstack([points[0] + 0.35 * (points[0] - points[1]), points]), STATIONS)


def _may_be_grey(head: Head) -> float:
    """Under dark or blond hair, what looks like a white brow is make-up or a shine."""
    hair = head.maps.lab[::6, ::6][head.hair[::6, ::6] > 3]
    if len(hair) < LEAST_HAIR:
        return 1
    lightness, a, b = percentile_of(hair, 60)
    return float(ramp(lightness, *GREYING_HAIR) * ramp(np.hypot(a, b), *COLOURED_HAIR))


def _band(head: Head, middle: Points, unseen: Mask, may_be_grey: float) -> _Band:
    places = middle[:, None] + ACROSS[:, None] * head.axes[1]
    lab, tone = sample(head.maps.lab, places), sample(head.maps.tone, places)
    clear = 1 - sample(unseen, places)
    seen = ramp(smoothed(clear[:, 9:-9].mean(axis=1), 2), 0.45, 0.85)
    darkness = _dip(tone) * clear
    saturation = np.hypot(lab[..., 1], lab[..., 2]) / (lab[..., 0] + 14)
    skin_saturation = np.hypot(*head.seen_skin[1:]) / (head.seen_skin[0] + 14)
    greying = _dip(saturation) / max(skin_saturation, 0.15) * clear
    grain = np.abs(tone - blur(tone, 1.2)) * clear
    # A highlight on the ridge of the brow is grey too, but smooth; and black hairs are grey, but dark.
    greyest = greying[BODY, 6:-6] > percentile_of(greying[BODY, 6:-6].ravel(), 75) - 1e-6
    roughness = float(grain[BODY, 6:-6][greyest].mean())
    paleness = percentile_of(lab[BODY, 6:-6, 0][greyest], 70) / max(head.seen_skin[0], 1)
    greyness = may_be_grey and may_be_grey * float(
        ramp(greying[BODY, 6:-6][greyest].mean(), GREY_FROM, GREY_BY)
        * ramp(roughness, 0.012, 0.024)
        * ramp(paleness, 0.75, 1.05)
        * ramp(np.hypot(*percentile_of(lab[BODY, 6:-6, 1:][greyest], 50)), *SANDY)
    )

    greyness = float(ramp(greyness, 0.2, 0.7))
    evidence = darkness * (1 - 0.8 * greyness) + greying * greyness
    depth = evidence[:, 7:-7].max(axis=1).clip(0)
    band = ramp(evidence / (depth[:, None] + 1e-3), 0.3, 0.7) * np.exp(-((ACROSS / 11.5) ** 4))
    trust = ramp(depth, 0, 0.2) * seen
    shift = np.minimum(band @ ACROSS / (band.sum(axis=1) + 1) * trust, LOWEST)
    half_width = np.clip(band.sum(axis=1) / 2, *HALF_WIDTHS) * trust + USUAL_HALF_WIDTH * (1 - trust)
    shift, half_width = AS_CUBIC @ shift, AS_CUBIC @ half_width

    core = lab[BODY][(np.abs(ACROSS - shift[BODY, None]) < 2.5)]
    around = np.exp(np.mean([tone[BODY, :6].max(axis=1), tone[BODY, -8:].max(axis=1)])) - 14
    lightness = percentile_of(core[:, 0], 25) / max((around + head.seen_skin[0]) / 2, 1)
    tint = np.hypot(*percentile_of(core[:, 1:], 50)) / (np.hypot(*head.seen_skin[1:]) + 1)
    # Above a deep-set eye, a brow stands out only from the forehead.
    from_above = float(percentile_of(tone[BODY, :6].max(axis=1), 50) - tone_of(percentile_of(core[:, 0], 40)))
    guess = np.clip(head.hair_colour[0] / max(head.daylight_skin[0], 1), *UNSEEN_LIGHTNESS)
    known = float(seen[BODY].mean())
    return _Band(
        shift,
        np.maximum(half_width * 1.08, 1.5),
        float(max(float(percentile_of(depth[BODY], 50)), 0.8 * from_above) * known + UNSEEN_DEPTH * (1 - known)),
        greyness * known,
        roughness,
        float(lightness * known + guess * (1 - known)),
        tint,
    )


def _dip(profiles: Array) -> Array:
    """How far each profile falls below the line between its two ends."""
    profiles = smoothed(profiles, 2)
    above, below = profiles[:, :8].max(axis=1), profiles[:, -8:].max(axis=1)
    return np.asarray(above[:, None] + (below - above)[:, None] * DOWNWARDS - profiles)


def _colour(head: Head, lightness: float, tint: float, greyness: float) -> Array:
    skin = head.daylight_skin
    # Dark brows stay dark, however much lighter the skin is by day.
    dimming = np.interp(lightness, (0.5, 0.85), (min(1, head.seen_skin[0] / max(skin[0], 1)) ** 0.7, 1))
    darker, kept = (
        np.clip(0.88 * lightness * dimming, *LIGHTNESS),
        np.clip(tint, np.interp(lightness, (0.4, 0.75), (0.2, 0.9)), 1.7),
    )
    warmth = np.maximum(skin[1:], head.colour(0, 10, 16)[1:] * ramp(skin[0], 30, 60))
    dark = np.array([skin[0] * darker, *np.minimum(0.85 * kept * warmth, WARMEST)])
    white = head.colour(np.interp(skin[0], *WHITE_BY_SKIN), 2.5, 6)
    return np.asarray(dark + (white - dark) * greyness, np.float32)


def _as_corrected(head: Head, colour: Array) -> Array:
    """Brows follow a natural colour of hair, a shade darker. Nobody dyes them green, or blond on dark skin."""
    if not head.corrections.hair:
        return colour
    lightness, a, b = head.hair_colour
    chroma, hue = np.hypot(a, b), np.degrees(np.arctan2(b, a))
    is_natural = NATURAL_HUES[0] < hue < NATURAL_HUES[1] and chroma < NATURAL_CHROMA
    if chroma > NEUTRAL_CHROMA and not (is_natural and lightness < head.daylight_skin[0] + 15):
        return colour
    if chroma > NEUTRAL_CHROMA:
        wanted = head.colour(min(0.8 * lightness, 0.7 * head.daylight_skin[0]), max(a, 0.45 * b), 0.8 * b)
    else:
        wanted = head.colour(0.9 * lightness, a + 3, b + 7)  # a pure grey looks blue on skin
    # White brows under dark hair would look stranger than the reverse.
    share = 0.9 if wanted[0] < colour[0] else FOLLOWS_HAIR
    return np.asarray(colour + (wanted - colour) * share, np.float32)
