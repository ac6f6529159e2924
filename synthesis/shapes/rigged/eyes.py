"""Eyes: larger than life, with the sitter's own lids, slant and colour."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from synthesis.face.landmarks import EYES
from synthesis.imaging.arrays import Array, Points
from synthesis.imaging.curves import normals, through
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import Shape, curve, ellipse, polygon, ribbon, shifted, swollen, union
from synthesis.render.marks import Bump, Region, Stroke, weighted
from synthesis.shapes.colours import BLACK, WHITE, lighter, mix, skin_ink, skin_shadow
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, within
from synthesis.sitter.eyes import Eye

COUNT = 28
ALONG = (1 - np.cos(np.linspace(0, np.pi, COUNT))) / 2  # from the inner corner, closest together at the corners
USUAL_GAP, GAPS = 5.6, (0.75, 1.04)  # between the lids, and the least and most of a sitter's share of that
USUAL_WIDTH = 18.5
SQUINT = 1.2
OWN_GAP = 0.85  # the power to which that share is raised
SIZE_BY_AGE = ((8, 20), (1.14, 1))
LASH_LINE = np.interp(ALONG, (0, 0.25, 0.6, 0.88, 1), (0.25, 0.85, 1.1, 1.15, 0.5))
SHUT_LINE = 1.55  # half its least thickness, where it has to carry an expression
FLICKS = ((-4, 4.2), (-8, 3), (-10, 2.2))  # where each lash is on the lid, and its length
FLICKS_FROM = (0.08, 0.7, 0.97)
DARK_IRIS = (24, 36)  # in L*
BROWN, SCLERA, LID_SHADOW = np.array([26, 10, 14]), np.array([95, 0.5, 2]), np.array([22, 6, -14])


@dataclass(frozen=True, eq=False)
class RiggedEye:
    side: int  # -1 on the left
    upper: Points  # from the inner corner
    lower: Points
    is_closed: bool
    iris_centre: Array
    iris_size: Array
    growth: float  # how much higher its lid is than the sitter's
    own: Eye | None  # as it was measured, or else its twin
    fold: Points | None = None  # where the upper lid would be, if an expression has lowered it

    @cached_property
    def opening(self) -> Shape:
        return polygon(self.upper, self.lower[-2:0:-1])

    @cached_property
    def centre(self) -> Array:
        return np.asarray((self.upper[COUNT // 2] + self.lower[COUNT // 2]) / 2)


def rig_eyes(rig: Rig, expression: Expression = OWN_EXPRESSION) -> list[RiggedEye]:
    """Under a named expression they are open and at rest, whatever the photo shows, and `lids.py` then sets them."""
    expression = Expression(name=expression.name) if expression.name else expression
    gaps = [np.linalg.norm(rig.points[eye.upper_lid[4]] - rig.points[eye.lower_lid[4]]) for eye in EYES]
    widths = [np.linalg.norm(rig.points[eye.upper_lid[0]] - rig.points[eye.upper_lid[-1]]) for eye in EYES]
    # They look at the viewer, since a glance aside would be shifty in eyes this large.
    glance = -0.2 * rig.turn
    width = max(np.mean(widths), 15)
    return [_rig_eye(rig, expression, n, 0.8 * np.mean(gaps) + 0.2 * gaps[n], width, glance) for n in (0, 1)]


def _rig_eye(rig: Rig, expression: Expression, number: int, gap: float, usual_width: float, glance: float) -> RiggedEye:
    design, names, side = rig.design, EYES[number], 2 * number - 1
    outer, inner = rig.points[names.upper_lid[::8]]
    own_width = max(float(np.linalg.norm(outer - inner)), 1e-3)
    outwards = (outer - inner) / own_width
    up = np.array([outwards[1], -outwards[0]]) * side
    above, below = ((rig.points[lid[4]] - inner) @ up for lid in (names.upper_lid, names.lower_lid))
    pupil = rig.head.points[names.iris_centre]
    own = min(rig.features.eyes, key=lambda eye: float(np.linalg.norm(eye.iris_centre - pupil)), default=None)
    # A lid with no crease hangs lower and straighter.
    is_smooth = bool(own and not own.crease)
    youth = np.interp(rig.age, *SIZE_BY_AGE) * rig.head.growth("big-eyes")
    # Wide eyes would be saucers, and narrow ones beads.
    evening = (USUAL_WIDTH / usual_width) ** 0.55
    width = own_width * design.eye_width * youth**0.5 * evening
    grin = 0 if expression.name else rig.grin
    if expression.name:
        gap = max(gap, USUAL_GAP * (0.95 if own is None or own.is_closed else 0.86))
    height = (
        USUAL_GAP
        * design.eye_height
        * youth
        * np.clip(gap / USUAL_GAP, GAPS[0] + 0.1 * rig.delicacy + 0.14 * rig.grin, GAPS[1]) ** OWN_GAP
    )
    height *= 1 - 0.08 * is_smooth
    low = float(np.clip(-below / max(above - below, 1) + 0.04 - 0.1 * expression.smile, 0.2, 0.33))
    low += 0.1 * design.has_winged_lashes
    chord = inner + np.outer(ALONG * width - (width - own_width) * 0.4, outwards) + (0, design.eye_drop)
    # The lids of the old sink at the outer corner.
    chord[:, 1] += (0.9 * rig.oldness - 0.5 * rig.delicacy) * (ALONG - 0.3)

    def lid(peak: float, pointedness: float) -> Array:
        along = ALONG ** (np.log(0.5) / np.log(peak))
        return np.asarray((4 * along * (1 - along)).clip(0)[:, None] ** pointedness * up)

    pointedness, wider = 1 - 0.5 * design.eye_roundness + 0.12 * is_smooth, expression.eyes_open[number]
    lower = chord - height * low * lid(0.56, pointedness + 0.1)
    upper = chord + height * (1 - low) * lid(0.46, pointedness)
    centre = (upper[COUNT // 2] + lower[COUNT // 2]) / 2 - outwards * (0.05 + 0.025 * design.has_winged_lashes) * width
    # A smile reaches the eyes: the cheek presses the lower lid up over the iris.
    lower = lower + height * low * (0.25 + 0.4 * grin) * lid(0.56, 1.3)
    upper = lower + (upper - lower) * (1 + (0.25 if wider > 0 else 1) * wider)

    is_laughing = expression.smile > 0.5 or rig.points[14, 1] - rig.points[13, 1] > 5
    # Eyes that a smile narrows stay open.
    was_closed = bool(own and own.is_closed and not (is_laughing and gap > SQUINT) and not expression.name)
    if is_closed := wider < -0.85 or (was_closed and wider <= 0):
        upper = lower = chord + height * (0.3 if is_laughing else -0.25) * lid(0.5, 1)
    size = (
        np.array(design.iris)
        * usual_width
        * evening
        * design.eye_width
        * youth**0.5
        * (min((own_width / usual_width) ** 0.6, 1), 1)
    )
    # With white above it, an iris stares.
    size[1] = max(size[1], 0.54 * height)
    size[0] = max(size[0], size[1] * 0.9 * design.iris[0] / design.iris[1] * min(own_width / usual_width, 1))
    size[0] = min(size[0], 0.36 * width)
    # It rests on the lower lid, since white beneath it would make the eye look up.
    centre[1] += 0.5 * height + 0.4 - size[1] + 0.55 * max(size[1] - 0.54 * height, 0)
    centre += (np.array([glance, 0]) + 0.2 * np.array(expression.gaze)) * width
    return RiggedEye(side, upper, lower, is_closed, centre, size, height * (1 - low) - above - design.eye_drop, own)


def eye_bumps(sheet: Sheet, eyes: list[RiggedEye]) -> list[Bump | None]:
    sockets = union(ellipse(eye.centre + (-eye.side, -2), 14, 10) for eye in eyes)
    return [sheet.bump(sockets, -3.4, 4), sheet.bump(union(swollen(eye.opening, 2.4) for eye in eyes), 2.2, 1.1)]


def draw_eye(sheet: Sheet, rig: Rig, eye: RiggedEye, face: Shape) -> None:
    lashes, is_winged = rig.lashes, rig.design.has_winged_lashes
    weight = rig.design.lash_line * (0.85 + 0.25 * lashes + 0.4 * rig.delicacy - 0.2 * rig.ruggedness * is_winged)
    _draw_lids(sheet, rig, eye, face)
    if not eye.is_closed:
        _draw_ball(sheet, rig, eye, eye.opening & face)
        lower = eye.lower[10:-7] if is_winged else eye.lower[5:]
        sheet.ink([sheet.line(lower, 0.6 + 0.4 * lashes + 0.7 * is_winged, 0.7)], skin_ink(rig.skin), opacity=0.9)
    if is_winged and not eye.is_closed:
        strokes = _winged(eye, weight, lashes)
    else:
        radii = weight * LASH_LINE * (1.2 if eye.is_closed else 1)
        if eye.is_closed and eye.fold is not None:
            radii = np.maximum(radii, SHUT_LINE * LASH_LINE)
        line = eye.upper - eye.side * normals(eye.upper) * radii[:, None] * 0.55
        strokes = [Stroke(line, radii)]
        for at, reach in FLICKS[: np.searchsorted(FLICKS_FROM, lashes * rig.delicacy)]:
            flick = line[at] + reach * curve((0, -0.05), (0.55, -0.15), (1, -0.6), count=6) * (eye.side, 1)
            strokes.append(weighted(flick, [weight, 0.7 * weight, 0.1]))
    sheet.ink(strokes, mix(BLACK, skin_ink(rig.skin), 0.3), None)


def _winged(eye: RiggedEye, weight: float, lashes: float) -> list[Stroke]:
    """A heavy bar, that runs out to a point and hooks down behind the white."""
    outwards, corner = np.array([eye.side, 1]), eye.upper[-6]
    bar = np.vstack([eye.upper[3:-6], corner + np.array([(0.4, 0.1), (2, 1.2), (3.6 + lashes, 2.2)]) * outwards])
    hook = curve(eye.upper[-7], eye.upper[-3], eye.lower[-5], count=8)
    strokes = [
        weighted(through(bar, 24) - (0, 0.6 * weight), list(weight * np.array([0.1, 0.7, 1, 1.15, 1.15, 0.9, 0.1]))),
        weighted(hook, [0.9 * weight, 0.6 * weight, 0.1]),
    ]
    for at, reach in ((-8, 4.6), (-10, 3.2))[: int(2.1 * lashes)]:
        flick = eye.upper[at] + reach * curve((0, -0.2), (0.55, -0.3), (1, -0.6), count=6) * outwards
        strokes.append(weighted(flick, [0.8 * weight, 0.5 * weight, 0.1]))
    return strokes


def _draw_lids(sheet: Sheet, rig: Rig, eye: RiggedEye, face: Shape) -> None:
    skin, deep = rig.skin, skin_shadow(rig.skin, 2.2)
    crease = eye.own.crease / rig.unit if eye.own else 2
    lid = eye.upper if eye.fold is None else eye.fold
    fold = eye.centre + (lid - eye.centre) * (1.06, 1) - (0, 1.5 * rig.design.lash_line + np.clip(crease, 1.2, 2.8))
    if eye.is_closed and eye.fold is not None:
        # A dark line needs some light beside it to show on dark skin.
        glow = swollen(ribbon(eye.upper[3:-3] - (0, 1), 0.1), 3.6) & face
        sheet.fill(glow, lighter(skin, 1.3), Region.SKIN, opacity=float(ramp(skin[0], 62, 35)) * 0.8, softness=1.6)
    if not eye.is_closed:
        sheet.light(polygon(fold, eye.upper[::-1]) & face, deep, Region.SKIN, -0.4, 0.25 + 0.25 * rig.lashes)
        strokes = [sheet.line(fold[6:-7], 0.6)] if crease else []
        sheet.ink(within(strokes, face), mix(deep, skin_ink(skin), 0.4), opacity=0.85)


def _draw_ball(sheet: Sheet, rig: Rig, eye: RiggedEye, opening: Shape) -> None:
    centre, (across, down) = eye.iris_centre, eye.iris_size
    colour = _iris_colour(rig)
    iris = ellipse(centre, across - 0.6, down - 0.6) & opening

    def oval(right: float, lower: float, width: float, height: float) -> Shape:
        return ellipse(centre + (right * across, lower * down), width * across, height * down)

    sheet.fill(opening, SCLERA, Region.FEATURE, sheet.form(5, 0, 0), shade=0.6)
    layers = [
        (oval(0, 0, 1, 1) & opening, colour * (0.35, 0.6, 0.6), -1),
        (iris, colour * (0.75, 1, 0.9), -0.4),
        (iris - oval(0, -0.36, 1.05, 0.85), lighter(colour, 0.5), 0),
    ]
    pupil = oval(0, 0, 0.5, 0.5)
    if rig.design.has_layered_iris:
        pupil = oval(0, -0.06, 0.4, 0.42)
        layers += [
            (iris & oval(0, 0.7, 0.58, 0.28), lighter(colour, 2), 0.5),
            (iris & oval(0, -0.85, 1.3, 0.72), colour * (0.42, 0.8, 0.6), -0.8),
        ]
    else:
        layers.append((iris & oval(0.18, 0.55, 0.5, 0.26), lighter(colour, 1.2), 0.3))
    for shape, tone, shade in [*layers, (pupil & opening, mix(BLACK, colour, 0.1), -1)]:
        sheet.fill(shape, tone, Region.FEATURE, shade=shade)
    shadow = opening - shifted(opening, 0, 1.2 + 1.2 * rig.design.lash_line)
    sheet.fill(shadow, LID_SHADOW, Region.FEATURE, opacity=0.22, shade=-0.3)
    # The glint stays clear of the lid however narrow the eye is.
    lid = eye.upper[np.abs(eye.upper[:, 0] - centre[0] + 0.4 * across).argmin(), 1]
    size = 0.33 - 0.09 * rig.ruggedness if rig.design.has_layered_iris else 0.24
    glint = oval(-0.4, max(-0.42, (lid + 0.8 - centre[1]) / down + 0.28), size, size * across / down)
    sheet.fill((glint | oval(0.46, 0.34, 0.12, 0.12 * across / down)) & opening, WHITE, Region.FEATURE, shade=1)


def _iris_colour(rig: Rig) -> Array:
    """So small a thing is duller in a photo than in life."""
    # Both have the darker one's, since the other may be catching a light.
    own = min((eye.iris_colour for eye in rig.features.eyes), key=lambda colour: float(colour[0]), default=BROWN)
    # A dark one shows only the colour of the light.
    is_dull = own[1] > 2.5 and np.hypot(*own[1:]) < 7 and rig.hair_colour[0] < 20
    # On a dark face that is turned away, a blue one is the sky's reflection.
    is_dull |= rig.skin[0] < 55 and rig.doubt > 0.3
    own = mix(own, BROWN, max(float(np.interp(own[0], DARK_IRIS, (1, 0))) * (own[1] < 2), 0.9 * is_dull))
    richer = np.interp(np.hypot(*own[1:]), (0, 8, 30), (1.5, 1.5, 1.1)) * (1.15 if rig.design.has_layered_iris else 1)
    return np.array([np.clip(own[0] + 3, 26, 60), *own[1:] * richer])
