"""Fitting the underpainting to an artist's large patches, so that the draft's own shapes do not show through them."""

import cv2
import numpy as np

from synthesis.guided.bent.laying import Laid
from synthesis.imaging.arrays import Image, Mask
from synthesis.imaging.fields import blur, enlarged, grown, reduced
from synthesis.imaging.view import View
from synthesis.medium.medium import Medium
from synthesis.render.finishing import lay_over, over

# In face sizes.
SOFTNESS, WIDEST_FEATURE, HAIR_SOFTNESS = 0.012, 0.12, 0.022
COLOUR_SOFTNESS = 0.007
OWN_DARKS = 0.37  # the share of the sitter's dark features that stays under those of a grey medium
OWN_LOCKS = 0.8  # and of the draft's locks, under the artist's strokes


def fitted(
    picture: Image, opacity: Image, laid: Laid, medium: Medium, canvas: View, face_size: float, cut_out: bool
) -> tuple[Image, Image]:
    """The underpainting and its opacity, for the marks that were laid. The picture that is given may be changed."""
    if laid.hair:
        drafted, stroked = (canvas.take(each, laid.view) for each in laid.hair)
        picture, opacity = _under_strokes(picture, opacity, drafted, stroked, face_size)
    if laid.unpainted is not None:
        bare = canvas.take(laid.unpainted, laid.view)
        if cut_out:
            opacity = np.minimum(opacity, ~bare)
        else:
            lay_over(cv2.resize(medium.backdrop, canvas.shape[::-1]), bare, picture)
    if laid.features is not None:
        picture = under_features(
            picture, canvas.take(laid.features, laid.view), face_size, medium.palette.is_grey, OWN_DARKS
        )
    return picture, opacity


def under_features(picture: Image, features: Image, face_size: float, is_grey: bool, darks: float) -> Image:
    """In place. Only the sitter's colours are left there; in a grey medium, the skin, the whites and some `darks`."""
    x, y, width, height = cv2.boundingRect(features)
    if width:
        margin = round(WIDEST_FEATURE * face_size / 2)
        box = np.s_[max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin]
        soft = blur(picture[box], (SOFTNESS if is_grey else COLOUR_SOFTNESS) * face_size)
        if is_grey:
            factor = max(1, round(SOFTNESS * face_size))
            reach = max(1, round(margin / factor))
            closed = enlarged(grown(grown(reduced(soft, factor), reach), -reach), factor, soft.shape)
            soft = cv2.addWeighted(soft, darks, cv2.max(closed, soft), 1 - darks, 0)
        picture[box] = over(soft, cv2.add(features[box], features[box]), picture[box])
    return picture


def _under_strokes(
    picture: Image, opacity: Image, drafted: Image, stroked: Image, face_size: float
) -> tuple[Image, Image]:
    """With the hair where it is `stroked`, instead of where it was `drafted`, and its opacity."""
    factor = max(1, round(HAIR_SOFTNESS * face_size / 2))
    whole = cv2.merge([picture, opacity])
    small, hair = (reduced(each, factor).astype(np.float32) for each in (whole, drafted))

    def spread(weight: Mask) -> Image:
        weights = cv2.merge([weight] * 4)
        sums, totals = (blur(each, 2) + 0.02 * blur(each, 6) for each in (small * weights, weights))
        return enlarged(cv2.convertScaleAbs(sums / (totals + 1e-9)), factor, picture.shape)

    rim = max(1, factor // 2)
    strands = np.ascontiguousarray(spread((hair / 255) ** 8))
    lay_over(whole, cv2.convertScaleAbs(grown(drafted, -rim), alpha=OWN_LOCKS), strands)
    lay_over(spread((1 - hair / 255) ** 8), grown(drafted, rim), whole)
    lay_over(strands, stroked, whole)
    return cv2.cvtColor(whole, cv2.COLOR_RGBA2RGB), cv2.extractChannel(whole, 3)
