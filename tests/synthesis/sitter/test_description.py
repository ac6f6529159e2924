from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

import synthesis
from synthesis.corrections import UNCORRECTED, Corrections
from synthesis.pipeline import scene_of
from synthesis.render.rasterising import paint_fills
from synthesis.shapes.traced.draft import TRACED
from synthesis.sitter.description import Measurements, measure
from synthesis.styles.files import open_shapes
from tests.synthesis.sitters import astronaut, hopper


def scene(photo):
    return scene_of(synthesis.Analysis(photo), synthesis.Options())


@pytest.mark.parametrize(("photo", "smiles", "wears_glasses"), [(astronaut, True, False), (hopper, False, True)])
def test_it_says_what_the_photo_shows(photo, smiles, wears_glasses):
    description = measure(scene(photo()).sitters[0])
    features = description.features
    assert description.beard is None
    assert [eye.is_closed for eye in features.eyes] == [False, False]
    assert bool(features.mouth.inside and features.mouth.inside.teeth) == smiles
    assert bool(features.glasses) == wears_glasses


def test_the_traced_shapes_draw_what_the_description_says():
    her = scene(astronaut())
    description = measure(her.sitters[0])

    def green_pixels(features):
        draft = TRACED.draw(her, [replace(description, features=features)])
        is_green = paint_fills(
            draft.layers, her.view, lambda fills: np.array([[f.colour[1] < -30] for f in fills]) * 255.0
        )
        return (is_green > 127).sum()

    green_eyes = [replace(eye, iris_colour=np.array([50, -50, 30])) for eye in description.features.eyes]
    assert green_pixels(description.features) == 0
    assert green_pixels(replace(description.features, eyes=green_eyes)) > 50


def contents(value):
    if is_dataclass(value):
        return [contents(getattr(value, field.name)) for field in fields(value) if field.name != "find_lines"]
    if isinstance(value, list | tuple):
        return [contents(each) for each in value]
    return hash(value.tobytes()) if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("photo", [astronaut, hopper])
def test_a_correction_gives_the_same_whatever_was_tried_before(photo):
    sitter = scene(photo()).sitters[0]
    measurements, tried = Measurements(sitter), UNCORRECTED
    steps = [{name: "#8a4b2d"} for name in ("skin", "hair", "eyes", "clothes")]
    steps += [{"without": name} for name in ("lines", "earrings", "glasses", "beard")]
    for step in [{}, *steps]:
        tried = Corrections(**step).over(tried)
        kept, fresh = measurements.description(tried), measure(sitter, tried)
        assert contents(kept) == contents(fresh)
        assert kept.features.lines == fresh.features.lines


def test_a_new_colour_measures_only_what_it_changes():
    measurements = Measurements(scene(astronaut()).sitters[0])
    before, after = (measurements.description(each) for each in (UNCORRECTED, Corrections(eyes="#20a040")))
    assert after.head.maps is before.head.maps
    assert after.features.mouth is before.features.mouth
    assert after.features.eyes[0].iris_colour[1] < before.features.eyes[0].iris_colour[1] - 20


@pytest.mark.parametrize("shapes", ["traced", "toon", "anime"])
def test_shapes_leave_a_description_as_it_was(shapes):
    her = scene(hopper())
    description = measure(her.sitters[0])
    before = contents(description)
    open_shapes(shapes).draw(her, [description])
    assert contents(description) == before
