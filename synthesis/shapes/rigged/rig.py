"""A sitter's head in a design's proportions.

Its space is upright, with the origin between the eyes, and a face 100 tall before the proportions are applied.
"""

from dataclasses import astuple
from functools import cached_property

import numpy as np

from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import CHIN, EYES, FOREHEAD, JAW, LEFT_SIDE, NOSE_BASE, OVAL, RIGHT_SIDE
from synthesis.face.shape_model import shape_model
from synthesis.imaging.arrays import Array, Field, Points
from synthesis.imaging.compiling import compiled
from synthesis.imaging.fields import ramp
from synthesis.imaging.polygons import Shape, traced_shape, transformed
from synthesis.shapes.colours import BLOND
from synthesis.shapes.readings import face_traits_of, frontal_mesh_of, hair_outline_of, outfit_of, skin_outline_of
from synthesis.shapes.rigged.design import Design
from synthesis.sitter.appearance import Appearance
from synthesis.sitter.description import Description, Features
from synthesis.sitter.lines import Lines
from synthesis.sitter.locks import is_thinning
from synthesis.sitter.outfit import Outfit

FACE = 100
FEATURE_REACH, OUTLINE_REACH = 7, 22  # how far a landmark's movement carries
WARM_HUE, FRESH_CHROMA = np.radians(58), ((0, 12, 22, 32), (0, 21, 29, 34))  # of skin
LIFT_BY_LIGHTNESS = ((35, 50, 63, 74, 88), (1, 2.5, 5, 6, 2))  # A flat fill stands for the lit side of a face.
DIM_BY_LIGHTNESS = ((55, 61, 68, 78), (0, 5, 4, 0))
LEAST_HAIR_CHROMA = ((20, 34, 60), (0, 12, 22))  # by lightness
SURELY_GREY = 0.75
YELLOWEST = 0.7  # in b* for each L*. More is the lamp's, and makes ginger hair orange.
SHINE_BY_LIGHTNESS = ((16, 25, 35, 45), (0, 4, 5, 0))
ACROSS_FACE, EVENING = np.array([(LEFT_SIDE, RIGHT_SIDE), (58, 288), (136, 365)]), 0.4  # at the eyes, mouth and chin
MOST_PITCH, USUAL_PITCH = 0.07, 0.13  # in radians, looking down
EVENED = 0.35  # the share that each side of a face takes from the other
EYE_CORNERS = [end for eye in EYES for end in eye.upper_lid[::8]]
MATURITY_BY_AGE = ((6, 16, 24, 40, 66), (-1, 0, 0, 0.35, 0.85))
HEFTY_JAW, FINE_JAW = np.array([(0.01, 0.06, 0.11), (0, -0.025, -0.06)])  # added to a design's widths
LONG_HAIR, HEAVY_BROW = 150, 2.1  # an area below the nose, and a half width
NECK = 24  # how far behind the face's outline it is
MOST_CHARACTER = 5  # that any landmark is moved by


class Rig:
    def __init__(self, sitter: Description, design: Design) -> None:
        self.sitter, self.head = sitter, sitter.head
        self._plain: Rig | None = Rig(sitter.unexaggerated, design) if sitter.unexaggerated else None
        maturity = np.interp(self.age, *MATURITY_BY_AGE) * (1 - 0.2 * self.lashes) + 0.55 * self.ruggedness
        self.design = design.matured(min(float(maturity), 1))
        face = self.head.sitter.face
        self.unit = face.size / FACE  # in the sitter's pixels
        self.origin = face.points[EYE_CORNERS].mean(axis=0)
        yaw = design.most_yaw * np.tanh(face.yaw / design.most_yaw)
        self.turn = float(np.sin(np.radians(yaw)))  # positive when the nose points to the right
        self._landmarks = self.upright(face.points)
        # How little the masks of a head that is turned or tipped far away say about its front.
        self.doubt = float(
            max(ramp(abs(face.yaw), 12, 32), ramp(abs(_pitch(self._landmarks, face.depth / self.unit)), 0.25, 0.6))
        )
        self._movement = self._posed(np.radians(yaw)) - self._landmarks
        self._widening: Array = self._plain._widening if self._plain else self._evening()
        fullness = max(self.heft, 0.7 * float(ramp(self.age, 40, 60)), 0.5 * self.grin)
        self._jaw = (fullness * HEFTY_JAW + self.delicacy * (1 - fullness) * FINE_JAW) * design.build
        self.points = self._in_proportion(self._landmarks + self._movement)

    @property
    def plain(self) -> "Rig":
        """Without any caricature, which must not change what kind of hat or cut the sitter has."""
        return self._plain or self

    def upright(self, points: Points) -> Points:
        """From the sitter's pixels, at their own proportions."""
        return np.asarray((points - self.origin) @ self.head.axes.T / self.unit)

    def to_pixels(self, points: Points) -> Points:
        return np.asarray(points @ (self.head.axes * self.unit) + self.origin, np.float32)

    def place(self, points: Points) -> Points:
        """Where points on the sitter's face go."""
        return self._carried(points, KEY_POINTS, FEATURE_REACH)

    def carry(self, points: Points) -> Points:
        """Where points of their hair or hat go. These follow only the outline: features would bend them."""
        return self._carried(points, OVAL, OUTLINE_REACH)

    def shape_of(self, distance: Field) -> Shape:
        return transformed(traced_shape(distance), self.carry)

    @cached_property
    def own_hair(self) -> Shape:
        return transformed(hair_outline_of(self.head), self.carry)

    @cached_property
    def own_skin(self) -> Shape:
        return transformed(skin_outline_of(self.head), self.carry)

    @cached_property
    def outfit(self) -> Outfit:
        return outfit_of(self.head)

    @cached_property
    def middle(self) -> float:
        """Of the skull and neck, which lie behind the features on a turned head."""
        return float(self.points[[LEFT_SIDE, RIGHT_SIDE], 0].mean())

    @cached_property
    def skin(self) -> Array:
        """A little fresher than life, since a flat fill looks duller than the skin that it was taken from."""
        lightness, a, b = self.head.daylight_skin
        if self.head.corrections.skin:
            return self.head.daylight_skin
        hue, chroma = np.arctan2(b, a), np.hypot(a, b)
        hue += 0.6 * max(WARM_HUE - hue, 0)
        chroma = np.interp(chroma, *FRESH_CHROMA)
        # Skin of a middle tone is golden. With little yellow in it, it is fair skin in a dim light.
        dimness = ramp(b, 20, 15) * (b > 5) * np.interp(lightness, *DIM_BY_LIGHTNESS)
        lightness += np.interp(lightness, *LIFT_BY_LIGHTNESS) + dimness
        return np.array([lightness, chroma * np.cos(hue), chroma * np.sin(hue)])

    @cached_property
    def hair_colour(self) -> Array:
        """Ash brown and dark blond are warmed, or they would pass for grey."""
        own, looks = self.head.hair_colour, self.appearance
        is_measured = not (self.head.corrections.hair or self.head.sitter.light.monochrome)
        if own[0] > BLOND and own[2] < 8 and looks.grey_hair < SURELY_GREY and looks.lipstick > 0.6 and is_measured:
            return np.array([own[0], 3, 16])  # It is more often dyed ash blond.
        if self.head.corrections.hair or own[2] <= max(0.6 * own[1], 1.5):
            return own
        own = own * (1, 1, min(YELLOWEST * own[0] / own[2], 1))
        chroma, (lightness, a, b) = np.hypot(own[1], own[2]), own
        wanted = np.interp(lightness, *LEAST_HAIR_CHROMA) * (1 - ramp(self.appearance.grey_hair, 0.1, 0.4))
        # What is added is brown, since so faint a colour's own hue is mostly the camera's.
        added = np.clip(wanted - chroma, 0, 1.6 * chroma)
        # The median of dark hair takes in its shine, which is drawn apart.
        return np.array([lightness - np.interp(lightness, *SHINE_BY_LIGHTNESS), a + 0.4 * added, b + 0.92 * added])

    @cached_property
    def features(self) -> Features:
        """None are measured on a profile, which is drawn from its landmarks alone."""
        return self.sitter.features or Features([], [], None, None, self.head.points[JAW], [], None)

    @cached_property
    def is_thinning(self) -> bool:
        return self.ruggedness > 0.8 and is_thinning(self.head)

    @property
    def appearance(self) -> Appearance:
        return self.head.sitter.appearance

    @property
    def age(self) -> float:
        return self.appearance.age

    @cached_property
    def lashes(self) -> float:
        return float(ramp(self.appearance.lashes, 0.08, 0.75))

    @cached_property
    def ruggedness(self) -> float:
        """From 0 for a child or a made-up face, to 1 for a grown one with no make-up."""
        looks = self.appearance
        return float(ramp(self.age, 17, 32) * ramp(looks.lashes + looks.lipstick, 0.2, 0.02))

    @cached_property
    def delicacy(self) -> float:
        """How fine the brows and neck are drawn, and how plain the lips: as far as lashes or make-up suggest."""
        if self.sitter.beard or self.outfit.tie is not None:
            return 0
        # Faint signs count for more under long hair, and for less under heavy brows.
        has_long_hair = (self.head.hair[round(self.head.points[NOSE_BASE, 1]) :] > 0).sum() > LONG_HAIR * self.unit**2
        brow = max((brow.half_widths[6:].mean() / self.unit for brow in self.features.brows), default=0)
        signs = (self.appearance.lashes + self.appearance.lipstick) * (1.7 if has_long_hair else 1)
        return float(ramp(signs - 0.3 * max(brow - HEAVY_BROW, 0), 0.07, 0.27))

    @cached_property
    def heft(self) -> float:
        """The fuller jaw and neck of a rugged face in middle age, which the landmarks leave out."""
        return self.ruggedness * float(ramp(self.age, 33, 48))

    @cached_property
    def grin(self) -> float:
        """How broadly they smile in the photo, from 0 to 1."""
        return float(ramp(np.ptp(self.plain._landmarks[[61, 291], 0]), 33, 42))

    @cached_property
    def oldness(self) -> float:
        """How much of their age shows in lines, from 0 to 1."""
        return (
            0
            if "lines" in self.head.corrections.without
            else float(ramp(self.age - 6 * self.appearance.lipstick, 38, 72))
        )

    @cached_property
    def lines(self) -> Lines:
        """Each line adds years, so the young keep few of theirs, and the old have some however soft the photo."""
        own, added = 0.3 + 0.7 * self.oldness, 0.55 * self.oldness
        return Lines(*(min(own * depth + added, 1) for depth in astuple(self.features.lines)))

    def _posed(self, yaw: float) -> Points:
        """The landmarks, evened, with more character, and posed afresh: upright, nearly level, and turned by `yaw`."""
        model, face = shape_model(), self.head.sitter.face
        mesh = frontal_mesh_of(self.head)
        mesh = (mesh - mesh[OVAL].mean(axis=0)) * FACE / np.linalg.norm(mesh[CHIN] - mesh[FOREHEAD])
        mesh += (EVENED + (0.5 - EVENED) * self.doubt) * (mesh[model.twins] * (-1, 1, 1) - mesh)
        own = face_traits_of(self.plain.head)  # A caricature is not pushed twice.
        # Seen from the side or from below, a face's own proportions are a guess.
        usual = model.mean - model.mean[OVAL].mean(axis=0)
        mesh += 0.5 * self.doubt * (usual * FACE / np.linalg.norm(usual[CHIN] - usual[FOREHEAD]) - mesh)
        character = FACE * self.design.character * np.tensordot(own, model.modes, 1)
        # Nobody likes a heavy jaw made much heavier, or a pointed chin sharper.
        character[JAW] *= 0.4
        # A bad fit has differences that no face has.
        mesh += (
            MOST_CHARACTER * np.tanh(character / MOST_CHARACTER) * (1 - 0.7 * self.doubt) * bool(self.sitter.features)
        )
        own_pitch = _pitch(self._landmarks, face.depth / self.unit)
        up = _pitch(mesh, mesh[:, 2]) - MOST_PITCH * np.tanh(0.4 * own_pitch / MOST_PITCH)
        across, down, depth = mesh.T
        down, depth = down * np.cos(up) + depth * np.sin(up), depth * np.cos(up) - down * np.sin(up)
        posed = np.column_stack([across * np.cos(yaw) - depth * np.sin(yaw), down])
        # The head turns on its neck, which is behind the face.
        middle = self._landmarks[OVAL, 0].mean() - NECK * (np.sin(np.radians(face.yaw)) - np.sin(yaw))
        return np.asarray(posed + (middle, -posed[EYE_CORNERS, 1].mean()))

    def _evening(self) -> Array:
        """Factors on a design's widths. A lens held close narrows a face, and one held low swells the jaw."""
        posed = self._landmarks + self._movement
        widths = np.ptp(posed[ACROSS_FACE, 0], axis=1) / np.sqrt(1 - self.turn**2)
        usual = shape_model().mean
        usual = np.ptp(usual[ACROSS_FACE, 0], axis=1) * FACE / np.linalg.norm(usual[CHIN] - usual[FOREHEAD])
        return np.asarray(np.clip((usual / np.maximum(widths, 1)) ** EVENING, 0.94 + 0.05 * self.heft, 1.18))

    @cached_property
    def _levels(self) -> tuple[float, float, float, float]:
        """How far down the nose's base and the chin are, and how far across the skull's middle and the chin."""
        posed = self._landmarks + self._movement
        nose = max(posed[NOSE_BASE, 1], 5)
        return nose, max(posed[CHIN, 1], nose + 10), posed[[LEFT_SIDE, RIGHT_SIDE], 0].mean(), posed[CHIN, 0]

    def _carried(self, points: Points, anchors: list[int] | Array, reach: float) -> Points:
        upright = self.upright(points)
        return self._in_proportion(_following(upright, self._landmarks[anchors], self._movement[anchors], float(reach)))

    def _in_proportion(self, points: Points) -> Points:
        x, y = points.T
        above, upper, lower = self.design.heights
        nose, chin, skull, point = self._levels
        at_nose = nose * upper
        at_chin = at_nose + (chin - nose) * lower
        far = 20 * FACE
        down = np.interp(y, (-far, 0, nose, chin, chin + far), (-far * above, 0, at_nose, at_chin, at_chin + far))
        # A parabola through the three widths. The jaw narrows, but not the hair beside it or below it.
        at_eyes, at_mouth, at_foot = self._widening * (self.design.widths + self._jaw)
        share = np.clip(y / chin, 0, 1)
        bow = 4 * (at_mouth - (at_eyes + at_foot) / 2)
        narrowing = (at_foot - at_eyes + bow * (1 - share)) * share * np.interp(y - chin, (0, 40), (1, 0))
        middle = skull * (1 - share) + point * share
        # Only the head is widened, so that a brim stays in the picture.
        return np.column_stack([x + 60 * np.tanh((x - middle) / 60) * (at_eyes - 1 + narrowing) * 1.12, down])


@compiled
def _following(points: Points, anchors: Points, movements: Points, reach: float) -> Points:
    """Each moves as the anchors near it do."""
    moved = np.empty((len(points), 2))
    for i in range(len(points)):
        total = across = down = 0.0
        for j in range(len(anchors)):
            apart = ((points[i, 0] - anchors[j, 0]) ** 2 + (points[i, 1] - anchors[j, 1]) ** 2) / reach**2
            weight = 1 / (1 + apart) ** 2
            total, across, down = total + weight, across + weight * movements[j, 0], down + weight * movements[j, 1]
        moved[i, 0], moved[i, 1] = points[i, 0] + across / total, points[i, 1] + down / total
    return moved


def _pitch(points: Array, depth: Array) -> float:
    """In radians, further down than is usual."""
    return float(np.arctan2(depth[CHIN] - depth[FOREHEAD], points[CHIN, 1] - points[FOREHEAD, 1]) - USUAL_PITCH)
