"""One person, from the back of their hair to their glasses."""

from dataclasses import replace

import numpy as np

from synthesis.face.landmarks import CHIN
from synthesis.imaging.arrays import Points
from synthesis.imaging.curves import affine
from synthesis.imaging.polygons import NOTHING, Shape, rectangle, swollen, transformed, union
from synthesis.render.marks import Fill, Part
from synthesis.shapes.constructed.placing import Below, Placing
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.readings import headwear_of, mask_of
from synthesis.shapes.rigged.accents import draw_flush, draw_heart, draw_streams, draw_sunglasses, draw_welling
from synthesis.shapes.rigged.beard import draw_beard
from synthesis.shapes.rigged.body import build_body, draw_neck, draw_own_neck
from synthesis.shapes.rigged.brows import draw_brows
from synthesis.shapes.rigged.clothes import draw_clothes
from synthesis.shapes.rigged.ears import draw_ear, draw_earrings, rig_ears
from synthesis.shapes.rigged.eyes import draw_eye, eye_bumps, rig_eyes
from synthesis.shapes.rigged.face import draw_face, face_shape, with_bumps
from synthesis.shapes.rigged.glasses import draw_glasses
from synthesis.shapes.rigged.hair.form import build_hair
from synthesis.shapes.rigged.hair.marks import draw_hair, draw_hair_behind
from synthesis.shapes.rigged.headwear import (
    cloth_shape,
    draw_cloth,
    draw_drape,
    draw_hat,
    draw_hat_behind,
    draw_under_brim,
    hood_shape,
)
from synthesis.shapes.rigged.lids import set_eye
from synthesis.shapes.rigged.lips import draw_set_mouth, set_mouth
from synthesis.shapes.rigged.mouth import RiggedMouth, draw_mouth, mouth_bumps, rig_mouth
from synthesis.shapes.rigged.nose import draw_nose, nose_bumps
from synthesis.shapes.rigged.posture import posture_of
from synthesis.shapes.rigged.rig import Rig
from synthesis.shapes.rigged.wrinkles import draw_wrinkles, rig_wrinkles, wrinkle_bump
from synthesis.shapes.sheet import Sheet

LEAN = 0.25  # the share of the head's tilt that the body follows
PIVOT = 25  # above the chin: where the head turns on the neck
THROUGH_HAIR = 0.6  # the opacity of brows


class Bust:
    """What no expression changes is drawn once, so that each further expression costs only the features."""

    def __init__(self, rig: Rig, placing: Placing) -> None:
        face, eyes = face_shape(rig), rig_eyes(rig)
        # A fringe that hides one of the sitter's eyes hides it here too.
        clear = union(swollen(eye.opening, 2) for eye in eyes) & face if len(rig.features.eyes) == 2 else NOTHING
        headwear, mask = headwear_of(rig.head), mask_of(rig.head)
        scarf = headwear if headwear and headwear.wraps else None
        ears, hat = [] if scarf else rig_ears(rig), cloth_shape(rig, headwear, face, clear)
        covered = hat | (rectangle() - face) if scarf else hat
        hair = build_hair(rig, face, union(ear.shape for ear in ears), clear, covered)
        posture = posture_of(rig, placing, hood_shape(rig, face) if scarf else face | hair.shape | hat)
        pen = rig.design.outline * placing.boldness / posture.size**0.5
        blank = Sheet([], affine(lambda points: rig.to_pixels(posture.moved(points))), rig.unit * posture.size, pen)
        self.rig, self.face, self.eyes, self.overhang, self.blank = rig, face, eyes, hair.shape | hat, blank
        self.behind, self.skin, self.nose, self.hair, self.hat = (replace(blank, fills=[]) for _ in range(5))

        sheet = self.behind
        if headwear:
            with sheet.showing(Part.CLOTHES):
                draw_hat_behind(sheet, rig, headwear, face)
                draw_under_brim(sheet, headwear, hat | face | hair.shape)
        with sheet.showing(Part.HAIR):
            draw_hair_behind(sheet, rig, hair)
        if placing.below is Below.OWN_NECK:
            with sheet.showing(Part.BODY):
                draw_own_neck(sheet, rig, face)
        elif placing.below is Below.SHOULDERS:
            _draw_body(sheet, rig, face, posture.tilt, rig.upright(placing.corners))
        if scarf:
            with sheet.showing(Part.CLOTHES):
                draw_drape(sheet, rig, scarf, face)
        with sheet.showing(Part.FACE):
            for ear in [] if hair.hides_ears else ears:
                draw_ear(sheet, rig, ear)

        with self.skin.showing(Part.FACE):
            draw_face(self.skin, rig, face, hat if hair.is_cropped else hair.shape | hat)
        self.nose_bumps = nose_bumps(blank, rig)
        with self.nose.showing(Part.FACE):
            draw_nose(self.nose, rig)
        if mask:
            with self.nose.showing(Part.CLOTHES):
                draw_cloth(self.nose, rig, mask, cloth_shape(rig, mask, face, clear))

        with self.hair.showing(Part.HAIR):
            draw_hair(self.hair, rig, hair)
        with self.hat.showing(Part.CLOTHES):
            if headwear:
                draw_hat(self.hat, rig, headwear, hat, face)
            if not scarf:
                draw_earrings(self.hat, rig, [] if hair.hides_ears else ears)

    def fills(self, expression: Expression = OWN_EXPRESSION) -> list[Fill]:
        rig, face, sheet = self.rig, self.face, replace(self.blank, fills=[*self.behind.fills])
        eyes = resting = self.eyes if expression == OWN_EXPRESSION else rig_eyes(rig, expression)
        if expression.name:
            eyes, mouth = [set_eye(rig, eye, expression) for eye in resting], set_mouth(rig, face, expression)
        else:
            mouth = rig_mouth(rig, expression)
        hearts = [
            rest for rest, eye in zip(resting, eyes, strict=True) if expression.has_heart_eyes and not eye.is_closed
        ]
        wrinkles = rig_wrinkles(sheet, rig, face, self.overhang, resting, mouth, expression)
        bumps = [*eye_bumps(sheet, eyes), *self.nose_bumps, *mouth_bumps(sheet, mouth), wrinkle_bump(sheet, wrinkles)]
        sheet.fills += with_bumps(self.skin.fills, bumps)
        with sheet.showing(Part.FACE):
            draw_flush(sheet, rig, resting, face, expression)
            draw_wrinkles(sheet, rig, wrinkles)
        self._draw_mouth_and_beard(sheet, mouth, expression)
        with sheet.showing(Part.EYES):
            draw_streams(sheet, rig, eyes, face, expression.tears)
            for rest, eye in zip(resting, eyes, strict=True):
                if rest not in hearts and not expression.has_sunglasses:
                    draw_eye(sheet, rig, eye, face)
                    draw_welling(sheet, eye, expression.tears)
            sheet.fills += self.nose.fills
            draw_brows(brows := replace(sheet, fills=[]), rig, resting, face, expression)
            sheet.fills += brows.fills + self.hair.fills
            if expression.name:  # They show through a fringe.
                sheet.fills += [replace(fill, opacity=THROUGH_HAIR, form=None) for fill in brows.fills if fill.form]
        sheet.fills += self.hat.fills
        with sheet.showing(Part.GLASSES):
            if expression.has_sunglasses:
                draw_sunglasses(sheet, rig, resting)
            else:
                draw_glasses(sheet, rig, resting if expression.name else self.eyes, bool(expression.name))
        with sheet.showing(Part.EYES):
            for eye in hearts:
                draw_heart(sheet, eye, expression.eyes_open[eye.side > 0])
        return sheet.fills

    def _draw_mouth_and_beard(self, sheet: Sheet, mouth: RiggedMouth, expression: Expression) -> None:
        lips = replace(sheet, fills=[])
        with lips.showing(Part.MOUTH):
            if expression.name:
                draw_set_mouth(lips, self.rig, mouth, expression)
            else:
                draw_mouth(lips, self.rig, mouth)
        with sheet.showing(Part.HAIR):
            draw_beard(beard := replace(sheet, fills=[]), self.rig, self.face, mouth)
            # Whiskers hang over a mouth at rest, but must not hide one that has something to say.
            sheet.fills += beard.fills + lips.fills if expression.name else lips.fills + beard.fills


def _draw_body(head_sheet: Sheet, rig: Rig, face: Shape, tilt: float, corners: Points) -> None:
    angle = np.radians(tilt * (1 - LEAN))
    axes = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    chin = rig.points[CHIN]
    origin = np.array([0.7 * rig.middle + 0.3 * chin[0], chin[1] - PIVOT]) + PIVOT * axes[1]
    sheet = replace(head_sheet, to_pixels=affine(lambda points: head_sheet.to_pixels(points @ axes + origin)))
    outfit = rig.outfit
    body = build_body(rig, outfit, foot=1.3 * float(np.linalg.norm(corners - origin, axis=1).max()))
    with sheet.showing(Part.BODY):
        draw_neck(sheet, rig, body, transformed(face, lambda points: (points - origin) @ axes.T))
    with sheet.showing(Part.CLOTHES):
        draw_clothes(sheet, rig, outfit, body)
