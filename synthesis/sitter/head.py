"""A sitter's head, divided into hair, skin and the rest. The finer measurements start from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from synthesis.corrections import UNCORRECTED, Corrections, rgb_of
from synthesis.face import landmarks
from synthesis.face.landmarks import EYES, FOREHEAD, JAW, OVAL, Face
from synthesis.imaging.areas import where_positive
from synthesis.imaging.arrays import Array, Field, Mask, Points
from synthesis.imaging.colour import to_lab
from synthesis.imaging.curves import snapped, through
from synthesis.imaging.fields import blur, blur_mask, blur_within, enlarged, grown, polygon_mask, ramp, reduced, sample
from synthesis.imaging.flow import comb
from synthesis.sitter.clothes import UNSEEN, brightened, main_garment
from synthesis.sitter.crop import GRAZING, Sitter
from synthesis.sitter.hair import HairFlow, measure_hair_flow
from synthesis.sitter.hair_colour import hair_by_daylight, middle_tone
from synthesis.sitter.maps import ImageMaps, image_maps
from synthesis.sitter.neck import mended_neck
from synthesis.sitter.scalp import bare_crown, smoothed_over, without_patches
from synthesis.sitter.scarf import wears_headwear, without_scarf
from synthesis.sitter.skin import measure_skin
from synthesis.sitter.swatch import as_skin

CURVE_POINTS = 32  # The eyes' code picks stretches of a lid by these points' numbers.
SMALLEST_PART, SMALLEST_FIGURE = 160, 400  # pixels
SMOOTHING, HAIR_SMOOTHING = 3.8, 7  # of the silhouette, in pixels
MOST_HAIR_GROWTH = 2.2
# What one push of a caricature adds to a part that is built to its own size, and so would not follow the warp.
PART_GROWTHS = {
    "big-bow-tie": 0.7,
    "big-moustache": 0.42,
    "bold-brows": 0.3,
    "strong-nose": 0.25,
    "wide-mouth": 0.2,
    "big-glasses": 0.16,
    "big-eyes": 0.15,
    "small-mouth": -0.15,
    "button-nose": -0.2,
}


@dataclass(frozen=True, eq=False)
class Head:
    sitter: Sitter  # this and `maps` hold the photo's pixels
    corrections: Corrections
    maps: ImageMaps
    hair_flow: HairFlow
    figure: Field  # this and the next two are distance fields
    hair: Field
    skin: Field
    oval: Mask
    bare: Mask  # plain skin, with no feature or beard on it
    seen_skin: Array  # CIELAB, as in the photo
    daylight_skin: Array  # as it would be by day
    hair_colour: Array  # its middle tone by day; that of the brows, when no hair shows
    clothes_colour: Array  # of the main garment, or a quiet one when none shows
    seen_clothes: Array | None  # the main garment as in the photo
    necklace: Mask | None  # or whatever else lies on the skin of the neck
    unexaggerated: "Head | None" = None  # this and the next are a caricature's
    pushes: Mapping[str, float] = field(default_factory=dict)  # by trait

    @property
    def points(self) -> Points:
        return self.sitter.face.points

    @cached_property
    def axes(self) -> Array:
        """Unit vectors to the right of the face and down it."""
        roll = np.radians(self.sitter.face.roll)
        return np.array([[np.cos(roll), np.sin(roll)], [-np.sin(roll), np.cos(roll)]], np.float32)

    @cached_property
    def hair_growth(self) -> float:
        """How many times more hair a caricature has put above the eyes, against the face's size."""
        if self.unexaggerated is None:
            return 1
        before, after = (
            (head.hair[: max(int(head.points[EYES[0].outline, 1].mean()), 0)] > 0).sum() / head.sitter.face.size**2
            for head in (self.unexaggerated, self)
        )
        return float(np.clip(after / max(before, 0.05), 1, MOST_HAIR_GROWTH))

    def growth(self, *traits: str) -> float:
        """How many times larger a caricature makes the part that these traits are of."""
        return 1 + sum(PART_GROWTHS[trait] * self.pushes.get(trait, 0) for trait in traits)

    def curve(self, names: list[int], count: int = CURVE_POINTS) -> Points:
        return through(self.points[names], count)

    def colour(self, lightness: float, a: float, b: float) -> Array:
        """A fixed colour, which is a grey in a black-and-white drawing."""
        return np.array([lightness, 0, 0] if self.sitter.light.monochrome else [lightness, a, b], np.float32)

    def hidden(self, points: Points) -> Array:
        """How far each point is behind hair or something else, or beyond the photo's edge, 0 to 1."""
        (height, width), x, y = self.oval.shape, points[..., 0], points[..., 1]
        return np.asarray(
            np.maximum(sample(self._covered, points), (np.minimum(x, y) < -1) | (x > width) | (y > height))
        )

    @cached_property
    def _covered(self) -> Mask:
        return np.asarray(np.maximum(self.sitter.cover, self.sitter.hair))


def measure_head(sitter: Sitter) -> Head:
    maps = image_maps(sitter.image)
    points, shape = sitter.face.points, sitter.view.shape
    oval = polygon_mask(shape, through(points[[*OVAL, OVAL[0]]], 90))
    person, parsed_hair, parsed_skin, beard = sitter.person, sitter.hair, sitter.skin, sitter.beard
    hair_flow = measure_hair_flow(maps.tone, parsed_hair, sitter.appearance.hair_texture)
    figure = silhouette(person, parsed_hair, 1)

    hair = _with_fringe(sitter.face, parsed_hair, parsed_skin, maps, hair_flow)
    skin = np.maximum(parsed_skin + (parsed_hair - hair).clip(0, 1), beard)
    skin = np.maximum(skin, ramp(blur_mask(oval, 5), 0.6, 0.95) * (1 - sitter.cover))
    if wears_headwear(sitter, hair, skin):
        hair = without_scarf(sitter, hair, oval)
    elif (scalp := bare_crown(sitter, hair, skin, maps.tone)) is not None:
        maps = smoothed_over(maps, scalp * (1 - ramp(blur_mask(parsed_skin, 5), 0.8, 1)), parsed_skin)
        hair, skin = hair * (1 - scalp), np.maximum(skin, scalp)
    skin, necklace = mended_neck(sitter, maps, oval, skin, hair)
    skin = np.minimum(skin, 1 - hair)
    # Slivers between the masks, or between a mask and the outline, belong to whatever lies next to them.
    is_person = person > 0.5
    rest = is_person & (hair + skin < 0.5)
    clothes: Mask = without_patches(grown(grown(rest.view(np.uint8), -4), 4), sitter.face).astype(np.float32)
    known = np.maximum(clothes, is_person & ~rest)
    hair, skin, clothes = _spread([hair, skin, clothes * (1 - hair - skin)], known)
    inside = figure + 1
    hair_area = np.minimum(where_positive(hair - np.maximum(skin, clothes), smallest=SMALLEST_PART), inside)
    skin_area = np.minimum(
        where_positive(skin + hair * ramp(skin, 0.05, 0.2) - clothes.clip(0.01, 2), smallest=SMALLEST_PART), inside
    )
    skin_area = np.minimum(skin_area, 1.5 - hair_area)

    features = polygon_mask(shape, *(points[outline] for eye in EYES for outline in (eye.outline, eye.brow_outline)))
    features += polygon_mask(shape, points[landmarks.UPPER_LIP_TOP + landmarks.LOWER_LIP_BOTTOM[::-1]])
    bare = ramp(skin_area, 2, 3.5) * (grown((features > 0).view(np.uint8), 3) == 0) * ramp(beard, 0.7, 0.3)
    seen, daylight = measure_skin(sitter, maps, bare * oval)
    dressed = (figure > 3) & (np.maximum(hair_area, skin_area) < -3)
    garment = main_garment(maps.lab, dressed if necklace is None else dressed & (necklace < 0.1), sitter.face, seen)
    unseen = np.array(UNSEEN, np.float32) * ((1, 0, 0) if sitter.light.monochrome else 1)
    return Head(
        sitter,
        UNCORRECTED,
        maps,
        hair_flow,
        figure,
        hair_area,
        skin_area,
        oval,
        bare.astype(np.float32),
        seen,
        daylight.astype(np.float32),
        _hair_colour(sitter, maps, hair_area).astype(np.float32),
        (unseen if garment is None else brightened(garment)).astype(np.float32),
        garment,
        necklace,
    )


def corrected(head: Head, corrections: Corrections) -> Head:
    """In the user's colours."""

    def picked(colour: str) -> Array:
        return to_lab(np.array(rgb_of(colour)))

    return replace(
        head,
        corrections=corrections,
        daylight_skin=as_skin(picked(corrections.skin)) if corrections.skin else head.daylight_skin,
        hair_colour=picked(corrections.hair) if corrections.hair else head.hair_colour,
        clothes_colour=picked(corrections.clothes) if corrections.clothes else head.clothes_colour,
    )


def _spread(shares: list[Mask], known: Mask) -> list[Mask]:
    """Each softened where it is known, and carried faintly a little way beyond."""
    weight = known + np.float32(1e-4)
    total, *sums = (blur(reduced(each, 3), 7 / 3) for each in (weight, *(share * weight for share in shares)))
    return [
        blur_mask(share * known, 1.8) + enlarged(0.05 * near / total, 3, known.shape)
        for share, near in zip(shares, sums, strict=True)
    ]


def _hair_colour(sitter: Sitter, maps: ImageMaps, hair: Field) -> Array:
    pixels = maps.lab[::4, ::4][hair[::4, ::4] > 3]
    if len(pixels) * 16 > SMALLEST_PART:
        seen = middle_tone(pixels)
    else:
        brows = sitter.face.points[[[eye.brow_top, eye.brow_bottom] for eye in EYES]].mean(axis=1)
        seen = middle_tone(sample(maps.lab, brows).reshape(-1, 3), (0, 0.5)) * (0.8, 0.6, 0.6)
    colour = hair_by_daylight(seen, sitter.appearance.grey_hair)
    return colour * (1, 0, 0) if sitter.light.monochrome else colour


def _with_fringe(face: Face, parsed_hair: Mask, parsed_skin: Mask, maps: ImageMaps, hair_flow: HairFlow) -> Mask:
    """The parser's hair, with its border on the skin redrawn by colour, where hair and skin differ enough."""
    # Only on the forehead: an ear in shadow is as dark as hair.
    outline = face.points[OVAL]
    outline = outline + 0.25 * (outline[OVAL.index(FOREHEAD)] - face.centre)
    (left, top), (right, bottom) = (
        (outline.min(axis=0) - 16).clip(0).astype(int),
        (outline.max(axis=0) + 16).astype(int),
    )
    part, whole = np.s_[top : max(bottom, 0), left : max(right, 0)], parsed_hair.copy()
    parsed, bare, tone = whole[part], parsed_skin[part], maps.tone[part]
    if min(parsed.shape) < 2:
        return np.asarray(whole)
    soft = blur(parsed, 5)
    border = ramp(soft, 0.04, 0.2) * ramp(soft, 0.97, 0.85) * ramp(blur(bare, 6), 0.08, 0.2)
    border *= blur(polygon_mask(soft.shape, outline - (left, top)), 4)
    hair, skin = blur_within(tone, (soft > 0.85).astype(np.float32), 9), blur_within(tone, (soft < 0.2) * bare, 9)
    by_tone = np.clip((skin - tone) / np.maximum(skin - hair, 0.1), 0, 1)
    by_tone = comb(by_tone, np.ascontiguousarray(hair_flow.flow[part]), border, 6)
    parsed += (0.75 * by_tone + 0.25 * soft - parsed) * border * ramp(skin - hair, 0.25, 0.55)
    return np.asarray(whole)


def silhouette(mask: Mask, hair: Mask, detail_scale: float) -> Field:
    """Smoother round the hair, where the bumps of a mask are neither locks nor curls."""
    # A blur mirrors the picture at its edge, which would draw a crown that only grazes the top up into a peak.
    above = 20 if (mask[0] > 0.5).sum() < GRAZING * detail_scale else 0
    padded = cv2.copyMakeBorder(mask[1:], above + 1, 0, 0, 0, cv2.BORDER_CONSTANT) if above else mask
    soft, softer = (blur(padded, each * detail_scale)[above:] for each in (SMOOTHING, HAIR_SMOOTHING))
    soft += (softer - soft) * ramp(blur_mask(hair, 8 * detail_scale), 0.1, 0.35)
    return where_positive(soft - 0.5, smallest=int(SMALLEST_FIGURE * detail_scale**2))


def jaw_line(head: Head) -> Points:
    """The landmarks' jaw, moved onto the edge that the photo shows."""
    return snapped(head.curve(JAW, 120), head.maps.tone, 7, 6, faint=0.02, to_edge=True)
