from .artist.diagrams import explain_prototypes, pair_picture
from .artist.evaluation import explain_traits, leave_one_out
from .cartoon.pictures import part_picture
from .cartoon.reading import is_cartoon, read_cartoon
from .examples import OnSkip, located
from .notes import EXPRESSIONS, KEY_POINTS, PART_KINDS, CartoonNotes
from .review.cartoons import check_cartoon
from .review.checks import Findings, carried_mesh, check_example
from .review.flags import FLAGS, Flag
from .review.handles import ANCHORS, HANDLED, HANDLES, OUTLINES, check_face, following, mean_face_in, with_handles_at
from .review.pictures import (
    as_kept,
    cartoon_features,
    cartoon_miniatures,
    count_faces,
    face_of,
    largest_mesh,
    miniature,
    thumbprint,
)
from .review.trials import TRIAL_SIZE, sample_drawing, trial_drawing, trial_scores
from .starters import starter_examples

__all__ = [
    "ANCHORS",
    "EXPRESSIONS",
    "FLAGS",
    "HANDLED",
    "HANDLES",
    "KEY_POINTS",
    "OUTLINES",
    "PART_KINDS",
    "TRIAL_SIZE",
    "CartoonNotes",
    "Findings",
    "Flag",
    "OnSkip",
    "as_kept",
    "carried_mesh",
    "cartoon_features",
    "cartoon_miniatures",
    "check_cartoon",
    "check_example",
    "check_face",
    "count_faces",
    "explain_prototypes",
    "explain_traits",
    "face_of",
    "following",
    "is_cartoon",
    "largest_mesh",
    "leave_one_out",
    "located",
    "mean_face_in",
    "miniature",
    "pair_picture",
    "part_picture",
    "read_cartoon",
    "sample_drawing",
    "starter_examples",
    "thumbprint",
    "trial_drawing",
    "trial_scores",
    "with_handles_at",
]
