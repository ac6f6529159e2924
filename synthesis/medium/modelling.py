"""Modelling: how far an artist blends the draft's flat shapes, and follows the photo's own light and shade instead."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from synthesis.face.landmarks import OVAL
from synthesis.guided.detailed.texture import PEDESTAL, in_bytes, textured
from synthesis.imaging.arrays import Array, Field, Image
from synthesis.imaging.fields import blur, blur_mask, blur_within, polygon_mask, ramp, tanh, typical
from synthesis.imaging.view import View
from synthesis.render.finishing import lay_over
from synthesis.render.marks import Draft, Region
from synthesis.render.rasterising import area_coverage, paint_fills

REGIONS = (Region.THINGS, Region.SKIN, Region.HAIR, Region.FEATURE)
# In face sizes.
BLENDS = (0.005, 0.018)
BANDS = (0.003, 0.007, 0.016, 0.036, 0.08)  # the coarse end of each band of the photo's detail
USUAL_CONTRAST = 0.06
UNBLENDED = ((0.24, 0.15), (0.12, 0.03))  # how near the hair's edge each blend stops, where 0.25 is on it
OWN_SHADING, OWN_TONE = np.repeat([0, 60, 120, 180, 240], 2).astype(np.float32), 4  # in grey levels
# A medium has a row of weights for each region: one for each blend, then two for each band: its lights and its darks.
UNMODELLED = np.zeros((len(REGIONS), len(BLENDS) + 2 * len(BANDS)))


def modelled(
    flat: Image,
    draft: Draft,
    canvas: View,
    weights: Array,
    ceiling: float,
    crisp_hair: bool = False,
    own_shading: float = 0,
) -> Image:
    """With `crisp_hair`, nothing is blended across the hair's edge, which the artist's strokes will make.

    A face that is drawn with other sitters' marks can keep some `own_shading`, up to 1, for its likeness. The `flat`
    picture is used up.
    """
    if not weights.any():
        return flat
    members = memberships(draft)
    local = np.tensordot(weights.T.astype(np.float32), members, 1)
    if crisp_hair:
        hair = blur(members[REGIONS.index(Region.HAIR)], BLENDS[-1] * draft.faces[0].size * draft.view.scale)
        for number, limits in enumerate(UNBLENDED):
            local[number] *= ramp(hair * (1 - hair), *limits)
        # Nor is the light that comes round the hair's edge a gleam on it.
        local[len(BLENDS) :: 2] *= np.where(hair > 0.3, ramp(hair, 0.7, 0.95), 1)
    for share, blend in zip(local, blends(flat, draft, canvas), strict=False):
        lay_over(blend, cv2.convertScaleAbs(canvas.take(share, draft.view), alpha=255), flat)
    bands = details(draft)
    relief = np.einsum("byx,byx->yx", local[len(BLENDS) :], bands)
    if own_shading:
        level = draft.view.take(cv2.extractChannel(flat, 1), canvas).astype(np.float32)
        per_level = own_shading * (ceiling + PEDESTAL) / ((level + PEDESTAL) * np.maximum(ceiling - level, 20))
        relief += members[REGIONS.index(Region.SKIN)] * (np.tensordot(OWN_SHADING, bands, 1) - OWN_TONE) * per_level
    return textured(flat, cv2.cvtColor(in_bytes(canvas.take(relief, draft.view)), cv2.COLOR_GRAY2RGB), ceiling)


def memberships(draft: Draft) -> Field:
    """(regions, height, width) in the draft's view. None reaches the silhouette, which so stays crisp."""
    painted = paint_fills(
        draft.layers, draft.view, lambda fills: 255 * np.equal.outer([fill.region for fill in fills], REGIONS)
    )
    inside = _inside(draft) / 255
    return np.array([blur_mask(region.astype(np.float32), 1.2) * inside for region in cv2.split(painted)])


def blends(flat: Image, draft: Draft, canvas: View) -> Iterator[Image]:
    """The flat colours at each softness, with none of the backdrop in them."""
    face = draft.faces[0].size * canvas.scale
    within = cv2.merge([flat, area_coverage(draft.figure, draft.view, canvas)])
    within = cv2.cvtColor(within, cv2.COLOR_RGBA2mRGBA)
    for reach in BLENDS:
        yield cv2.cvtColor(cv2.cvtColor(blur(within, reach * face), cv2.COLOR_mRGBA2RGBA), cv2.COLOR_RGBA2RGB)


def details(draft: Draft) -> Field:
    """(2 × bands, height, width) in the draft's view."""
    face, inside = draft.faces[0].size * draft.view.scale, _inside(draft)
    tones = [draft.tone, *(blur_within(draft.tone, inside, max(reach * face, 0.5)) for reach in BANDS)]
    # An artist draws much the same under hard light as under soft.
    oval = polygon_mask(inside.shape, draft.faces[0].moved(draft.view.matrix).points[OVAL])
    gain = float(np.clip(USUAL_CONTRAST / typical(np.abs(tones[2] - tones[-1]), oval > 0, 70), 0.4, 1.6))
    # A hard edge counts for less than its contrast, or it would have a halo.
    bands = [tanh(5 * gain * (fine - coarse)) / 5 for fine, coarse in pairwise(tones)]
    return np.array([part for band in bands for part in (band.clip(0, 1), band.clip(-1, 0))])


def _inside(draft: Draft) -> Field:
    return np.asarray(np.clip(draft.figure.distance, 0, 1), np.float32)
