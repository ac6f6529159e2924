"""Ways of taking an example's sitter out of its texture. `logs` is the texture as log ratios, on the pair's canvas."""

from collections.abc import Mapping

import cv2
import numpy as np

from synthesis.face.landmarks import EYES
from synthesis.guided.bent.parts import FOREHEAD, LIPS, NOSE, near, size_of, twins
from synthesis.guided.detailed.texture import LOGS, in_bytes, log_odds
from synthesis.imaging.arrays import Array, Field, Image, Mask, Points
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import blur, blur_within, grown, ramp, typical
from synthesis.medium.medium import Medium
from synthesis.render.marks import Region
from synthesis.training.style.pairs import DraftPair

# How many times stronger than usual a region's marks may be.
TOLERATED = {Region.BACKDROP: 1.35, Region.THINGS: 1.7, Region.HAIR: 2, Region.SKIN: 2.3}
# And how many times stronger than the skin's, in the only drawing that there is to learn from.
OVER_SKIN = {Region.THINGS: (0.8, 1.3), Region.HAIR: (1, 2.2)}
DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1))
# Landmarks round the left half of each place.
WHISKERS = [2, 98, 203, 206, 216, 212, 210, 150, 149, 176, 148, 152, 13]
WRINKLES = ([168, 9, 108, 68, 139, 34, 116, 50, 207, 214, 135, 150, 152, 13], [9, 151, 108, 69, 104, 68, 63, 105, 107])
AGEING = (35, 55)  # years, over which a sitter gets wrinkles
DEEPEST_SHADE = 0.2  # as a log ratio
USUAL_CHROMA = 24  # of skin


def without_shapes(logs: Field, pair: DraftPair, ignored: Array, reaches: Mapping[Region, float]) -> Field:
    """Strokes are the artist's, but broad shapes and colours are the sitter's."""
    for region, reach in reaches.items():
        member = pair.fabrics == region
        broad = blur_within(logs, (member & ~ignored).astype(np.float32), reach * pair.face_size)
        logs = np.where(member[..., None], logs - broad, logs)
    return logs


def strays(pair: DraftPair) -> Array:
    """Boolean: near an edge, where the drawing has the colour of the fabric beyond it and not that of the draft's."""
    lab, face = to_lab(blur(pair.drawing, 0.008 * pair.face_size)), pair.face_size
    own, other = np.zeros(pair.fabrics.shape, np.float32), np.full(pair.fabrics.shape, np.inf, np.float32)
    for region in np.unique(pair.fabrics):
        member = pair.fabrics == region
        core = (member & ~pair.borders).astype(np.float32)
        apart = np.linalg.norm(lab - blur_within(lab, core, 0.08 * face), axis=2)
        own = np.where(member, apart, own)
        other = np.where(~member & (blur(core, 0.04 * face) > 0.03), np.minimum(other, apart), other)
    return np.asarray(grown(((own > 1.2 * other) & (own > 12)).view(np.uint8), round(0.008 * face)) > 0)


def without_moles(logs: Field, pair: DraftPair, spared: Mask) -> Field:
    """A dark spot, unlike a stroke, is short whichever way it is crossed."""
    grey, reach = blur(_grey(logs), 0.003 * pair.face_size), round(0.035 * pair.face_size)
    closings = []
    for turn in np.linspace(0, np.pi, 8, endpoint=False):
        end = (reach * np.array([np.cos(turn), np.sin(turn)])).round().astype(int)
        stick = cv2.line(np.zeros((2 * reach + 1,) * 2, np.uint8), (reach - end).tolist(), (reach + end).tolist(), 1)
        closings.append(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, stick))
    skin = (pair.fabrics == Region.SKIN) * (1 - spared)
    around = blur_within(np.abs(grey - blur(grey, 0.04 * pair.face_size)), skin, 0.06 * pair.face_size)
    spots = grown((np.min(closings, axis=0) - grey > 2.5 * around + 0.1) * skin, round(0.012 * pair.face_size))
    spots = blur(spots.astype(np.float32), 0.003 * pair.face_size)[..., None]
    return np.asarray(logs + (blur_within(logs, 1 - spots[..., 0], 0.02 * pair.face_size) - logs) * spots, np.float32)


def without_age(logs: Field, pair: DraftPair, points: Points, medium: Medium) -> tuple[Field, Mask]:
    """Where whiskers grow, and where an old sitter has wrinkles, the rest of the skin lends its colour and its grain.

    The mask is of those places. Stray hairs and lone wrinkles elsewhere are made as faint as the marks round them.
    """
    face, shape, skin = pair.face_size, logs.shape, pair.fabrics == Region.SKIN

    def round_both(outline: list[int]) -> Mask:
        return np.maximum(
            *(near(shape, points[half], 0.01 * face, 0.04 * face) for half in (outline, twins()[outline]))
        )

    outlines = [LIPS, NOSE, *(outline for eye in EYES for outline in (eye.outline, eye.brow_outline))]
    spared = np.max([near(shape, points[outline], 0.016 * face, 0.016 * face) for outline in outlines], axis=0)
    free = skin * (1 - spared)
    aged = ramp(pair.age, *AGEING) * np.max([*map(round_both, WRINKLES), 1 - pair.oval], axis=0) * free
    personal = np.maximum(aged, round_both(WHISKERS) * free).astype(np.float32)
    rest = ((free > 0.9) & (personal < 0.1) & ~pair.borders).astype(np.float32)

    planes = _median(logs, 0.02 * face)
    grain = logs - planes
    # The wrinkles of a forehead run across it.
    brow = ramp(pair.age, *AGEING) * near(shape, points[FOREHEAD], 0, 0.04 * face)
    grain -= cv2.GaussianBlur(grain, (0, 0), sigmaX=0.012 * face, sigmaY=0.3) * brow[..., None].astype(np.float32)
    # In grey, the busiest passages are hatching.
    limit = 2.5 * typical(np.abs(_grey(grain)), rest > 0, 90 if medium.palette.is_grey else 70) + 0.01
    calm = grain / np.sqrt(1 + (grown(np.abs(_grey(grain)), 1) / limit) ** 4)[..., None]
    calm += (_lent(calm, rest > 0, medium.settings.screen) - calm) * aged[..., None]
    broad = blur_within(planes, rest, 0.1 * face)
    # The artist's light and shade round a young mouth stays, but not a colour or a darkness of its own.
    kept = np.maximum(_grey(planes - broad), -0.1)[..., None] * (1 - 0.75 * aged[..., None])
    planes += (broad + kept - planes) * personal[..., None]
    return np.asarray(logs + (planes + calm - logs) * free[..., None], np.float32), aged.astype(np.float32)


def without_shadows(logs: Field, pair: DraftPair, spared: Mask) -> Field:
    """Deep shadows come of the example's own light and eye sockets. The marks within them stay."""
    skin = (pair.fabrics == Region.SKIN).astype(np.float32)
    broad = blur_within(_grey(_median(logs, 0.045 * pair.face_size)), skin, 0.012 * pair.face_size)
    lifted = 0.85 * skin * (1 - 0.7 * blur(spared, 0.015 * pair.face_size))
    return np.asarray(logs + (lifted * np.maximum(-DEEPEST_SHADE - broad, 0))[..., None])


def without_colouring(logs: Field, points: Points) -> Field:
    """The irises, brows and lips keep their marks, but take their colours from the sitter."""
    size = size_of(points)
    zones = [(points[LIPS], 0.7, 0.0), *((points[eye.brow_outline], 0.8, 0.5) for eye in EYES)]
    zones += [(cv2.convexHull(points[eye.iris_rim])[:, 0], 1, 0.8) for eye in EYES]
    for outline, levelling, greying in zones:
        inside = near(logs.shape, outline, 0.005 * size, 0.008 * size)[..., None]
        mean = (logs * inside).sum(axis=(0, 1)) / (inside.sum() + 1e-6)
        marks = logs - levelling * (mean - 0.5 * min(mean.mean(), 0))
        marks += greying * (_grey(marks)[..., None] - marks)
        logs = logs + (marks - logs) * inside
    return logs


def evened(logs: Field, pair: DraftPair, ignored: Array) -> Field:
    """Hair and clothes, which a portrait may leave plain or cover with jewels, get marks about as strong as skin's."""
    grey, skin = _grey(logs), (pair.regions == Region.SKIN) & ~ignored
    usual = float(typical(_strength(grey, skin, pair.face_size), skin, 50)) + 1e-3
    logs = logs.copy()
    for region, (least, most) in OVER_SKIN.items():
        member = pair.regions == region
        strength = _strength(grey, member & ~ignored, pair.face_size) + 1e-3
        gain = np.clip(least * usual / typical(strength, member, 40), 1, 2)
        logs[member] *= np.minimum(gain, most * max(usual, 0.08) / strength)[member][:, None]
    return logs


def tempered(logs: Field, pair: DraftPair) -> Field:
    """On a sitter's own colours, specks of colour would be confetti, and a step away from vivid flesh would be blue."""
    grey = _grey(logs)[..., None]
    hue = 0.3 * (logs - grey) + 0.6 * blur(logs - grey, 0.006 * pair.face_size)
    chroma = np.hypot(*to_lab(typical(pair.drawing, pair.regions == Region.SKIN))[1:])
    hue *= np.where(pair.fabrics == Region.SKIN, min(1, USUAL_CHROMA / (chroma + 1)) ** 0.5, 0.25)[..., None]
    return np.where(pair.regions[..., None] == Region.BACKDROP, logs, grey + hue).astype(np.float32)


def lighting(pair: DraftPair, ignored: Array, ceiling: float) -> Field:
    """The broad fall of light on the skin, which is as much the artist's as the strokes are."""
    skin = (pair.regions == Region.SKIN) & pair.oval & ~ignored
    light = blur_within(log_odds(_grey(pair.drawing), ceiling), skin.astype(np.float32), 0.05 * pair.face_size)
    change = np.clip(0.5 * (light - typical(light, skin, 55)), -0.3, 0.2)
    return np.asarray((change * np.isin(pair.regions, (Region.SKIN, Region.FEATURE)))[..., None])


def oddness(logs: Field, pair: DraftPair, ignored: Array) -> Field:
    """Up to 1 where the marks are far stronger than is usual in their region: a signature, a button, a black border."""
    grey, face = _grey(logs), pair.face_size
    total = np.zeros_like(grey)
    for region, tolerated in TOLERATED.items():
        member = (pair.regions == region) & ~ignored & pair.seen
        weight = member.astype(np.float32)
        strength = _strength(grey, member, face)
        excess = np.maximum(
            strength / (tolerated * typical(strength, member, 40) + 0.01),
            (region != Region.HAIR)
            * np.abs(blur_within(grey, weight, 0.025 * face))
            / np.where(pair.oval | (pair.regions != Region.SKIN), 0.9, 0.4),
        )
        total += np.clip(excess - 1, 0, 1) * (pair.regions == region)
    return total


def patch_over(logs: Field, holes: Array, colours: Image, screen: int, width: int = 8) -> Field:
    """Fill holes of about this width from pixels nearby that have the same colour, or else with no texture."""
    y, x = np.nonzero(holes)
    logs = logs.copy()
    logs[y, x] = 0
    step = screen * -(-width // screen)
    for reach in (step, 2 * step, 4 * step, 7 * step):
        for down, across in DIRECTIONS:
            v, u = np.clip(y + down * reach, 0, len(holes) - 1), np.clip(x + across * reach, 0, holes.shape[1] - 1)
            fits = ~holes[v, u] & (np.abs(colours[v, u].astype(int) - colours[y, x]).max(axis=1) < 8)
            logs[y[fits], x[fits]] = logs[v[fits], u[fits]]
            y, x = y[~fits], x[~fits]
    return logs


def _strength(grey: Field, member: Array, face: float) -> Field:
    """Of the marks round each pixel."""
    weight = member.astype(np.float32)
    marks = blur(grey, 0.004 * face) - blur_within(grey, weight, 0.06 * face)
    return np.asarray(np.sqrt(blur_within(marks * marks, weight, 0.025 * face)))


def _grey(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)


def _median(logs: Field, radius: float) -> Field:
    return np.asarray(cv2.LUT(cv2.medianBlur(in_bytes(logs), 2 * max(round(radius), 1) + 1), LOGS))


def _lent(field: Field, lender: Array, screen: int) -> Field:
    """Each pixel takes the value at the first of a few far places where the lender is."""
    lent, wanting = np.zeros_like(field), np.ones(lender.shape, bool)
    step = screen * max(1, len(field) // (24 * screen))
    for reach in range(2, 16):
        for down, across in DIRECTIONS:
            shift = (down * reach * step, across * reach * step)
            found = wanting & np.roll(lender, shift, (0, 1))
            y, x = np.nonzero(found)
            lent[y, x] = field[(y - shift[0]) % len(field), (x - shift[1]) % field.shape[1]]
            wanting &= ~found
    return lent
