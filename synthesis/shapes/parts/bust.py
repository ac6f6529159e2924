"""One person in an artist's hand, from the back of their hair to their glasses.

Hair, hats and beards are built on the sitter's own head, as the rigged shapes build them, and carried to the artist's.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from synthesis.imaging.polygons import (
    NOTHING,
    Shape,
    ellipse,
    opened,
    polygon,
    rectangle,
    smooth,
    solid,
    swollen,
    transformed,
    union,
)
from synthesis.render.marks import Fill, Part, Polygons, Region
from synthesis.shapes.colours import ink, skin_ink
from synthesis.shapes.constructed.placing import Below, Placing
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.parts.accents import draw_blush, draw_sunglasses, draw_tears
from synthesis.shapes.parts.acting import set_features
from synthesis.shapes.parts.choice import choose
from synthesis.shapes.parts.colouring import Colouring
from synthesis.shapes.parts.features import build_features
from synthesis.shapes.parts.fitting import fitting, moved
from synthesis.shapes.parts.glasses import draw_glasses
from synthesis.shapes.parts.head import ArtistHead
from synthesis.shapes.parts.kit import Kit, Piece, on_other_head
from synthesis.shapes.parts.skin import draw_head, draw_marks
from synthesis.shapes.parts.traits import Traits, traits_of
from synthesis.shapes.parts.whiskers import MOUSTACHE, draw_whiskers, find_whiskers, with_room
from synthesis.shapes.readings import headwear_of, mask_of
from synthesis.shapes.rigged.body import draw_own_neck
from synthesis.shapes.rigged.design import TOON, Design
from synthesis.shapes.rigged.ears import draw_earrings, rig_ears
from synthesis.shapes.rigged.face import face_shape
from synthesis.shapes.rigged.hair.form import Hair, build_hair
from synthesis.shapes.rigged.hair.marks import draw_hair, draw_hair_behind
from synthesis.shapes.rigged.headwear import (
    cloth_shape,
    draw_cloth,
    draw_drape,
    draw_hat,
    draw_hat_behind,
    draw_under_brim,
)
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.sheet import Sheet, tagged
from synthesis.sitter.description import Description

PEN_BY_JAW = ((0.3, 1, 2.2, 5), (0.3, 1, 1.5, 3))  # as half widths. A brush is pressed hardest round the face.
EAR_LINE = 22  # Hair that ends above this leaves the ears bare.
SHOWS = {"mouth": Part.MOUTH, "eyes": Part.EYES, "nose": Part.FACE, "brows": Part.EYES}  # in order


class Bust:
    """What no expression changes is drawn once, so that each further expression costs only the features."""

    def __init__(self, kit: Kit, character: float, sitter: Description, placing: Placing) -> None:
        rig, traits = Rig(sitter, _design(kit)), traits_of(sitter.unexaggerated or sitter)
        face = face_shape(rig)
        headwear, mask = headwear_of(rig.head), mask_of(rig.head)
        scarf = headwear if headwear and headwear.wraps else None
        clear = union(ellipse(np.array([side * 20, 0]), 13, 9) for side in (-1, 1)) & face
        hat = cloth_shape(rig, headwear, face, clear)
        hair = build_hair(rig, face, NOTHING, clear, hat | (rectangle() - face) if scarf else hat)
        # A bold pen would blot in notches and slivers.
        hair = replace(hair, shape=opened(opened(hair.shape, -rig.design.outline), 0.5 * rig.design.outline))
        if not kit.has_shoulders:
            hair = _without_shoulders(hair, face)
        head = ArtistHead(kit, rig, face, character, not scarf and _shows_ears(rig, hair))
        hair = _turned_with(head, hair)
        self.head, self.traits, self.colouring, self.whiskers = head, traits, Colouring(rig), find_whiskers(rig, face)
        self.fitted = fitting(head, face | hair.shape | hat, placing)

        sheet = self._sheet()
        with sheet.showing(Part.FACE):
            # Or the backdrop would show in the seam between skin and hair.
            sheet.fill(swollen(head.shape, -1 - kit.pen), rig.skin, Region.SKIN)
        if headwear:
            with self._carried(sheet, Part.CLOTHES):
                draw_hat_behind(sheet, rig, headwear, face)
                draw_under_brim(sheet, headwear, hat | face | hair.shape)
        # All the hair lies behind the head, and shows through where the skin is cut away.
        with self._carried(sheet, Part.HAIR):
            draw_hair_behind(sheet, rig, hair)
        # Long hair falls behind shoulders, but in front of a neck that ends in the air.
        if placing.below is Below.SHOULDERS and not kit.has_shoulders:
            _draw_attached(sheet, head, self.colouring, "body", traits, NOTHING)
        with self._carried(sheet, Part.HAIR):
            draw_hair(sheet, rig, hair)
        if placing.below is Below.OWN_NECK:
            with self._carried(sheet, Part.BODY):
                draw_own_neck(sheet, rig, face)
        if placing.below is Below.SHOULDERS and kit.has_shoulders:
            _draw_attached(sheet, head, self.colouring, "body", traits, NOTHING)
        if scarf:
            with self._carried(sheet, Part.CLOTHES):
                draw_drape(sheet, rig, scarf, face)
        with sheet.showing(Part.FACE):
            self.skin = draw_head(sheet, head, hair.shape)
            if cheeks := choose(kit, "cheeks", traits):
                self.colouring.draw(sheet, cheeks.pieces[0].within(swollen(self.skin, -kit.pen)), cheeks)
        self.behind = self.fitted(sheet.fills)

        sheet, joined = self._sheet(), swollen(self.skin, 1)
        self.ears = _draw_attached(sheet, head, self.colouring, "ears", traits, joined) if head.shows_ears else []
        with sheet.showing(Part.CLOTHES):
            _draw_earrings(sheet, head, self.ears)
        with self._carried(sheet, Part.CLOTHES):
            if mask:
                draw_cloth(sheet, rig, mask, cloth_shape(rig, mask, face, clear))
            if headwear:
                draw_hat(sheet, rig, headwear, hat, face)
        self.front = self.fitted(sheet.fills)

    def fills(self, expression: Expression = OWN_EXPRESSION) -> list[Fill]:
        head, whiskers, skin, sheet, above = self.head, self.whiskers, self.skin, self._sheet(), self._sheet()
        upper_lip = MOUSTACHE * head.rig.head.growth("big-moustache") + 2 if whiskers.moustache else 0
        if expression == OWN_EXPRESSION:
            usual = build_features(head, self.traits, upper_lip)
            features = {kind: [feature] for kind, feature in usual.items()}
        else:
            usual = build_features(head, replace(self.traits, is_laughing=False, has_shut_eyes=False), upper_lip)
            features = set_features(head, usual, expression, upper_lip)
        eyes, mouth = usual["eyes"].pieces, features["mouth"][0]
        with sheet.showing(Part.FACE):
            draw_blush(sheet, head, eyes, skin, expression.blush)
            draw_marks(sheet, head, usual | {"mouth": mouth}, skin, bool(whiskers.moustache or whiskers.beard))
        with sheet.showing(Part.HAIR):
            draw_whiskers(sheet, head, whiskers, with_room(mouth.pieces[0]) if expression.name else mouth.pieces[0])
        with sheet.showing(Part.EYES):
            draw_tears(sheet, head, eyes, skin, expression)
        with above.showing(Part.GLASSES):
            if expression.has_sunglasses:
                draw_sunglasses(above, head, eyes, skin)
                del features["eyes"]
            else:
                draw_glasses(above, head, eyes, self.ears, skin, bool(expression.name))
        for kind, shows in SHOWS.items():
            # Hearts start out of their sockets, and through any glasses.
            onto = above if kind == "eyes" and expression.has_heart_eyes else sheet
            with onto.showing(shows):
                for part, pieces in features.get(kind, ()):
                    for piece in pieces:
                        self.colouring.draw(onto, piece.within(skin) if kind == "brows" else piece, part)
        return self.behind + self.fitted(sheet.fills) + self.front + self.fitted(above.fills)

    def _sheet(self) -> Sheet:
        return Sheet([], np.asarray, 1, self.head.rig.design.outline)

    @contextmanager
    def _carried(self, sheet: Sheet, part: Part) -> Iterator[None]:
        """What is drawn meanwhile is in the rig's space."""
        start = len(sheet.fills)
        yield
        sheet.fills[start:] = tagged(part, moved(sheet.fills[start:], self.head.carry, 1))


def _design(kit: Kit) -> Design:
    """The sitter's own proportions, with hair cut as the artist cuts it."""
    return replace(
        TOON,
        character=0,
        ageing=0,
        has_rim_light=False,
        heights=(1, 1, 1),
        widths=(1, 1, 1),
        lock_tips=0.8 + 0.7 * kit.hair_points,
        lock_bluntness=0.7 - 0.6 * kit.hair_points,
        outline=float(np.interp(kit.pen, *PEN_BY_JAW)),
    )


def _without_shoulders(hair: Hair, face: Shape) -> Hair:
    """Hair that they would have hidden ends in a curve, above the foot of the neck."""
    chin, middle, tail = face.bounds[3], face.centroid.x, hair.tail
    if tail.intersects(ellipse(np.array([middle, chin + 5]), 2)):
        tail = opened(tail & rectangle(bottom=chin + 4), 12)
    return replace(hair, tail=tail, behind=smooth(hair.behind & rectangle(bottom=chin - 9), 4))


def _turned_with(head: ArtistHead, hair: Hair) -> Hair:
    """A turned head hides a tail on its far side, and a bold pen makes a blot of a glimpse of the nape."""
    middle, tail = head.rig.middle, hair.tail
    if head.kit.turn and tail.area and head.side * (tail.centroid.x - middle) > 8:
        tail = transformed(tail, lambda points: points * (-1, 1) + (2 * middle, 0))
    shows = opened(hair.behind - head.face - hair.shape, 3 * head.kit.pen).area > 0
    return replace(hair, tail=tail, behind=hair.behind if shows else NOTHING)


def _draw_attached(
    sheet: Sheet, head: ArtistHead, colouring: Colouring, kind: str, traits: Traits, joined: Shape
) -> list[Piece]:
    """It has no outline where it is `joined` to something."""
    kit, part = head.kit, choose(head.kit, kind, traits)
    placed = [on_other_head(piece, kind, kit.radii, head.radii) for piece in (part.pieces if part else ())]
    start = len(sheet.fills)
    for piece in placed:
        colouring.draw(sheet, piece, part)
        # The example's own has gaps where its hair lay, or is lost if it was very fine.
        if kit.pen and (kind == "ears" or kit.has_shoulders):
            edge = smooth(swollen(solid(piece.shape, 30), -0.8 * sheet.pen), 1.2)
            sheet.outline(edge, skin_ink(head.rig.skin), 0.8, outside=joined)
    sheet.fills[start:] = [
        replace(fill, part=Part.FACE if kind == "ears" else Part.BODY if fill.region is Region.SKIN else Part.CLOTHES)
        for fill in sheet.fills[start:]
    ]
    return placed


def _draw_earrings(sheet: Sheet, head: ArtistHead, ears: list[Piece]) -> None:
    """The sitter's own, hung from the artist's ears."""
    draw_earrings(own := replace(sheet, fills=[]), head.rig, rig_ears(head.rig))
    worn = [(fill, fill.area.points) for fill in own.fills if fill.form and isinstance(fill.area, Polygons)]
    for ear in ears:
        for fill, points in worn:
            if (points[0, 0] - head.rig.middle) * head.side * ear.centre[0] > 0:
                lobe = np.array([ear.centre[0], ear.corners[1, 1] - 4]) - (points[:, 0].mean(), points[:, 1].min())
                shape = swollen(polygon(points + lobe), 0.4 * sheet.pen)
                sheet.fill(shape, fill.colour, Region.THINGS, fill.form)
                sheet.outline(shape, ink(fill.colour), 0.5)


def _shows_ears(rig: Rig, hair: Hair) -> bool:
    return hair.shape.is_empty or hair.shape.bounds[3] < EAR_LINE or len(rig.features.ears) == 2
