"""Putting the draft together: clothes and scenery at the back, then each sitter's head, then their faces."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import cv2
import numpy as np

from synthesis.imaging.areas import Area
from synthesis.imaging.arrays import Mask
from synthesis.imaging.fields import blur, blur_mask, box_round, grown, ramp
from synthesis.imaging.view import View
from synthesis.options import TRACED_EXPRESSIONS
from synthesis.render.marks import Draft, Fill, Layer, Line, Part, Stroke
from synthesis.scene.composition import Scene
from synthesis.shapes.assembly import assemble
from synthesis.shapes.expression import OWN_EXPRESSION, Expression
from synthesis.shapes.sheet import showing, tagged
from synthesis.shapes.traced.beard import draw_beard
from synthesis.shapes.traced.clothes import clothes_fills, clothes_lines
from synthesis.shapes.traced.embodying import on_body, outlined_alone
from synthesis.shapes.traced.face import FeatureDrawing, draw_face
from synthesis.shapes.traced.ground import Ground
from synthesis.shapes.traced.hair import draw_hair, joined, with_tufts
from synthesis.shapes.traced.head_alone import head_alone
from synthesis.shapes.traced.outlines import TUFT_SMOOTHING, erase_lines, outline
from synthesis.shapes.traced.profile import draw_profile
from synthesis.shapes.traced.skin import skin_fills
from synthesis.shapes.traced.smile import smiling
from synthesis.shapes.traced.surroundings import draw_surroundings
from synthesis.shapes.traced.tufts import Tufts, tufts_of
from synthesis.sitter.beard import Beard
from synthesis.sitter.crop import FACE_SIZE
from synthesis.sitter.description import Description, Features
from synthesis.sitter.head import Head, silhouette
from synthesis.sitter.maps import image_maps

CLOTHES_COLOURS, SCENERY_COLOURS = 9, 16
# The radii of outlines, in pixels.
SILHOUETTE, HEAD_IN_SCENERY, HAIRLINE, SKIN_EDGE = 1.4, 1.3, 0.85, 1.05
BODY_PEN = 1.15  # in pixels
SEEN_EDGE = (25, 50)  # Canny's thresholds
FINEST_DETAIL = 0.6  # Clothes are drawn more finely round a smaller face, down to this share.
SMALL_FACE, BOLDEST = 0.3, 2.2  # a share of the frame, and how many times bolder such a face's lines may be


@dataclass(frozen=True)
class TracedShapes:
    """Other shapes can keep most of these, and differ in one feature: see `FeatureDrawing`."""

    name: str = "traced"
    features: FeatureDrawing = field(default_factory=FeatureDrawing)

    expressions = TRACED_EXPRESSIONS

    def redrawing(self, scene: Scene, sitters: Sequence[Description]) -> Callable[[Expression], Draft]:
        return partial(self.draw, scene, sitters)

    def draw(self, scene: Scene, sitters: Iterable[Description], expression: Expression = OWN_EXPRESSION) -> Draft:
        if expression.smile > 0:
            sitters = (smiling(sitter, expression.smile) for sitter in sitters)
        if scene.stands:
            return self._draw_on_bodies(scene, sitters)
        view = scene.view
        heads: list[Layer] = []
        faces, tufts = [], []
        ground = Ground(scene)
        hair, covered, glasses = np.zeros((3, *view.shape), np.float32)
        for sitter, as_found in zip(sitters, scene.sitters, strict=False):
            own_tufts, features = tufts_of(sitter.head), sitter.features
            head = with_tufts(sitter.head, own_tufts)
            face, hidden = self._draw_face(head, features)
            heads.insert(0, _draw_head(head, own_tufts, sitter.beard, scene.has_scenery))
            faces.append(face)
            tufts.append((head.sitter.view, own_tufts.shapes))
            ground.add(head, as_found)
            for total, part in ((hair, head.sitter.hair), (covered, _covered(head)), (glasses, hidden)):
                total += view.take(part, head.sitter.view, outside=0)
            for layer in (heads[0], face):
                layer.fills = [_trimmed(fill, scene.is_crowd) for fill in layer.fills]
                _embolden(layer, view)

        detail_scale = float(np.clip(scene.faces[0].size * view.scale / FACE_SIZE, FINEST_DETAIL, 1))
        maps = head.maps if head.sitter.image is ground.image else image_maps(ground.image)
        figure = joined(silhouette(ground.figure, hair, detail_scale), view, tufts)
        uncovered = ((figure > 1.5) & (covered < 0.5)).astype(np.float32)
        colours = SCENERY_COLOURS if scene.has_scenery else CLOTHES_COLOURS
        base = Layer(view, fills=clothes_fills(ground.image, maps, uncovered, colours, detail_scale))
        base.fills += [_trimmed(fill, scene.is_crowd) for fill in ground.dyed(base.fills, uncovered)]
        base.fills = tagged(Part.BACKGROUND if scene.has_scenery else Part.CLOTHES, base.fills)
        base.lines[Line.FEATURE] += clothes_lines(maps, grown(uncovered, -2), detail_scale)
        round_hair = ramp(blur_mask(hair, 8), 0.03, 0.15)
        base.lines[Line.OUTLINE] += outline(figure, SILHOUETTE * detail_scale, smoothing=2, hair=round_hair)
        for layer in [base, *heads] if glasses.any() else []:
            erase_lines(layer, layer.view.take(glasses, view))
        monochrome = scene.sitters[0].light.monochrome
        layers, tone = [base, *heads, *faces], maps.tone
        return Draft(scene.frame, view, layers, lambda: Area(figure), lambda: tone, scene.faces, monochrome)

    def _draw_face(self, head: Head, features: Features | None) -> tuple[Layer, Mask]:
        return draw_face(self.features, head, features) if features else (draw_profile(head), np.zeros_like(head.oval))

    def _draw_on_bodies(self, scene: Scene, sitters: Iterable[Description]) -> Draft:
        layers, heads = [], []
        for sitter, stand in zip(sitters, scene.stands, strict=True):
            tufts = tufts_of(alone := head_alone(sitter))
            head = with_tufts(alone, tufts)
            face, hidden = self._draw_face(head, sitter.features)
            layer = outlined_alone(_draw_head(head, tufts, sitter.beard, False), head, SILHOUETTE)
            erase_lines(layer, hidden)
            for each in (layer, face):
                each.fills = [_trimmed(fill, scene.is_crowd) for fill in each.fills]
                _embolden(each, scene.view)
            body = on_body(sitter.head, head, layer, stand, BODY_PEN * _boldness(layer, scene.view))
            layers += [*body, face]
            heads.append(head)
        draft = assemble(scene, layers, draw_surroundings(scene))
        # A traced head's guide is still the photo.
        tone = draft.tone
        for head in heads:
            own = np.dstack([head.maps.tone, ramp(head.figure, 0, 3).astype(np.float32)])
            own = scene.view.take(own, head.sitter.view, outside=0)
            tone = tone + (own[..., 0] - tone) * own[..., 1]
        return replace(draft, find_tone=lambda: tone)


TRACED = TracedShapes()


def _trimmed(fill: Fill, compact: bool) -> Fill:
    """With its area cut down to the box that holds it."""
    if not isinstance(fill.area, Area):
        return fill
    rows, columns = box_round(fill.area.distance > -2, 1)
    part = fill.area.distance[rows, columns].astype(np.float16 if compact else np.float32)
    return replace(fill, area=Area(part, (fill.area.origin[0] + columns.start, fill.area.origin[1] + rows.start)))


def _embolden(layer: Layer, frame: View) -> None:
    """A small face's main lines would be too fine to see if they shrank with it."""
    bolder = _boldness(layer, frame)
    for kind in (Line.FEATURE, Line.OUTLINE) if bolder > 1 else ():
        layer.lines[kind] = [Stroke(stroke.points, stroke.radii * bolder) for stroke in layer.lines[kind]]


def _boldness(layer: Layer, frame: View) -> float:
    share = FACE_SIZE / layer.view.scale * frame.scale / max(frame.shape)
    return float(np.clip(np.sqrt(SMALL_FACE / share), 1, BOLDEST))


def _covered(head: Head) -> Mask:
    return np.asarray(np.maximum(head.hair, head.skin) > 0, np.float32)


def _draw_head(head: Head, tufts: Tufts, beard: Beard | None, against_scenery: bool) -> Layer:
    layer = Layer(head.sitter.view, fills=tagged(Part.FACE, skin_fills(head)))
    with showing(Part.HAIR, layer.fills):
        if beard:
            draw_beard(layer, head, beard)
        draw_hair(layer, head, tufts)
    within = (head.figure > 2.5).astype(np.float32)
    layer.lines[Line.FEATURE] += outline(head.hair, HAIRLINE, within, TUFT_SMOOTHING)
    layer.lines[Line.FEATURE] += outline(head.skin, SKIN_EDGE, within * (head.hair < -2.5))
    if against_scenery:
        # Where the photo shows no edge, the mask has strayed into the scenery.
        seen = grown(
            np.maximum(_covered(head), cv2.Canny(blur(head.sitter.image, 1.5), *SEEN_EDGE) / np.float32(255)), 5
        )
        layer.lines[Line.OUTLINE] += outline(head.figure, HEAD_IN_SCENERY, seen, hair=ramp(head.hair, -4, -2))
    return layer
