"""How much of each trait the landmarks of a face show, whatever its pose and expression."""

import numpy as np

from synthesis.caricature import proportions as of
from synthesis.caricature.pairs import size_of
from synthesis.caricature.traits.face_moves import BROWS, EYES, MOUTH, amounts_in, reshaping
from synthesis.face import landmarks as at
from synthesis.face.key_points import KEY_POINTS, NOSE_BRIDGE, PARTS, rows
from synthesis.face.landmarks import Face
from synthesis.face.shape_model import mesh_of, shape_model
from synthesis.imaging.arrays import Array
from synthesis.imaging.procrustes import similarity

# In degrees. A slight nod cannot be told from the shape of the face, even by eye, and so counts as shape.
SLIGHT_NOD = 9
ODDEST = 0.024  # in face sizes: no difference counts for more, since a face that is far out needs no more help
LENS = ((0.1, 0.4), (0, 0.38))  # Of so much perspective, this much is the lens's and not the face's own narrowness.


def difference_of(face: Face) -> Array:
    """From the mean face, without expression or anything lopsided."""
    model, slight = shape_model(), np.radians(_slight(_nod(face)))
    difference = reshaping(_at_rest(face) - np.outer(model.mean[KEY_POINTS, 2], (0, slight)))
    # A mouth or a brow that curved or tilted would change the expression.
    for part in (*MOUTH, *BROWS, *EYES):
        difference[rows(*PARTS[part]), 1] = difference[rows(*PARTS[part]), 1].mean()
    size = size_of(difference) + 1e-9
    return np.asarray(difference * ODDEST * np.tanh(size / ODDEST) / size)


def bearing_of(face: Face) -> Array:
    gape = np.linalg.norm(face.points[at.UPPER_LIP_BOTTOM[5]] - face.points[at.LOWER_LIP_TOP[5]]) / face.size
    return np.array([_nod(face) - _slight(_nod(face)), gape])


def face_amounts(face: Face) -> dict[str, float]:
    """The outline's traits go by the whole of their movement, and the features' by their own lengths."""
    model = shape_model()
    at_rest, depths = _at_rest(face), model.traits(face) @ model.modes[..., 2]
    # A nose is strong if it is long and stands out from the face, and not for being broad.
    jutting = float(depths[[eye.upper_lid[-1] for eye in at.EYES]].mean() - depths[NOSE_BRIDGE]) / of.NOSE_LENGTH.length

    def longer(*spans: of.Span) -> float:
        return sum(span.change(at_rest) / span.length for span in spans)

    mouth = longer(of.MOUTH_WIDTH)
    return amounts_in(reshaping(at_rest)) | {
        "arched-brows": longer(of.BROW_HEIGHT),
        "big-eyes": longer(of.EYE_WIDTH, of.EYE_WIDTH, of.EYE_HEIGHT),
        "strong-nose": longer(of.NOSE_LENGTH) + 2 * jutting,
        "button-nose": -longer(of.NOSE_LENGTH, of.NOSE_WIDTH, of.NOSE_WIDTH),
        "wide-mouth": mouth,
        "small-mouth": -mouth,
    }


def _at_rest(face: Face) -> Array:
    """The difference from the mean face, less what a lens held close does to it."""
    model = shape_model()
    difference, points = model.deviation(model.traits(face)), model.mean[KEY_POINTS]
    perspective = reshaping(-points[:, :2] * points[:, 2:])
    closeness = np.sum(reshaping(difference) * perspective) / np.sum(perspective**2)
    return np.asarray(difference - perspective * np.interp(closeness, *LENS))


def _nod(face: Face) -> float:
    """Degrees downwards."""
    towards_camera = similarity(mesh_of(face)[KEY_POINTS], shape_model().mean[KEY_POINTS]).linear[2]
    return float(np.degrees(np.arcsin(towards_camera[1] / np.linalg.norm(towards_camera))))


def _slight(nod: float) -> float:
    return float(nod * np.exp(-((nod / SLIGHT_NOD) ** 2)))
