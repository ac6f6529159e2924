"""Making the network's labels exact. Its edges are soft, and those of the drawing's colours are not."""

import numpy as np
from skimage.measure import label as numbered

from synthesis.imaging.arrays import Array, Field
from synthesis.imaging.fields import blur, grown
from synthesis.training.cartoon.flattening import Flat
from synthesis.training.cartoon.parsing import Label

FEATURES = [Label.EYE, Label.BROW, Label.NOSE, Label.MOUTH]
COVERS = [Label.HAIR, Label.HAT, Label.BEARD, Label.GLASSES]
ONE_THING = 0.82  # A patch of ink or paper with this share of one label has that label all over.
FAINT = 0.3  # A thin mark is given less chance than it should have, so that of bare skin there is cut to this.
LARGE, NOTICEABLE, WHISKERS = 25, 5, 1.4  # in the artist's units: the sides of two squares, and half a thickness
INK, PAPER = 12, 95  # in L*


def exact_labels(flat: Flat, chances: Field, skin: int, ground: int | None, scale: float) -> Array:
    """`scale` is the pixels to a unit. Changes `chances`."""
    patches = numbered(flat.first.astype(int) + 1, connectivity=1)
    is_skin = flat.first == skin
    chances[Label.FACE][~is_skin] *= FAINT
    if ground is not None:
        chances[Label.GROUND][(flat.first != ground) & (blur(chances[Label.GROUND], scale) < 0.97)] *= 0.02
    if skin != ground and flat.colours[skin, 0] < PAPER:
        face = patches == np.bincount(patches.ravel(), (chances[Label.FACE] * is_skin).ravel()).argmax()
        for label in (*COVERS, Label.CLOTHES):
            chances[label][face] = 0
    votes = _votes(patches, chances)
    is_large = np.bincount(patches.ravel()) > (LARGE * scale) ** 2
    # Ink joins a brow to the hair, however little of it there is; and paper that is left open is several things.
    is_mixed = is_large & (np.sort(votes, axis=0)[-2] > (NOTICEABLE * scale) ** 2)
    is_one_thing = (votes.max(axis=0) > ONE_THING * votes.sum(axis=0)) & ~is_mixed
    is_paint = ~is_skin & (flat.first != ground) & (flat.colours[flat.first, 0] > INK)
    is_feature = np.isin(votes.argmax(axis=0), FEATURES)
    for label in FEATURES:
        chances[label][(is_skin | is_paint) & is_large[patches]] = 0
    whole = is_one_thing[patches] | (is_paint & (is_feature | ~is_large)[patches])
    labels = np.where(whole, votes.argmax(axis=0)[patches], chances.argmax(axis=0)).astype(np.uint8)
    hair = flat.commonest(labels == Label.HAIR)
    is_hair = (flat.first == hair) & (flat.colours[hair or 0, 0] > INK / 2)
    _join_islands(labels, ~is_skin & ~is_hair & (labels != Label.FACE))
    # Whatever is thick, round the mouth and of the hair's own colour is a moustache.
    reach = round(WHISKERS * scale)
    thick = grown(grown((is_hair & np.isin(labels, (Label.NOSE, Label.MOUTH))).view(np.uint8), -reach), 3 * reach)
    labels[(thick > 0) & is_hair] = Label.BEARD
    if (labels == Label.CLOTHES).sum() < 0.25 * (labels == Label.NECK).sum():
        labels[(labels == Label.CLOTHES) & (is_skin | ~is_paint)] = Label.NECK
    return np.asarray(labels)


def _join_islands(labels: Array, marks: Array) -> None:
    """Marks that stand together on the skin, and are mostly one feature, are all of it: teeth are no clothes."""
    islands = numbered(marks)
    if not marks.any():
        return
    votes = _votes(islands[marks], labels[marks] == np.arange(len(Label))[:, None])
    is_feature = np.isin(votes.argmax(axis=0), FEATURES) & (votes[Label.GROUND] == 0)
    strays = marks & is_feature[islands] & ~np.isin(labels, [*FEATURES, Label.HAIR])
    labels[strays] = votes.argmax(axis=0)[islands[strays]]


def _votes(patches: Array, chances: Array) -> Array:
    return np.stack([np.bincount(patches.ravel(), chance.ravel()) for chance in chances])
