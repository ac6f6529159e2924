import numpy as np
import pytest

import synthesis
from synthesis.corrections import UNCORRECTED
from synthesis.face.detection import find_largest_face
from synthesis.face.key_points import KEY_POINTS
from synthesis.face.landmarks import CHIN, NOSE_ROOT
from synthesis.imaging.fields import grown
from synthesis.imaging.procrustes import aligned
from synthesis.options import Options
from synthesis.pipeline import _measured, _stages, scene_of
from synthesis.shapes.rigged.design import TOON
from synthesis.shapes.rigged.face import face_shape
from synthesis.shapes.rigged.hats import build_hat
from synthesis.shapes.rigged.mouth import rig_mouth
from synthesis.shapes.rigged.rig import Rig
from synthesis.sitter.headwear import measure_headwear
from tests.synthesis.sitters import astronaut, difference, her_face, hopper, two_people


@pytest.fixture(scope="module")
def her():
    return synthesis.Analysis(astronaut())


def reshaping(before, after):
    return (
        np.abs(aligned(after.points[KEY_POINTS], before.points[KEY_POINTS]) - before.points[KEY_POINTS]).mean()
        / before.size
    )


def test_strength_0_changes_nothing(her):
    assert np.array_equal(synthesis.draw(her, "photo", caricature=0, variant=2), synthesis.draw(astronaut(), "photo"))
    assert difference(synthesis.draw(her, "photo", caricature=1e-4), synthesis.draw(her, "photo")) < 0.5


def test_a_caricature_spoils_neither_the_photo_nor_its_analysis(her):
    photo, plain = astronaut().copy(), synthesis.draw(her, "draft", 256, quick=True)
    assert scene_of(her, Options(caricature=2)).photo is not astronaut()
    synthesis.draw(her, "draft", 256, quick=True, caricature=2)
    assert np.array_equal(astronaut(), photo)
    assert np.array_equal(synthesis.draw(her, "draft", 256, quick=True), plain)


@pytest.mark.parametrize("style", ["photo", "comic"])
def test_the_face_in_the_result_is_reshaped_more_as_the_strength_grows(her, style):
    plain, mild, strong = (
        find_largest_face(synthesis.draw(her, style, 512, quick=True, caricature=k)) for k in (0, 1, 2)
    )
    # Beyond strength 1, most of the growth goes to hair, glasses and the size of the head.
    assert reshaping(plain, strong) > 1.15 * reshaping(plain, mild) > 0.006


@pytest.mark.parametrize(("method", "reach"), [("blend", 1.5), ("traits", 2.8)])
def test_the_far_background_is_untouched(method, reach):
    photo = np.pad(astronaut(), ((0, 100), (0, 500), (0, 0)), "linear_ramp")
    picture = scene_of(synthesis.Analysis(photo), Options(caricature=2, exaggeration=method)).photo
    far = reach * her_face().size < np.linalg.norm(np.indices(picture.shape[:2]).T - her_face().centre[::-1], axis=2).T
    assert far.any()
    assert np.array_equal(picture[far], photo[far])


@pytest.mark.parametrize(("face", "expected"), [(None, [True, True]), (2, [False, True])])
def test_each_chosen_face_of_a_group_is_exaggerated(face, expected):
    group = synthesis.Analysis(two_people())
    plain, exaggerated = (scene_of(group, Options(frame="original", face=face, caricature=k)).faces for k in (0, 1))
    assert [reshaping(*faces) > 0.006 for faces in zip(plain, exaggerated, strict=True)] == expected


def test_a_sideways_photo_gets_the_same_caricature(her):
    sideways = np.ascontiguousarray(np.rot90(astronaut()))
    upright, turned = (scene_of(each, Options(caricature=2)).faces[0] for each in (her, synthesis.Analysis(sideways)))
    assert reshaping(upright, turned) < reshaping(upright, her_face()) / 2


def test_each_variant_has_words_and_its_own_picture(her):
    assert len(set(synthesis.variants(her, style="ink", caricature=1))) == 3
    first, second, third = (synthesis.draw(her, "photo", 128, caricature=1, variant=number) for number in (1, 2, 3))
    assert min(difference(first, second), difference(second, third), difference(first, third)) > 1


@pytest.mark.parametrize(
    "choices",
    [
        *({"caricature": strength} for strength in (-0.1, 2.1, float("nan"), "1")),
        *({"variant": number} for number in (0, 4, 1.0, "1")),
        {"exaggeration": "wild"},
        {"exaggeration": "scaling", "variant": 1},
        {"exaggeration": "traits", "variant": 1},
        {"artist": None},
        *({"traits": given} for given in ("tall-hair", "tall-hair=x", "tall-hair=1=2", "scar=1", 7, ["tall-hair"])),
        *({"traits": {"tall-hair": level}} for level in (-0.1, 2.1, float("nan"), "1", None)),
        {"variant": 1, "traits": "tall-hair=2"},
        {"exaggeration": "blend", "traits": "tall-hair=2"},
        {"body": "flying"},
    ],
)
def test_bad_options_are_refused(choices):
    with pytest.raises(synthesis.OptionError, match=list(choices)[-1]):
        Options(**choices)


def test_a_variant_alone_is_one_of_blend(her):
    alone, named = (
        synthesis.draw(her, "photo", 128, caricature=1, variant=2, exaggeration=method) for method in (None, "blend")
    )
    assert np.array_equal(alone, named)


def test_each_named_trait_can_be_turned_off_and_up(her):
    names, usual = synthesis.traits(her), synthesis.draw(her, "photo", 128, caricature=1)
    assert len(names) in (2, 3)
    for traits in ({name: level} for name in names for level in (0, 2)):
        assert difference(usual, synthesis.draw(her, "photo", 128, caricature=1, traits=traits)) > 0.3


def test_glasses_that_are_left_out_are_no_trait():
    assert "big-glasses" in synthesis.traits(hopper())
    assert "big-glasses" not in synthesis.traits(hopper(), without=["glasses"])


def test_the_scenery_beside_a_drawn_head_does_not_bend(her):
    scene = scene_of(her, Options(caricature=2, background="photo"))
    plain = scene.sitters[0].light.corrected(scene.view.take(astronaut()))
    before = her.sitter(astronaut(), her.largest_and_near[0], [])
    people = np.maximum(*(scene.view.take(each.person, each.view, outside=0) for each in (before, scene.sitters[0])))
    behind = grown(people, 14) < 0.05
    assert behind.mean() > 0.1
    assert difference(scene.image[behind], plain[behind]) < 2


def test_a_caricature_changes_neither_the_kind_of_hat_nor_the_parting_of_the_lips():
    def built(sitter, strength):
        stages = _stages(synthesis.Analysis(sitter), Options("toon", caricature=strength))
        rig = Rig(next(_measured(stages, (UNCORRECTED,))), TOON)
        cloth = measure_headwear(rig.head)
        hat = cloth and build_hat(rig, cloth, face_shape(rig))
        return bool(rig_mouth(rig).gap), hat and (len(hat.seams), bool(hat.underside.area))

    for sitter in (astronaut(), hopper()):
        assert built(sitter, 0) == built(sitter, 2)


@pytest.mark.parametrize("style", ["toon", "line", "doodle", "flat", "watercolour"])
def test_every_kind_of_style_draws_a_caricature_and_obeys_its_sliders(style):
    sitter = synthesis.Analysis(hopper())
    plain, usual, more = (
        synthesis.draw(sitter, style, 192, quick=True, **choices)
        for choices in ({}, {"caricature": 1}, {"caricature": 1, "traits": "big-glasses=2"})
    )
    assert min(difference(plain, usual), difference(usual, more)) > 0.5


def test_tall_hair_stays_tall_in_constructed_shapes(her):
    def hair_over_face(level):
        choices = {"caricature": 1, "traits": {"tall-hair": level}, "background": "transparent"}
        scene, picture = scene_of(her, Options("toon", **choices)), synthesis.draw(her, "toon", 256, **choices)
        eyes, chin = scene.viewport.shares(scene.faces[0].points[[NOSE_ROOT, CHIN]])[:, 1] * 256
        return (eyes - np.argmax((picture[..., 3] > 127).any(axis=1))) / (chin - eyes)

    assert hair_over_face(2) > 1.25 * hair_over_face(0)
