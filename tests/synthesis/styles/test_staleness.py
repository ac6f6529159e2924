"""The shipped starters against their examples as they are drawn today.

Another processor rounds differently, which moves single strokes and the edges of shadows. So the exemplars are
compared by averages over each part of the picture.
"""

import itertools
from dataclasses import asdict, replace

import cv2
import numpy as np
import pytest

from synthesis.guided.detailed.guides import DETAIL, FIGURE, HAIR, INK, REGION_CODES, SHADE, TONE
from synthesis.imaging.fields import blur, grown
from synthesis.styles.catalogue import find_style
from synthesis.styles.files import load_style, save_compact_style
from synthesis.training.starters import PAINTERS, TEXTURE_QUALITIES, starter_examples, starter_settings
from synthesis.training.style.exemplars import make_exemplar
from synthesis.training.style.pairs import study_pair

pytestmark = pytest.mark.slow

ADVICE = "rebuild the starters: python -m scripts.starter_styles"


def parts(exemplar):
    pixels = exemplar.guides.pixels
    codes, inked = pixels[..., FIGURE : HAIR + 1] > 127, (pixels[..., INK] > 127).view(np.uint8)
    masks = {region.name.lower(): (codes == np.greater(code, 0)).all(axis=2) for region, code in REGION_CODES.items()}
    return masks | {"lines": grown(inked, 2) > 0, "shadows": masks["skin"] & (pixels[..., SHADE] < 80)}


def draft_measures(exemplar):
    planes = {"tone": TONE, "shade": SHADE, "ink": INK, "detail": DETAIL}
    measures = {}
    for part, mask in parts(exemplar).items():
        measures[f"area of the draft's {part}"] = 50 * np.log(mask.sum())
        for name, plane in planes.items():
            measures[f"{name} of the draft's {part}"] = exemplar.guides.pixels[mask, plane].mean()
            measures[f"spread of {name} in the draft's {part}"] = exemplar.guides.pixels[mask, plane].std()
    return measures


def medium_measures(exemplar):
    picture, texture = (each.astype(np.float32) for each in (exemplar.picture, exemplar.texture))
    fields = dict(zip(("red", "green", "blue"), cv2.split(picture), strict=True))
    fields["texture"] = texture.mean(axis=2)
    # Stretched, so that a twentieth more contrast counts as much as a level of colour.
    contrasts = {"marks": np.abs(picture - blur(picture, 2)), "grain": np.abs(texture - blur(texture, 1.5))}
    fields |= {name: 20 * np.log1p(contrast.mean(axis=2)) for name, contrast in contrasts.items()}
    size = exemplar.guides.pixels.shape[1::-1]
    return {
        f"{name} of the drawing's {part}": cv2.resize(field, size, interpolation=cv2.INTER_AREA)[mask].mean()
        for part, mask in parts(exemplar).items()
        for name, field in fields.items()
    }


def shipped_and_todays(name, folder):
    """Each exemplar, and the one that its example gives today once it has been through a file too."""
    style = load_style(find_style(name))
    for shipped, example in zip(style.medium.exemplars, starter_examples(name), strict=True):
        medium = replace(style.medium, exemplars=[make_exemplar(study_pair(example), style.medium)[0]])
        save_compact_style(replace(style, medium=medium), folder / name, TEXTURE_QUALITIES[name])
        yield shipped, load_style(folder / name).medium.exemplars[0]


def changes(measure, shipped, todays, tolerance, in_hair):
    """Hair has the more room, since rounding can move whole locks of it."""
    then, now = measure(shipped), measure(todays)
    return {name for name in then if not abs(now[name] - then[name]) < (in_hair if "hair" in name else tolerance)}


@pytest.mark.parametrize("name", PAINTERS)
def test_a_starter_has_todays_settings_and_names_todays_draft(name):
    style = load_style(find_style(name))
    assert asdict(style.settings) == starter_settings(name), ADVICE
    assert not style.is_outdated, ADVICE


@pytest.mark.parametrize("name", PAINTERS)
def test_a_starter_was_built_from_todays_draft_and_medium(name, tmp_path):
    """Rounding upsets a measure in one example or another, but a real change upsets it in all."""
    found = []
    for pair in itertools.islice(shipped_and_todays(name, tmp_path), 4):
        found.append(changes(draft_measures, *pair, 0.4, 1) | changes(medium_measures, *pair, 0.6, 2))
        if not set.intersection(*found):
            return
    pytest.fail(f"{ADVICE}. These have changed: {sorted(set.intersection(*found))}")


def test_no_single_sitter_is_drafted_plainly_otherwise(tmp_path):
    """For what only some have, such as teeth or glasses."""
    for pair in shipped_and_todays("cel", tmp_path):
        assert not changes(draft_measures, *pair, 5, 35), ADVICE
